//! What every page shares: the viewer, the frame, input, errors, languages and assets.

mod address;
mod app;
pub mod assets;
mod error;
mod frame;
mod input;
pub mod language;
mod limits;
pub mod logins;
mod message;
mod next;
pub mod notice;
mod paging;
mod poll;
mod qr;
mod translations;
mod viewer;

pub use address::{ClientAddress, Peer};
pub use app::App;
pub use error::{Error, Problem, Result};
pub use frame::{Frame, render, render_refusal};
pub use input::{Form, Path, Query, whole_number};
pub use message::{Message, name_of};
pub use next::Next;
pub use paging::Pages;
pub use poll::Poll;
pub use qr::QrCode;
pub use viewer::Viewer;

pub type Router = axum::Router<App>;
