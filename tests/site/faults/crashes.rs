//! `kill -9` in the middle of play. `KILL_ROUNDS` sets how many times.

use std::{cell::RefCell, collections::HashMap, time::Duration};

use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::Value;

use crate::support::{CASINO, CLASSIC, Client, Site, eventually};

/// The moves that were answered with a 303.
#[derive(Default)]
struct Acknowledged {
    /// Each game with its attacker and their card, and then the defender's.
    games: HashMap<String, (usize, String, Option<String>)>,
    /// How many moves each player has made at blackjack.
    table_moves: HashMap<usize, i64>,
    /// The version, cards and balance that each player's table last showed.
    positions: HashMap<usize, (String, String, i64)>,
}

fn table_of(seat: usize) -> &'static str {
    [CASINO, CLASSIC][seat % 2]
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
        let page = player.try_get(table_of(seat)).await?;
        seen.borrow_mut().positions.insert(seat, page.position());
        let (version, offered) = (page.field("version"), page.moves());
        let action = ["stand", "decline", "bet", "deal", "restart"]
            .into_iter()
            .find(|a| offered.contains(&(*a).into()));
        let form =
            [("version", &*version), ("action", action.unwrap()), ("bet", ["10", "1"][seat % 2])];
        player.try_post(table_of(seat), &form).await?.is(303);
        seen.borrow_mut().table_moves.insert(seat, version.parse::<i64>().unwrap() + 1);
    }
}

/// Each round starts from where the last one ended, or from a new start, and so does the seat.
async fn assert_chips_add_up(player: &Client, table: &str) {
    let export = player.get("/accounts/export").await.json();
    let kept = &export["blackjack"][table.trim_start_matches("/blackjack/")];
    let chips = |row: &Value, name: &str| row[name].as_i64().unwrap();
    let rounds = kept["recent_rounds"].as_array().unwrap();
    let mut starts: Vec<_> = rounds.iter().map(|r| chips(r, "balance") - chips(r, "net")).collect();
    let (seat, round) = (&kept["seat"], &kept["seat"]["round"]);
    let staked = match round["hands"].as_array() {
        Some(hands) if round["net"].is_null() => hands.iter().map(|hand| chips(hand, "bet")).sum(),
        _ => 0,
    };
    starts.insert(0, chips(seat, "balance") + staked);
    for (start, before) in starts.into_iter().zip(rounds) {
        let end = chips(before, "balance");
        assert!(start == end || (start == 1000 && end < 10), "{kept}");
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
            eventually("play is under way", busy).await;
            tokio::time::sleep(Duration::from_millis(rng.random_range(0..300))).await;
            site.kill();
        });

        site.run().await;
        let Acknowledged { games, table_moves, positions } = seen.into_inner();
        for (game, (seat, card, answer)) in &games {
            let shown = players[*seat].get(game).await.texts("main [data-number]");
            assert!(shown.contains(card), "{game} shows {shown:?}, not {card}");
            if let Some(answer) = answer {
                let status = players[*seat].status(game).await;
                let cards =
                    [&status["attacker_card"], &status["defender_card"]].map(ToString::to_string);
                assert_eq!(cards, [card.as_str(), answer]);
            }
        }
        for (seat, moves) in table_moves {
            // One more move may have been stored without its answer getting out.
            let position = players[seat].get(table_of(seat)).await.position();
            let stored: i64 = position.0.parse().unwrap();
            assert!((moves..=moves + 1).contains(&stored), "{stored} moves of {moves}");
            assert!(position.0 != positions[&seat].0 || position == positions[&seat]);
            assert_chips_add_up(&players[seat], table_of(seat)).await;
        }
        site.manage(&["check"]);
        checked += games.len();
    }
    println!("{checked} games were checked over {rounds} kills");
}
