//! PostgreSQL servers that are set up differently from the default, or that stop answering.

use std::sync::Arc;

use futures_util::future::join_all;
use sqlx::{Connection, Executor, PgConnection};

use crate::support::{Database, OwnPostgres, Site};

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
