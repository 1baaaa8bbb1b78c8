//! The operations that the Python and JavaScript packages share.
//!
//! Each one calls the library, and returns plain data whose offsets index the caller's string. The
//! crate has no URI logic.

// A module imports only from the groups above its own.
pub mod input;
pub mod pairs;

pub mod error;
pub mod rules;

pub mod encoding;
pub mod extract;
pub mod generate;
pub mod parse;
pub mod tree;

pub mod decoded;
pub mod edit;
pub mod policy;
pub mod template;
pub mod transform;
