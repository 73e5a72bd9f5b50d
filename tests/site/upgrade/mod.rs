//! Sites that earlier releases stored open whole. Each has a folder in `tests/fixtures`.

mod format_1;
mod format_2;
mod restores;

use std::{fs, path::PathBuf};

use cardduel::internal::{Clock, Time};
use serde_json::Value;

use crate::support::{Client, PASSWORD, Site};

/// The name of a folder in `tests/fixtures`.
struct Fixture(&'static str);

impl Fixture {
    fn file(&self, name: &str) -> PathBuf {
        [env!("CARGO_MANIFEST_DIR"), "tests/fixtures", self.0, name].iter().collect()
    }

    /// Puts the release's data in the site's database, and returns what the release showed.
    async fn install(&self, site: &Site) -> Value {
        let shown = if site.db.is_postgres() {
            site.db.execute(fs::read_to_string(self.file("postgres.sql")).unwrap()).await;
            "postgres.json"
        } else {
            fs::create_dir(site.path("data")).unwrap();
            fs::copy(self.file("sqlite.db"), site.path("data/cardduel.db")).unwrap();
            "sqlite.json"
        };
        let mut shown: Value =
            serde_json::from_slice(&fs::read(self.file(shown)).unwrap()).unwrap();
        // This is the one key that has been removed since.
        for player in shown["players"].as_object_mut().unwrap().values_mut() {
            player["news"].as_object_mut().unwrap().remove("headline");
        }
        shown
    }
}

/// A clock on the day of the fixture, when its logins and games have not yet expired.
fn clock_of_that_day(site: &Site, shown: &Value) -> Clock {
    let clock = site.new_clock();
    clock.set(Time(shown["made_at"].as_i64().unwrap()));
    clock
}

/// A browser that still has the cookies which the release gave this player.
fn browser(site: &Site, shown: &Value, name: &str) -> Client {
    let mut browser = site.visitor();
    let player = &shown["players"][name];
    *browser.cookies.lock().unwrap() = serde_json::from_value(player["cookies"].clone()).unwrap();
    browser.id = player["export"]["account"]["id"].as_i64().unwrap();
    browser
}

fn text<'a>(shown: &'a Value, key: &str) -> &'a str {
    shown[key].as_str().unwrap()
}

/// Later releases may add keys to an object, and must keep all that `old` has.
#[track_caller]
fn assert_keeps(new: &Value, old: &Value, path: &str) {
    match (new, old) {
        (_, Value::Object(old)) => {
            for (key, old) in old {
                assert_keeps(new.get(key).expect(key), old, &format!("{path}.{key}"));
            }
        }
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            new.iter().zip(old).for_each(|(new, old)| assert_keeps(new, old, path));
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

/// The rank, the player and the score of each row.
async fn board(browser: &Client, path: &str) -> Vec<[i64; 3]> {
    let page = browser.get(path).await;
    let [ranks, ids, scores] =
        ["data-rank", "data-player", "data-score"].map(|name| page.numbers("[data-rank]", name));
    (0..ranks.len()).map(|row| [ranks[row], ids[row], scores[row]]).collect()
}

async fn sign_up_by_invitation(site: &Site, browser: &Client, link: &str) {
    let invitation = site.visitor().get(link).await.field("invitation");
    let form = [
        ("username", "new"),
        ("password", PASSWORD),
        ("password_confirm", PASSWORD),
        ("invitation", &invitation),
    ];
    browser.post("/accounts/signup", &form).await.is(303);
}
