//! Finding rules by name.

use alloc::vec::Vec;
use core::fmt;

use urigram_engine::Grammar;

use super::registry::GRAMMARS;
use super::rule::Rule;

/// Why a name does not identify one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LookupError {
    /// No rule has the name.
    Unknown,
    /// Several grammars have a rule of the name. These are their qualified names.
    Ambiguous(Vec<&'static str>),
}

impl fmt::Display for LookupError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("there is no such rule"),
            Self::Ambiguous(names) => {
                write!(f, "several rules have that name: {}", names.join(", "))
            }
        }
    }
}

impl core::error::Error for LookupError {}

const RULE_COUNT: usize = {
    let (mut count, mut index) = (0, 0);
    while index < GRAMMARS.len() {
        (count, index) = (count + GRAMMARS[index].rules.len(), index + 1);
    }
    count
};

/// The rules of all grammars, concatenated.
const RULES: &[Rule; RULE_COUNT] = &{
    let mut rules = [const { Rule(GRAMMARS[0].rules[0]) }; RULE_COUNT];
    let (mut count, mut grammars) = (0, GRAMMARS);
    while let [grammar, later_grammars @ ..] = grammars {
        let mut index = 0;
        while index < grammar.rules.len() {
            rules[count + index] = Rule(grammar.rules[index]);
            index += 1;
        }
        (count, grammars) = (count + index, later_grammars);
    }
    rules
};

/// Generic, so that only a program that looks rules up compiles them all. Not inlined, so that such
/// a program has one copy of the tables to relocate at startup.
#[inline(never)]
fn get_tables(_: impl Sized) -> (&'static [Rule], &'static [Grammar]) {
    (RULES, GRAMMARS)
}

impl Rule {
    /// Every rule, grammar by grammar and in each RFC's order.
    #[inline]
    pub fn all() -> impl Iterator<Item = &'static Self> {
        get_tables(()).0.iter()
    }

    /// Finds a rule by a name in any case, such as `rfc1738:httpurl` or `uri-reference`.
    ///
    /// A name without a grammar means RFC 3986's rule, or else the only rule of that name.
    ///
    /// # Errors
    ///
    /// If no rule has the name, or several do.
    #[inline]
    pub fn find(name: &str) -> Result<&'static Self, LookupError> {
        // ABNF cannot spell `gopher+_string` or `net_loc`.
        let name = name.replace("+_", "-").replace('_', "-");
        let (qualifier, name) =
            name.split_once(':').map_or((None, &*name), |(grammar, rule)| (Some(grammar), rule));
        let (_, grammars) = get_tables(());
        let grammar = grammars
            .iter()
            .find(|grammar| grammar.name.eq_ignore_ascii_case(qualifier.unwrap_or("rfc3986")))
            .ok_or(LookupError::Unknown)?;

        let mut candidates: Vec<_> =
            Self::all().filter(|rule| rule.short_name().eq_ignore_ascii_case(name)).collect();
        if let Some(rule) = candidates.iter().find(|rule| rule.grammar() == grammar.name) {
            return Ok(rule);
        }
        candidates.retain(|rule| qualifier.is_none() || grammar.imports.contains(&rule.0));
        match candidates[..] {
            [] => Err(LookupError::Unknown),
            [rule] => Ok(rule),
            _ => Err(LookupError::Ambiguous(candidates.iter().map(|rule| rule.name()).collect())),
        }
    }
}
