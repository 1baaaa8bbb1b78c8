//! The parses that are not on the hot path: errors, trees, and the captures of a rule that is
//! chosen at run time. They share one observer, so each rule is compiled once for all three.

mod capture_log;
mod capture_sources;
mod failure_tracker;
mod hint_builder;
mod tracer;
mod tree_builder;

pub(crate) use capture_log::collect_captures;
pub use capture_log::list_captures;
pub use capture_sources::CaptureSource;
pub(crate) use capture_sources::collect_capture_sources;
pub(crate) use failure_tracker::explain_failure;
pub use hint_builder::{FailedTerminal, HintBuilder};
pub(crate) use tracer::{TracedParser, run_traced};
pub(crate) use tree_builder::build_tree;
