//! Typed URIs, which also meet their scheme's specification.
//!
//! A typed URI dereferences to [`Uri`](crate::Uri) for the generic components, and adds what its
//! scheme defines. Like `Uri`, it borrows with `&str` and owns with `String`, and parsing does not
//! allocate.

pub(crate) mod any;
mod compare;
mod data;
mod definition;
pub(crate) mod detail;
mod edit;
pub(crate) mod file;
mod ftp;
mod http;
pub(crate) mod iri;
pub(crate) mod mailto;
mod rule;
pub(crate) mod server;
mod tel;
mod typed;
mod urn;
mod ws;

pub use any::AnyUri;
pub use data::DataUri;
pub use detail::{Detail, LazyDetail};
pub use edit::AnyUriWithUserinfo;
pub use file::{FileUri, PathError};
pub use ftp::{FtpUri, TransferType};
pub use http::{HttpUri, HttpUriWithUserinfo};
pub use mailto::{MailtoError, MailtoUri};
pub use server::Origin;
pub use tel::TelUri;
pub use urn::Urn;
pub use ws::WsUri;
