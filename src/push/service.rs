//! One request to a push service (RFC 8030), and what its answer means.

use anyhow::Context;
use jiff::fmt::rfc2822::DateTimeParser;
use reqwest::{
    Response, StatusCode,
    header::{AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE, RETRY_AFTER},
};
use serde_json::json;

use super::{alert::Alert, devices::Device, endpoint::Endpoint, vapid::SiteKey};
use crate::{
    clock::{DAY, Time},
    web::{App, Result},
};

/// A longer `Retry-After` is taken for a mistake, and cut to this.
const LONGEST_RETRY_AFTER: i64 = 7 * DAY;
/// How much of a refusal's body is read, and how much of that is logged.
const BODY_BYTES: usize = 4096;
const REASON_CHARACTERS: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Accepted,
    /// The subscription has ended for good.
    Gone,
    /// The same request would be refused again.
    Refused,
    /// The service is busy, broken or out of reach. It may have named the seconds to wait.
    TryLater(Option<i64>),
}

/// Never call it inside a transaction. The client gives up after a few seconds.
pub async fn send(app: &App, device: &Device, alert: &Alert) -> Result<Answer> {
    // Checking again also covers an address that was stored under an earlier list of services.
    let Some(endpoint) = Endpoint::parse(&device.endpoint) else { return Ok(Answer::Gone) };
    let key = SiteKey::load(&app.db).await?;
    let authorization = key.authorize(app, &endpoint, &device.site_origin)?;
    let message = json!({
        "title": app.site_settings.get().name_in(device.language),
        "body": alert.text,
        "lang": device.language.code(),
        "path": alert.path,
    });
    let body = device.keys.encrypt(message.to_string().as_bytes()).context("cannot encrypt")?;
    let address = match &app.config.social.fake_origin {
        Some(fake) => endpoint.as_str().replacen("https://", fake.as_str(), 1),
        None => endpoint.as_str().to_owned(),
    };
    let sending = async {
        let request = (app.http_client().await?.post(address))
            .header(AUTHORIZATION, authorization)
            .header(CONTENT_ENCODING, "aes128gcm")
            .header(CONTENT_TYPE, "application/octet-stream")
            .header("ttl", alert.lifetime)
            // A sleeping phone would otherwise get the alert only when it next wakes.
            .header("urgency", "high")
            // An alert replaces one with the same topic that still waits for the device.
            .header("topic", "cardduel");
        request.body(body).send().await
    };
    let service = endpoint.host();
    Ok(match sending.await {
        Ok(response) => {
            let answer = read_answer(&response, app.clock.now());
            if !matches!(answer, Answer::Accepted | Answer::Gone) {
                let status = response.status().as_u16();
                let reason = read_reason(response, &endpoint).await;
                tracing::warn!(service, status, reason, "a push service did not take an alert");
            }
            answer
        }
        Err(error) => {
            let cause = format!("{:#}", anyhow::Error::new(error.without_url()));
            tracing::warn!(service, cause, "cannot reach a push service");
            Answer::TryLater(None)
        }
    })
}

fn read_answer(response: &Response, now: Time) -> Answer {
    let header = response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok());
    let wait = header.and_then(|text| seconds_to_wait(text, now));
    match response.status() {
        status if status.is_success() => Answer::Accepted,
        StatusCode::NOT_FOUND | StatusCode::GONE => Answer::Gone,
        StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS => Answer::TryLater(wait),
        status if status.is_server_error() || wait.is_some() => Answer::TryLater(wait),
        _ => Answer::Refused,
    }
}

/// The start of a refusal's body, which is the only place where Apple explains it.
async fn read_reason(mut response: Response, endpoint: &Endpoint) -> String {
    let mut body = Vec::new();
    while body.len() < BODY_BYTES
        && let Ok(Some(chunk)) = response.chunk().await
    {
        body.extend(chunk);
    }
    let mut reason = String::from_utf8_lossy(&body).into_owned();
    // A service may repeat the subscription's address, whose last part is a credential.
    if let Some(credential) = endpoint.as_str().rsplit(['/', '=']).find(|part| !part.is_empty()) {
        reason = reason.replace(credential, "…");
    }
    reason.trim().chars().take(REASON_CHARACTERS).collect()
}

/// `Retry-After` is a number of seconds or a date.
fn seconds_to_wait(retry_after: &str, now: Time) -> Option<i64> {
    let until_date = || {
        let date = DateTimeParser::new().parse_timestamp(retry_after).ok()?;
        Some(date.as_second() - now.0)
    };
    let seconds: i64 = retry_after.parse().ok().or_else(until_date)?;
    Some(seconds.clamp(0, LONGEST_RETRY_AFTER))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let cases = [
            ("120", Some(120)),
            ("-5", Some(0)),
            ("99999999999", Some(LONGEST_RETRY_AFTER)),
            ("Fri, 02 Jan 1970 00:10:00 GMT", Some(600)),
            ("Thu, 01 Jan 1970 00:00:00 GMT", Some(0)),
            ("soon", None),
            ("", None),
        ];
        for (header, seconds) in cases {
            assert_eq!(seconds_to_wait(header, Time(DAY)), seconds, "{header}");
        }
    }
}
