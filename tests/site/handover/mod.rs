//! Downloading a site, and moving it to an empty one.

mod download;
mod upload;

use reqwest::Method;

use crate::support::Client;

async fn download(admin: &Client) -> Vec<u8> {
    let response = admin.request(Method::POST, "/admin/backup").send().await.unwrap();
    assert_eq!(response.status(), 200);
    let name = response.headers()["content-disposition"].to_str().unwrap();
    assert!(
        name.starts_with("attachment; filename=\"cardduel-2") && name.ends_with(".db\""),
        "{name}"
    );
    response.bytes().await.unwrap().into()
}
