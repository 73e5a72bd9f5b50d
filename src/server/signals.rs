//! The ways in which each system asks the site to stop.

use anyhow::Result;
#[cfg(unix)]
use tokio::signal::unix::{SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows;

#[cfg(unix)]
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

/// Windows ends the process five seconds after its window has closed.
#[cfg(windows)]
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    let (mut interrupt, mut pause) = (windows::ctrl_c()?, windows::ctrl_break()?);
    let (mut close, mut shutdown) = (windows::ctrl_close()?, windows::ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = pause.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}

/// It is not part of [`stop_signal`], since a site that `nohup` has started must go on ignoring it.
#[cfg(unix)]
pub fn window_closed() -> Result<impl Future<Output = ()>> {
    let mut hang_up = signal(SignalKind::hangup())?;
    Ok(async move {
        hang_up.recv().await;
    })
}

/// [`stop_signal`] hears of it.
#[cfg(windows)]
pub fn window_closed() -> Result<impl Future<Output = ()>> {
    Ok(std::future::pending())
}
