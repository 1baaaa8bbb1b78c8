//! `mailto`: RFC 6068.

mod build;
mod errors;
mod fields;
mod uri;

pub use build::MailtoError;
pub(crate) use fields::iter_bare_line_breaks;
pub use uri::MailtoUri;
