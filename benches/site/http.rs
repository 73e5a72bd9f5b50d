//! A bare keep-alive HTTP client. It shares the machine with the site, so it must cost little.

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::support::Site;

pub struct Connection {
    stream: TcpStream,
    reply: Vec<u8>,
    /// Whether to ask for compressed pages, as browsers do.
    pub gzip: bool,
    /// Whether to add a `form_id` to each form, as pages do.
    pub form_ids: bool,
}

impl Connection {
    pub async fn to(site: &Site) -> Self {
        let stream = TcpStream::connect(site.url.trim_start_matches("http://")).await.unwrap();
        stream.set_nodelay(true).unwrap();
        Self { stream, reply: Vec::new(), gzip: false, form_ids: false }
    }

    /// Requires a 200.
    pub async fn get(&mut self, path: &str, cookie: &str) -> Reply<'_> {
        self.send("GET", path, cookie, "").await;
        self.receive("200").await
    }

    /// Requires a 303.
    pub async fn post(&mut self, path: &str, cookie: &str, form: &str) -> Reply<'_> {
        let id = if self.form_ids {
            format!("&form_id={:032x}", rand::random::<u128>())
        } else {
            String::new()
        };
        self.send("POST", path, cookie, &format!("{form}{id}")).await;
        self.receive("303").await
    }

    pub async fn send(&mut self, method: &str, path: &str, cookie: &str, form: &str) {
        let (length, encoding) = (form.len(), if self.gzip { "gzip" } else { "identity" });
        let request = format!(
            "{method} {path} HTTP/1.1\r\nHost: localhost\r\nAccept-Language: ko-KR,ko;q=0.9\r\n\
             Accept-Encoding: {encoding}\r\nCookie: {cookie}\r\nContent-Length: {length}\r\n\r\n{form}"
        );
        self.stream.write_all(request.as_bytes()).await.unwrap();
    }

    pub async fn receive(&mut self, status: &str) -> Reply<'_> {
        self.reply.clear();
        while !self.is_whole() {
            self.reply.reserve(16 * 1024);
            assert!(self.stream.read_buf(&mut self.reply).await.unwrap() > 0, "the site hung up");
        }
        assert!(
            self.reply[9..].starts_with(status.as_bytes()),
            "{:.300}",
            String::from_utf8_lossy(&self.reply)
        );
        Reply(&self.reply)
    }

    /// Whether nothing has come back yet.
    pub fn is_waiting(&self) -> bool {
        self.stream
            .try_read(&mut [0])
            .is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock)
    }

    fn is_whole(&self) -> bool {
        let Some(head) = self.reply.windows(4).position(|bytes| bytes == b"\r\n\r\n") else {
            return false;
        };
        match Reply(&self.reply[..head + 2]).find("content-length: ", '\r') {
            Some(length) => self.reply.len() == head + 4 + length.parse::<usize>().unwrap(),
            None => self.reply.ends_with(b"\r\n0\r\n\r\n"),
        }
    }
}

pub struct Reply<'a>(&'a [u8]);

impl Reply<'_> {
    /// The text between the first `start` and the next `end`.
    pub fn find(&self, start: &str, end: char) -> Option<String> {
        Some(str::from_utf8(self.0).ok()?.split_once(start)?.1.split_once(end)?.0.into())
    }

    pub fn card(&self) -> String {
        self.find("name=\"card\" value=\"", '"').unwrap()
    }
}
