//! Korean names for a site's players, and what people would type to find them.

use cardduel::internal::search_terms;
use rand::seq::IteratorRandom;

use crate::work::{Stage, Work};

/// 20 × 72 × 72 is enough for each of 100,000 players to have a name of their own.
const SURNAMES: &str = "김이박최정강조윤장임한오서신권황안송전홍";
const SYLLABLES: &str = "민서지현준우윤수예도하은영진주유시연아원호성재승채다건태소희동경혜빈인정\
                         미선용규찬훈혁석상기나가라보슬솔별린율온환철광명순숙옥자화애근남대래리루";
const INITIALS: &str = "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅌㅎ";

/// Renames every player, and gives them the search terms that the site would.
pub async fn rename_players(stage: &Stage) {
    let db = &stage.site.db;
    let name = format!(
        "substr('{SURNAMES}', id % 20 + 1, 1) || substr('{SYLLABLES}', id / 20 % 72 + 1, 1)
         || substr('{SYLLABLES}', (id / 1440 + id / 20) % 72 + 1, 1)"
    );
    db.execute(format!(
        "DELETE FROM name_terms; UPDATE players SET name = {name}, name_key = {name}"
    ))
    .await;
    let players = db.texts("SELECT id || ' ' || name FROM players").await;
    for some in players.chunks(5000) {
        let rows = some.iter().flat_map(|player| {
            let (id, name) = player.split_once(' ').unwrap();
            search_terms(name)
                .into_iter()
                .map(move |(tier, term)| format!("({id}, {tier}, '{term}')"))
        });
        let rows = rows.collect::<Vec<_>>().join(", ");
        db.execute(format!("INSERT INTO name_terms (player_id, tier, term) VALUES {rows}")).await;
    }
}

pub fn search_path(work: Work) -> String {
    let any = |letters: &str| letters.chars().choose(&mut rand::rng()).unwrap();
    let typed = match work {
        Work::SearchGivenName => format!("{}{}", any(SYLLABLES), any(SYLLABLES)),
        Work::SearchInitials => format!("{}{}{}", any("ㄱㅇㅂㅈ"), any(INITIALS), any(INITIALS)),
        _ => format!("{}{}{}", any(SURNAMES), any(SYLLABLES), any(INITIALS)),
    };
    let typed: String = url::form_urlencoded::byte_serialize(typed.as_bytes()).collect();
    format!("/games/attack?q={typed}")
}
