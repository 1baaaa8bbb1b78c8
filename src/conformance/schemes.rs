//! The rule of a scheme, and the scheme of an input.

use urigram_abnf::{Generator, Matcher};

use super::library::get_built_in_matcher;
use crate::rules::Rule;
use crate::rules::rfc3986::syntax::uri;
use crate::scheme::SchemeDefinition;

pub(super) const URI_RULE: &Rule = &Rule::of::<uri>();

/// Returns the built-in rule of `scheme`, or else the generic syntax.
pub(super) fn find_scheme_rule(scheme: Option<&SchemeDefinition>) -> &'static Rule {
    let name = scheme.and_then(SchemeDefinition::rule);
    name.and_then(|name| Rule::find(name).ok()).unwrap_or(URI_RULE)
}

pub(super) fn get_scheme_matcher(scheme: Option<&SchemeDefinition>) -> &'static Matcher {
    get_built_in_matcher(find_scheme_rule(scheme))
}

pub(super) fn create_scheme_generator(scheme: Option<&SchemeDefinition>, seed: u64) -> Generator {
    Generator::new(get_scheme_matcher(scheme), seed).expect("each built-in rule matches some text")
}

/// Returns the built-in schemes that have a rule, and then `None` for the generic syntax.
pub(super) fn iter_schemes_with_rules() -> impl Iterator<Item = Option<&'static SchemeDefinition>> {
    SchemeDefinition::all().filter(|scheme| scheme.rule().is_some()).map(Some).chain([None])
}

pub(super) fn has_scheme(input: &str, scheme: &SchemeDefinition) -> bool {
    input.split_once(':').is_some_and(|(name, _)| name.eq_ignore_ascii_case(scheme.name()))
}

/// Makes `scheme` the scheme of `input`. Returns `None` if `input` has no colon.
pub(super) fn set_scheme(input: String, scheme: Option<&SchemeDefinition>) -> Option<String> {
    match scheme.filter(|scheme| !has_scheme(&input, scheme)) {
        Some(scheme) => Some(format!("{}:{}", scheme.name(), input.split_once(':')?.1)),
        None => Some(input),
    }
}
