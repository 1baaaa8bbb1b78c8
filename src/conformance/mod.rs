//! The built-in grammars as data, and a kit that tests any parser against a grammar.
//!
//! Validation results here come from the ABNF alone, and share no code with the combinators.
//!
//! ```
//! use urigram::Rule;
//! use urigram::conformance::check;
//!
//! let rule = Rule::find("dec-octet")?;
//! let report = check(rule, |input| input.parse::<u8>().is_ok());
//!
//! // Rust accepts "+0" and "00". In a test, pass the report to `insta::assert_snapshot!`.
//! assert!(report.to_string().contains("accepts invalid input"));
//! assert!(check(rule, |input| rule.matches(input)).findings.is_empty());
//! # Ok::<(), urigram::rules::LookupError>(())
//! ```
//!
//! To test a parser against a grammar of your own, see [`LoadedRule`].

// A module imports only from the groups before its own.
pub(crate) mod annotations;
mod answer;
pub(crate) mod library;
mod literal;
mod waiver;

mod definition;
mod report;
mod schemes;
mod subject;

mod generation;
mod outcome;
mod suite;

mod causes;
mod features;

mod findings;

mod trial;

mod snapshot;

mod comparison;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use answer::{Answer, AnswerError, Case};
pub use comparison::{Change, Comparison};
pub use definition::{Definition, Grammar};
pub use generation::{GenerationError, Language, generate_inputs};
pub use library::{create_loader, find_abnf_rule};
pub use report::{Example, Finding, Report};
pub use snapshot::{Snapshot, SnapshotError};
pub use subject::{LoadedRule, Subject};
pub use trial::Trial;
pub use urigram_abnf as abnf;
pub use waiver::{Waiver, WaiverError};

/// Runs the suite of `subject` through `parser`, which returns a `bool` or a whole [`Answer`].
///
/// `subject` is a built-in [`Rule`](crate::Rule) or a [`LoadedRule`]. A panic in `parser` is a
/// finding. For waivers or more examples, use a [`Trial`].
pub fn check<A: Into<Answer>>(
    subject: impl Into<Subject>,
    mut parser: impl FnMut(&str) -> A,
) -> Report {
    let subject = subject.into();
    let mut trial = Trial::new(subject);
    for case in subject.suite(0) {
        let answer = catch_unwind(AssertUnwindSafe(|| parser(&case.input).into()));
        trial.add(case, answer.unwrap_or_else(|_| Answer::crashed()));
    }
    trial.report()
}
