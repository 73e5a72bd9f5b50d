//! A teacher who pastes rosters, and pupils who answer the day's puzzles.

use std::{cell::RefCell, time::Duration};

use crate::support::{Class, Client, Cluster};

const PUPILS_IN_A_ROSTER: usize = 5;
const PAUSE: Duration = Duration::from_millis(20);

pub struct School {
    teacher: Client,
    /// A puzzle takes one answer, so each round needs a new pupil.
    unused_slips: Vec<String>,
}

/// One round's class to fill, and its pupil to answer.
pub struct Lesson {
    class: Class,
    pupil: Client,
}

#[derive(Default)]
pub struct Seen {
    pub rosters: usize,
    /// The card for each puzzle.
    pub answers: Vec<String>,
}

fn roster(first: usize, pupils: usize) -> String {
    (first..first + pupils).map(|number| format!("{number}\t학생{number}\n")).collect()
}

impl School {
    pub async fn open(teacher: &Client, rounds: usize) -> Self {
        let class = Class::create(teacher, "Puzzlers", &roster(1, rounds)).await;
        Self { teacher: teacher.clone(), unused_slips: class.print_slips().await }
    }

    pub async fn next_lesson(&mut self, site: &Cluster) -> Lesson {
        let (pupil, slip) = (site.visitor(), self.unused_slips.pop().unwrap());
        pupil.post("/slip", &[("code", &slip)]).await.redirects_to("/");
        let name = format!("Class {}", self.unused_slips.len());
        let class = Class::create(&self.teacher, &name, &roster(1, PUPILS_IN_A_ROSTER)).await;
        Lesson { class, pupil }
    }
}

impl Lesson {
    pub async fn paste_rosters(&self, seen: &RefCell<Seen>) -> reqwest::Result<()> {
        let Class { teacher, path, .. } = &self.class;
        for number in 1..50 {
            let pasted = roster(1 + number * PUPILS_IN_A_ROSTER, PUPILS_IN_A_ROSTER);
            let form = [("roster", &*pasted), ("confirm", "on")];
            teacher.try_post(&format!("{path}/roster"), &form).await?.is(303);
            seen.borrow_mut().rosters += 1;
            tokio::time::sleep(PAUSE).await;
        }
        Ok(())
    }

    pub async fn answer_puzzles(&self, seen: &RefCell<Seen>) -> reqwest::Result<()> {
        for puzzle in ["1", "2", "3"] {
            let card =
                self.pupil.try_get(&format!("/daily?puzzle={puzzle}")).await?.cards().remove(0);
            self.pupil.try_post("/daily", &[("puzzle", puzzle), ("card", &card)]).await?.is(303);
            seen.borrow_mut().answers.push(card);
            tokio::time::sleep(PAUSE).await;
        }
        Ok(())
    }

    pub async fn verify(&self, seen: Seen) {
        // A roster whose answer did not get out is there whole, or not at all.
        let possible = [1, 2].map(|more| (seen.rosters + more) * PUPILS_IN_A_ROSTER);
        let pupils = self.class.pupil_ids().await.len();
        assert!(possible.contains(&pupils), "{pupils} pupils after {} rosters", seen.rosters);
        let export = self.pupil.get("/accounts/export").await.json();
        let stored = export["puzzles"].as_array().unwrap();
        for (puzzle, card) in (1..).zip(&seen.answers) {
            let answer = stored.iter().find(|answer| answer["puzzle"] == puzzle);
            assert_eq!(answer.map(|answer| answer["card"].to_string()).as_ref(), Some(card));
        }
    }
}
