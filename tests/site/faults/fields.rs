//! Forms that are right in every field but one, so that the bad value gets past the first check.

use crate::{
    social,
    support::{CASINO, Client, PASSWORD, Site},
};

const NONSENSE: [&str; 7] =
    ["", "\0", "-9223372036854775808", "99999999999999999999", "\r\nx: y", "\u{10FFFF}", "'\"<"];

/// Fields joined by `+` are spoilt together.
const FORMS: [(&str, &str); 12] = [
    ("signup", "username password+password_confirm password_confirm next"),
    ("login", "username password next"),
    ("reset", "password+password_confirm password_confirm"),
    ("newcomer", "username next"),
    ("name", "username"),
    ("password", "old_password password+password_confirm password_confirm"),
    ("attack", "hand card opponent salt q"),
    ("counter", "card"),
    ("bet", "version action bet"),
    ("invite", "days uses"),
    ("rename", "username"),
    ("invited", "invitation"),
];

/// Who sends the form, where to, and the values that it needs besides a name and passwords.
async fn prepare(
    site: &Site,
    admin: &Client,
    form: &str,
    take: usize,
) -> (Client, String, Vec<(&'static str, String)>) {
    let anyone = |path: &str| (site.visitor(), path.to_owned(), Vec::new());
    let mine = |path: &str, values| (admin.clone(), path.to_owned(), values);
    match form {
        "signup" => anyone("/accounts/signup"),
        "invited" => {
            admin.post("/admin/signup", &[("signup", "invitation")]).await.is(303);
            let made = admin.post("/admin/invitations", &[]).await;
            let link = admin.follow(&made).await.shared_link();
            let token = link.split_once('=').unwrap().1.into();
            (site.visitor(), "/accounts/signup".into(), vec![("invitation", token)])
        }
        "login" => (site.visitor(), "/accounts/login".into(), vec![("username", "boss".into())]),
        "reset" => anyone(&admin.post("/admin/players/2/reset-link", &[]).await.shared_link()),
        "newcomer" => {
            let (visitor, path, values) = anyone("/auth/kakao/name");
            visitor
                .come_through("/auth/kakao", &[("id", &take.to_string())])
                .await
                .redirects_to(&path);
            (visitor, path, values)
        }
        "attack" => {
            let page = admin.get("/games/attack").await;
            let card = page.cards().remove(0);
            mine(
                "/games/attack",
                vec![("hand", page.field("hand")), ("card", card), ("opponent", "bot".into())],
            )
        }
        "counter" => {
            let (game, link) = admin.make_link().await;
            let [other] = site.players([&format!("other{take}")]).await;
            other.post(&link, &[]).await.is(303);
            let card = other.get(&game).await.cards().remove(0);
            (other, format!("{game}/counter"), vec![("card", card)])
        }
        "bet" => {
            site.stack(admin, CASINO, 1000, "").await;
            let version = admin.get(CASINO).await.field("version");
            mine(CASINO, vec![("version", version), ("action", "bet".into()), ("bet", "10".into())])
        }
        "invite" => mine("/admin/invitations", vec![("days", "1".into()), ("uses", "1".into())]),
        "rename" => mine("/admin/players/2", Vec::new()),
        settings => {
            let [player] = site.players([&format!("other{take}")]).await;
            (player, format!("/accounts/{settings}"), Vec::new())
        }
    }
}

#[tokio::test]
async fn one_bad_field_is_taken_or_explained() {
    let (site, _fakes) = social::start(&[("RATE_LIMITS", "off")]).await;
    let admin = site.admin().await;
    site.players(["mina"]).await;
    let mut take = 0;
    for (form, fields) in FORMS {
        let spoilt = fields.split(' ').flat_map(|field| NONSENSE.map(|value| (field, value)));
        // The first take spoils nothing, which shows that the rest of the form is right.
        for (field, value) in [("nothing", "")].into_iter().chain(spoilt) {
            take += 1;
            let (sender, path, values) = prepare(&site, &admin, form, take).await;
            let name = format!("name{take}");
            let mut sent = vec![("username", &*name)];
            sent.extend(["old_password", "password", "password_confirm"].map(|f| (f, PASSWORD)));
            sent.extend(values.iter().map(|(field, value)| (*field, value.as_str())));
            // Long enough to be taken as a password, where that is what it stands for.
            let value = if field.contains('+') { value.repeat(5) + "x y z" } else { value.into() };
            sent.extend(field.split('+').map(|field| (field, &*value)));

            let page = sender.post(&path, &sent).await;
            let explained = match field {
                "nothing" => false,
                "invitation" => page.is(403).says("invitation").has("h1"),
                _ => page.status == 422 && page.has("[role=alert]"),
            };
            assert!(page.status == 303 || explained, "{form} {field}={value:?}: {}", page.status);
        }
    }
    site.manage(&["check"]);
}
