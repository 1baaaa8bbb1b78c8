//! The files in `grammar/`, loaded as ABNF.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use urigram_abnf::{Grammar, Loader, Matcher};

use crate::rules::{Rule, SOURCES};

static LIBRARY: LazyLock<Grammar> =
    LazyLock::new(|| create_loader().load().expect("the built-in grammars are valid ABNF"));

/// Creates a loader whose library has the built-in grammars.
///
/// A source can then import them, or name their rules in prose values such as `<rfc3986:host>`.
pub fn create_loader() -> Loader {
    Loader::new().add_library(SOURCES)
}

/// Returns the ABNF of a built-in rule.
pub fn find_abnf_rule(rule: &Rule) -> urigram_abnf::Rule {
    LIBRARY.find_rule(rule.name()).expect("each built-in rule is in its grammar's file")
}

/// Returns the built-in rule that has the ABNF of `rule`, if there is one.
#[cfg(feature = "reference")]
pub(crate) fn find_built_in_rule(rule: &urigram_abnf::Rule) -> Option<&'static Rule> {
    Rule::all().find(|built_in| !rule.is_local() && built_in.name() == rule.get_name())
}

/// Returns the matcher of a built-in rule, which is compiled on first use.
pub(super) fn get_built_in_matcher(rule: &Rule) -> &'static Matcher {
    static MATCHERS: LazyLock<BTreeMap<&str, OnceLock<Matcher>>> =
        LazyLock::new(|| Rule::all().map(|rule| (rule.name(), OnceLock::new())).collect());
    MATCHERS[rule.name()].get_or_init(|| {
        let matcher = find_abnf_rule(rule).compile();
        matcher.expect("each built-in rule is complete, and within the limits")
    })
}
