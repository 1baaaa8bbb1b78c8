//! `urn`: RFC 8141.

mod namespace;
mod uri;

pub use uri::Urn;
