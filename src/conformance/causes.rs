//! The cause of an accepted invalid input, and of a wrong component or output.

use urigram_abnf::{MatchError, Matcher, Recognizer};

use super::answer::OUTPUT_FIELD;
use super::outcome::Cause;
use super::subject::Subject;
use super::waiver::{ACCEPTS_ID, COMPONENT_CAUSES};
use crate::encoding::decode_bytes;
use crate::rules::{Components, Rule};
use crate::uri::identifier::IriRef;

/// Returns our own diagnosis of an invalid `input` that the parser accepted.
pub(super) fn diagnose_acceptance(subject: Subject, matcher: &Matcher, input: &str) -> Cause {
    let cause = match subject.get_built_in_rule() {
        Some(rule) => diagnose_with_built_in_rule(rule, input),
        None => diagnose_with_loaded_rule(matcher, input),
    };
    cause.unwrap_or_else(|| match subject {
        Subject::Resolve => Cause::new(format!("{ACCEPTS_ID}:base"), "an invalid base"),
        _ => Cause::new(format!("{ACCEPTS_ID}:other"), "an input that is too long to diagnose"),
    })
}

fn diagnose_with_built_in_rule(rule: &Rule, input: &str) -> Option<Cause> {
    let error = rule.check(input).err()?;
    let message = error.message().to_string();
    // A message is about one input, and ends with advice. A cause must fit the whole group.
    let description = match error.code() {
        "control" => "a control character",
        "unsafe-character" => "one of the characters | { } ^ \" < > `",
        "bracket" => "a square bracket outside an IP address",
        "unexpected" => "a character that is not allowed at its position",
        _ => message.split_once(';').map_or(&*message, |(problem, _)| problem),
    };
    let cause = Cause::new(format!("{ACCEPTS_ID}:{}", error.code()), description);
    Some(Cause { rule: Some(error.rule().into()), section: error.citation(), ..cause })
}

fn diagnose_with_loaded_rule(rule: &Matcher, input: &str) -> Option<Cause> {
    let Err(MatchError::Syntax(error)) = rule.validate(input.as_bytes()) else { return None };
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
    Some(Cause { rule: Some(error.rule), ..cause })
}

pub(super) fn remove_grammar_name(qualified_name: &str) -> &str {
    qualified_name.rsplit_once(':').map_or(qualified_name, |(_, name)| name)
}

/// Returns how the part `name` differs. For an output, that is how its first wrong component differs.
pub(super) fn diagnose_part(name: &str, expected: Option<&str>, actual: Option<&str>) -> Cause {
    let split_components = |text| IriRef::try_parse(text).map(Components::from);
    if name == OUTPUT_FIELD
        && let Some((expected, actual)) =
            expected.and_then(split_components).zip(actual.and_then(split_components))
        && let Some(((name, expected), (_, actual))) =
            expected.iter().zip(actual.iter()).find(|(left, right)| left != right)
    {
        return diagnose_part(name, expected, actual);
    }
    let (id, description) = COMPONENT_CAUSES
        .into_iter()
        .find(|(id, _)| *id == classify_difference(expected, actual))
        .expect("each class of difference has a description");
    let rule = Rule::find(name).ok().map(|rule| rule.name().into());
    Cause { rule, ..Cause::new(format!("{name}:{id}"), format!("the {name} {description}")) }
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
    } else if decode_bytes(expected).ok() == decode_bytes(actual).ok() {
        "encoding"
    } else if expected_segments == actual_segments {
        "slashes"
    } else if actual_segments.iter().any(|segment| matches!(*segment, "." | "..")) {
        "dot-segments"
    } else {
        "other"
    }
}
