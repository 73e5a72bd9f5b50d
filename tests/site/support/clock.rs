//! A site that runs inside the test's process, on a clock that the test can move.

use cardduel::internal::{Clock, Config, serve};

use super::{Site, eventually};

pub const MINUTE: u32 = 60;
pub const DAY: u32 = 24 * 60 * MINUTE;

impl Site {
    /// Like [`Self::start_with`], with the site's clock. Such a site writes no log.
    pub async fn start_with_clock(settings: &[(&str, &str)]) -> (Self, Clock) {
        let mut site = Self::prepare_migrated(settings).await;
        let clock = site.new_clock();
        site.run_on(&clock).await;
        (site, clock)
    }

    pub fn new_clock(&self) -> Clock {
        self.config().new_clock()
    }

    /// Starts the server on this clock, and waits until it answers.
    pub async fn run_on(&mut self, clock: &Clock) {
        self.kill();
        // A site on PostgreSQL keeps its backups in the working folder, which threads share.
        std::env::set_current_dir(env!("CARGO_TARGET_TMPDIR")).unwrap();
        if self.db.is_postgres() {
            self.settings.entry("BACKUPS_KEPT".into()).or_insert("0".into());
        }
        let (stop, stopped) = tokio::sync::oneshot::channel::<()>();
        let (config, clock) = (self.config(), clock.clone());
        let thread = std::thread::spawn(|| {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.unwrap().block_on(serve(config, clock, || Ok(stopped))).unwrap();
        });
        let visitor = self.visitor();
        eventually("the site answers", async || {
            assert!(!thread.is_finished(), "the site stopped");
            visitor.try_get("/healthz").await.is_ok()
        })
        .await;
        self.stop_thread = Some(Box::new(|| {
            drop(stop);
            thread.join().unwrap();
        }));
    }

    fn config(&self) -> Config {
        Config::from_pairs(self.settings.clone()).unwrap()
    }
}
