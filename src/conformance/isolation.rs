//! Whether an invalid input has only the error that its diagnosis names.
//!
//! Validation stops at the first error, so a second one is detected by repairing the first.

use super::target::Subject;
use crate::diagnostics::kind::ErrorKind;
use crate::scheme::any::parse;

/// The repair that makes an input valid. A lesser value is a clearer example of its error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Repair {
    /// The input is valid, or the target has no checks beyond its grammar.
    Unnecessary,
    /// Deleting the error's span.
    Deletion,
    /// Replacing the error's span.
    Replacement,
    /// No edit of the span was found, so the input may have a second error.
    Unknown,
}

/// Returns the least repair of the first error of `input` that passes the default validation.
pub(super) fn find_repair(target: Subject, input: &str) -> Repair {
    let Subject::Check(_) = target else { return Repair::Unnecessary };
    let Err(error) = parse(input) else { return Repair::Unnecessary };
    let span = error.span();
    let Some((prefix, suffix)) = input.get(..span.start).zip(input.get(span.end..)) else {
        return Repair::Unknown;
    };
    let (suffix, replacements): (&str, &[&str]) = match error.kind() {
        // The span of a userinfo excludes its delimiter.
        ErrorKind::Userinfo => (suffix.strip_prefix('@').unwrap_or(suffix), &[]),
        ErrorKind::MissingSlashes => (suffix, &["://"]),
        _ => (suffix, &["a", "0"]),
    };
    let is_valid_with = |replacement: &str| parse(&[prefix, replacement, suffix].concat()).is_ok();
    // The span of missing slashes includes the colon, whose deletion would change the scheme.
    if error.kind() != ErrorKind::MissingSlashes && is_valid_with("") {
        Repair::Deletion
    } else if replacements.iter().copied().any(is_valid_with) {
        Repair::Replacement
    } else {
        Repair::Unknown
    }
}
