//! A response, read as a visitor would read it.

use std::cell::OnceCell;

use regex::Regex;
use reqwest::header::HeaderMap;
use scraper::{ElementRef, Html, Selector};

pub struct Page {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
    pub(super) document: OnceCell<Html>,
}

impl Page {
    #[track_caller]
    pub fn is(&self, status: u16) -> &Self {
        assert_eq!(self.status, status, "{}", self.texts("main").concat());
        self
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        let text = self.texts("main").concat();
        assert!(text.contains(words), "expected {words:?} in {} {text:?}", self.status);
        self
    }

    #[track_caller]
    pub fn redirects_to(&self, path: &str) -> &Self {
        assert_eq!(self.location(), path);
        self
    }

    #[track_caller]
    pub fn location(&self) -> &str {
        self.is(303).header("location")
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.is(200).body).unwrap()
    }

    pub fn has(&self, selector: &str) -> bool {
        !self.each(selector, |_| ()).is_empty()
    }

    /// The text of each match, with its white space folded.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        self.each(selector, |element| {
            element.text().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
        })
    }

    pub fn attributes(&self, selector: &str, name: &str) -> Vec<String> {
        self.each(selector, |element| element.attr(name).unwrap_or_default().to_owned())
    }

    pub fn numbers(&self, selector: &str, name: &str) -> Vec<i64> {
        self.attributes(selector, name).iter().map(|value| value.parse().unwrap()).collect()
    }

    /// The attribute of the one element that matches.
    #[track_caller]
    pub fn attribute(&self, selector: &str, name: &str) -> String {
        let mut found = self.attributes(selector, name);
        assert_eq!(found.len(), 1, "{selector} in {} {}", self.status, self.body);
        found.remove(0)
    }

    /// The value of the one form field with this name.
    #[track_caller]
    pub fn field(&self, name: &str) -> String {
        self.attribute(&format!("[name={name}]"), "value")
    }

    /// The path of the first link that the page offers to share.
    pub fn shared_link(&self) -> String {
        let address = url::Url::parse(&self.attributes(".share input", "value")[0]).unwrap();
        assert!(self.has("svg.qr path"));
        address[url::Position::BeforePath..].into()
    }

    /// Leaves out who is here and the time of the last visit. A background job stores those, so
    /// they can change between two looks.
    pub fn without_presence(self) -> Self {
        let parts = r#"(?s)<div id="faces">.*?</div>|<section id="here".*?</section>|"last_seen_at":[^,]*,"#;
        Self { body: Regex::new(parts).unwrap().replace_all(&self.body, "").into(), ..self }
    }

    /// Leaves out the header and the footer.
    pub fn only_main(self) -> Self {
        let main = self.body.split("<main").nth(1).unwrap().split("</main>").next().unwrap();
        Self { body: format!("<main{main}</main>"), ..self }
    }

    fn each<T>(&self, selector: &str, read: impl Fn(ElementRef) -> T) -> Vec<T> {
        let selector = Selector::parse(selector).unwrap();
        self.document
            .get_or_init(|| Html::parse_document(&self.body))
            .select(&selector)
            .map(read)
            .collect()
    }
}
