//! `file`: RFC 8089.

mod path;
mod uri;

pub use path::PathError;
pub use uri::FileUri;
