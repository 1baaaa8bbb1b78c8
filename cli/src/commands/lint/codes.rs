//! The codes that a finding can have.

use urigram::ErrorKind;
use urigram::scheme::SchemeDefinition;
use urigram_lint::ProblemKind;

pub const NON_STRING_CODE: &str = "not-a-string";

/// The codes of the command and of the ABNF matcher.
const OTHER_CODES: [(&str, &str); 3] = [
    (NON_STRING_CODE, "A value that a pointer selects is not a string."),
    ("match-limit", "Matching the rule of a defined scheme exceeds a limit."),
    ("prose-value", "The rule of a defined scheme depends on prose, which cannot be matched."),
];

/// Returns a one-line description of `code`, or `None` if there is no such code.
pub fn find_description(code: &str) -> Option<&'static str> {
    let error_kinds = ErrorKind::ALL.iter().map(|kind| (kind.code(), kind.description()));
    let problem_kinds = ProblemKind::ALL.iter().map(|kind| (kind.code(), kind.description()));
    let scheme_errors = SchemeDefinition::all().flat_map(SchemeDefinition::errors);
    let scheme_errors = scheme_errors.map(|error| (error.code(), error.message()));
    let mut entries = error_kinds.chain(problem_kinds).chain(scheme_errors).chain(OTHER_CODES);
    entries.find(|&(known, _)| known == code).map(|(_, description)| description)
}
