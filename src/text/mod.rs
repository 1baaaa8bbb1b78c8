//! Showing untrusted text, which need not be a valid URI, to people and in logs.

mod credentials;
pub(crate) mod mask;
pub(crate) mod printable;
pub(crate) mod split;
pub(crate) mod userinfo;

pub use mask::{MASK, find_secret_ranges, mask_secrets, mask_userinfo, redact};
pub use printable::{is_hidden, is_plain, printable};
pub use userinfo::userinfo_span;
