//! Social login, against the fakes in `support/providers.rs`.

mod again;
mod buttons;
mod failures;
mod linking;
mod login;
mod webhook;

use crate::support::{
    Client, Cluster, Page, Site,
    providers::{KEYS, Providers},
};

const PROVIDERS: [&str; 3] = ["google", "kakao", "naver"];

/// A site with all three providers on, and then these settings.
pub async fn start(settings: &[(&str, &str)]) -> (Site, Providers) {
    let fakes = Providers::start().await;
    (Site::start_with(&[&provider_settings(&fakes), settings].concat()).await, fakes)
}

async fn start_cluster() -> (Cluster, Providers) {
    let fakes = Providers::start().await;
    let mut settings = provider_settings(&fakes);
    // A login may start on one node and finish on the other, so they need one callback URL.
    settings.push(("PUBLIC_URL", "http://game.test"));
    (Cluster::start_with(&settings).await, fakes)
}

fn provider_settings(fakes: &Providers) -> Vec<(&str, &str)> {
    [&KEYS[..], &[("TEST_PROVIDER_ORIGIN", &fakes.origin)]].concat()
}

impl Client {
    /// Answers a consent page, and gives the path of the callback that it leads to.
    pub async fn consent(&self, page: &str, form: &[(&str, &str)]) -> String {
        let back = url::Url::parse(self.post(page, form).await.location()).unwrap();
        back[url::Position::BeforePath..].into()
    }

    /// Starts at a button's address, consents, and gives the callback's answer.
    pub async fn come_through(&self, button: &str, form: &[(&str, &str)]) -> Page {
        self.get(&self.consent(self.get(button).await.location(), form).await).await
    }

    pub async fn log_in_with(&self, provider: &str, id: &str) -> Page {
        self.come_through(&format!("/auth/{provider}"), &[("id", id)]).await
    }

    pub async fn sign_up_with(&mut self, provider: &str, id: &str, name: &str) {
        let form = self.log_in_with(provider, id).await;
        self.post(form.location(), &[("username", name)]).await.redirects_to("/");
        self.identify().await;
    }

    pub async fn link(&self, provider: &str, id: &str) -> Page {
        let onward = self.post(&format!("/auth/{provider}/link"), &[]).await;
        self.get(&self.consent(&onward.attribute("main .primary", "href"), &[("id", id)]).await)
            .await
    }
}
