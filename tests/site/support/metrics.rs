//! Learning from the site's metrics what no page shows.

use super::{Client, Site, eventually, free_port};

impl Site {
    /// Runs the site with metrics on, and gives a client for their port.
    pub async fn run_with_metrics(&mut self) -> Client {
        let address = format!("127.0.0.1:{}", free_port());
        self.settings.insert("METRICS_LISTEN".into(), address.clone());
        self.run().await;
        Client::new(&format!("http://{address}"))
    }
}

pub async fn until_polls_are_open(metrics: &Client, count: usize) {
    let line = format!("\ncardduel_open_polls {count}\n");
    eventually(&line, async || metrics.get("/metrics").await.body.contains(&line)).await;
}
