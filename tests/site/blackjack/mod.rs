//! The blackjack tables.

mod account;
mod casino;
mod classic;
mod coach;
mod persistence;
mod records;

use crate::support::{CASINO, CLASSIC, Page};

/// A page's HTML without its random form id, so that two pages can be compared.
fn comparable(page: Page) -> String {
    page.body.replace(&page.attributes("[name=form_id]", "value")[0], "")
}
