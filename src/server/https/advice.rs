//! What the operator can do about an order that failed.

use instant_acme::Error;

use super::authority::NoAccount;

pub fn for_error(error: &anyhow::Error) -> &'static str {
    match error.downcast_ref() {
        Some(Error::Api(problem)) => {
            let kind = problem.r#type.as_deref().and_then(|urn| urn.rsplit(':').next());
            if error.is::<NoAccount>() { for_account_problem(kind) } else { for_problem(kind) }
        }
        Some(Error::Other(_) | Error::Json(_) | Error::Timeout(_)) => {
            "The authority did not answer as it should. Check this machine's internet connection \
             and clock, and ACME_DIRECTORY if it is set"
        }
        _ => "Correct the cause",
    }
}

/// The authority has not been told the domain yet, so the domain cannot be at fault.
fn for_account_problem(kind: Option<&str>) -> &'static str {
    match kind {
        Some("rateLimited" | "serverInternal") => for_problem(kind),
        Some("externalAccountRequired") => {
            "This authority needs an external account (EAB), which the site cannot use. Remove \
             ACME_DIRECTORY to use Let's Encrypt, or let a proxy get the certificate"
        }
        _ => {
            "The authority gives the site no account. If it asks for an external account (EAB) or \
             an e-mail address, remove ACME_DIRECTORY to use Let's Encrypt"
        }
    }
}

/// The kinds are those of RFC 8555, section 6.7.
fn for_problem(kind: Option<&str>) -> &'static str {
    match kind {
        Some("dns") => {
            "The name has no address. Give it an A record with this machine's public IP address"
        }
        Some("connection") => {
            "The authority could not connect. Open port 443 in every firewall and router, and \
             check that the name's A and AAAA records point at this machine"
        }
        Some("unauthorized" | "tls" | "incorrectResponse") => {
            "The name does not lead to this site. Point its A and AAAA records at this machine. \
             Open port 443 in every firewall and router. If a proxy or a CDN is in front, set \
             PUBLIC_URL in place of DOMAIN"
        }
        Some("caa") => "The name's CAA record forbids this authority. Add the authority to it",
        Some("rateLimited") => {
            "The authority's rate limit is reached. Wait, and keep the data folder between starts"
        }
        Some("rejectedIdentifier") => {
            "The authority does not certify this name. Set DOMAIN to a public name that you own"
        }
        Some("serverInternal") => "The authority has a fault of its own. Wait for the next try",
        _ => "The authority refused. Check DOMAIN, and that its A and AAAA records point here",
    }
}

#[cfg(test)]
mod tests {
    use instant_acme::Problem;

    use super::*;

    /// Pebble, which the site's tests call, reports none of these.
    #[test]
    fn each_refusal_of_a_public_authority_has_its_own_fix() {
        let cases = [
            ("dns", "an A record"),
            ("connection", "Open port 443"),
            ("caa", "CAA record"),
            ("rateLimited", "keep the data folder"),
            ("badCSR", "The authority refused"),
        ];
        for (kind, fix) in cases {
            let json = format!(r#"{{"type": "urn:ietf:params:acme:error:{kind}"}}"#);
            let problem: Problem = serde_json::from_str(&json).unwrap();
            assert!(for_error(&Error::Api(problem).into()).contains(fix), "{kind}");
        }
    }
}
