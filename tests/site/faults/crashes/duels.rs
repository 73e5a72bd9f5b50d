//! Duels around a ring of players.

use std::{cell::RefCell, collections::HashMap};

use crate::support::Client;

/// Each game with its attacker's seat and card, and then the defender's card.
#[derive(Default)]
pub struct Seen(HashMap<String, (usize, String, Option<String>)>);

pub async fn play(players: &[Client], seat: usize, seen: &RefCell<Seen>) -> reqwest::Result<()> {
    let (attacker, defender) = (&players[seat], &players[(seat + 1) % players.len()]);
    // A crash can leave a game waiting, and ten of those would stop the next attack.
    for id in attacker
        .try_get("/games?status=waiting")
        .await?
        .attributes("form[action^='/games/'][action$=cancel]", "action")
    {
        attacker.try_post(&id, &[]).await?;
    }
    loop {
        let page = attacker.try_get("/games/attack").await?;
        let card = page.cards().remove(0);
        let form = [
            ("hand", &*page.field("hand")),
            ("card", &card),
            ("opponent", &defender.id.to_string()),
        ];
        let game = attacker.try_post("/games/attack", &form).await?.location().to_owned();
        seen.borrow_mut().0.insert(game.clone(), (seat, card.clone(), None));

        let answer = defender.try_get(&game).await?.cards().remove(4);
        defender.try_post(&format!("{game}/counter"), &[("card", &answer)]).await?.is(303);
        seen.borrow_mut().0.insert(game, (seat, card, Some(answer)));
    }
}

impl Seen {
    pub fn moves(&self) -> usize {
        self.0.values().map(|(_, _, answer)| 1 + usize::from(answer.is_some())).sum()
    }

    pub async fn verify(&self, players: &[Client]) {
        for (game, (seat, card, answer)) in &self.0 {
            let shown = players[*seat].get(game).await.texts("main [data-number]");
            assert!(shown.contains(card), "{game} shows {shown:?}, not {card}");
            if let Some(answer) = answer {
                let status = players[*seat].status(game).await;
                let cards =
                    [&status["attacker_card"], &status["defender_card"]].map(ToString::to_string);
                assert_eq!(cards, [card.as_str(), answer]);
            }
        }
    }
}
