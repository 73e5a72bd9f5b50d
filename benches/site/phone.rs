//! The requests of `live.js`, and the pages that their answers make.

use std::cell::RefCell;

use serde_json::Value;

use crate::http::{Connection, Reply};

const PIECES_KEPT: usize = 160;

/// The names and the HTML of pieces, with the latest last.
type Pieces = Vec<(String, String)>;

pub struct Phone<'a> {
    pub cookie: &'a str,
    since: RefCell<String>,
    pieces: RefCell<Pieces>,
}

/// A request that is under way, with the pieces that it has said it knows.
pub struct Asked(Pieces);

pub struct LivePage {
    pub address: String,
    pub html: String,
}

impl<'a> Phone<'a> {
    pub fn new(cookie: &'a str) -> Self {
        Self { cookie, since: RefCell::default(), pieces: RefCell::default() }
    }

    pub async fn poll(&self, connection: &mut Connection, page: &str, more: &str) -> Asked {
        let (query, asked) = self.query();
        let address = format!("/games/news?{query}&page={page}&{more}");
        connection.send("GET", &address, self.cookie, "").await;
        asked
    }

    pub async fn send(&self, connection: &mut Connection, action: &str, form: &str) -> Asked {
        let (query, asked) = self.query();
        connection.send("POST", action, &format!("{}\r\nLive: {query}", self.cookie), form).await;
        asked
    }

    pub async fn receive(&self, connection: &mut Connection, Asked(known): Asked) -> LivePage {
        let answer: Value =
            serde_json::from_slice(&connection.receive("200").await.unzipped()).unwrap();
        self.since.replace(answer["news"].to_string());
        let (mut kept, mut html) = (self.pieces.borrow_mut(), String::new());
        for piece in answer["page"]["pieces"].as_array().unwrap() {
            let piece = match piece.as_u64() {
                Some(position) => known[position as usize].clone(),
                None => serde_json::from_value(piece.clone()).unwrap(),
            };
            html += &piece.1;
            kept.retain(|(name, _)| *name != piece.0);
            kept.push(piece);
        }
        let surplus = kept.len().saturating_sub(PIECES_KEPT);
        kept.drain(..surplus);
        LivePage { address: answer["page"]["address"].as_str().unwrap().into(), html }
    }

    fn query(&self) -> (String, Asked) {
        let pieces = self.pieces.borrow().clone();
        let names: Vec<_> = pieces.iter().map(|(name, _)| name.as_str()).collect();
        (format!("tab=1&since={}&known={}", self.since.borrow(), names.join(".")), Asked(pieces))
    }
}

impl LivePage {
    pub fn as_reply(&self) -> Reply<'_> {
        Reply(self.html.as_bytes())
    }

    /// What the page adds to its poll's query.
    pub fn poll_query(&self) -> String {
        let query = self.as_reply().find("data-poll=\"", '"').unwrap_or_default();
        query.replace("&amp;", "&").replace("&#38;", "&")
    }
}
