//! Clients that leave, dawdle or talk nonsense.

use futures_util::future::join_all;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::support::{Client, Site, eventually};

async fn open(site: &Site, bytes: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(site.url.trim_start_matches("http://")).await.unwrap();
    // The site may hang up on an oversized request before it has all been sent.
    stream.write_all(bytes).await.ok();
    stream
}

/// The status of the answer, or `None` if the site hung up without one.
async fn answer(site: &Site, bytes: &[u8]) -> Option<u16> {
    let mut reply = Vec::new();
    open(site, bytes).await.read_to_end(&mut reply).await.ok();
    String::from_utf8_lossy(&reply).split(' ').nth(1).map(|status| status.parse().unwrap())
}

fn request(line: &str, player: &Client, header: &str, body: &[u8]) -> Vec<u8> {
    let cookie = player.cookie_header();
    let head = format!(
        "{line} HTTP/1.1\r\nHost: x\r\nConnection: close\r\nCookie: {cookie}\r\n{header}\r\n\r\n"
    );
    [head.as_bytes(), body].concat()
}

fn post(path: &str, player: &Client, body: &[u8]) -> Vec<u8> {
    request(&format!("POST {path}"), player, &format!("Content-Length: {}", body.len()), body)
}

/// Every field of every form, each with this value.
fn fields(value: &str) -> String {
    let names = "username password password_confirm old_password next invitation hand card opponent salt q \
                 page status wait since to version action bet coach days uses signup before after player state code";
    names.split(' ').map(|name| format!("{name}={value}&")).collect()
}

fn nonsense(player: &Client) -> Vec<Vec<u8>> {
    let pages = "/games /games/attack /games/news /games/1/status /rankings /rankings/week /language /accounts/login \
                 /accounts/signup /blackjack/casino /admin/players /admin/games /admin/log /auth/kakao/callback";
    let forms = "/games/attack /games/1/counter /accounts/signup /accounts/name /accounts/password /admin/signup \
                 /admin/invitations /blackjack/casino /blackjack/classic";
    let mut requests = Vec::new();
    for value in [
        "",
        "%00",
        "%FF%FE",
        "%",
        "-9223372036854775808",
        "-1e999",
        "%0D%0Ax:%20y",
        "%F4%8F%BF%BF",
        "%27%22%3C",
    ] {
        let encoded = fields(value);
        let get = |path: &str| {
            request(&format!("GET {path}"), player, "Accept-Language: ;q=,ko;q=NaN", b"")
        };
        requests.extend(pages.split(' ').map(|path| get(&format!("{path}?{encoded}"))));
        requests.extend(
            ["games", "players", "challenges", "accounts/reset"]
                .map(|path| get(&format!("/{path}/{value}"))),
        );
        requests.extend(forms.split(' ').map(|path| post(path, player, encoded.as_bytes())));
        let cookies = format!(
            "Cookie: login={value}; notice=notice-{value}; language={value}; ;=; attempt-={value}"
        );
        requests.push(request("GET /", player, &cookies, b""));
    }
    let chunked =
        |body: &[u8]| request("POST /games/attack", player, "Transfer-Encoding: chunked", body);
    requests.extend([
        post("/games/attack", player, &[0xFF; 3000]),
        post("/games/attack", player, &vec![b'a'; 1 << 20]),
        chunked(b"zz\r\n"),
        chunked(&[b"400\r\n".as_slice(), &[b'a'; 0x400], b"\r\n"].concat().repeat(100)),
        request("GET /", player, &format!("Cookie: login={}", "A".repeat(100_000)), b""),
        request(&format!("GET /games?page={}", "9".repeat(100_000)), player, "X: y", b""),
        b"\x16\x03\x01 not HTTP\r\n\r\n".to_vec(),
    ]);
    requests
}

#[cfg(target_os = "linux")]
async fn under_a_memory_cap() -> Site {
    let mut site = Site::prepare_migrated(&[("RATE_LIMITS", "off")]).await;
    let mut capped = site.program("sh");
    capped.args(["-c", r#"ulimit -d 262144 && exec "$0""#, env!("CARGO_BIN_EXE_cardduel")]);
    site.run_as(capped).await;
    site
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn nonsense_gets_no_500_and_leaves_no_memory_behind() {
    let site = under_a_memory_cap().await;
    let (admin, [mina]) = (site.admin().await, site.players(["mina"]).await);
    mina.attack(&admin).await;

    let mut memory = Vec::new();
    for _ in 0..6 {
        for batch in nonsense(&admin).chunks(16) {
            for (status, sent) in
                join_all(batch.iter().map(|bytes| answer(&site, bytes))).await.iter().zip(batch)
            {
                assert!(
                    status.is_none_or(|status| status < 500),
                    "{:.300}",
                    String::from_utf8_lossy(sent)
                );
            }
            // The same again, from clients that leave halfway.
            join_all(batch.iter().map(|bytes| open(&site, &bytes[..bytes.len() * 9 / 10]))).await;
        }
        memory.push(site.memory_kib("RssAnon"));
    }
    assert!(memory[5] < memory[1] + 4096, "{memory:?}");
    assert!(!site.log().contains("panicked"));
    mina.duel(&admin).await;
    site.manage(&["check"]);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn slow_and_oversized_requests_are_cut_off_while_others_play() {
    let site = under_a_memory_cap().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let promise = |length: u32| {
        request("POST /games/attack", &mina, &format!("Content-Length: {length}"), b"card=")
    };
    assert_eq!(answer(&site, &promise(1 << 30)).await, Some(413));

    let (unfinished, memory) = (promise(100), site.memory_kib("RssAnon"));
    let slow_heads = join_all((0..50).map(|_| answer(&site, b"GET / HTTP/1.1\r\nHost")));
    let slow_bodies = join_all((0..50).map(|_| answer(&site, &unfinished)));
    let (heads, bodies, ()) = tokio::join!(slow_heads, slow_bodies, async {
        mina.duel(&jun).await;
        assert!(site.memory_kib("RssAnon") < memory + 16 * 1024);
    });
    assert_eq!((heads, bodies), (vec![None; 50], vec![Some(408); 50]));
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_counter_whose_sender_leaves_still_commits_and_wakes_the_attacker() {
    use sqlx::Connection;

    let site = Site::on_sqlite().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.attack(&jun).await;
    let form = format!("card={}", jun.get(&game).await.cards()[0]);

    // The lock holds the move at its transaction until its sender has gone.
    let mut other = sqlx::SqliteConnection::connect(&site.db.url).await.unwrap();
    let lock = other.begin_with("BEGIN IMMEDIATE").await.unwrap();
    let poll = format!("{game}/status?wait=25");
    let (answer, ()) = tokio::join!(mina.get(&poll), async {
        let sender = open(&site, &post(&format!("{game}/counter"), &jun, form.as_bytes())).await;
        for _ in 0..10 {
            jun.get("/").await;
        }
        drop(sender);
        jun.get("/").await;
        lock.rollback().await.unwrap();
    });
    assert_eq!(answer.json()["status"], "FINISHED");
    eventually("the writer is free", async || mina.get("/readyz").await.status == 200).await;
    site.manage(&["check"]);
}

#[tokio::test]
async fn headers_are_refused_from_32_kib() {
    let site = Site::start().await;
    for (kib, status) in [(31, 200), (33, 431), (40, 431)] {
        let header = format!("X-Filler: {}", "a".repeat(kib * 1024));
        let sent = request("GET /healthz", &site.visitor(), &header, b"");
        assert_eq!(answer(&site, &sent).await, Some(status), "{kib} KiB");
    }
}

#[tokio::test]
async fn a_trusted_proxy_keeps_an_idle_connection_that_others_lose() {
    let (proxied, plain) =
        tokio::join!(Site::start_with(&[("TRUSTED_PROXIES", "127.0.0.1")]), Site::start());
    let first = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n";
    let mut kept = open(&proxied, first).await;
    kept.read_u8().await.unwrap();
    plain.players(["mina"]).await;
    // This returns when the site closes the connection, which was opened later than the proxy's.
    assert_eq!(answer(&plain, first).await, Some(200));

    kept.write_all(&request("GET /readyz", &plain.visitor(), "X: y", b"")).await.unwrap();
    let mut replies = String::new();
    kept.read_to_string(&mut replies).await.unwrap();
    assert!(replies.ends_with("ready\n"), "{replies}");
}
