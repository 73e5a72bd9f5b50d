//! The trait through which the rest of the site reaches a two-player game.

use std::{ops::Deref, sync::OnceLock};

use async_trait::async_trait;
use sqlx::{Database, Decode, Type, error::BoxDynError};

use super::{
    open_table::OpenTable,
    types::{Against, Forfeit, MatchId, Seat},
};
use crate::{
    boards::{Board, SCORED_GAME},
    db::{self, Conn, Tx},
    feature::Feature,
    player::PlayerId,
    web::{App, Message, Router},
};

/// No method has a default, so a new game does not compile until it has decided on every case.
/// Where a method takes a `player`, that is one of the match's two.
#[async_trait]
pub trait Game: Feature {
    fn info(&self) -> GameInfo;

    fn texts(&self) -> GameTexts;

    fn router(&self) -> Router;

    /// One line about a finished match for the player in `seat`. `summary` is what the game
    /// gave when it ended the match.
    fn describe(&self, summary: &str, seat: Seat) -> Option<Message>;

    /// The hash of a dealt match's seed, which its two players are shown.
    async fn fingerprint(&self, conn: &mut Conn, id: MatchId) -> db::Result<[u8; 32]>;

    /// How many secrets an open match has revealed. A restore calls it off if that has risen since.
    async fn secrets_revealed(&self, conn: &mut Conn, id: MatchId) -> db::Result<i64>;

    /// Runs in the transaction that has seated `player` as the opponent of a challenge link.
    async fn accept(&self, app: &App, tx: &mut Tx, id: MatchId, player: PlayerId)
    -> db::Result<()>;

    /// Deals a live match or a warm-up that has just been created, and makes the bot's move if it
    /// comes first.
    async fn deal_live(&self, tx: &mut Tx, id: MatchId, against: Against) -> db::Result<()>;

    /// Moves for `player`, whose clock has run out in a live match.
    async fn move_at_random(
        &self,
        app: &App,
        tx: &mut Tx,
        id: MatchId,
        player: PlayerId,
    ) -> db::Result<()>;

    /// A live match as spectators see it.
    async fn watch(&self, conn: &mut Conn, id: MatchId, player: PlayerId) -> db::Result<OpenTable>;
}

pub struct GameInfo {
    /// What the column `kind` stores, in capitals. Forms send it in lower case.
    pub name: &'static str,
    /// The line under which `cardduel restore` counts the matches that it has called off.
    pub called_off: &'static str,
    /// A match's page is at `{path_prefix}/{id}`.
    pub path_prefix: &'static str,
    /// The form for a new challenge. It must take `?opponent=`.
    pub challenge_path: &'static str,
    /// The attribute that holds the match's id in a list's row.
    pub row_attribute: &'static str,
    /// The seat that moves first between two people.
    pub first_seat: Seat,
    /// A match against the bot ends as it is made, and so passes the limit on open matches.
    pub bot_match_ends_at_once: bool,
    /// The attacker's card is face up before the counter.
    pub attack_lies_open: bool,
    /// What a result between two people counts for, if anything.
    pub scoring: Option<Scoring>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scoring {
    Points,
    Rating,
}

/// What the shared pages say about a game. News and alerts are given the opponent's `name`.
pub struct GameTexts {
    pub title: Message,
    /// The page of a challenge link: what the game is, where its rules are, and what accepting means.
    pub link_pitch: Message,
    pub rules_path: Option<&'static str>,
    pub accept_hint: Option<Message>,
    /// A list's row: its label for each seat, the button that answers a challenge, and an unseen result.
    pub row_sent: Message,
    pub row_received: Message,
    pub row_answer: Message,
    pub row_unseen: Message,
    pub news_challenge: Message,
    pub news_result: Message,
    pub alert_challenge: Message,
    pub alert_result: Message,
    /// The rules in a few sentences, and a line that is given the `minutes` and the `seconds`.
    pub tournament_rules: Message,
    pub tournament_summary: Message,
    /// The captions of the big screen's example, in which a 7 meets a 9 and low wins: the attack,
    /// the counter, the rule and the result.
    pub worked_round: [Message; 4],
}

/// One of the games in `games.rs`. It is stored as its name.
#[derive(Clone, Copy)]
pub struct Kind(pub &'static dyn Game);

/// It is a static because sqlx decodes a row without any context.
static ALL: OnceLock<&[Kind]> = OnceLock::new();

impl Kind {
    pub fn register(all: &'static [Self]) {
        ALL.get_or_init(|| all);
    }

    pub fn all() -> impl Iterator<Item = Self> {
        ALL.get().copied().unwrap_or_default().iter().copied()
    }

    /// The games that have boards. All points count on those of one game.
    pub fn with_boards() -> impl Iterator<Item = Self> {
        let is_rated = |kind: &Self| kind.info().scoring == Some(Scoring::Rating);
        Self::all().filter(move |kind| is_rated(kind) || kind.name() == SCORED_GAME)
    }

    pub fn board(self) -> Board {
        Board::of(self.name())
    }

    pub fn name(self) -> &'static str {
        self.info().name
    }

    pub fn form_value(self) -> String {
        self.name().to_lowercase()
    }

    pub fn path(self, id: MatchId) -> String {
        format!("{}/{id}", self.info().path_prefix)
    }

    pub fn challenge_path(self, opponent: PlayerId) -> String {
        format!("{}?opponent={opponent}", self.info().challenge_path)
    }

    pub fn moves_score(self) -> bool {
        self.info().scoring == Some(Scoring::Points)
    }

    /// Like [`Game::describe`], for any match, also one that was forfeited.
    pub fn result_line(self, summary: Option<&str>, seat: Seat) -> Option<Message> {
        match Forfeit::from_summary(summary?) {
            Some(forfeit) => Some(forfeit.label()),
            None => self.describe(summary?, seat),
        }
    }
}

impl Deref for Kind {
    type Target = dyn Game;

    fn deref(&self) -> &Self::Target {
        self.0
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl<DB: Database> Type<DB> for Kind
where
    str: Type<DB>,
{
    fn type_info() -> DB::TypeInfo {
        str::type_info()
    }
}

impl<'r, DB: Database> Decode<'r, DB> for Kind
where
    &'r str: Decode<'r, DB>,
{
    fn decode(value: DB::ValueRef<'r>) -> Result<Self, BoxDynError> {
        let name = <&str>::decode(value)?;
        Ok(Self::all()
            .find(|kind| kind.name() == name)
            .ok_or_else(|| format!("no game is named {name}"))?)
    }
}
