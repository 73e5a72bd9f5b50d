//! `DOMAIN`, and the settings that count only beside it.

use std::{
    net::{IpAddr, SocketAddr},
    path::PathBuf,
};

use anyhow::{Result, anyhow, ensure};
use url::{Host, Url};

use super::{
    Database, PublicUrl,
    source::{Source, port},
};

const LETS_ENCRYPT: &str = "https://acme-v02.api.letsencrypt.org/directory";

/// How a site serves HTTPS by itself.
pub struct Https {
    /// In lower case, and in its ASCII form if it has other letters.
    pub domain: String,
    pub listen: SocketAddr,
    /// The ACME directory of the certificate authority.
    pub directory: Url,
    /// The only root to trust when calling a private authority.
    pub authority_root: Option<PathBuf>,
    /// Where the certificate is kept.
    pub folder: PathBuf,
}

/// `DOMAIN` is read first, since it changes the defaults of other settings.
pub(super) fn read_domain(source: &Source) -> Result<Option<String>> {
    let complaint = |cause| {
        anyhow!("DOMAIN is not valid. Set it to one public name, such as duel.example.com. {cause}")
    };
    source.text("DOMAIN")?.map(|text| parse_domain(&text).map_err(complaint)).transpose()
}

impl Https {
    pub(super) fn read(
        source: &Source,
        domain: Option<String>,
        http: SocketAddr,
        database: &Database,
    ) -> Result<Option<Self>> {
        let port = source.or("HTTPS_PORT", "443", "a number from 1 to 65535", port)?;
        let directory = source.or(
            "ACME_DIRECTORY",
            LETS_ENCRYPT,
            "the https address of a certificate authority's ACME directory",
            |text| Url::parse(text).ok().filter(|url| url.scheme() == "https"),
        )?;
        let authority_root = source.optional(
            "ACME_ROOT_CERTIFICATE",
            "the path of a file that holds the authority's root certificate",
            |text| Some(PathBuf::from(text)).filter(|path| path.is_file()),
        )?;
        let folder = source.text("CERTIFICATE_FOLDER")?;
        let Some(domain) = domain else { return Ok(None) };
        ensure!(
            port != http.port(),
            "PORT and HTTPS_PORT are both {port}. With DOMAIN, PORT only redirects plain HTTP, so \
             remove it or give it another number"
        );
        let folder = folder
            .map_or_else(|| database.local_path().with_file_name("certificates"), PathBuf::from);
        let listen = SocketAddr::new(http.ip(), port);
        Ok(Some(Self { domain, listen, directory, authority_root, folder }))
    }

    /// `PUBLIC_URL` may add a port to the domain, and nothing else.
    pub(super) fn refuse_other_address(&self, public_url: &PublicUrl) -> Result<()> {
        let (domain, origin) = (&self.domain, public_url.origin());
        ensure!(
            public_url.is_https() && Url::parse(origin)?.host_str() == Some(domain),
            "DOMAIN serves the site at https://{domain}, but PUBLIC_URL is {origin}. Remove \
             PUBLIC_URL. If a proxy serves HTTPS for the site, remove DOMAIN instead"
        );
        Ok(())
    }
}

/// Takes the name as it is typed or copied from an address bar. The error is a whole sentence.
fn parse_domain(text: &str) -> Result<String, &'static str> {
    let lower = text.to_lowercase();
    let name = lower.trim_start_matches("https://").trim_start_matches("http://");
    let name = name.trim_end_matches('/');
    let is_ip_address = "It is an IP address. For a site on your Wi-Fi, run `cardduel --lan`";
    let is_misspelt = "Its parts may have only letters, digits and inner hyphens";
    // These would pass as letters of an international name.
    let is_typographic = |c| ('\u{2010}'..='\u{2027}').contains(&c);
    let mistakes = [
        (name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok(), is_ip_address),
        (name.contains([',', ';', ' ']), "It has a space or a separator"),
        (name.contains(is_typographic), "It has a quotation mark or a dash from a word processor"),
        (name.contains('*'), "It has a wildcard"),
        (name.contains(['/', '?']), "It has a path"),
        (name.contains('@'), "It has an @"),
        (name.contains(':'), "It has a port, which belongs in HTTPS_PORT and PUBLIC_URL"),
    ];
    if let Some((_, cause)) = mistakes.into_iter().find(|(is_made, _)| *is_made) {
        return Err(cause);
    }
    let Host::Domain(name) = Host::parse(name).map_err(|_| is_misspelt)? else {
        return Err(is_ip_address);
    };
    let name = name.strip_suffix('.').unwrap_or(&name);
    if name.len() > 253 || !name.split('.').all(is_label) {
        return Err(is_misspelt);
    }
    match name.rsplit_once('.') {
        None | Some((_, "local" | "localhost")) => {
            Err("It is a local name. For a site on your Wi-Fi, run `cardduel --lan`")
        }
        Some(_) => Ok(name.into()),
    }
}

fn is_label(label: &str) -> bool {
    (1..=63).contains(&label.len())
        && label.trim_matches('-') == label
        && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_domain_is_read_as_people_type_it() {
        let cases = [
            ("Duel.Example.COM", "duel.example.com"),
            ("duel.example.com.", "duel.example.com"),
            ("HTTPS://duel.example.com/", "duel.example.com"),
            ("http://duel.example.com", "duel.example.com"),
            ("ｄｕｅｌ２．example。com", "duel2.example.com"),
            ("duel.example.com\u{200B}", "duel.example.com"),
            ("duel.한국", "duel.xn--3e0b707e"),
            ("duel.\u{1112}\u{1161}\u{11AB}\u{1100}\u{116E}\u{11A8}", "duel.xn--3e0b707e"),
        ];
        for (typed, name) in cases {
            assert_eq!(parse_domain(typed).as_deref(), Ok(name));
        }
    }
}
