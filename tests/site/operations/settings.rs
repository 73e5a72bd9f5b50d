//! The environment and `.env`.

use std::fs;

use crate::support::{Site, captures, providers::KEYS};

const EXAMPLE: &str = include_str!("../../../.env.example");

fn with_file(bytes: &[u8]) -> Site {
    let site = Site::on(None, &[]);
    site.manage(&["migrate"]);
    fs::write(site.folder.path().join(".env"), bytes).unwrap();
    site
}

#[test]
fn the_example_and_the_docs_explain_exactly_the_settings_that_the_code_reads() {
    let code = [
        include_str!("../../../src/config/mod.rs"),
        include_str!("../../../src/config/https.rs"),
        include_str!("../../../src/config/social.rs"),
    ];
    let mut read = captures(r#""([A-Z][A-Z_]{3,})""#, &code.concat());
    read.insert("POSTGRES_PASSWORD".into());
    assert_eq!(captures(r"(?m)^# .+\n#?([A-Z_]+)=", EXAMPLE), read);
    assert_eq!(
        captures(r"(?m)^\| `([A-Z_]+)`", include_str!("../../../docs/configuration.md")),
        read
    );
}

#[test]
fn the_example_works_unchanged_and_leaves_a_containers_host_alone() {
    let output = with_file(EXAMPLE.as_bytes()).command(&["check"]);
    assert!(
        output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("warning")
    );
    assert!(!EXAMPLE.contains("\nHOST="));
}

#[test]
fn a_file_works_as_people_really_save_it() {
    let notepad_unicode = "\u{FEFF}PUBLIC_URL=https://duel.example\r\n".encode_utf16();
    let files: [&[u8]; 6] = [
        &notepad_unicode.flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        b"\xEF\xBB\xBFPUBLIC_URL=https://duel.example\r\nTIME_ZONE=\r\n",
        // A Korean comment in CP949.
        b"# \xC1\xD6\xBC\xD2\r\nPUBLIC_URL=https://duel.example # \xC1\xD6\xBC\xD2\r\n",
        b"  export PUBLIC_URL = \"https://Duel.Example/\"  ",
        b"PUBLIC_URL=\nPUBLIC_URL=https://duel.example\nPUBLIC_URL=\n",
        b"KAKAO_ADMIN_KEY='a$b'\rPUBLIC_URL=https://duel.example:443\r",
    ];
    for file in files {
        assert!(with_file(file).manage(&["check"]).contains(" https://duel.example\n"));
    }
}

#[test]
fn no_setting_in_a_file_is_dropped_in_silence() {
    let files: [(&[u8], &str); 6] = [
        (b"\n\nNAVER_CLIENT_SECRET=hush\xC1\xD6", ".env, line 3, is not UTF-8"),
        (b"P\0O\0R\0T\0=\x001\0", ".env, line 1, does not read NAME=value"),
        (b"NAVER_CLIENT_SECRET hush", ".env, line 1, does not read NAME=value"),
        (b"PORT=1\r\n\xEF\xBB\xBFNAVER_CLIENT_SECRET=hush", ".env, line 2, does not read"),
        (b"\nNAVER_CLIENT_ID=hush's\nNAVER_CLIENT_SECRET=hush's", ".env, line 2, does not read"),
        (b"TIME_ZONE=UTC$hush", "TIME_ZONE is not valid"),
    ];
    for (file, reason) in files {
        let complaint = with_file(file).refusal(&["check"]);
        assert!(complaint.contains(reason) && !complaint.contains("hush"), "{complaint}");
    }
    let warning = with_file(b"PUBLIC_ULR=https://duel.example").command(&["check"]).stderr;
    assert!(String::from_utf8(warning).unwrap().contains("PUBLIC_ULR, which is no setting"));
}

#[test]
fn the_environment_wins_unless_it_is_empty() {
    let mut site = with_file(b"PUBLIC_URL=https://file.example");
    for (value, used) in [("\"https://env.example\"\r", "env.example"), ("", "file.example")] {
        site.settings.insert("PUBLIC_URL".into(), value.into());
        assert!(site.manage(&["check"]).contains(used));
    }
}

#[test]
fn a_bad_value_stops_the_start_and_names_the_fix() {
    let cases = [
        ("HOST", "every where"),
        ("PORT", "80000"),
        ("DATABASE_URL", "mysql://user:hush@127.0.0.1/x"),
        ("PUBLIC_URL", "duel.example"),
        ("PUBLIC_URL", "https://duel.example/game"),
        ("RATE_LIMITS", "maybe"),
        ("TRUSTED_PROXIES", "caddy"),
        ("TIME_ZONE", "KST"),
        ("GAME_EXPIRY_DAYS", "0"),
        ("BACKUPS_KEPT", "-1"),
        ("LOG_FORMAT", "xml"),
        ("LOG_LEVEL", "loud"),
        ("METRICS_LISTEN", "on"),
        ("TEST_PROVIDER_ORIGIN", "http://elsewhere.example"),
    ];
    for (name, value) in cases {
        let complaint = Site::on(None, &[(name, value)]).refusal(&[]);
        assert!(complaint.contains(&format!("{name} is not valid. Set it to")), "{complaint}");
        assert!(!complaint.contains("hush"));
    }
}

#[test]
fn a_mistyped_database_path_is_refused_with_its_cause_and_creates_nothing() {
    let cases = [
        ("sqlite://data/a.db # main", "a # comment"),
        ("\"sqlite://data/a.db\"\t# main", "a # comment"),
        ("sqlite://data/a.db#main", "a # in its path"),
        ("sqlite://~/a.db", "a ~"),
        ("sqlite:///~/a.db", "a ~"),
        ("sqlite://$HOME/a.db", "a variable"),
        ("sqlite://\"data/a.db\"", "a quotation mark"),
        ("sqlite://data/a.db;", "a stray"),
        ("sqlite://data/a.db\u{200B}", "an invisible"),
        ("sqlite://data/", "a folder"),
    ];
    for (url, cause) in cases {
        let site = Site::on(None, &[("DATABASE_URL", url)]);
        let complaint = site.refusal(&["migrate"]);
        assert!(complaint.contains("DATABASE_URL") && complaint.contains(cause), "{complaint}");
        assert_eq!(fs::read_dir(site.folder.path()).unwrap().count(), 0);
    }
    let complaint = Site::on(None, &[("NAVER_CLIENT_SECRET", "hush # new")]).refusal(&["migrate"]);
    assert!(complaint.contains("NAVER_CLIENT_SECRET has a #") && !complaint.contains("hush"));
}

#[tokio::test]
async fn every_secret_can_come_from_a_file() {
    let mut site = Site::on(None, &[("DATABASE_URL", "")]);
    let mut settings = String::new();
    for (name, value) in KEYS.into_iter().chain([("DATABASE_URL", "sqlite://data/filed.db")]) {
        fs::write(site.path(name), format!("{value}\r\n")).unwrap();
        settings += &format!("{name}_FILE={name}\n");
    }
    fs::write(site.path(".env"), settings).unwrap();
    site.run().await;
    assert!(site.path("data/filed.db").exists());
    assert_eq!(site.log().matches("login is on").count(), 3);
    assert!(!site.log().contains("WARN"), "{}", site.log());

    for content in ["", "hush\nhush"] {
        fs::write(site.path("KAKAO_ADMIN_KEY"), content).unwrap();
        let complaint = site.refusal(&["check"]);
        assert!(complaint.contains("KAKAO_ADMIN_KEY_FILE") && complaint.contains("on one line"));
    }
    fs::remove_file(site.path("DATABASE_URL")).unwrap();
    assert!(site.refusal(&["migrate"]).contains("cannot use the file in DATABASE_URL_FILE"));
    site.settings.insert("DATABASE_URL".into(), "sqlite://other.db".into());
    assert!(site.refusal(&["migrate"]).contains("are both set"));
}

#[tokio::test]
async fn kakao_without_its_admin_key_gets_a_warning_at_the_start() {
    let site = Site::start_with(&[("KAKAO_REST_API_KEY", "kakao-id")]).await;
    assert!(site.log().contains("KAKAO_ADMIN_KEY is not set"));
}

#[test]
fn a_shells_own_host_is_ignored_but_a_mistake_is_not() {
    for (file, listening) in [("", "127.0.0.1"), ("HOST=127.0.0.2", "127.0.0.2")] {
        let mut site = with_file(file.as_bytes());
        for name in ["laptop", "Minas-MacBook-Air.local", "x86_64-conda-linux-gnu", "민아의노트북"]
        {
            site.settings.insert("HOST".into(), name.into());
            assert!(site.manage(&["check"]).contains(&format!(" {listening}:")), "{name}");
        }
        site.settings.insert("HOST".into(), "192.168.0.300".into());
        assert!(site.refusal(&["check"]).contains("HOST is not valid"));
    }
    assert!(with_file(b"HOST=laptop").refusal(&["check"]).contains("HOST is not valid"));
}

#[tokio::test]
async fn a_start_on_default_settings_warns_of_nothing_even_with_a_shells_host() {
    let mut site = Site::on(None, &[("HOST", "laptop")]);
    fs::write(site.path(".env"), EXAMPLE).unwrap();
    site.run().await;
    let log = site.log();
    assert!(log.contains("ignoring HOST=laptop") && !log.contains("WARN"), "{log}");
}
