//! The address at which a push service takes the messages for one browser.

use url::Url;

const LONGEST: usize = 2048;

/// Chrome and the browsers built on it, Chromium, Firefox, Safari, and Edge on Windows.
/// A name that starts with a dot stands for its subdomains.
const SERVICES: [&str; 5] = [
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
];

/// An HTTPS address at a known push service. Any player can submit one, and the server then calls
/// it, so nothing else is accepted. It has no `Debug`, which keeps it out of logs.
pub struct Endpoint(Url);

impl Endpoint {
    pub fn parse(text: &str) -> Option<Self> {
        let url = Url::parse(text).ok()?;
        let host = url.domain()?;
        let is_host_of = |service: &str| match service.starts_with('.') {
            true => host.ends_with(service),
            false => host == service,
        };
        let is_label = |label: &str| {
            !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
        };
        let accepted = url.scheme() == "https"
            // The authority would also hold any user name, password or port.
            && url.authority() == host
            && host.split('.').all(is_label)
            && SERVICES.into_iter().any(is_host_of)
            && url.fragment().is_none()
            && url.as_str().len() <= LONGEST;
        accepted.then_some(Self(url))
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    pub fn host(&self) -> &str {
        self.0.authority()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_known_services_are_accepted() {
        let addresses = [
            "https://fcm.googleapis.com/fcm/send/abc:DEF-1_2",
            "https://jmt17.google.com/fcm/send/abc",
            "https://updates.push.services.mozilla.com/wpush/v2/abc",
            "https://web.push.apple.com/abc",
            "https://wns2-sg2p.notify.windows.com/w/?token=a%2bb%3d",
        ];
        for address in addresses {
            assert_eq!(Endpoint::parse(address).unwrap().as_str(), address);
        }
    }

    #[test]
    fn what_is_kept_is_the_address_that_was_checked() {
        let cases = [
            ("HTTPS://FCM.googleapis.com:443/a", "https://fcm.googleapis.com/a"),
            (" https://fcm.googleapis.com/a\r\nb", "https://fcm.googleapis.com/ab"),
            ("https://fcm.googleapis.com\\@a.example/", "https://fcm.googleapis.com/@a.example/"),
        ];
        for (given, kept) in cases {
            assert_eq!(Endpoint::parse(given).unwrap().as_str(), kept);
        }
    }

    #[test]
    fn every_other_address_is_refused() {
        let too_long = format!("https://fcm.googleapis.com/{}", "a".repeat(LONGEST));
        let addresses = [
            "",
            "fcm.googleapis.com/a",
            "//fcm.googleapis.com/a",
            "http://fcm.googleapis.com/a",
            "wss://fcm.googleapis.com/a",
            "file://fcm.googleapis.com/a",
            "https://fcm.googleapis.com:8443/a",
            "https://fcm.googleapis.com./a",
            "https://fcm.googleapis.com/a#b",
            "https://user@fcm.googleapis.com/a",
            "https://:password@fcm.googleapis.com/a",
            "https://fcm.googleapis.com@other.example/a",
            "https://fcm.googleapis.com.other.example/a",
            "https://other.example/fcm.googleapis.com",
            "https://other.example\\.push.apple.com/a",
            "https://other.example?.push.apple.com",
            "https://other.example#.push.apple.com",
            "https://storage.googleapis.com/a",
            "https://notfcm.googleapis.com/a",
            "https://a.fcm.googleapis.com/a",
            "https://notpush.apple.com/a",
            "https://.push.apple.com/a",
            "https://a!b.push.apple.com/a",
            "https://web.push.\u{430}pple.com/a",
            "https://localhost/a",
            "https://127.0.0.1/a",
            "https://2130706433/a",
            "https://192.168.0.1/a",
            "https://[::1]/a",
            &too_long,
        ];
        for address in addresses {
            assert!(Endpoint::parse(address).is_none(), "{address}");
        }
    }
}
