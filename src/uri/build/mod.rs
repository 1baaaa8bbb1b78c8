//! Building and editing.

mod assemble;
mod authority;
pub(crate) mod builder;
mod encoded;
pub(crate) mod error;
mod head;
pub(super) mod pairs;
mod path;
pub(crate) mod query;
