//! What the site's process uses, as Linux's `/proc` tells it.

use std::{cell::Cell, time::Duration};

use tokio::time::sleep;

use crate::support::Site;

/// The most MiB that the process held during `work`, not counting mapped files.
pub async fn peak_memory<T>(site: &Site, work: impl Future<Output = T>) -> (f64, T) {
    let peak = Cell::new(0);
    let watch = async {
        loop {
            peak.set(peak.get().max(site.memory_kib("RssAnon")));
            sleep(Duration::from_millis(20)).await;
        }
    };
    let result = tokio::select! { result = work => result, () = watch => unreachable!() };
    (peak.get() as f64 / 1024.0, result)
}

/// The milliseconds of processor time so far, in the program and in the kernel.
pub fn processor_time(site: &Site) -> f64 {
    let counters = std::fs::read_to_string(format!("/proc/{}/stat", site.pid())).unwrap();
    let after_name = counters.rsplit(") ").next().unwrap();
    after_name.split(' ').skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap() * 10.0).sum()
}
