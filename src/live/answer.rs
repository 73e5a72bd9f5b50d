//! What a live page says about itself, and what it gets back.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{matches::News, tournaments::MyRecord};

/// A line that holds one of these starts a new piece of a page. With these, a bluff match has about
/// 45 pieces, of which a move changes a dozen.
const PIECE_STARTS: [&str; 18] = [
    "<meta",
    "<body",
    "<div",
    "<h1",
    "<p ",
    "<p>",
    "<ol",
    "<ul",
    "<li ",
    "<dt",
    "</dl>",
    "<fieldset",
    "<noscript",
    " id=\"",
    " href=\"#",
    " name=\"version\"",
    " data-part=\"",
    "data-in-place",
];

/// A poll has this in its query, and a form in its `Live` header.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LiveQuery {
    /// The number of the latest event that the page shows.
    pub since: String,
    pub wait: String,
    /// The player that the page was drawn for. Another may have logged in since.
    pub me: String,
    /// A random name, which the tab keeps for as long as its document lasts.
    pub tab: String,
    /// The address of the page to draw.
    pub page: String,
    /// The names of the pieces that the tab has, with dots between them.
    pub known: String,
    /// The id of a tournament at which the poll makes its player present, unless they are `watching`.
    pub tournament: String,
    pub watching: String,
    /// With this, the poll also answers once the tournament has another version.
    pub version: String,
    /// The id of a tournament that is under way, whose room the poll vouches for.
    pub room: String,
    /// `1` or `0`, for whether the page shows that a final waits for its player.
    pub called: String,
    /// With this, the poll also answers once the lobby would offer another seeker than this one.
    pub seeker: String,
}

#[derive(Serialize)]
pub struct Answer {
    #[serde(flatten)]
    pub news: Option<News>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standing: Option<MyRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<Page>,
}

#[derive(Serialize)]
pub struct Page {
    /// It is empty for a page that answers a form itself, such as a refusal.
    pub address: String,
    pub status: u16,
    pub pieces: Vec<Piece>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Piece {
    /// The piece at this position of `known`.
    Known(usize),
    /// A name and its HTML.
    New(String, String),
}

/// Where a page is cut changes only how much is sent, since the tab joins the pieces again.
pub fn cut_into_pieces(html: &str, known: &str) -> Vec<Piece> {
    static STARTS: LazyLock<Option<AhoCorasick>> =
        LazyLock::new(|| AhoCorasick::new(PIECE_STARTS).ok());
    let known: Vec<_> = known.split('.').collect();
    let lines: Vec<_> = html.split_inclusive('\n').collect();
    let pieces = lines.chunk_by(|_, next| !STARTS.iter().any(|starts| starts.is_match(next)));
    let to_piece = |html: String| {
        let digest: Vec<_> = Sha256::digest(&html).into_iter().take(5).collect();
        let name = BASE64_URL_SAFE_NO_PAD.encode(digest);
        known.iter().position(|each| *each == name).map_or(Piece::New(name, html), Piece::Known)
    };
    pieces.map(<[_]>::concat).map(to_piece).collect()
}
