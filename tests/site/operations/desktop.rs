//! A start by double click. Like `lan.rs`, it runs in a network namespace.
#![cfg(target_os = "linux")]

use std::fs;

use super::lan::{WIFI, in_own_network};
use crate::support::Site;

/// The download lies in a read-only folder, and the browser only notes what it is asked to open.
const LAPTOP: &str = r#"
    export HOME="$PWD/김 선생님" PATH="$PWD/bin:$PATH"
    data="$HOME/.local/share/cardduel" program="$PWD/받은 파일/Card Duel (1)"
    mkdir bin "$HOME" "받은 파일" && touch opened
    printf '#!/bin/sh\necho "$1" >>"%s/opened"\n' "$PWD" >bin/xdg-open && chmod +x bin/xdg-open
    ln "$0" "$program" 2>/dev/null || cp "$0" "$program"
    chmod a-w "받은 파일"
    trap 'jobs -p >left; xargs -r kill <left || true; chmod u+w "받은 파일"' EXIT
    opened() {
        for _ in $(seq 600); do [ $(wc -l <opened) -ge $1 ] && break; sleep 0.1; done
        sed -n "$1p" opened
    }
    browse() { curl -sf --noproxy '*' -H 'Accept-Language: en' -b cookies -c cookies "$@"; }
    set_up() { browse "$1" -d 'username=boss&password=green+felt+table&password_confirm=green+felt+table&signup=open'; }
"#;

/// Gives a reader of the files that the script has written.
fn on_laptop(network: &str, script: &str) -> impl Fn(&str) -> String + use<> {
    let site = Site::on(None, &[("PORT", ""), ("DATABASE_URL", "")]);
    let output = in_own_network(&site, &format!("{network}{LAPTOP}{script}"));
    let window = fs::read_to_string(site.path("window")).unwrap_or_default();
    assert!(output.status.success(), "{}{window}", String::from_utf8_lossy(&output.stderr));
    move |name| fs::read_to_string(site.path(name)).unwrap()
}

#[test]
#[ignore = "needs Linux namespaces"]
fn it_serves_the_wifi_opens_once_more_and_stops_with_its_window() {
    let read = on_laptop(
        WIFI,
        r#"
        PORT=8000 DATABASE_URL=sqlite://other/site.db "$0" >/dev/null 2>&1 &
        browse --retry 60 --retry-connrefused --retry-delay 1 127.0.0.1:8000/readyz
        "$program" >window & site=$!
        set_up "$(opened 1)"
        "$program" >second
        browse "$(opened 2)" >before
        browse 192.168.7.20:8001/readyz
        ip address del 192.168.7.20/24 dev wlan0 && ip address add 10.1.2.3/24 dev wlan0
        browse "$(opened 2)" >after
        browse localhost:8001/admin/invitations >invitations
        "$program" backup saved.db && [ -s saved.db ]
        kill -HUP $site && wait $site
        ls "$data/data" "$data/data/backups" >files
        "$0" --desktop >/dev/null &
        browse "$(opened 3)" >again"#,
    );
    let opened = read("opened");
    let opened: Vec<_> = opened.lines().collect();
    assert!(opened[0].starts_with("http://localhost:8001/setup/"), "{opened:?}");
    assert_eq!(opened[1..], ["http://localhost:8001/admin"; 2]);
    for (file, words) in [
        ("window", "or open http://192.168.7.20:8001\n"),
        ("window", "김 선생님/.local/share/cardduel\n"),
        ("window", "close this window"),
        ("window", "이 창을 닫으세요"),
        ("window", "█"),
        ("second", "already running"),
        ("before", "http://192.168.7.20:8001<"),
        ("after", "http://10.1.2.3:8001<"),
        ("invitations", "http://10.1.2.3:8001/accounts/signup?invitation="),
        ("files", "daily-"),
        ("again", "check-address"),
    ] {
        assert!(read(file).contains(words), "{file} lacks {words}: {}", read(file));
    }
    assert!(!read("files").contains("-wal"));
}

#[test]
#[ignore = "needs Linux namespaces"]
fn two_clicks_at_once_start_one_site_even_with_no_network() {
    let read = on_laptop(
        "",
        r#"
        "$program" >>window &
        "$program" >>window &
        set_up "$(opened 2)"
        browse localhost:8000/admin >checklist"#,
    );
    assert_eq!(read("opened").matches("http://localhost:8000/setup/").count(), 2);
    assert!(read("window").contains("already running") && read("window").contains("on no network"));
    assert!(read("checklist").contains("on no network"));
}

#[test]
#[ignore = "needs Linux namespaces"]
fn a_start_that_fails_says_why_and_waits_to_be_read() {
    let read = on_laptop(
        "",
        r#"
        mkfifo keys
        touch "$HOME/.local"
        "$program" <keys >window & failed=$!
        exec 3>keys
        until grep -q 'Press Enter' window; do sleep 0.1; done
        sleep 0.3 && [ "$(cut -d ' ' -f 5 /proc/$failed/stat)" = S ] || exit 1
        echo >&3
        wait $failed || echo $? >status
        rm "$HOME/.local"
        "$program" >/dev/null &
        opened 1
        echo "0.0.1 8000" | tr -d '\n' >"$data/running"
        ! "$program" </dev/null >other"#,
    );
    assert_eq!(read("status"), "1\n");
    assert!(
        read("window").contains("데이터 폴더에 저장할 수 없어요")
            && read("window").contains(".local")
    );
    assert!(read("other").contains("Another version"));
}
