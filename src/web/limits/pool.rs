//! A fixed number of places that all clients share, and that no address can take whole.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use axum::extract::Request;

use crate::web::{App, ClientAddress, Peer};

/// An address gets another place only while it holds less than this many times the free ones. Alone
/// it can hold three quarters of the pool, and the next address three quarters of the rest.
const HELD_PER_FREE_PLACE: usize = 3;

tokio::task_local! {
    /// The address whose share the request in progress uses. It is not a parameter, since most
    /// handlers reach a pool only through calls that know nothing of the request.
    static REQUESTER: Option<ClientAddress>;
}

/// Handles a request, and counts the places that it takes against its sender's address.
pub fn counted_for_sender<F: Future, H: FnOnce(Request) -> F>(
    app: &App,
    request: Request,
    handle: H,
) -> impl Future<Output = F::Output> + use<F, H> {
    let address = (request.extensions().get())
        .and_then(|Peer(peer)| ClientAddress::for_pools(*peer, request.headers(), &app.config));
    REQUESTER.scope(address, handle(request))
}

#[derive(Clone)]
pub struct Pool(Arc<Mutex<Counts>>);

struct Counts {
    free: usize,
    held: HashMap<ClientAddress, usize>,
}

/// Goes back to its pool when it is dropped.
pub struct Place {
    pool: Pool,
    holder: Option<ClientAddress>,
}

impl Pool {
    pub fn new(places: usize) -> Self {
        Self(Arc::new(Mutex::new(Counts { free: places, held: HashMap::new() })))
    }

    /// A place for the request in progress.
    pub fn take(&self) -> Option<Place> {
        self.take_for(REQUESTER.try_with(|address| *address).ok().flatten())
    }

    /// Without an address, any free place can be taken.
    pub fn take_for(&self, holder: Option<ClientAddress>) -> Option<Place> {
        let mut counts = self.counts();
        let held = holder.and_then(|address| counts.held.get(&address).copied()).unwrap_or(0);
        if held >= counts.free * HELD_PER_FREE_PLACE {
            return None;
        }
        counts.free -= 1;
        if let Some(address) = holder {
            counts.held.insert(address, held + 1);
        }
        Some(Place { pool: self.clone(), holder })
    }

    pub fn free(&self) -> usize {
        self.counts().free
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = self.pool.counts();
        counts.free += 1;
        if let Some(address) = self.holder
            && let Some(held @ 2..) = counts.held.remove(&address)
        {
            counts.held.insert(address, held - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::iter;

    use axum::http::HeaderMap;

    use super::*;
    use crate::{config::Config, web::limits::Limits};

    #[tokio::test]
    async fn a_hall_has_room_for_its_polls_beside_an_address_that_takes_all_it_can() {
        let config = Config::from_pairs([("TRUSTED_PROXIES".into(), "10.0.0.1".into())]).unwrap();
        let pool = Limits::new(true, &config.new_clock()).polls;
        let take_all = async |peer: &str, forwarded_for: &str| {
            let mut headers = HeaderMap::new();
            headers.insert("x-forwarded-for", forwarded_for.parse().unwrap());
            let address = ClientAddress::for_pools(peer.parse().unwrap(), &headers, &config);
            REQUESTER
                .scope(address, async { iter::from_fn(|| pool.take()).collect::<Vec<_>>() })
                .await
        };
        let greedy = take_all("192.0.2.1", "").await;
        assert!(take_all("10.0.0.1", "192.0.2.1").await.is_empty());
        let hall = take_all("10.0.0.1", "192.0.2.2").await;
        let proxy = take_all("10.0.0.1", "").await;
        assert_eq!([greedy.len(), hall.len(), proxy.len(), pool.free()], [11_250, 2813, 937, 0]);

        drop((greedy, hall, proxy));
        assert_eq!((pool.free(), pool.counts().held.len()), (15_000, 0));
    }
}
