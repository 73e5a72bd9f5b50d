//! Logging in with a slip, scanned or typed.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::slips::SlipCode;
use crate::{
    accounts::logins::{self, Device},
    people::roster::{self, SlipHolder},
    tournaments,
    web::{App, ClientAddress, Form, Layout, Message, Path, Result, ReturnTo, render},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SlipForm {
    code: String,
    /// `on` if the device is the pupil's own.
    own: String,
    /// With `on`, the pupil also joins the class's tournament.
    join: String,
}

/// It is empty for `/slip`.
#[derive(Deserialize)]
pub struct Scanned {
    #[serde(default)]
    code: String,
}

#[derive(Template)]
#[template(path = "classes/slip.html")]
struct SlipPage {
    layout: Layout,
    form: SlipForm,
    /// Whose slip has been scanned.
    holder: Option<SlipHolder>,
    error: Option<Message>,
}

impl SlipPage {
    fn new(mut layout: Layout, form: SlipForm) -> Self {
        // No link or cookie may carry a code on to the next pupil.
        layout.here = ReturnTo::parse("/slip");
        Self { layout, form, holder: None, error: None }
    }
}

pub async fn ask(layout: Layout) -> Result<Response> {
    render(&SlipPage::new(layout, SlipForm::default()))
}

/// A camera may open the address by itself, so it takes a tap to log in.
pub async fn show(
    State(app): State<App>,
    layout: Layout,
    address: ClientAddress,
    Path(code): Path<String>,
) -> Result<Response> {
    let page = SlipPage::new(layout, SlipForm::default());
    match look_up(&app, address, &code).await {
        Ok(holder) => {
            render(&SlipPage { holder: Some(holder), form: SlipForm { code, ..page.form }, ..page })
        }
        Err(error) => error.show_on_form(|why| SlipPage { error: Some(why), ..page }),
    }
}

pub async fn submit(
    State(app): State<App>,
    layout: Layout,
    (session, cookies): (Session, Cookies),
    address: ClientAddress,
    Path(scanned): Path<Scanned>,
    Form(form): Form<SlipForm>,
) -> Result<Response> {
    let code = if form.code.is_empty() { &scanned.code } else { &form.code };
    let logging_in = async {
        let holder = look_up(&app, address, code).await?;
        let device = if form.own == "on" { Device::Own } else { Device::Shared };
        logins::begin_on(device, &app, &session, &cookies, holder.id).await?;
        // A slip that was replaced meanwhile has ended every login but this.
        if let Err(error) = look_up(&app, address, code).await {
            return logins::end(&app, &session, &cookies).await.and(Err(error));
        }
        Ok(holder)
    };
    let holder = match logging_in.await {
        Ok(holder) => holder,
        Err(error) => {
            return error
                .show_on_form(|why| SlipPage { error: Some(why), ..SlipPage::new(layout, form) });
        }
    };
    let lesson = match form.join == "on" {
        true => tournaments::join_lesson(&app, holder.id, holder.class_id, layout.language).await?,
        false => None,
    };
    Ok(Redirect::to(&lesson.map_or("/".into(), |id| id.path())).into_response())
}

async fn look_up(app: &App, address: ClientAddress, typed: &str) -> Result<SlipHolder> {
    app.limits.wrong_slips.check(&address, Message::new("slip-too-many"))?;
    if let Some(code) = SlipCode::parse(typed)
        && let Some(holder) = roster::slip_holder(&mut app.db.read().await?, &code.hash()).await?
    {
        return Ok(holder);
    }
    app.limits.wrong_slips.count(&address);
    let has_hangul = typed.contains(|c| matches!(c, '가'..='힣' | 'ㄱ'..='ㅣ'));
    Err(if has_hangul { Message::new("slip-hangul") } else { Message::new("slip-wrong") }.into())
}
