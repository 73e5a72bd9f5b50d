//! A form that a browser has been shown, and can send at any later time.

use super::{Client, Page};

/// A form as a browser holds it, ready to send.
pub struct Form {
    pub browser: Client,
    pub action: String,
    pub fields: Vec<(String, String)>,
}

impl Form {
    /// The form on `page` with this action, with its hidden fields and then these.
    pub async fn on(browser: &Client, page: &str, action: &str, typed: &[(&str, &str)]) -> Self {
        let page = browser.get(page).await;
        let form = format!("form[method=post]:is([action='{action}'], [action^='{action}?'])");
        let hidden = format!("{form} [type=hidden]");
        let hidden =
            page.attributes(&hidden, "name").into_iter().zip(page.attributes(&hidden, "value"));
        assert!(page.has(&form), "no form for {action} in {}", page.body);
        let typed = typed.iter().map(|(name, value)| (name.to_string(), value.to_string()));
        Self {
            browser: browser.clone(),
            action: action.into(),
            fields: hidden.chain(typed).collect(),
        }
    }

    pub async fn send(&self) -> Page {
        self.send_from(&self.browser).await
    }

    pub async fn send_from(&self, browser: &Client) -> Page {
        let fields: Vec<_> = self.fields.iter().map(|(name, value)| (&**name, &**value)).collect();
        browser.post(&self.action, &fields).await
    }
}
