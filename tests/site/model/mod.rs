//! Random moves by many players, compared with a simple model of the rules. On PostgreSQL, the
//! requests alternate between two nodes.

mod bluff;

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::support::{Client, Cluster, PASSWORD};

const STEPS: usize = 800;

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Active,
    Suspended,
    Deleted,
}

struct Player {
    client: Client,
    standing: Standing,
    score: i64,
}

struct Game {
    path: String,
    attacker: usize,
    defender: usize,
    card: String,
    status: &'static str,
}

/// Players are known by their index, which is their id less 2: the admin has id 1.
struct Model {
    site: Cluster,
    admin: Client,
    players: Vec<Player>,
    games: Vec<Game>,
    matches: Vec<bluff::Match>,
    blocks: BTreeSet<(usize, usize)>,
}

impl Model {
    async fn join(&mut self) {
        let [client] = self.site.players([&format!("player{}", self.players.len())]).await;
        self.players.push(Player { client, standing: Standing::Active, score: 0 });
    }

    fn waiting(&mut self) -> impl Iterator<Item = &mut Game> {
        self.games.iter_mut().filter(|game| game.status == "WAITING")
    }

    /// Duels and bluff matches count towards the same limit.
    fn may_challenge(&mut self, challenger: usize, opponent: usize) -> bool {
        let pair = (challenger, opponent);
        let open = self.waiting().filter(|game| (game.attacker, game.defender) == pair).count()
            + self.open_matches().filter(|game| game.players == [challenger, opponent]).count();
        challenger != opponent
            && self.players[opponent].standing == Standing::Active
            && !self.blocks.contains(&pair)
            && !self.blocks.contains(&(opponent, challenger))
            && open < 10
    }

    async fn attack(&mut self, attacker: usize, defender: usize) {
        let allowed = self.may_challenge(attacker, defender);
        let client = &self.players[attacker].client;
        let card = client.get("/games/attack").await.cards().remove(0);
        let page = client.try_attack(&(defender + 2).to_string()).await;
        if page.is(if allowed { 303 } else { 422 }).status == 303 {
            self.games.push(Game {
                path: page.location().into(),
                attacker,
                defender,
                card,
                status: "WAITING",
            });
        }
    }

    async fn answer(&mut self, player: usize, game: usize, verb: &str) {
        let (game, client) = (&mut self.games[game], &self.players[player].client);
        let card = client.get(&game.path).await.cards().pop().unwrap_or_default();
        let page = client.post(&format!("{}/{verb}", game.path), &[("card", &card)]).await;
        let (mover, outcome) = match verb {
            "cancel" => (game.attacker, "CANCELLED"),
            "decline" => (game.defender, "DECLINED"),
            _ => (game.defender, "FINISHED"),
        };
        let outsider = ![game.attacker, game.defender].contains(&player);
        page.is(if outsider {
            404
        } else if player == mover {
            303
        } else {
            403
        });
        if player == mover && game.status == "WAITING" {
            game.status = outcome;
            if outcome == "FINISHED" {
                let status = client.status(&game.path).await;
                let played =
                    ["attacker_card", "defender_card"].map(|side| status[side].to_string());
                assert_eq!(played, [&*game.card, &card]);
            }
            let gains = client.gains(&game.path).await;
            self.players[game.attacker].score += gains.0;
            self.players[game.defender].score += gains.1;
        }
    }

    async fn toggle_block(&mut self, player: usize, other: usize) {
        let client = self.players[player].client.clone();
        if self.blocks.remove(&(player, other)) {
            client.post(&format!("/players/{}/unblock", other + 2), &[]).await.is(303);
        } else if player != other && self.players[other].standing != Standing::Deleted {
            client.post(&format!("/players/{}/block", other + 2), &[]).await.is(303);
            self.blocks.insert((player, other));
            let theirs = self.open_matches().filter(|game| game.has(player) && game.has(other));
            theirs.for_each(|game| game.leave(player));
            for game in self.waiting() {
                match (game.attacker, game.defender) {
                    pair if pair == (player, other) => game.status = "CANCELLED",
                    pair if pair == (other, player) => game.status = "DECLINED",
                    _ => {}
                }
            }
        }
    }

    async fn expire(&mut self, game: usize) {
        if self.games[game].status == "WAITING" {
            let id = self.games[game].path.trim_start_matches("/games/");
            self.site.db.execute(format!("UPDATE matches SET deadline = 1 WHERE id = {id}")).await;
            self.games[game].status = "EXPIRED";
        }
    }

    async fn remove(&mut self, player: usize, standing: Standing) {
        match standing {
            Standing::Deleted => self.players[player].client.post("/accounts/delete", &[]).await,
            _ => self.admin.post(&format!("/admin/players/{}/suspend", player + 2), &[]).await,
        }
        .is(303);
        self.players[player].standing = standing;
        let theirs = self.waiting().filter(|game| [game.attacker, game.defender].contains(&player));
        theirs.for_each(|game| game.status = "CANCELLED");
        for game in self.open_matches().filter(|game| game.has(player)) {
            match (standing, game.status) {
                (Standing::Deleted, "PLAYING") => game.leave(player),
                _ => game.status = "CANCELLED",
            }
        }
        self.join().await;
    }

    async fn restore(&mut self, player: usize) {
        self.players[player].client.get("/games/news").await.is(401);
        self.admin.post(&format!("/admin/players/{}/restore", player + 2), &[]).await.is(303);
        self.players[player].client.log_in(&format!("player{player}"), PASSWORD).await.is(303);
        self.players[player].standing = Standing::Active;
    }

    async fn compare(&mut self) {
        let present =
            (2..).zip(&self.players).filter(|(_, player)| player.standing == Standing::Active);
        let mut board: Vec<(i64, i64)> =
            present.map(|(id, player)| (-player.score, id)).chain([(0, 1)]).collect();
        board.sort_unstable();
        board.truncate(20);
        let page = self.admin.get("/rankings").await;
        let scores = page.numbers("[data-rank]", "data-score").into_iter().map(|score| -score);
        assert_eq!(
            scores.zip(page.numbers("[data-rank]", "data-player")).collect::<Vec<_>>(),
            board
        );

        for (index, player) in
            self.players.iter().enumerate().filter(|(_, p)| p.standing == Standing::Active)
        {
            let mine = || {
                self.games
                    .iter()
                    .rev()
                    .filter(|game| [game.attacker, game.defender].contains(&index))
            };
            let export = player.client.get("/accounts/export").await.json();
            let statuses: Vec<_> =
                export["games"].as_array().unwrap().iter().map(|game| &game["status"]).collect();
            assert_eq!(statuses, mine().map(|game| game.status).collect::<Vec<_>>());
            let my_turn =
                mine().filter(|game| game.defender == index && game.status == "WAITING").count();
            assert_eq!(
                player.client.get("/games/news").await.json()["waiting"],
                my_turn + self.compare_matches(index, &export)
            );
        }
    }
}

#[tokio::test]
async fn the_site_agrees_with_the_model() {
    let seed = std::env::var("MODEL_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut rng = StdRng::seed_from_u64(seed);
    let site = Cluster::start_with(&[("RATE_LIMITS", "off")]).await;
    let admin = site.admin().await;
    let mut model = Model {
        site,
        admin,
        players: Vec::new(),
        games: Vec::new(),
        matches: Vec::new(),
        blocks: BTreeSet::new(),
    };
    for _ in 0..6 {
        model.join().await;
    }
    model.attack(0, 1).await;
    model.challenge(0, 1).await;

    let mut standings = Vec::new();
    for step in 1..=STEPS {
        let [mut player, other] = [(); 2].map(|()| rng.random_range(0..model.players.len()));
        let game = rng.random_range(model.games.len().saturating_sub(12)..model.games.len());
        let roll = rng.random_range(0..160);
        // Most moves on a game come from someone who is in it.
        if (45..85).contains(&roll) && rng.random_bool(0.9) {
            player = if rng.random_bool(0.7) {
                model.games[game].defender
            } else {
                model.games[game].attacker
            };
        }
        match (model.players[player].standing, roll) {
            (Standing::Deleted, _) => assert_eq!(model.players[player].client.me().await, None),
            (Standing::Suspended, _) => model.restore(player).await,
            (_, 0..45) => model.attack(player, other).await,
            (_, 45..70) => model.answer(player, game, "counter").await,
            (_, 70..79) => model.answer(player, game, "cancel").await,
            (_, 79..85) => model.answer(player, game, "decline").await,
            (_, 85..93) => model.toggle_block(player, other).await,
            (_, 93..98) => model.expire(game).await,
            (_, 98 | 100) => model.remove(player, Standing::Suspended).await,
            (_, 99 | 101) => model.remove(player, Standing::Deleted).await,
            (_, 102..114) => model.challenge(player, other).await,
            _ => model.act_in_match(&mut rng).await,
        }
        standings.push(model.players[player].standing);
        if step % 50 == 0 {
            model.compare().await;
        }
    }
    let reached: BTreeSet<_> = model.games.iter().map(|game| game.status).collect();
    assert_eq!(reached.len(), 5, "{reached:?}");
    assert!(model.matches.iter().any(|game| game.is_decided_by_cards));
    assert!(
        !model.blocks.is_empty()
            && standings.contains(&Standing::Suspended)
            && standings.contains(&Standing::Deleted)
    );
    model.site.manage(&["check"]);
}
