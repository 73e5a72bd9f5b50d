//! Heavy work, run off the async threads a few jobs at a time.

use std::sync::Arc;

use anyhow::{Context, Result};
use tokio::sync::Semaphore;

use super::Pool;

pub struct WorkQueue {
    running: Arc<Semaphore>,
    waiting: Pool,
}

impl WorkQueue {
    /// `waiting` includes the jobs that are running.
    pub(super) fn new(running: usize, waiting: usize) -> Self {
        Self { running: Arc::new(Semaphore::new(running)), waiting: Pool::new(waiting) }
    }

    /// Runs the job when its turn comes. Returns `None` at once if the queue has no place for it.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(_place) = self.waiting.take() else { return Ok(None) };
        let turn = Arc::clone(&self.running).acquire_owned().await?;
        let running = tokio::task::spawn_blocking(move || {
            // The job holds its turn, since it outlives a request whose sender leaves.
            let _turn = turn;
            job()
        });
        running.await.map(Some).context("a background job failed")
    }
}
