//! PostgreSQL servers that are set up differently from the default, or that stop answering.

use std::{fs, sync::Arc};

use futures_util::future::join_all;
use sqlx::{Connection, Executor, PgConnection, Row, postgres::PgConnectOptions};
use url::Url;

use crate::support::{Database, OwnPostgres, Site, captures, eventually, free_port};

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nodes_migrate_read_and_probe_under_a_stricter_default_isolation() {
    for level in ["repeatable read", "serializable"] {
        let db = Arc::new(Database::postgres().await.unwrap());
        let name = &db.texts("SELECT CAST(current_database() AS TEXT)").await[0];
        db.execute(format!("ALTER DATABASE {name} SET default_transaction_isolation = '{level}'"))
            .await;
        let [mut one, mut two] = [(); 2].map(|()| Site::on(Some(Arc::clone(&db)), &[]));
        tokio::join!(one.run(), two.run());
        let [mina, jun] = one.players(["mina", "jun"]).await;

        let probe = async |node: &Site| {
            for _ in 0..40 {
                node.visitor().get("/readyz").await.is(200);
                mina.at(node).get("/rankings").await.is(200);
            }
        };
        tokio::join!(join_all([&one, &two].map(probe)), async {
            for _ in 0..5 {
                mina.duel(&jun.at(&two)).await;
            }
        });
        one.manage(&["check"]);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_page_whose_query_gets_no_answer_is_a_503() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    // To the site, a query that waits for this lock looks like one whose server has frozen.
    let mut other = PgConnection::connect(&site.db.url).await.unwrap();
    other.execute("BEGIN; LOCK TABLE players, logins").await.unwrap();
    let visitor = site.visitor();
    for page in join_all([visitor.get("/rankings"), mina.get("/")]).await {
        page.is(503).says("Your games are safe");
    }
    other.close().await.unwrap();
    mina.get("/rankings").await.is(200);
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs PostgreSQL's programs and openssl, to run a server of its own"]
async fn a_certificate_from_a_private_authority_needs_sslrootcert_and_the_refusal_says_so() {
    let server = OwnPostgres::start();
    let mut site = Site::on(None, &[]);
    let data = server.data_folder();
    site.shell(&format!(
        "new='openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256'
         $new -subj /CN=authority -keyout ca.key -out ca.crt
         $new -subj /CN=server -keyout server.key -out server.crt -CA ca.crt -CAkey ca.key \
             -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE
         chown --reference '{0}' server.* && mv server.* '{0}'
         echo 'ssl = on' >> '{0}/postgresql.conf'",
        data.display()
    ));
    server.control("restart");

    let url = format!("{}?sslmode=verify-full", server.url);
    for query in ["", "&sslrootcert=missing.crt"] {
        site.settings.insert("DATABASE_URL".into(), format!("{url}{query}"));
        let complaint = site.refusal(&["migrate"]);
        assert!(
            complaint.contains("sslrootcert") && !complaint.contains("password"),
            "{complaint}"
        );
    }
    site.settings.insert("DATABASE_URL".into(), format!("{url}&sslrootcert=ca.crt"));
    site.manage(&["migrate"]);
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs PostgreSQL's programs and openssl, to run a server of its own"]
async fn a_certificate_made_by_the_manual_is_refused_with_a_command_that_makes_a_good_one() {
    let server = OwnPostgres::start();
    let (mut site, data) = (Site::on(None, &[]), server.data_folder());
    let data = data.display();
    site.shell(&format!("echo 'ssl = on' >> '{data}/postgresql.conf'"));
    let mut install = |script: &str, query: &str| {
        site.shell(&format!(
            "{script}
             cp server.crt server.key '{data}' && chown --reference '{data}' '{data}'/server.*"
        ));
        server.control("restart");
        let url = server.url.replace("127.0.0.1", "localhost");
        site.settings.insert("DATABASE_URL".into(), format!("{url}?{query}"));
        let output = site.command(&["migrate"]);
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    let self_signed = "openssl req -new -x509 -days 365 -nodes -text -out server.crt \
                       -keyout server.key -subj /CN=localhost";
    let signed = "openssl req -new -x509 -nodes -out root.crt -keyout root.key -subj /CN=root
         openssl req -new -nodes -text -out server.csr -keyout server.key -subj /CN=localhost
         openssl x509 -req -in server.csr -text -days 365 -CA root.crt -CAkey root.key \
             -CAcreateserial -out server.crt";
    let (by_itself, by_root) =
        ("sslmode=verify-full&sslrootcert=server.crt", "sslmode=verify-full&sslrootcert=root.crt");

    let (_, complaint) = install(self_signed, by_itself);
    assert!(complaint.contains("is marked as an authority's"), "{complaint}");
    let (_, complaint) = install(signed, by_root);
    // From version 3.2, OpenSSL makes a certificate of version 3 here, which has no name.
    let faults = ["is of X.509 version 1", "does not have the URL's host"];
    assert!(faults.iter().any(|fault| complaint.contains(fault)), "{complaint}");

    let command = captures("`(openssl .+)`", &complaint).pop_first().unwrap();
    let (_, complaint) = install(&command.replace("HOST", "other.test"), by_itself);
    assert!(complaint.contains(faults[1]), "{complaint}");
    let (works, complaint) = install(&command.replace("HOST", "localhost"), by_itself);
    assert!(works, "{complaint}");
}

/// Debian's PgBouncer in front of the site's database, and the URL that leads through it.
#[cfg(unix)]
async fn pooler(site: &Site, settings: &str) -> (tokio::process::Child, PgConnectOptions, String) {
    let (mut url, port) = (Url::parse(&site.db.url).unwrap(), free_port());
    let (host, server_port) = (url.host_str().unwrap(), url.port().unwrap_or(5432));
    let password = url.password().map(|password| format!("password={password}"));
    let config = format!(
        "[databases]\n* = host={host} port={server_port} user={} {}\n[pgbouncer]\nauth_type = any\n\
         listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n{settings}\n",
        url.username(),
        password.unwrap_or_default(),
    );
    fs::write(site.path("pgbouncer.ini"), config).unwrap();
    let mut command = tokio::process::Command::from(site.program("/usr/sbin/pgbouncer"));
    // It refuses to run as root.
    let user = if rustix::process::geteuid().is_root() { &["-u", "nobody"][..] } else { &[] };
    let process = command.args(user).args(["-q", "pgbouncer.ini"]).kill_on_drop(true).spawn();
    url.set_host(Some("127.0.0.1")).unwrap();
    url.set_port(Some(port)).unwrap();
    let options = url.as_str().parse::<PgConnectOptions>().unwrap().extra_float_digits(None);
    eventually("it answers", async || PgConnection::connect_with(&options).await.is_ok()).await;
    (process.unwrap(), options, url.into())
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs PostgreSQL and Debian's pgbouncer"]
async fn a_pooler_in_transaction_mode_is_refused_and_keeps_no_setting_of_the_site() {
    let mut site = Site::prepare(&[]).await;
    for (processes, take_turns) in [(1, 0), (2, 0), (2, 1), (3, 1)] {
        let settings = format!(
            "pool_mode = transaction\nignore_startup_parameters = extra_float_digits\n\
             default_pool_size = {processes}\nserver_round_robin = {take_turns}"
        );
        let (_pooler, options, url) = pooler(&site, &settings).await;
        // Each open transaction holds another of the pooler's server processes.
        let count_settings_in_each_process = async || {
            let (mut clients, mut count) = (Vec::new(), 0);
            for _ in 0..processes {
                let mut client = PgConnection::connect_with(&options).await.unwrap();
                let sql = "BEGIN; SELECT count(*) FROM pg_settings WHERE source = 'session'
                           AND name NOT IN ('DateStyle', 'TimeZone', 'client_encoding')";
                count += client.fetch_one(sqlx::raw_sql(sql)).await.unwrap().get::<i64, _>(0);
                clients.push(client);
            }
            for mut client in clients {
                client.execute(sqlx::raw_sql("COMMIT")).await.unwrap();
            }
            count
        };
        assert_eq!(count_settings_in_each_process().await, 0);
        site.settings.insert("DATABASE_URL".into(), url);
        let complaint = site.refusal(&["migrate"]);
        assert!(complaint.contains("pooler in transaction mode"), "{complaint}");
        assert_eq!(count_settings_in_each_process().await, 0);
    }
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs PostgreSQL and Debian's pgbouncer"]
async fn a_pooler_in_session_mode_works() {
    let mut site = Site::prepare(&[]).await;
    let (_pooler, _, url) = pooler(&site, "pool_mode = session").await;
    site.settings.insert("DATABASE_URL".into(), url);
    site.run().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    assert_eq!(mina.status(&mina.duel(&jun).await).await["status"], "FINISHED");
}
