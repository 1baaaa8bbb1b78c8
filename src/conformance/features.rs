//! The probable causes of rejected valid inputs, and of wrong expansions.
//!
//! A parser does not say why it fails on an input. So the cause is the feature of the parse tree
//! that best separates the failing inputs from the others.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use urigram_abnf::{Matcher, Recognizer};

use super::causes::{Cause, remove_grammar_name};
use super::expansion::{Sample, iter_samples};
use super::outcome::Outcome;
use super::schemes::get_scheme_matcher;
use super::target::Subject;
use crate::scheme::SchemeDefinition;

/// How an input uses a rule.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Usage {
    NonEmpty,
    Empty,
    Punctuation(char),
    NonAscii,
    /// A template names a variable that has this value.
    Value(&'static Sample),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Feature<'r> {
    rule: &'r str,
    usage: Usage,
}

/// Rules of RFC 3986, by the everyday name of what they match. RFC 3987 prefixes them with `i`.
const RULE_TERMS: &[(&str, &str)] = &[
    ("IP-literal", "IP address in brackets"),
    ("IPv4address", "IPv4 address"),
    ("IPv6address", "IPv6 address"),
    ("IPvFuture", "IP address of a future version"),
    ("authority", "authority"),
    ("dec-octet", "IPv4 octet"),
    ("fragment", "fragment"),
    ("h16", "IPv6 group"),
    ("hier-part", "part between the scheme and the query"),
    ("host", "host"),
    ("path-abempty", "path after the host"),
    ("path-absolute", "absolute path and no host"),
    ("path-empty", "path and no host"),
    ("path-noscheme", "relative path"),
    ("path-rootless", "path that does not start with a slash"),
    ("pct-encoded", "percent-escape"),
    ("port", "port"),
    ("query", "query"),
    ("reg-name", "host name"),
    ("relative-part", "authority or path, and no scheme"),
    ("relative-ref", "relative reference"),
    ("scheme", "scheme"),
    ("segment", "path segment"),
    ("segment-nz", "first path segment"),
    ("segment-nz-nc", "first path segment and no scheme"),
    ("userinfo", "userinfo"),
];

/// The same for RFC 6570.
const TEMPLATE_TERMS: &[(&str, &str)] = &[
    ("explode", "explode modifier"),
    ("expression", "expression"),
    ("literals", "literal"),
    ("op-level2", "operator `+` or `#`"),
    ("op-level3", "operator of level 3"),
    ("prefix", "prefix modifier"),
    ("varchar", "variable name"),
    ("varname", "variable name"),
];

impl Feature<'_> {
    /// Returns `cause` for only the inputs that have this feature.
    pub fn refine_cause(self, cause: &Cause) -> Cause {
        let name = remove_grammar_name(self.rule);
        let suffix = match self.usage {
            Usage::NonEmpty => format!("{name}:used"),
            Usage::Empty => format!("{name}:empty"),
            Usage::Punctuation(character) => format!("{name}:%x{:02X}", u32::from(character)),
            Usage::NonAscii => format!("{name}:non-ascii"),
            Usage::Value(sample) => format!("value:{}", sample.name),
        };
        let section = match self.usage {
            Usage::Value(sample) if sample.is_empty_composite() => Some("RFC 6570 section 2.3"),
            _ => cause.section,
        };
        Cause {
            section,
            id: format!("{}:{suffix}", cause.id),
            description: self.describe(),
            rule: Some(self.rule.into()),
            ..cause.clone()
        }
    }

    /// Returns the end of a phrase that starts with "inputs".
    fn describe(self) -> String {
        let name = remove_grammar_name(self.rule);
        let uri_rule = self.rule.strip_prefix("rfc3986:").or(self.rule.strip_prefix("rfc3987:i"));
        let (terms, key) = match self.rule.strip_prefix("rfc6570:") {
            Some(key) => (TEMPLATE_TERMS, Some(key)),
            None => (RULE_TERMS, uri_rule),
        };
        let term = terms.iter().find(|(rule, _)| Some(*rule) == key).map(|(_, term)| term);
        match (self.usage, term) {
            (Usage::NonAscii, _) => "with a non-ASCII character".into(),
            (Usage::Value(sample), _) => format!("with {}", sample.description),
            (Usage::NonEmpty, Some(term)) if term.starts_with(['a', 'e', 'o', 'I']) => {
                format!("with an {term}")
            }
            (Usage::NonEmpty, Some(term)) => format!("with a {term}"),
            (Usage::Empty, Some(term)) => format!("with an empty {term}"),
            (Usage::Punctuation(character), Some(term)) => {
                format!("with `{character}` in the {term}")
            }
            (Usage::NonEmpty, None) => format!("with text for the rule `{name}`"),
            (Usage::Empty, None) => format!("with no text for the rule `{name}`"),
            (Usage::Punctuation(character), None) => {
                format!("with `{character}` in the rule `{name}`")
            }
        }
    }
}

/// Returns the features of a valid `input`. Every input has that of using the target's rule.
pub(super) fn extract_features(target: Subject, input: &str) -> BTreeSet<Feature<'_>> {
    let matcher = target.get_matcher();
    let root = matcher.get_name();
    let mut features = BTreeSet::from([Feature { rule: root, usage: Usage::NonEmpty }]);
    match target {
        Subject::Check(_) => {
            let scheme = input.split_once(':').and_then(|(name, _)| SchemeDefinition::find(name));
            let before_fragment = input.split_once('#').map_or(input, |(before, _)| before);
            add_tree_features(&mut features, get_scheme_matcher(None), input);
            add_tree_features(&mut features, get_scheme_matcher(scheme), before_fragment);
        }
        _ => add_tree_features(&mut features, matcher, input),
    }
    features.extend((!input.is_ascii()).then_some(Feature { rule: root, usage: Usage::NonAscii }));
    if target == Subject::Expand {
        let usages = iter_samples(input).map(|(_, sample)| Usage::Value(sample));
        features.extend(usages.map(|usage| Feature { rule: root, usage }));
    }
    features
}

fn add_tree_features<'r>(features: &mut BTreeSet<Feature<'r>>, rule: &'r Matcher, input: &'r str) {
    let Ok(tree) = rule.build_tree(input) else { return };
    for node in tree.root().descendants().filter(|node| !node.is_character()) {
        let characters = node
            .children()
            .filter(|child| child.is_character())
            .filter_map(|child| child.text().chars().next());
        let usages = characters.filter(char::is_ascii_punctuation).map(Usage::Punctuation);
        let usages =
            usages.chain([if node.text().is_empty() { Usage::Empty } else { Usage::NonEmpty }]);
        features.extend(usages.map(|usage| Feature { rule: node.rule(), usage }));
    }
}

/// A feature, and the failures that it explains.
pub(super) struct Selection<'o> {
    pub feature: Feature<'o>,
    /// Whether every valid input with the feature fails.
    pub always_fails: bool,
    pub failures: Vec<&'o Outcome>,
}

/// Partitions `failures`, which are among `outcomes`. It repeatedly takes the feature with the
/// best score.
pub(super) fn select_features<'o>(
    target: Subject,
    failures: &[&'o Outcome],
    outcomes: &[&'o Outcome],
) -> Vec<Selection<'o>> {
    let failing_cases: HashSet<_> = failures.iter().map(|outcome| &outcome.case).collect();
    let has_passed = |outcome: &&&Outcome| {
        outcome.expected.valid
            && !outcome.is_permitted_rejection()
            && !failing_cases.contains(&outcome.case)
    };
    let extract = |outcome: &&'o Outcome| extract_features(target, &outcome.case.input);
    let passing_counts = count_features(outcomes.iter().filter(has_passed).flat_map(extract));
    let compute_score = |(feature, &count): (&Feature<'_>, &usize)| {
        let precision = count as f64 / (count + passing_counts.get(feature).unwrap_or(&0)) as f64;
        // There are so many punctuation features that one will fit a few failures by chance.
        let is_coincidence =
            matches!(feature.usage, Usage::Punctuation(_)) && (count < 5 || precision < 0.9);
        if is_coincidence { 0.0 } else { count as f64 * precision * precision }
    };
    let mut remaining: Vec<_> =
        failures.iter().map(|outcome| (*outcome, extract(outcome))).collect();
    let mut selections = Vec::new();
    loop {
        let failing_counts =
            count_features(remaining.iter().flat_map(|(_, features)| features).copied());
        let best = failing_counts
            .iter()
            .max_by(|left, right| compute_score(*left).total_cmp(&compute_score(*right)));
        let Some((&feature, _)) = best else { return selections };
        let explained = remaining.extract_if(.., |(_, features)| features.contains(&feature));
        selections.push(Selection {
            feature,
            always_fails: !passing_counts.contains_key(&feature),
            failures: explained.map(|(outcome, _)| outcome).collect(),
        });
    }
}

fn count_features<'r>(features: impl Iterator<Item = Feature<'r>>) -> BTreeMap<Feature<'r>, usize> {
    let mut counts = BTreeMap::new();
    features.for_each(|feature| *counts.entry(feature).or_default() += 1);
    counts
}
