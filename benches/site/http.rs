//! A bare keep-alive HTTP client. It shares the machine with the site, so it must cost little.

use std::{
    cell::Cell,
    io::Read,
    rc::Rc,
    time::{Duration, Instant},
};

use flate2::read::GzDecoder;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::sleep,
};

use crate::{rates::milliseconds_since, support::Site};

/// The site closes a connection after ten idle seconds.
const LONGEST_IDLE: Duration = Duration::from_secs(5);

pub struct Connection {
    address: String,
    stream: TcpStream,
    answered_at: Instant,
    request: String,
    reply: Vec<u8>,
    /// Whether to ask for compressed pages, as browsers do.
    pub gzip: bool,
    /// If this is set, all traffic is counted here, and a request that gets a 503 is sent again.
    pub traffic: Option<Rc<Traffic>>,
    /// The milliseconds that each POST took.
    pub post_times: Vec<f64>,
}

#[derive(Default)]
pub struct Traffic {
    pub requests: Cell<u32>,
    /// As they arrive, with their headers.
    pub bytes_received: Cell<usize>,
    pub refusals: Cell<u32>,
}

impl Connection {
    pub async fn to(site: &Site) -> Self {
        let address = site.url.trim_start_matches("http://").to_owned();
        Self {
            stream: connect(&address).await,
            address,
            answered_at: Instant::now(),
            request: String::new(),
            reply: Vec::new(),
            gzip: false,
            traffic: None,
            post_times: Vec::new(),
        }
    }

    /// Requires a 200.
    pub async fn get(&mut self, path: &str, cookie: &str) -> Reply<'_> {
        self.send("GET", path, cookie, "").await;
        self.receive("200").await
    }

    pub async fn head(&mut self, path: &str, cookie: &str) {
        self.send("HEAD", path, cookie, "").await;
        self.receive("200").await;
    }

    /// Requires a 303.
    pub async fn post(&mut self, path: &str, cookie: &str, form: &str) -> Reply<'_> {
        let started = Instant::now();
        self.send("POST", path, cookie, form).await;
        self.receive("303").await;
        self.post_times.push(milliseconds_since(started));
        Reply(&self.reply)
    }

    pub async fn send(&mut self, method: &str, path: &str, cookie: &str, form: &str) {
        if self.answered_at.elapsed() > LONGEST_IDLE {
            self.stream = connect(&self.address).await;
        }
        let (length, encoding) = (form.len(), if self.gzip { "gzip" } else { "identity" });
        self.request = format!(
            "{method} {path} HTTP/1.1\r\nHost: localhost\r\nAccept-Language: ko-KR,ko;q=0.9\r\n\
             Accept-Encoding: {encoding}\r\nCookie: {cookie}\r\nContent-Length: {length}\r\n\r\n{form}"
        );
        self.stream.write_all(self.request.as_bytes()).await.unwrap();
        if let Some(traffic) = &self.traffic {
            traffic.requests.update(|count| count + 1);
        }
    }

    pub async fn receive(&mut self, status: &str) -> Reply<'_> {
        self.read_reply().await;
        while let Some(traffic) = self.traffic.as_ref().filter(|_| self.has_status("503")) {
            traffic.refusals.update(|count| count + 1);
            sleep(Duration::from_millis(100)).await;
            self.stream.write_all(self.request.as_bytes()).await.unwrap();
            self.read_reply().await;
        }
        let reply = || String::from_utf8_lossy(&self.reply);
        assert!(self.has_status(status), "{:.60}\n{:.300}", self.request, reply());
        Reply(&self.reply)
    }

    /// Requires a 200, or the 422 of a form that was refused.
    pub async fn was_refused(&mut self) -> bool {
        self.read_reply().await;
        assert!(self.has_status("200") || self.has_status("422"), "{:.60}", self.request);
        self.has_status("422")
    }

    async fn read_reply(&mut self) {
        self.reply.clear();
        while !self.is_whole() {
            self.reply.reserve(16 * 1024);
            assert!(self.stream.read_buf(&mut self.reply).await.unwrap() > 0, "the site hung up");
        }
        self.answered_at = Instant::now();
        if let Some(traffic) = &self.traffic {
            traffic.bytes_received.update(|bytes| bytes + self.reply.len());
        }
    }

    fn has_status(&self, status: &str) -> bool {
        self.reply[9..].starts_with(status.as_bytes())
    }

    fn is_whole(&self) -> bool {
        let Some(head) = self.reply.windows(4).position(|bytes| bytes == b"\r\n\r\n") else {
            return false;
        };
        match Reply(&self.reply[..head + 2]).find("content-length: ", '\r') {
            _ if self.request.starts_with("HEAD") => true,
            Some(length) => self.reply.len() == head + 4 + length.parse::<usize>().unwrap(),
            None => self.reply.ends_with(b"\r\n0\r\n\r\n"),
        }
    }
}

async fn connect(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address).await.unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

pub struct Reply<'a>(pub &'a [u8]);

impl Reply<'_> {
    /// The text between the first `start` and the next `end`.
    pub fn find(&self, start: &str, end: char) -> Option<String> {
        Some(str::from_utf8(self.0).ok()?.split_once(start)?.1.split_once(end)?.0.into())
    }

    /// The body of an answer to a request that allowed gzip. A short one is not compressed.
    pub fn unzipped(&self) -> Vec<u8> {
        let Some(head) = self.0.windows(4).position(|bytes| bytes == b"\r\n\r\n") else {
            return Vec::new();
        };
        if Reply(&self.0[..head + 2]).find("content-encoding: ", '\r').is_none() {
            return self.0[head + 4..].into();
        }
        let mut body = Vec::new();
        GzDecoder::new(&*self.chunks()).read_to_end(&mut body).unwrap();
        body
    }

    /// The body of an answer that came in chunks.
    fn chunks(&self) -> Vec<u8> {
        let end_of = |bytes: &[u8], mark: &[u8]| {
            bytes.windows(mark.len()).position(|each| each == mark).unwrap() + mark.len()
        };
        let (mut rest, mut body) = (&self.0[end_of(self.0, b"\r\n\r\n")..], Vec::new());
        while !rest.is_empty() {
            let (size, after) = rest.split_at(end_of(rest, b"\r\n"));
            let size = usize::from_str_radix(str::from_utf8(size).unwrap().trim(), 16).unwrap();
            body.extend(&after[..size]);
            rest = &after[size + 2..];
        }
        body
    }

    pub fn location(&self) -> String {
        self.find("location: ", '\r').unwrap()
    }

    /// That of the first form in the page's main part.
    pub fn form_id(&self) -> String {
        let main = str::from_utf8(self.0).unwrap().split_once("<main").unwrap().1;
        Reply(main.as_bytes()).find("name=\"form_id\" value=\"", '"').unwrap()
    }

    /// A number in JSON.
    pub fn number(&self, key: &str) -> String {
        self.find(&format!("\"{key}\":"), ',').unwrap()
    }

    /// The first card that the page offers, if it is this player's turn.
    pub fn card(&self) -> Option<String> {
        self.find("name=\"card\" value=\"", '"')
    }
}
