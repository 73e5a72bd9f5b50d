//! The table `push_preferences`: which alerts a player wants, and when.

use jiff::civil::DateTime;
use serde::Serialize;

use crate::{
    clock::{DAY, HOUR, MINUTE},
    db::{self, Conn, Tx, execute, fetch_optional},
    player::PlayerId,
    web::shown_values::{if_changed, mark},
};

#[derive(Serialize, sqlx::FromRow)]
pub struct Preferences {
    pub challenges: bool,
    pub turns: bool,
    pub results: bool,
    pub deadlines: bool,
    pub tournaments: bool,
    #[serde(flatten)]
    #[sqlx(flatten)]
    pub quiet: QuietHours,
}

impl Preferences {
    /// For the form's hidden field `shown`.
    pub fn marks(&self) -> String {
        let marks = [
            mark("challenges", self.challenges),
            mark("turns", self.turns),
            mark("results", self.results),
            mark("deadlines", self.deadlines),
            mark("tournaments", self.tournaments),
            mark("quiet", self.quiet),
        ];
        marks.join("-")
    }

    /// These choices, with the stored one for each that is still as its page showed it.
    pub fn changes_to(self, stored: Self, shown: &str) -> Self {
        let pick = |field, chosen, stored| if_changed(shown, field, Some(chosen)).unwrap_or(stored);
        Self {
            challenges: pick("challenges", self.challenges, stored.challenges),
            turns: pick("turns", self.turns, stored.turns),
            results: pick("results", self.results, stored.results),
            deadlines: pick("deadlines", self.deadlines, stored.deadlines),
            tournaments: pick("tournaments", self.tournaments, stored.tournaments),
            quiet: if_changed(shown, "quiet", Some(self.quiet)).unwrap_or(stored.quiet),
        }
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            challenges: true,
            turns: true,
            results: true,
            deadlines: true,
            tournaments: true,
            quiet: QuietHours::default(),
        }
    }
}

/// Two hours of the day in the site's time zone, or neither.
#[derive(Debug, Clone, Copy, Default, Serialize, sqlx::FromRow)]
pub struct QuietHours {
    pub quiet_from: Option<i64>,
    pub quiet_until: Option<i64>,
}

impl QuietHours {
    pub fn contain(self, local: DateTime) -> bool {
        self.quiet_from.zip(self.quiet_until).is_some_and(|(from, until)| {
            (i64::from(local.hour()) - from).rem_euclid(24) < (until - from).rem_euclid(24)
        })
    }

    pub fn seconds_until_start(self, local: DateTime) -> Option<i64> {
        let [hour, minute, second] = [local.hour(), local.minute(), local.second()].map(i64::from);
        Some(((self.quiet_from? - hour) * HOUR - minute * MINUTE - second).rem_euclid(DAY))
    }
}

pub async fn of(conn: &mut Conn, player: PlayerId) -> db::Result<Preferences> {
    let sql = "SELECT * FROM push_preferences WHERE player_id = $1";
    fetch_optional!(conn, sql, player).map(Option::unwrap_or_default)
}

pub async fn save(tx: &mut Tx, player: PlayerId, preferences: &Preferences) -> db::Result<()> {
    execute!(
        tx,
        "INSERT INTO push_preferences (player_id, challenges, turns, results, deadlines, tournaments,
                                       quiet_from, quiet_until)
         SELECT id, $2, $3, $4, $5, $6, $7, $8 FROM players WHERE id = $1 AND status <> 'DELETED'
         ON CONFLICT (player_id) DO UPDATE
         SET challenges = $2, turns = $3, results = $4, deadlines = $5, tournaments = $6,
             quiet_from = $7, quiet_until = $8",
        player,
        preferences.challenges,
        preferences.turns,
        preferences.results,
        preferences.deadlines,
        preferences.tournaments,
        preferences.quiet.quiet_from,
        preferences.quiet.quiet_until,
    )
    .map(drop)
}

pub async fn remove(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM push_preferences WHERE player_id = $1", player).map(drop)
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn quiet_hours_may_span_midnight() {
        let cases = [
            ((23, 8), (22, 59), false, MINUTE),
            ((23, 8), (23, 0), true, 0),
            ((23, 8), (7, 59), true, 15 * HOUR + MINUTE),
            ((23, 8), (8, 0), false, 15 * HOUR),
            ((9, 17), (12, 0), true, 21 * HOUR),
            ((9, 17), (17, 0), false, 16 * HOUR),
            ((0, 1), (23, 30), false, 30 * MINUTE),
        ];
        for ((from, until), (hour, minute), is_quiet, until_start) in cases {
            let quiet = QuietHours { quiet_from: Some(from), quiet_until: Some(until) };
            let local = date(2027, 3, 5).at(hour, minute, 0, 0);
            assert_eq!(quiet.contain(local), is_quiet, "{from} to {until} at {local}");
            assert_eq!(quiet.seconds_until_start(local), Some(until_start), "{from} at {local}");
            assert!(!QuietHours::default().contain(local));
        }
    }
}
