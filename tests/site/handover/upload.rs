//! The upload on the set-up page.

use std::fs;

use reqwest::Method;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use super::download;
use crate::support::{
    Class, Client, Cluster, DAY, Database, PASSWORD, Page, Site, Tournament, eventually,
};

const KIND: &str = "multipart/form-data; boundary=border";

fn form(file: &[u8], name: &str) -> Vec<u8> {
    let part = "--border\r\nContent-Disposition: form-data; name=";
    let start = format!("{part}\"file\"; filename=\"동아리 (1).db\"\r\n\r\n");
    let end = format!("\r\n{part}\"admin\"\r\n\r\n{name}\r\n--border--\r\n");
    [start.as_bytes(), file, end.as_bytes()].concat()
}

async fn upload(browser: &Client, link: &str, file: &[u8], name: &str) -> Page {
    let request = browser.request(Method::POST, &format!("{link}/restore"));
    browser.send(request.header("content-type", KIND).body(form(file, name))).await.unwrap()
}

async fn small_site() -> Vec<u8> {
    let site = Site::start().await;
    let [mina, jun] = site.players(["민아", "jun"]).await;
    mina.duel(&jun).await;
    let admin = site.admin().await;
    admin.post("/admin/site", &[("name", "Card club")]).await.is(303);
    download(&admin).await
}

#[tokio::test]
async fn a_site_moves_onto_running_nodes_once_and_its_players_find_their_games() {
    let (file, nodes) = tokio::join!(small_site(), Cluster::start());
    let (link, browser) = (nodes.setup_link().unwrap(), nodes.visitor());
    assert!(browser.get(&link).await.has("#upload"));
    let send = || upload(&browser, &link, &file, " JUN ");
    let (first, second) = tokio::join!(send(), send());
    assert_eq!([first.status.min(second.status), first.status.max(second.status)], [200, 404]);
    browser.get(&link).await.is(404);
    eventually("both nodes have the name", async || {
        let (one, other) = (browser.get("/").await, browser.get("/").await);
        one.body.contains("Card club") && other.body.contains("Card club")
    })
    .await;

    let [mut mina, mut jun] = [nodes.visitor(), nodes.visitor()];
    for (player, name) in [(&mut mina, "민아"), (&mut jun, "jun")] {
        player.log_in(name, PASSWORD).await.is(303);
        player.identify().await;
        assert_eq!(player.status("/games/1").await["status"], "FINISHED");
    }
    jun.get("/admin/log").await.is(200).says("Moved the site here");
    mina.get("/admin").await.is(403);
    assert_eq!(mina.duel(&jun).await, "/games/2");
    assert_eq!(nodes.players(["newcomer"]).await[0].id, 4);
    nodes.manage(&["check"]);
}

#[tokio::test]
async fn a_backup_of_each_release_is_upgraded() {
    for format in [1, 2] {
        let site = Site::start().await;
        let path =
            format!("{}/tests/fixtures/format-{format}/sqlite.db", env!("CARGO_MANIFEST_DIR"));
        let page =
            upload(&site.visitor(), &site.setup_link().unwrap(), &fs::read(path).unwrap(), "")
                .await;
        page.is(200).says("has moved here");
        assert!(site.db.number("SELECT count(*) FROM matches WHERE status = 'FINISHED'").await > 0);
        site.manage(&["check"]);
    }
}

#[tokio::test]
async fn a_site_without_an_admin_is_offered_its_set_up() {
    let (old, new) = tokio::join!(Site::start(), Site::start());
    old.players(["mina"]).await;
    old.manage(&["backup", "old.db"]);
    let (file, browser) = (fs::read(old.path("old.db")).unwrap(), new.visitor());
    let page = upload(&browser, &new.setup_link().unwrap(), &file, "").await;
    let setup = browser.get(&page.attribute("#uploaded a", "href")).await;
    assert!(setup.is(200).has("[name=password]") && !setup.has("#upload"));
}

#[tokio::test]
async fn a_pupil_is_not_made_the_admin() {
    let (old, new) = tokio::join!(Site::start(), Site::start());
    let class = Class::create(&old.admin().await, "3-2", "김민수").await;
    assert_eq!(class.teacher.get("/admin").await.texts(".totals dd")[0], "2");
    let profile = class.teacher.get(&format!("/players/{}", class.pupil_ids().await[0])).await;
    let (file, link) = (download(&class.teacher).await, new.setup_link().unwrap());
    let page = upload(&new.visitor(), &link, &file, &profile.texts("h1")[0]).await;
    page.is(422).says("A pupil logs in only with a slip");
    assert_eq!(new.db.number("SELECT count(*) FROM players").await, 0);
}

#[tokio::test]
async fn a_guests_week_does_not_run_while_the_file_waits() {
    let old = Site::start().await;
    let tournament = Tournament::create(&old.admin().await, &[]).await;
    tournament.guest(&old, "sora").await;
    let file = download(&tournament.host).await;
    let mut new = Site::prepare_migrated(&[]).await;
    let clock = new.new_clock();
    new.run_on(&clock).await;
    clock.advance(30 * DAY);
    new.run().await;
    upload(&new.visitor(), &new.setup_link().unwrap(), &file, "").await.is(200);
    let left = "SELECT max(guest_until) - (SELECT milliseconds / 1000 FROM site_time) FROM players";
    let week = i64::from(6 * DAY)..=i64::from(7 * DAY + 5);
    eventually("the guest has a week", async || week.contains(&new.db.number(left).await)).await;
    assert!(
        new.db.number("SELECT max(guest_until - created_at) FROM players").await
            > i64::from(36 * DAY)
    );
}

#[tokio::test]
async fn a_file_that_cannot_be_used_changes_nothing_and_is_told_why() {
    let (file, site) = tokio::join!(small_site(), Site::start());
    let changed = async |sql: &str| {
        let path = site.path("changed.db");
        fs::write(&path, &file).unwrap();
        Database::at(format!("sqlite://{}", path.display())).execute(sql).await;
        fs::read(path).unwrap()
    };
    let mut overwritten = file.clone();
    overwritten[file.len() / 2..][..20_000].fill(0xAB);
    let newer = "INSERT INTO _sqlx_migrations SELECT 9999, 'later', 0, TRUE, x'00', 0";
    let cases = [
        (Vec::new(), "", "not a Card Duel backup"),
        (b"PK\x03\x04 a zip file".to_vec(), "", "not a Card Duel backup"),
        (changed("DROP TABLE _sqlx_migrations").await, "", "not a Card Duel backup"),
        (
            changed("UPDATE _sqlx_migrations SET checksum = x'00', version = version + 100").await,
            "",
            "not a Card Duel backup",
        ),
        (changed(newer).await, "", "from a newer Card Duel"),
        (file[..file.len() / 2].to_vec(), "", "damaged or incomplete"),
        (file[..50].to_vec(), "", "damaged or incomplete"),
        (overwritten, "", "damaged or incomplete"),
        (file.clone(), "<nobody>", "no member of that name"),
    ];
    let (link, browser) = (site.setup_link().unwrap(), site.visitor());
    for (bytes, name, why) in cases {
        let page = upload(&browser, &link, &bytes, name).await;
        assert_eq!(page.is(422).says(why).attribute("#upload [name=admin]", "value"), name);
    }
    browser.post(&format!("{link}/restore"), &[]).await.is(422).says("Choose a backup file");
    upload(&browser, "/setup/00000000000000000000000000000000", &file, "").await.is(404);
    assert_eq!(site.db.number("SELECT count(*) FROM players").await, 0);
    eventually("no copy is left", async || site.backups().is_empty()).await;

    site.players(["early"]).await;
    upload(&browser, &link, &file, "").await.is(422).says("already signed up");
    assert_eq!(site.db.texts("SELECT name FROM players").await, ["early"]);
}

#[tokio::test]
async fn a_file_over_the_limit_is_refused_unread_and_half_a_file_is_dropped() {
    let site = Site::start().await;
    let link = site.setup_link().unwrap();
    let begin = async |length: u64| {
        let mut stream = TcpStream::connect(site.url.replace("http://", "")).await.unwrap();
        let head = format!(
            "POST {link}/restore HTTP/1.1\r\nHost: x\r\nAccept-Language: en\r\nConnection: close\r\n\
             Content-Type: {KIND}\r\nContent-Length: {length}\r\n\r\n"
        );
        stream.write_all(head.as_bytes()).await.unwrap();
        stream
    };
    let mut answer = String::new();
    begin(3_000_000_000).await.read_to_string(&mut answer).await.unwrap();
    assert!(answer.contains("larger than 2 GB"), "{answer}");

    let mut stream = begin(1_000_000).await;
    stream.write_all(&form(&[7; 900_000], "")[..500_000]).await.unwrap();
    eventually("the file is on disk as it arrives", async || {
        let folder = site.backups().pop().unwrap_or_default();
        site.path(&format!("data/backups/{folder}/copy.db"))
            .metadata()
            .is_ok_and(|file| file.len() > 400_000)
    })
    .await;
    drop(stream);
    eventually("it is gone", async || site.backups().is_empty()).await;
    site.visitor().get(&link).await.is(200);
}
