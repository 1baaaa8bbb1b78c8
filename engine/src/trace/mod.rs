//! The parses that are not on the hot path: errors, trees, and the captures of a rule that is
//! chosen at run time. They share one observer, so each rule is compiled once for all three.

mod capture_log;
mod failure_tracker;
mod tracer;
mod tree_builder;

pub(crate) use capture_log::collect_captures;
pub(crate) use failure_tracker::explain_failure;
pub(crate) use tracer::{TracedParser, run_traced};
pub(crate) use tree_builder::build_tree;
