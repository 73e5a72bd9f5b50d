//! A relay on loopback that makes PostgreSQL seem far away. It uses threads, since tokio's timers
//! are too coarse for a delay of a few milliseconds.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

use url::Url;

pub struct Relay {
    /// The database's URL, through the relay.
    pub url: String,
    trips: Arc<AtomicU64>,
}

impl Relay {
    /// Holds back all that is sent to the database for this long. It runs until the process ends.
    pub fn start(database_url: &str, delay: Duration) -> Self {
        let mut url = Url::parse(database_url).unwrap();
        let database = url.socket_addrs(|| Some(5432)).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        let relay = Self { url: url.into(), trips: Arc::default() };
        let trips = Arc::clone(&relay.trips);
        thread::spawn(move || {
            for node in listener.incoming() {
                let (database, trips) =
                    (TcpStream::connect(&*database).unwrap(), Arc::clone(&trips));
                thread::spawn(move || join(&node.unwrap(), &database, delay, &trips));
            }
        });
        relay
    }

    /// How many times a node has sent something after an answer.
    pub fn trips(&self) -> u64 {
        self.trips.load(Relaxed)
    }
}

fn join(mut node: &TcpStream, mut database: &TcpStream, delay: Duration, trips: &AtomicU64) {
    node.set_nodelay(true).unwrap();
    database.set_nodelay(true).unwrap();
    let was_answered = &AtomicBool::new(true);
    // Reading goes on during a delay, so that messages sent together are delayed together.
    let (queue, queued) = mpsc::channel();
    thread::scope(|threads| {
        threads.spawn(move || {
            for_each_chunk(node, |chunk| {
                trips.fetch_add(was_answered.swap(false, Relaxed).into(), Relaxed);
                queue.send((Instant::now() + delay, chunk.to_vec())).ok();
            });
        });
        threads.spawn(move || {
            for_each_chunk(database, |chunk| {
                was_answered.store(true, Relaxed);
                node.write_all(chunk).ok();
            });
            node.shutdown(Shutdown::Both).ok();
        });
        for (due, chunk) in queued {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            database.write_all(&chunk).ok();
        }
        database.shutdown(Shutdown::Both).ok();
    });
}

fn for_each_chunk(mut stream: &TcpStream, mut handle: impl FnMut(&[u8])) {
    let mut buffer = vec![0; 64 * 1024];
    while let Ok(length @ 1..) = stream.read(&mut buffer) {
        handle(&buffer[..length]);
    }
}
