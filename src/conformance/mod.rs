//! The built-in grammars as data, and a kit that tests any parser against a grammar.
//!
//! A rule's validation results come from its ABNF alone, and share no code with the combinators.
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
mod expansion;
mod json;
pub(crate) mod library;
mod literal;
mod response;

mod definition;
mod report;
mod schemes;
mod waiver;

mod generation;
mod scheme_suite;
mod target;

mod causes;
mod expected;
mod isolation;
mod suite;

mod outcome;

mod features;

mod evaluation;

mod findings;

mod shrink;

mod test_run;

mod differential;
mod snapshot;

mod comparison;

use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use comparison::{Change, Comparison};
pub use definition::{Definition, Grammar};
pub use differential::{DifferentialReport, DifferentialRun, ParserReport};
pub use generation::{GenerationError, Language, generate_inputs};
pub use library::{create_loader, find_abnf_rule};
pub use report::{Example, Finding, Note, Report};
pub use response::{Answer, AnswerError, Case};
pub use snapshot::{Snapshot, SnapshotError};
pub use target::{LoadedRule, Subject};
pub use test_run::Trial;
pub use urigram_abnf as abnf;
pub use waiver::{Waiver, WaiverError};

/// Runs the suite of `target` through `parser`, which returns a `bool` or a whole [`Answer`].
///
/// `target` is a built-in [`Rule`](crate::Rule), a [`LoadedRule`] or a [`Subject::Check`]. A panic
/// in `parser` is a finding. `parser` also receives the inputs that shrink each finding's example.
/// For waivers or more examples, use a [`Trial`].
pub fn check<A: Into<Answer>>(
    target: impl Into<Subject>,
    mut parser: impl FnMut(&str) -> A,
) -> Report {
    run_suite(target.into(), &mut |input| parser(input).into())
}

fn run_suite(target: Subject, parser: &mut dyn FnMut(&str) -> Answer) -> Report {
    let mut run_parser = |case: &Case| {
        catch_unwind(AssertUnwindSafe(|| parser(&case.input))).unwrap_or_else(|payload| {
            let message = payload.downcast_ref::<String>().map(String::as_str);
            (message.or_else(|| payload.downcast_ref::<&str>().copied()))
                .map_or_else(Answer::crashed, Answer::from_crash_message)
        })
    };
    let mut run = Trial::new(target);
    for case in target.suite(0) {
        let response = run_parser(&case);
        run.add(case, response);
    }
    let Ok(()) =
        run.shrink_examples::<Infallible>(|cases| Ok(cases.iter().map(&mut run_parser).collect()));
    run.report()
}
