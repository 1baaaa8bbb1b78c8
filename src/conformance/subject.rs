//! What a parser is tested against.

use std::fmt;
use std::sync::OnceLock;

use urigram_abnf::{Alphabet, Generator, GrammarError, Matcher, Recognizer};

use super::library::get_built_in_matcher;
use crate::rules::Rule;
use crate::rules::rfc3986::syntax::uri_reference;

/// The rule for the inputs of an operation.
const REFERENCE_RULE: &Rule = &Rule::of::<uri_reference>();

/// What a parser is tested against. `Display` prints the rule's name, `resolve` or `normalize`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl Subject {
    /// Returns the built-in rule that the inputs must match, unless the subject is a loaded rule.
    pub(super) fn get_built_in_rule(self) -> Option<&'static Rule> {
        match self {
            Self::Parse(rule) => Some(rule),
            Self::Resolve | Self::Normalize => Some(REFERENCE_RULE),
            Self::Loaded(_) => None,
        }
    }

    /// Returns the ABNF rule that the inputs must match.
    pub(super) fn compile_matcher(self) -> Matcher {
        match self {
            Self::Parse(rule) => get_built_in_matcher(rule).clone(),
            Self::Resolve | Self::Normalize => Self::Parse(REFERENCE_RULE).compile_matcher(),
            Self::Loaded(rule) => rule.matcher.clone(),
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

    /// Creates a generator for the rule that the inputs must match.
    pub fn create_generator(self, seed: u64) -> Generator {
        Generator::new(&self.compile_matcher(), seed).expect("`LoadedRule::new` checks this")
    }
}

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
