//! Why an input was rejected: the exact offset, the likely cause, and a description of its fix.

mod authority;
pub(crate) mod catalog;
pub(crate) mod descriptor;
pub(crate) mod diagnose;
pub(crate) mod error;
pub(crate) mod expected;
pub(crate) mod failure;
pub(crate) mod kind;
mod part;
pub(crate) mod template;
