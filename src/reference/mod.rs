//! Explanations for learners, drawn from the grammar files and the real parser.
//!
//! Text is laid out for 80 columns, and is safe to print on a terminal.
//!
//! ```
//! let explanation = urigram::reference::explain("localhost:8080");
//! assert!(explanation.contains("The scheme is \"localhost\""));
//! ```

mod description;
mod diagram;
mod examples;
mod explain;
mod notes;
mod page;
mod railroad;
mod resolution;
mod scheme_parts;
mod secrets;
mod site;
mod whatwg;

pub use self::railroad::render_diagram;
pub use description::{RejectedExample, RuleDescription};
pub use examples::generate_examples;
pub use explain::{explain, explain_masked, explain_masked_with, explain_with};
pub use resolution::{explain_resolution, explain_resolution_masked};
pub use scheme_parts::find_matching_part;
pub use secrets::list_masked_details;
pub use site::{SITE_MARK, render_grammar_site, site};
pub use whatwg::explain_whatwg_reading;

use crate::conformance::library::find_abnf_rule;
use crate::rules::Rule;

/// Returns a built-in rule's ABNF, purpose, related rules and examples, as text.
pub fn describe(rule: &Rule) -> String {
    RuleDescription::new(&find_abnf_rule(rule)).to_string()
}
