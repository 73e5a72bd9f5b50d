//! What every page shares: the viewer, the layout, input, errors, languages and assets.

mod address;
mod app;
pub mod assets;
mod confirmation;
mod error;
pub mod form_id;
mod heard_rooms;
mod input;
pub mod language;
mod layout;
mod limits;
mod message;
pub mod notice;
mod paging;
mod push_tokens;
mod qr;
mod return_to;
mod seen_players;
pub mod shown_values;
mod site_address;
mod site_settings;
pub mod spreadsheet;
mod untrusted_proxy;
mod user_agent;
mod viewer;
pub mod visit;

pub use address::{ClientAddress, Peer};
pub use app::App;
pub use confirmation::Confirmation;
pub use error::{Error, Problem, Result};
pub use heard_rooms::Vouch;
pub use input::{Form, Path, Query, decode, sent, whole_number};
pub use layout::{Layout, LiveAnswer, render, render_refusal};
pub use limits::{GuessedAccount, Guesser, Place, Pool, counted_for_sender};
pub use message::{Message, name_of};
pub use paging::{Pages, cut_to_page};
pub use qr::QrCode;
pub use return_to::ReturnTo;
pub use site_address::SiteAddress;
pub use site_settings::SiteSettings;
pub use user_agent::UserAgent;
pub use viewer::{Viewer, ViewerOrGuest};

pub type Router = axum::Router<App>;
