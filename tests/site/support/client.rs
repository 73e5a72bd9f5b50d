//! One visitor's browser: its cookies and headers. It follows redirects only when asked.

use std::{
    cell::OnceCell,
    collections::BTreeMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use reqwest::{
    Method, RequestBuilder,
    header::{HeaderMap, HeaderValue},
    redirect::Policy,
};

use super::{Page, Site};

pub const PASSWORD: &str = "green felt table";

/// A clone is another tab: it shares the cookies.
#[derive(Clone)]
pub struct Client {
    /// The player's id, once [`Self::identify`] has read it.
    pub id: i64,
    pub cookies: Arc<Mutex<BTreeMap<String, String>>>,
    /// Requests go to each of these addresses in turn.
    nodes: Vec<String>,
    requests: Arc<AtomicUsize>,
    headers: HeaderMap,
    http: reqwest::Client,
}

impl Client {
    pub fn new(site: &str) -> Self {
        let http =
            reqwest::Client::builder().redirect(Policy::none()).no_proxy().tls_certs_only([]);
        // The site closes a connection after ten idle seconds, which a request could run into.
        let http = http.pool_idle_timeout(Duration::from_secs(5));
        let (cookies, headers, http) = (Arc::default(), HeaderMap::new(), http.build().unwrap());
        let (nodes, requests) = (vec![site.into()], Arc::default());
        Self { id: 0, cookies, nodes, requests, headers, http }.with("accept-language", "en")
    }

    /// The same browser, with another way to connect.
    pub fn through(&self, http: reqwest::Client) -> Self {
        Self { http, ..self.clone() }
    }

    /// Another tab, which sends this header too.
    pub fn with(&self, name: &'static str, value: &str) -> Self {
        let mut tab = self.clone();
        tab.headers.insert(name, HeaderValue::from_bytes(value.as_bytes()).unwrap());
        tab
    }

    /// The same browser, sent to another node.
    pub fn at(&self, node: &Site) -> Self {
        Self { nodes: vec![node.url.clone()], ..self.clone() }
    }

    /// The same browser behind a load balancer, which counts all browsers' requests in `requests`.
    pub(super) fn also_at(mut self, node: &Site, requests: &Arc<AtomicUsize>) -> Self {
        self.nodes.push(node.url.clone());
        Self { requests: Arc::clone(requests), ..self }
    }

    /// Another browser, with a copy of the cookies as they are now.
    pub fn copied(&self) -> Self {
        let cookies = Arc::new(Mutex::new(self.cookies.lock().unwrap().clone()));
        Self { cookies, ..self.clone() }
    }

    pub async fn get(&self, path: &str) -> Page {
        self.try_get(path).await.unwrap()
    }

    pub async fn post(&self, path: &str, form: &[(&str, &str)]) -> Page {
        self.try_post(path, form).await.unwrap()
    }

    pub async fn try_get(&self, path: &str) -> reqwest::Result<Page> {
        self.send(self.request(Method::GET, path)).await
    }

    pub async fn try_post(&self, path: &str, form: &[(&str, &str)]) -> reqwest::Result<Page> {
        self.send(self.request(Method::POST, path).form(form)).await
    }

    /// The page that a 303 leads to.
    pub async fn follow(&self, redirect: &Page) -> Page {
        self.get(redirect.location()).await
    }

    pub async fn sign_up(&self, name: &str) -> Page {
        let form = [("username", name), ("password", PASSWORD), ("password_confirm", PASSWORD)];
        self.post("/accounts/signup", &form).await
    }

    pub async fn log_in(&self, name: &str, password: &str) -> Page {
        self.post("/accounts/login", &[("username", name), ("password", password)]).await
    }

    /// The id of whoever is logged in.
    pub async fn me(&self) -> Option<i64> {
        self.get("/privacy").await.numbers("[data-me]", "data-me").pop()
    }

    pub async fn identify(&mut self) {
        self.id = self.me().await.expect("a login");
    }

    pub fn cookie_header(&self) -> String {
        let cookies = self.cookies.lock().unwrap();
        cookies.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join("; ")
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let node = &self.nodes[self.requests.fetch_add(1, Ordering::Relaxed) % self.nodes.len()];
        let url = if path.starts_with('/') { format!("{node}{path}") } else { path.into() };
        self.http
            .request(method, url)
            .header("cookie", self.cookie_header())
            .headers(self.headers.clone())
    }

    pub async fn send(&self, request: RequestBuilder) -> reqwest::Result<Page> {
        let response = request.send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        for line in headers.get_all("set-cookie") {
            let line = line.to_str().unwrap();
            let (name, value) = line.split(';').next().unwrap().split_once('=').unwrap();
            let mut cookies = self.cookies.lock().unwrap();
            if line.contains("Max-Age=0") {
                cookies.remove(name);
            } else {
                cookies.insert(name.into(), value.into());
            }
        }
        let body = response.text().await?;
        assert!(!body.contains('⟦'), "a message has no translation:\n{body}");
        Ok(Page { status, headers, body, document: OnceCell::new() })
    }
}
