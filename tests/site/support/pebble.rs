//! Debian's `pebble`, a certificate authority for tests, with a name server of its own. Both
//! listen on loopback, and every name that they look up leads there.

use std::{
    fs::{self, File},
    net::{Ipv4Addr, SocketAddr},
    process::Stdio,
};

use reqwest::{Certificate, ClientBuilder, redirect::Policy};
use serde_json::json;
use tempfile::TempDir;
use tokio::process::{Child, Command};

use super::{Client, Site, eventually, free_port};

pub const DOMAIN: &str = "duel.test";
/// A name that this authority refuses to certify.
pub const BLOCKED_DOMAIN: &str = "blocked.test";

pub struct Pebble {
    /// Where the authority connects to check a name.
    pub checked_port: u16,
    api: String,
    name_server_api: String,
    /// The root of the certificates that it issues.
    root: Certificate,
    http: reqwest::Client,
    folder: TempDir,
    authority: Child,
    _name_server: Child,
}

impl Pebble {
    pub async fn start() -> Self {
        Self::start_with(false).await
    }

    pub async fn start_with(needs_external_account: bool) -> Self {
        let folder = TempDir::new().unwrap();
        let [api, management, dns, dns_api] =
            [(); 4].map(|()| format!("127.0.0.1:{}", free_port()));
        let checked_port = free_port();
        let own = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
        let config = json!({ "pebble": {
            "listenAddress": api,
            "managementListenAddress": management,
            "certificate": "api.pem",
            "privateKey": "api.key",
            "httpPort": free_port(),
            "tlsPort": checked_port,
            "certificateValidityPeriod": 90 * 24 * 60 * 60,
            "domainBlocklist": [BLOCKED_DOMAIN],
            "externalAccountBindingRequired": needs_external_account,
        }});
        fs::write(folder.path().join("api.pem"), own.cert.pem()).unwrap();
        fs::write(folder.path().join("api.key"), own.signing_key.serialize_pem()).unwrap();
        fs::write(folder.path().join("config.json"), config.to_string()).unwrap();

        let spawn = |program: &str, arguments: &str| {
            Command::new(program)
                .args(arguments.split(' '))
                .current_dir(folder.path())
                .envs([("PEBBLE_VA_NOSLEEP", "1"), ("PEBBLE_WFE_NONCEREJECT", "0")])
                .stdout(File::create(folder.path().join(program)).unwrap())
                .stderr(Stdio::null())
                .kill_on_drop(true)
                .spawn()
                .expect("Debian's package pebble")
        };
        let only_dns = "-http01= -https01= -tlsalpn01= -defaultIPv6= -defaultIPv4=127.0.0.1";
        let name_server =
            spawn("pebble-challtestsrv", &format!("{only_dns} -dns01={dns} -management={dns_api}"));
        let authority = spawn("pebble", &format!("-config=config.json -dnsserver={dns}"));

        let own = Certificate::from_der(own.cert.der()).unwrap();
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([own]).build().unwrap();
        let (api, name_server_api) = (format!("https://{api}/dir"), format!("http://{dns_api}"));
        let root = format!("https://{management}/roots/0");
        for address in [&api, &name_server_api, &root] {
            eventually("pebble answers", async || http.get(address).send().await.is_ok()).await;
        }
        let root = http.get(root).send().await.unwrap().bytes().await.unwrap();
        let root = Certificate::from_pem(&root).unwrap();
        let _name_server = name_server;
        Self { checked_port, api, name_server_api, root, http, folder, authority, _name_server }
    }

    /// A site that has this authority and no other, and has not started.
    pub async fn site(&self, settings: &[(&str, &str)]) -> Site {
        let (port, root) = (self.checked_port.to_string(), self.folder.path().join("api.pem"));
        let ours = [
            ("DOMAIN", DOMAIN),
            ("HOST", "127.0.0.1"),
            ("HTTPS_PORT", &port),
            ("ACME_DIRECTORY", &self.api),
            ("ACME_ROOT_CERTIFICATE", root.to_str().unwrap()),
        ];
        let mut site = Site::prepare(&[&ours, settings].concat()).await;
        // A site on a test's clock runs in the test's own working folder.
        let folder = site.path("data/certificates").to_str().unwrap().into();
        site.settings.insert("CERTIFICATE_FOLDER".into(), folder);
        site
    }

    /// Reaches `https://duel.test`, and trusts only this authority.
    pub fn connector(&self) -> ClientBuilder {
        reqwest::Client::builder()
            .no_proxy()
            .redirect(Policy::none())
            .resolve(DOMAIN, SocketAddr::from((Ipv4Addr::LOCALHOST, self.checked_port)))
            .tls_certs_only([self.root.clone()])
    }

    pub fn visitor(&self, connector: ClientBuilder) -> Client {
        let origin = format!("https://{DOMAIN}");
        Client::new(&origin).through(connector.build().unwrap()).with("origin", &origin)
    }

    /// The certificate that a new connection gets, if it is a valid one.
    pub async fn served_certificate(&self) -> Option<Vec<u8>> {
        let http = self.connector().tls_info(true).build().unwrap();
        let response = http.get(format!("https://{DOMAIN}/healthz")).send().await.ok()?;
        Some(response.extensions().get::<reqwest::tls::TlsInfo>()?.peer_certificate()?.into())
    }

    /// How many orders the authority has been sent.
    pub fn orders(&self) -> usize {
        let log = fs::read_to_string(self.folder.path().join("pebble")).unwrap();
        log.matches("POST /order-plz").count()
    }

    /// The address that every name has from now on. An empty one means none.
    pub async fn point_names_at(&self, address: &str) {
        let request = self.http.post(format!("{}/set-default-ipv4", self.name_server_api));
        let response = request.body(json!({ "ip": address }).to_string()).send().await.unwrap();
        response.error_for_status().unwrap();
    }

    pub async fn stop(&mut self) {
        self.authority.kill().await.unwrap();
    }
}
