//! The checkout, the image, and the limits that the system and a proxy set.

use crate::support::{Site, captures};

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
const DOCKERFILE: &str = include_str!("../../../Dockerfile");

#[cfg(unix)]
#[test]
#[ignore = "needs git"]
fn a_checkout_that_prefers_crlf_gets_the_same_bytes() {
    let site = Site::on(None, &[]);
    for folder in ["migrations", "scripts", "tests/fixtures/format-1"] {
        site.shell(&format!(
            "mkdir -p '{folder}' && cd '{folder}' && git init -q
             cp -r '{PROJECT}/.gitattributes' '{PROJECT}/{folder}' . && git add .
             git -c core.autocrlf=true checkout-index --all --prefix=out/
             diff -r out/*/ '{PROJECT}/{folder}'"
        ));
    }
}

#[tokio::test]
async fn a_database_whose_migration_differs_from_ours_is_refused() {
    let site = Site::prepare(&[]).await;
    site.manage(&["migrate"]);
    let other = "SELECT checksum FROM _sqlx_migrations WHERE version = 2";
    site.db
        .execute(format!("UPDATE _sqlx_migrations SET checksum = ({other}) WHERE version = 1"))
        .await;
    assert!(site.refusal(&["migrate"]).contains("has been modified"));
}

#[test]
fn the_image_declares_no_volume_and_every_documented_route_mounts_one() {
    assert!(!DOCKERFILE.contains("VOLUME") && DOCKERFILE.contains("cc-debian13"));
    let runs =
        captures(r"(?m)^(docker run (?:.*\\\n)*.*)", include_str!("../../../docs/hosting.md"));
    assert!(!runs.is_empty());
    for run in runs {
        assert!(run.contains(":/app/data") && run.contains("-e HOST=0.0.0.0"), "{run}");
    }
    assert!(include_str!("../../../docker-compose.yml").contains("- data:/app/data"));
}

#[test]
fn the_image_refuses_an_address_that_nobody_could_reach() {
    assert!(DOCKERFILE.contains(" IN_CONTAINER=on"));
    for host in ["127.0.0.1", "localhost", "::1"] {
        let site = Site::on(None, &[("IN_CONTAINER", "on"), ("HOST", host)]);
        assert!(site.refusal(&[]).contains("-e HOST=0.0.0.0"));
        assert!(!site.path("data").exists());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_image_refuses_to_keep_its_database_off_a_volume_unless_it_is_a_throwaway() {
    // No folder can be made there, so the start that is let through leaves nothing behind.
    let database = ("DATABASE_URL", "sqlite:///bin/sh/data/cardduel.db");
    for (throwaway, complaint) in [("", "-v cardduel_data:/app/data"), ("on", "cannot write in")] {
        let site = Site::on(
            None,
            &[("IN_CONTAINER", "on"), ("HOST", "0.0.0.0"), database, ("THROWAWAY", throwaway)],
        );
        let refusal = site.refusal(&[]);
        assert!(refusal.contains(complaint), "{refusal}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_low_limit_on_open_files_is_refused_or_warned_of() {
    let mut site = Site::prepare(&[]).await;
    let [mut too_low, low] = [64, 128].map(|files| {
        let mut command = site.program("sh");
        let script = format!(r#"ulimit -n {files} && exec "$0""#);
        command.args(["-c", &script, env!("CARGO_BIN_EXE_cardduel")]);
        command
    });
    let refused = too_low.output().unwrap();
    assert!(!refused.status.success());
    assert!(String::from_utf8(refused.stderr).unwrap().contains("ulimit -n"));

    site.run_as(low).await;
    assert!(site.log().contains("room for only 64 connections"));
    let [mina, jun] = site.players(["mina", "jun"]).await;
    mina.duel(&jun).await;
}
