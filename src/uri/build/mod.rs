//! Building and editing.

mod assemble;
mod authority;
mod buffer;
pub(crate) mod builder;
mod encoded;
pub(crate) mod error;
pub(super) mod pairs;
mod path;
pub(crate) mod query;
