//! The response that the specification expects, and the others that it permits.

use serde_json::{Value, json};
use urigram_abnf::{LimitError, Recognizer};

use super::expansion::expand_template;
use super::literal::{
    list_permitted_normal_forms, list_permitted_targets, needs_path_guard, normalize_literally,
    resolve_literally,
};
use super::response::{Answer, Case, DETAIL_PREFIX, OUTPUT_FIELD};
use super::target::Subject;
use crate::rules::{Components, Rule};
use crate::scheme::SchemeDefinition;
use crate::uri::identifier::{Uri, UriRef};
use crate::validator::Validator;

/// Returns the expected response. Unless `has_parts`, it may lack the components and the details.
pub(super) fn compute_expected_response(
    target: Subject,
    case: &Case,
    has_parts: bool,
) -> Result<Answer, LimitError> {
    let input = &case.input;
    let output = match target {
        Subject::Loaded(_) => return Ok(target.get_matcher().is_match(input.as_bytes())?.into()),
        Subject::Parse(rule) => {
            let is_valid = target.get_matcher().is_match(input.as_bytes())?;
            let components = (is_valid && has_parts).then(|| rule.components(input).ok()).flatten();
            return Ok(components.map_or(is_valid.into(), convert_components));
        }
        Subject::Check(_) => return Ok(compute_check_response(input)),
        Subject::Resolve => {
            parse_operands(case).map(|(base, reference)| resolve_literally(&base, &reference))
        }
        Subject::Normalize => UriRef::try_parse(input).map(|uri| normalize_literally(&uri)),
        Subject::Expand => expand_template(input, false).ok(),
    };
    Ok(output.map_or(false.into(), |output| Answer::from(true).with(OUTPUT_FIELD, Some(&output))))
}

fn convert_components(components: Components<'_>) -> Answer {
    components.iter().fold(true.into(), |response: Answer, (name, text)| response.with(name, text))
}

fn compute_check_response(input: &str) -> Answer {
    let Ok(parsed) = Validator::new().omit_fixes().parse(input) else { return false.into() };
    let mut response = convert_components(parsed.components());
    parsed.for_each_detail(|name, detail| {
        response.parts.insert(format!("{DETAIL_PREFIX}{name}"), json!(detail));
    });
    response
}

fn parse_operands(case: &Case) -> Option<(Uri<&str>, UriRef<&str>)> {
    case.base.as_deref().and_then(Uri::try_parse).zip(UriRef::try_parse(&case.input))
}

/// Returns whether `output` is urigram's own result, which differs from the expected one where the
/// literal algorithm would change what a URI means.
pub(super) fn is_own_output(target: Subject, case: &Case, output: &Value) -> bool {
    compute_own_output(target, case).is_some_and(|own_output| *output == own_output)
}

fn compute_own_output(target: Subject, case: &Case) -> Option<String> {
    match target {
        Subject::Resolve => {
            parse_operands(case).map(|(base, reference)| base.resolve(&reference).into_string())
        }
        Subject::Normalize => {
            UriRef::try_parse(&case.input).map(|uri| uri.normalize().into_string())
        }
        _ => None,
    }
}

/// Returns whether the specification leaves a parser free to reject the valid `case`.
pub(super) fn permits_rejection(target: Subject, case: &Case) -> bool {
    match target {
        Subject::Parse(rule) => is_scheme_rule(rule) && !Validator::new().matches(&case.input),
        // RFC 3986 section 5.1 gives a base no fragment, and section 3.3 forbids the literal target.
        Subject::Resolve => parse_operands(case).is_some_and(|(base, reference)| {
            base.fragment().is_some() || needs_path_guard(&base, &reference)
        }),
        _ => false,
    }
}

fn is_scheme_rule(rule: &Rule) -> bool {
    SchemeDefinition::all().any(|scheme| scheme.rule() == Some(rule.name()))
}

/// Returns whether `output` follows from a choice that the specification leaves to a parser.
pub(super) fn permits_output(target: Subject, case: &Case, output: &Value) -> bool {
    list_permitted_outputs(target, case).iter().any(|permitted| output == permitted)
}

/// Returns the correct outputs other than `expected`, sorted and without duplicates.
pub(super) fn list_alternative_outputs(
    target: Subject,
    case: &Case,
    expected: &Value,
) -> Vec<String> {
    let mut outputs = list_permitted_outputs(target, case);
    outputs.extend(compute_own_output(target, case));
    outputs.retain(|output| expected != output);
    outputs.sort();
    outputs.dedup();
    outputs
}

fn list_permitted_outputs(target: Subject, case: &Case) -> Vec<String> {
    let outputs = match target {
        Subject::Resolve => {
            parse_operands(case).map(|(base, reference)| list_permitted_targets(&base, &reference))
        }
        Subject::Normalize => {
            UriRef::try_parse(&case.input).map(|uri| list_permitted_normal_forms(&uri))
        }
        Subject::Expand => expand_template(&case.input, true).ok().map(|output| vec![output]),
        _ => None,
    };
    outputs.unwrap_or_default()
}
