//! What in a game is worth calling out, an award, or remembering at the end of the night.

use serde::Serialize;

use super::standings::Tally;
use crate::matches::{OpenTable, Seat};

const SHORTEST_STREAK: i64 = 3;
/// An upset is a win over one of this many leaders, from this many wins less losses behind.
const LEADERS: i64 = 5;
const UPSET_GAP: i64 = 3;
const BIG_BLUFF: i64 = 15;

/// From the most ordinary to the most memorable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, sqlx::Type)]
#[serde(rename_all = "UPPERCASE")]
#[sqlx(type_name = "text", rename_all = "UPPERCASE")]
pub enum MomentKind {
    /// Winning a round against a bluff. The size is how far that moved the lead.
    Read,
    /// Winning a round with a bluff, with the same size.
    Bluff,
    /// The size is the number of wins in a row.
    Streak,
    /// The size is the beaten player's rank.
    Upset,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, sqlx::FromRow)]
pub struct Moment {
    pub kind: MomentKind,
    pub size: i64,
}

impl Moment {
    /// The better of two moments has the higher merit.
    pub fn merit(self) -> (MomentKind, i64) {
        (self.kind, if self.kind == MomentKind::Upset { -self.size } else { self.size })
    }

    /// Whether it is worth the whole room's attention.
    pub fn is_called_out(self) -> bool {
        match self.kind {
            MomentKind::Read => false,
            MomentKind::Bluff => self.size >= BIG_BLUFF,
            MomentKind::Streak | MomentKind::Upset => true,
        }
    }
}

/// Each bluff is a moment for whoever won its round.
pub fn of_rounds(table: &OpenTable) -> impl Iterator<Item = (Seat, Moment)> {
    table.rounds.iter().filter_map(|round| {
        let (bluffer, worked) = round.bluff()?;
        let size = (round.points(bluffer)? - round.points(bluffer.other())?).abs();
        Some(match worked {
            true => (bluffer, Moment { kind: MomentKind::Bluff, size }),
            false => (bluffer.other(), Moment { kind: MomentKind::Read, size }),
        })
    })
}

/// The moments of a win in the arena, from the standings before it. The bot has no rank or tally.
pub fn of_win(winner: Tally, loser: Option<(i64, Tally)>) -> impl Iterator<Item = Moment> {
    let streak = Some(winner.streak + 1).filter(|wins| *wins >= SHORTEST_STREAK);
    let upset = loser.filter(|(rank, loser)| {
        *rank <= LEADERS
            && loser.wins_less_losses() >= winner.wins_less_losses().max(-1) + UPSET_GAP
    });
    let streak = streak.map(|size| Moment { kind: MomentKind::Streak, size });
    streak.into_iter().chain(upset.map(|(size, _)| Moment { kind: MomentKind::Upset, size }))
}
