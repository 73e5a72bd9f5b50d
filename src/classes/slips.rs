//! Login slips: their codes, and the page to print.

use std::fmt;

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::page::as_teacher;
use crate::{
    accounts::{admin_log::Action, logins},
    db::Tx,
    people::{
        Teacher,
        roster::{self, Pupil},
    },
    player::{ClassId, PlayerId},
    web::{App, Error, Form, Layout, Path, QrCode, Result, Viewer, form_id::FormSecret, render},
};

/// It has none of the characters that look alike: 0 and O, 1, I and L.
const ALPHABET: &[u8; 31] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const LENGTH: usize = 10;

/// About 49 random bits. It has no `Debug`, which keeps it out of logs.
pub struct SlipCode(String);

impl SlipCode {
    /// The same text always gives the same code, so the text must be as hard to guess.
    fn derived_from(secret: &str) -> Self {
        let mut number = Sha256::digest(secret)
            .iter()
            .take(16)
            .fold(0, |all, byte| all << 8 | u128::from(*byte));
        let mut next = || {
            let digit = number % ALPHABET.len() as u128;
            number /= ALPHABET.len() as u128;
            ALPHABET.get(digit as usize).copied().map(char::from)
        };
        Self((0..LENGTH).filter_map(|_| next()).collect())
    }

    /// Case, width, spaces and dashes make no difference.
    pub fn parse(typed: &str) -> Option<Self> {
        let code: String =
            typed.nfkc().filter(|c| c.is_alphanumeric()).collect::<String>().to_uppercase();
        (code.len() == LENGTH && code.bytes().all(|byte| ALPHABET.contains(&byte)))
            .then_some(Self(code))
    }

    pub fn hash(&self) -> Vec<u8> {
        Sha256::digest(&self.0).to_vec()
    }
}

/// In two groups.
impl fmt::Display for SlipCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, end) = self.0.split_at_checked(LENGTH / 2).ok_or(fmt::Error)?;
        write!(f, "{start}-{end}")
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SlipsForm {
    /// One pupil's id, `new` for those who have no slip, or nothing for all.
    pupil: String,
}

#[derive(Template)]
#[template(path = "classes/slips.html")]
struct SlipsPage {
    layout: Layout,
    teacher: Teacher,
    slips: Vec<(Pupil, SlipCode, QrCode)>,
    /// Where a code is typed.
    address: String,
}

/// Answers with the page itself: only the hashes are stored, so the codes can be shown only now.
pub async fn print(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    FormSecret(secret): FormSecret,
    Path(id): Path<ClassId>,
    Form(form): Form<SlipsForm>,
) -> Result<Response> {
    let replace = async |tx: &mut Tx, teacher| {
        let slips = replace(tx, &teacher, form.pupil.trim(), &secret).await?;
        Ok((teacher, slips))
    };
    let (teacher, made) = as_teacher(&app, &viewer, id, replace).await?;
    let address = layout.absolute("/slip");
    let mut slips = Vec::new();
    for (pupil, code) in made {
        let qr = QrCode::new(&format!("{address}/{code}"))?;
        slips.push((pupil, code, qr));
    }
    render(&SlipsPage { layout, teacher, slips, address })
}

async fn replace(
    tx: &mut Tx,
    teacher: &Teacher,
    chosen: &str,
    secret: &str,
) -> Result<Vec<(Pupil, SlipCode)>> {
    teacher.class.require_active()?;
    let (one, now) = (PlayerId::parse(chosen), tx.site_now());
    let (mut printed_before, mut slips) = (Vec::new(), Vec::new());
    for pupil in roster::of(tx, teacher, now).await? {
        let [code, next] = [pupil.slip_number, pupil.slip_number + 1].map(|number| {
            SlipCode::derived_from(&format!("slip {secret} {chosen} {} {number}", pupil.id))
        });
        let is_chosen = match chosen {
            "" => true,
            "new" => !pupil.has_slip,
            _ => one == Some(pupil.id),
        };
        if roster::slip_holder(tx, &code.hash()).await?.is_some() {
            printed_before.push((pupil, code));
        } else if is_chosen {
            slips.push((pupil, next));
        }
    }
    // A reload shows what is left of its sheet, and replaces no slip that has been printed since.
    if !printed_before.is_empty() {
        return Ok(printed_before);
    }
    if slips.is_empty() {
        return if ["", "new"].contains(&chosen) { Ok(slips) } else { Err(Error::NotFound) };
    }
    for (pupil, code) in &slips {
        roster::set_slip(tx, pupil.id, Some(&code.hash())).await?;
    }
    // A single slip is replaced because it was lost, and someone may have found it.
    if let Some(pupil) = one {
        logins::remove_all_of(tx, pupil).await?;
    }
    Action::PrintSlips.record_named(tx, teacher.id, one, &teacher.class.name).await?;
    Ok(slips)
}
