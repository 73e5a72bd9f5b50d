//! A class with its teacher, made through its pages.

use super::{Client, Page, Site, Tournament};

pub struct Class {
    pub id: String,
    pub path: String,
    pub teacher: Client,
}

impl Class {
    /// The admin teaches it.
    pub async fn create(admin: &Client, name: &str, roster: &str) -> Self {
        let path = admin.post("/classes", &[("name", name)]).await.location().to_owned();
        let class = Self { id: path.replace("/classes/", ""), path, teacher: admin.clone() };
        class.post("roster", &[("roster", roster), ("confirm", "on")]).await.is(303);
        class
    }

    pub async fn taught_by(self, teacher: &Client, name: &str) -> Self {
        self.post("teachers", &[("username", name)]).await.is(303);
        Self { teacher: teacher.clone(), ..self }
    }

    pub async fn post(&self, verb: &str, form: &[(&str, &str)]) -> Page {
        self.teacher.post(&format!("{}/{verb}", self.path), form).await
    }

    pub async fn pupil_ids(&self) -> Vec<i64> {
        self.teacher.get(&self.path).await.numbers("[data-pupil]", "data-pupil")
    }

    pub async fn print_slips(&self) -> Vec<String> {
        self.post("slips", &[]).await.is(200).attributes("[data-slip]", "data-slip")
    }

    /// Prints new slips, and logs in the first pupils.
    pub async fn pupils<const N: usize>(&self, site: &Site) -> [Client; N] {
        let mut pupils = Vec::new();
        for code in &self.print_slips().await[..N] {
            let mut pupil = site.visitor();
            pupil.post("/slip", &[("code", code)]).await.redirects_to("/");
            pupil.identify().await;
            pupils.push(pupil);
        }
        pupils.try_into().ok().unwrap()
    }

    pub async fn tournament(&self, fields: &[(&str, &str)]) -> Tournament {
        Tournament::create(&self.teacher, &[&[("class", &*self.id)], fields].concat()).await
    }

    /// Makes the link by which members join, and gives its path.
    pub async fn link(&self) -> String {
        self.teacher.follow(&self.post("link", &[("link", "on")]).await).await.shared_link()
    }
}
