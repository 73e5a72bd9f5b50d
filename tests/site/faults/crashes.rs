//! `kill -9` in the middle of play. `KILL_ROUNDS` sets how many times.

use std::{cell::RefCell, collections::HashMap, time::Duration};

use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::support::{Client, Site};

const TABLE: &str = "/blackjack/casino";

/// The moves that were answered with a 303.
#[derive(Default)]
struct Acknowledged {
    /// Each game with its attacker and their card, and then the defender's.
    games: HashMap<String, (usize, String, Option<String>)>,
    /// How many moves each player has made at blackjack.
    table_moves: HashMap<usize, i64>,
}

/// Like [`play_blackjack`], it goes on until the site is gone.
async fn duel(
    players: &[Client],
    seat: usize,
    seen: &RefCell<Acknowledged>,
) -> reqwest::Result<()> {
    let (attacker, defender) = (&players[seat], &players[(seat + 1) % players.len()]);
    // A crash can leave a game waiting, and ten of those would stop the next attack.
    for id in attacker
        .try_get("/games?status=waiting")
        .await?
        .attributes("form[action$=cancel]", "action")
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
        seen.borrow_mut().games.insert(game.clone(), (seat, card.clone(), None));

        let answer = defender.try_get(&game).await?.cards().remove(4);
        defender.try_post(&format!("{game}/counter"), &[("card", &answer)]).await?.is(303);
        seen.borrow_mut().games.insert(game, (seat, card, Some(answer)));
    }
}

async fn play_blackjack(
    player: &Client,
    seat: usize,
    seen: &RefCell<Acknowledged>,
) -> reqwest::Result<()> {
    loop {
        let page = player.try_get(TABLE).await?;
        let (version, offered) = (page.field("version"), page.attributes("[name=action]", "value"));
        let action = ["stand", "decline", "bet", "restart"]
            .into_iter()
            .find(|a| offered.contains(&(*a).into()));
        let form = [("version", &*version), ("action", action.unwrap()), ("bet", "10")];
        player.try_post(TABLE, &form).await?.is(303);
        seen.borrow_mut().table_moves.insert(seat, version.parse::<i64>().unwrap() + 1);
    }
}

#[tokio::test]
async fn every_acknowledged_move_outlives_a_kill() {
    let rounds = std::env::var("KILL_ROUNDS").map_or(3, |rounds| rounds.parse().unwrap());
    let mut rng = StdRng::seed_from_u64(9);
    let mut site = Site::start_with(&[("RATE_LIMITS", "off")]).await;
    let players = site.players(["p1", "p2", "p3", "p4"]).await;
    let mut checked = 0;
    for _ in 0..rounds {
        let seen = RefCell::new(Acknowledged::default());
        let duels = join_all((0..4).map(|seat| duel(&players, seat, &seen)));
        let tables = join_all((0..4).map(|seat| play_blackjack(&players[seat], seat, &seen)));
        tokio::join!(duels, tables, async {
            let busy =
                async || seen.borrow().games.len() > 4 && !seen.borrow().table_moves.is_empty();
            crate::support::eventually("play is under way", busy).await;
            tokio::time::sleep(Duration::from_millis(rng.random_range(0..300))).await;
            site.kill();
        });

        site.run().await;
        let Acknowledged { games, table_moves } = seen.into_inner();
        for (game, (seat, card, answer)) in &games {
            let status = players[*seat].status(game).await;
            if let Some(answer) = answer {
                let cards =
                    [&status["attacker_card"], &status["defender_card"]].map(ToString::to_string);
                assert_eq!(cards, [card.as_str(), answer]);
            }
        }
        for (seat, moves) in table_moves {
            // One more move may have been stored without its answer getting out.
            let stored: i64 = players[seat].get(TABLE).await.field("version").parse().unwrap();
            assert!((moves..=moves + 1).contains(&stored), "{stored} moves of {moves}");
        }
        site.manage(&["check"]);
        checked += games.len();
    }
    println!("{checked} games were checked over {rounds} kills");
}
