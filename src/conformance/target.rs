//! What a parser is tested against.

use std::fmt;
use std::mem::discriminant;
use std::sync::OnceLock;

use serde_json::json;
use urigram_abnf::{Alphabet, Generator, GrammarError, Matcher, Recognizer};

use super::expansion::create_variables_json;
use super::json::format_json;
use super::library::get_built_in_matcher;
use super::response::Case;
use super::schemes::get_scheme_matcher;
use crate::rules::Rule;
use crate::rules::rfc3986::syntax::uri_reference;
use crate::rules::rfc6570::syntax::uri_template;
use crate::scheme::SchemeDefinition;

/// The rule for the inputs of resolution and normalisation.
pub(super) const REFERENCE_RULE: &Rule = &Rule::of::<uri_reference>();
const TEMPLATE_RULE: &Rule = &Rule::of::<uri_template>();

/// The test target: what a parser is tested against.
///
/// `Display` prints the rule's name, `resolve`, `normalize`, `expand`, `check` or `check:SCHEME`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Subject {
    /// The validation results and components of a built-in rule.
    Parse(&'static Rule),
    /// Resolution by RFC 3986 section 5.2.
    Resolve,
    /// Normalisation by RFC 3986 section 6.2.2.
    Normalize,
    /// The validation results of a rule that was loaded from ABNF.
    Loaded(&'static LoadedRule),
    /// The [default validation](crate::parse), with its components and details. With a built-in
    /// scheme, every input of the suite has that scheme.
    Check(Option<&'static SchemeDefinition>),
    /// Template expansion by RFC 6570. [`format_request`](Self::format_request) adds the variables.
    Expand,
}

impl Subject {
    /// Returns the target whose `Display` text is `name`, unless that is a loaded rule.
    pub(super) fn find(name: &str) -> Option<Self> {
        if let Some(scheme) = name.strip_prefix("check:") {
            return Some(Self::Check(Some(SchemeDefinition::find(scheme)?)));
        }
        let mut operations =
            [Self::Resolve, Self::Normalize, Self::Expand, Self::Check(None)].into_iter();
        (operations.find(|operation| operation.to_string() == name))
            .or_else(|| Rule::find(name).ok().map(Self::Parse))
    }

    /// Returns the ABNF rule that a valid input matches.
    pub(super) fn get_matcher(self) -> &'static Matcher {
        match self {
            Self::Parse(rule) => get_built_in_matcher(rule),
            Self::Resolve | Self::Normalize => get_built_in_matcher(REFERENCE_RULE),
            Self::Loaded(rule) => &rule.matcher,
            Self::Check(scheme) => get_scheme_matcher(scheme),
            Self::Expand => get_built_in_matcher(TEMPLATE_RULE),
        }
    }

    /// Returns how a report names the source of the expected responses.
    pub(super) fn get_specification_label(self) -> &'static str {
        match self {
            Self::Loaded(_) => "the grammar",
            Self::Check(_) => "the default validation",
            _ => "the RFC",
        }
    }

    /// Returns the line of JSON that an adapter reads for `case`, without a line terminator.
    ///
    /// ```
    /// use urigram::conformance::Subject;
    ///
    /// let request = Subject::Expand.format_request(&String::from("{a}").into());
    /// assert_eq!(request, r#"{"input":"{a}","variables":{"a":"value"}}"#);
    /// ```
    pub fn format_request(self, case: &Case) -> String {
        match self {
            Self::Expand => format_json(
                &json!({ "input": case.input, "variables": create_variables_json(&case.input) }),
            ),
            _ => format_json(case),
        }
    }

    /// Returns the fingerprint of a loaded rule.
    pub(super) fn format_fingerprint(self) -> Option<String> {
        let Self::Loaded(rule) = self else { return None };
        Some(format!("{:016x}", rule.matcher.get_rule().compute_fingerprint()))
    }

    /// Returns a loaded rule over bytes as the rule over code points that has the same ABNF.
    pub(super) fn to_unicode(self) -> Option<Self> {
        let Self::Loaded(loaded) = self else { return None };
        let rule = loaded.matcher.get_rule();
        let compile = || match rule.get_alphabet() {
            Alphabet::Bytes => {
                rule.to_unicode().compile().and_then(LoadedRule::new).ok().map(Box::new)
            }
            Alphabet::Unicode => None,
        };
        loaded.unicode_rule.get_or_init(compile).as_deref().map(Self::Loaded)
    }

    /// Creates a generator for the rule that a valid input matches.
    pub fn create_generator(self, seed: u64) -> Generator {
        Generator::new(self.get_matcher(), seed).expect("`LoadedRule::new` checks this")
    }
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Parse(left), Self::Parse(right)) => left == right,
            (Self::Loaded(left), Self::Loaded(right)) => left == right,
            (Self::Check(left), Self::Check(right)) => {
                left.map(SchemeDefinition::name) == right.map(SchemeDefinition::name)
            }
            _ => discriminant(self) == discriminant(other),
        }
    }
}

impl Eq for Subject {}

impl From<&'static Rule> for Subject {
    fn from(rule: &'static Rule) -> Self {
        Self::Parse(rule)
    }
}

impl From<&'static LoadedRule> for Subject {
    fn from(rule: &'static LoadedRule) -> Self {
        Self::Loaded(rule)
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Parse(rule) => rule.name(),
            Self::Resolve => "resolve",
            Self::Normalize => "normalize",
            Self::Loaded(rule) => rule.matcher.get_name(),
            Self::Check(None) => "check",
            Self::Check(Some(scheme)) => return write!(f, "check:{}", scheme.name()),
            Self::Expand => "expand",
        })
    }
}

/// A rule of your own grammar, for which a suite can be generated.
///
/// ```
/// use std::sync::LazyLock;
///
/// use urigram::conformance::abnf::Grammar;
/// use urigram::conformance::{LoadedRule, check};
///
/// static YEAR: LazyLock<LoadedRule> = LazyLock::new(|| {
///     let grammar = Grammar::load("date", "year = 4DIGIT").unwrap();
///     LoadedRule::new(grammar.find_rule("year").unwrap().compile().unwrap()).unwrap()
/// });
///
/// let report = check(&*YEAR, |input| input.parse::<u16>().is_ok());
/// assert!(report.to_string().contains("accepts invalid input"));
/// ```
#[derive(Debug)]
pub struct LoadedRule {
    matcher: Matcher,
    /// For a rule over bytes, the same rule over code points.
    unicode_rule: OnceLock<Option<Box<LoadedRule>>>,
}

impl LoadedRule {
    /// Checks that inputs can be generated for `matcher`.
    ///
    /// # Errors
    ///
    /// If the rule reaches a prose value, or matches no text, or only very long ones.
    pub fn new(matcher: Matcher) -> Result<Self, GrammarError> {
        Generator::new(&matcher, 0)?;
        Ok(Self { matcher, unicode_rule: OnceLock::new() })
    }
}

impl PartialEq for LoadedRule {
    fn eq(&self, other: &Self) -> bool {
        self.matcher.get_rule() == other.matcher.get_rule()
    }
}

impl Eq for LoadedRule {}
