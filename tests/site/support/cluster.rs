//! A site with as many nodes as its database allows: two on PostgreSQL, and one on SQLite.

use std::{
    ops::Deref,
    sync::{Arc, atomic::AtomicUsize},
};

use futures_util::future::join_all;

use super::{Client, Site};

/// Its visitors' requests alternate between the nodes, so two that are sent at once race on both.
/// For all else, it is its first node.
pub struct Cluster {
    nodes: Vec<Site>,
    requests: Arc<AtomicUsize>,
}

impl Deref for Cluster {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.nodes[0]
    }
}

impl Cluster {
    pub async fn start() -> Self {
        Self::start_with(&[]).await
    }

    pub async fn start_with(settings: &[(&str, &str)]) -> Self {
        let first = Site::prepare_migrated(settings).await;
        let second =
            first.db.is_postgres().then(|| Site::on(Some(Arc::clone(&first.db)), settings));
        let nodes = [first].into_iter().chain(second).collect();
        let mut cluster = Self { nodes, requests: Arc::default() };
        cluster.run().await;
        cluster
    }

    pub async fn run(&mut self) {
        join_all(self.nodes.iter_mut().map(Site::run)).await;
    }

    pub fn kill(&mut self) {
        self.nodes.iter_mut().for_each(Site::kill);
    }

    pub fn visitor(&self) -> Client {
        self.balance(self.nodes[0].visitor())
    }

    pub async fn players<const N: usize>(&self, names: [&str; N]) -> [Client; N] {
        self.nodes[0].players(names).await.map(|player| self.balance(player))
    }

    pub async fn admin(&self) -> Client {
        self.balance(self.nodes[0].admin().await)
    }

    /// Spreads the requests of a visitor of the first node.
    pub fn balance(&self, client: Client) -> Client {
        self.nodes[1..].iter().fold(client, |client, node| client.also_at(node, &self.requests))
    }
}
