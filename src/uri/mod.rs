//! URIs, IRIs and references to them, by the generic syntax alone.

pub(crate) mod build;
mod components;
mod decoded;
mod dots;
pub(crate) mod host;
pub(crate) mod identifier;
mod international;
pub mod kind;
pub(crate) mod normalize;
pub(crate) mod offsets;
#[cfg(feature = "idna")]
pub(crate) mod punycode;
mod raw_parts;
pub(crate) mod relativize;
pub(crate) mod resolve;
mod text_traits;
mod traits;
