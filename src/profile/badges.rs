//! Feats that a profile shows. Each follows from the player's records, so none is stored.

use crate::{
    bluff::engine::Level, daily::answers::PuzzleRecord, rankings::totals::Totals,
    tournaments::trophies::Nights, web::Message,
};

pub struct Badge {
    /// What its element's `data-badge` holds.
    pub name: &'static str,
    pub picture: char,
    pub label: Message,
}

pub fn earned(
    bots: &[Level],
    duels: &Totals,
    nights: &Nights,
    puzzles: &PuzzleRecord,
) -> Vec<Badge> {
    let feats = [
        (bots.contains(&Level::Easy), "bot-1", '🥉', Message::new("badge-easy-bot")),
        (bots.contains(&Level::Medium), "bot-2", '🥈', Message::new("badge-medium-bot")),
        (bots.contains(&Level::Best), "bot-3", '🥇', Message::new("badge-best-bot")),
        (duels.best_streak >= 5, "five-wins", '🔥', Message::new("badge-five-wins")),
        (duels.record.games() >= 100, "hundred-duels", '💯', Message::new("badge-hundred-duels")),
        (nights.count >= 5, "five-nights", '🌙', Message::new("badge-five-nights")),
        (puzzles.perfect_days > 0, "perfect-day", '🎯', Message::new("badge-perfect-day")),
        (puzzles.best_streak >= 7, "puzzle-week", '🧩', Message::new("badge-puzzle-week")),
        (puzzles.best_streak >= 30, "puzzle-month", '📅', Message::new("badge-puzzle-month")),
    ];
    let earned = feats.into_iter().filter(|(is_earned, ..)| *is_earned);
    earned.map(|(_, name, picture, label)| Badge { name, picture, label }).collect()
}
