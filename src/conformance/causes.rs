//! The cause of an accepted invalid input, and of a wrong component, detail or output.

use serde_json::Value;
use urigram_abnf::{MatchError, Recognizer};

use super::expansion::expand_template;
use super::response::{DETAIL_PREFIX, OUTPUT_FIELD};
use super::target::{REFERENCE_RULE, Subject};
use super::waiver::{ACCEPTS_ID, COMPONENT_CAUSES};
use crate::diagnostics::error::Error;
use crate::diagnostics::kind::ErrorKind;
use crate::encoding::decode_bytes;
use crate::rules::{Components, Rule};
use crate::scheme::any::parse;
use crate::uri::identifier::IriRef;
use crate::validator::Report;

/// Replaces the citation of an error whose RFC section describes the component but not the limit.
const VALIDATION_LIMIT_SOURCE: &str = "a limit of the default validation, not of the grammar";

/// One explanation of one difference.
#[derive(Clone, Debug, Default)]
pub(super) struct Cause {
    pub id: String,
    /// It names nothing that is particular to one input, so that it can be a finding's title.
    pub description: String,
    /// The error message for an invalid input.
    pub reason: Option<String>,
    /// The name of the part that differs.
    pub part: Option<String>,
    /// The qualified name of the rule concerned, if it is not the target's.
    pub rule: Option<String>,
    /// The citation, if it is not that of the rule.
    pub section: Option<&'static str>,
}

impl Cause {
    pub fn new(id: String, description: impl Into<String>) -> Self {
        Self { id, description: description.into(), ..Self::default() }
    }
}

/// Returns urigram's diagnosis of an invalid `input`.
pub(super) fn diagnose_invalid_input(target: Subject, input: &str) -> Cause {
    let cause = match target {
        Subject::Parse(rule) => rule.check(input).err().map(convert_error),
        Subject::Resolve | Subject::Normalize => {
            REFERENCE_RULE.check(input).err().map(convert_error)
        }
        Subject::Check(_) => parse(input).err().map(convert_error),
        Subject::Expand => expand_template(input, false).err().map(convert_error),
        Subject::Loaded(_) => diagnose_with_loaded_rule(target, input),
    };
    cause.unwrap_or_else(|| match target {
        Subject::Resolve => Cause::new(format!("{ACCEPTS_ID}:base"), "an invalid base"),
        _ => Cause::new(format!("{ACCEPTS_ID}:other"), "an input that is too long to diagnose"),
    })
}

fn convert_error(error: Error) -> Cause {
    let message = error.message().to_string();
    // A message is a guess about one input. The description of its kind holds for all of them.
    let description = match error.kind() {
        ErrorKind::BadIpv6 => "an IP address is malformed".into(),
        ErrorKind::MissingScheme => "there is no valid scheme".into(),
        ErrorKind::Unexpected => "a character is not allowed at its position".into(),
        ErrorKind::SchemeSpecific => message.clone(),
        kind => {
            let (first_letter, rest) = kind.description().trim_end_matches('.').split_at(1);
            first_letter.to_lowercase() + rest
        }
    };
    let section = match error.kind() {
        ErrorKind::PortTooLarge | ErrorKind::NumericHost | ErrorKind::TooLong => {
            Some(VALIDATION_LIMIT_SOURCE)
        }
        // RFC 3986 allows any escape in a host name. Other RFCs have their own host rules.
        ErrorKind::BadHost if error.citation().is_some_and(|text| text.starts_with("RFC 3986")) => {
            Some(VALIDATION_LIMIT_SOURCE)
        }
        _ => error.citation(),
    };
    Cause {
        reason: Some(message),
        rule: Some(error.rule().into()),
        section,
        ..Cause::new(format!("{ACCEPTS_ID}:{}", error.code()), description)
    }
}

fn diagnose_with_loaded_rule(target: Subject, input: &str) -> Option<Cause> {
    let match_error = target.get_matcher().validate(input.as_bytes()).err()?;
    let reason = Some(Report::from_match_error(&match_error, input).message);
    let MatchError::Syntax(error) = match_error else { return None };
    let name = remove_grammar_name(&error.rule);
    let cause = match error.offset == input.len() {
        true => Cause::new(
            format!("{ACCEPTS_ID}:{name}:incomplete"),
            format!("an input that ends before `{name}` is complete"),
        ),
        false => Cause::new(
            format!("{ACCEPTS_ID}:{name}:unexpected"),
            format!("a character that `{name}` does not allow at its position"),
        ),
    };
    Some(Cause { reason, rule: Some(error.rule), ..cause })
}

pub(super) fn remove_grammar_name(qualified_name: &str) -> &str {
    qualified_name.rsplit_once(':').map_or(qualified_name, |(_, name)| name)
}

/// Returns how the part `name` differs. For a URI as output, that is how its first wrong
/// component differs.
pub(super) fn diagnose_part(
    target: Subject,
    name: &str,
    expected: &Value,
    actual: &Value,
) -> Cause {
    let (expected_text, actual_text) = (expected.as_str(), actual.as_str());
    let (differing_name, class) = match (expected, actual) {
        _ if target == Subject::Expand => match classify_difference(expected_text, actual_text) {
            class @ ("missing" | "case" | "encoding") => (name, class),
            _ => (name, "other"),
        },
        (Value::String(expected), Value::String(actual))
            if name == OUTPUT_FIELD
                && let Some(difference) = find_component_difference(expected, actual) =>
        {
            difference
        }
        (Value::String(_) | Value::Null, Value::String(_) | Value::Null) => {
            (name, classify_difference(expected_text, actual_text))
        }
        (Value::Null, _) => (name, "present"),
        (_, Value::Null) => (name, "missing"),
        _ => (name, "other"),
    };
    let (_, predicate) = COMPONENT_CAUSES
        .into_iter()
        .find(|(id, _)| *id == class)
        .expect("each class of difference has a description");
    let description = match differing_name.strip_prefix(DETAIL_PREFIX) {
        Some(detail) => format!("the detail `{detail}` {predicate}"),
        None => format!("the {differing_name} {predicate}"),
    };
    Cause {
        part: Some(name.into()),
        rule: Rule::find(differing_name).ok().map(|rule| rule.name().into()),
        ..Cause::new(format!("{differing_name}:{class}"), description)
    }
}

/// Returns the name of the first component that differs, and the class of its difference.
fn find_component_difference(expected: &str, actual: &str) -> Option<(&'static str, &'static str)> {
    let split_components = |text| IriRef::try_parse(text).map(Components::from);
    let mut pairs = split_components(expected)?.iter().zip(split_components(actual)?.iter());
    let ((name, expected), (_, actual)) = pairs.find(|(left, right)| left != right)?;
    Some((name, classify_difference(expected, actual)))
}

fn classify_difference(expected: Option<&str>, actual: Option<&str>) -> &'static str {
    let (expected, actual) = match (expected, actual) {
        (None, Some("")) => return "empty",
        (Some(""), None) => return "absent",
        (None, _) => return "present",
        (_, None) => return "missing",
        (Some(expected), Some(actual)) => (expected, actual),
    };
    let [expected_segments, actual_segments] = [expected, actual]
        .map(|text| text.split('/').filter(|segment| !segment.is_empty()).collect::<Vec<_>>());
    if expected.eq_ignore_ascii_case(actual) {
        "case"
    } else if expected.trim_matches(['[', ']']).eq_ignore_ascii_case(actual) {
        "brackets"
    } else if decode_bytes(expected).is_ok_and(|bytes| decode_bytes(actual).ok() == Some(bytes)) {
        "encoding"
    } else if expected_segments == actual_segments {
        "slashes"
    } else if actual_segments.iter().any(|segment| matches!(*segment, "." | "..")) {
        "dot-segments"
    } else {
        "other"
    }
}
