//! The probable causes of rejected valid inputs.
//!
//! A parser does not say why it rejects an input. So the cause is the feature of the parse tree that
//! best separates the rejected inputs from the accepted ones.

use std::collections::{BTreeMap, BTreeSet};

use urigram_abnf::Recognizer;

use super::causes::remove_grammar_name;
use super::outcome::{Cause, Kind, Outcome};
use super::waiver::REFUSES_ID;

/// How an input uses a rule.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Usage {
    NonEmpty,
    Empty,
    Punctuation(char),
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

impl Feature<'_> {
    pub fn format_id(self) -> String {
        let name = remove_grammar_name(self.rule);
        match self.usage {
            Usage::NonEmpty => format!("{REFUSES_ID}:{name}:used"),
            Usage::Empty => format!("{REFUSES_ID}:{name}:empty"),
            Usage::Punctuation(character) => {
                format!("{REFUSES_ID}:{name}:%x{:02X}", u32::from(character))
            }
        }
    }

    /// Returns the end of a phrase that starts with "inputs".
    fn describe(self) -> String {
        let name = remove_grammar_name(self.rule);
        let uri_rule = self.rule.strip_prefix("rfc3986:").or(self.rule.strip_prefix("rfc3987:i"));
        let term =
            RULE_TERMS.iter().find(|(rule, _)| Some(*rule) == uri_rule).map(|(_, term)| term);
        match (self.usage, term) {
            (Usage::NonEmpty, Some(term)) if term.starts_with(['a', 'I']) => {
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

/// Returns the features of a valid `input`. Every input has that of using `rule`.
pub(super) fn extract_features<'r>(
    rule: &'r dyn Recognizer,
    input: &'r str,
) -> BTreeSet<Feature<'r>> {
    let mut features = BTreeSet::from([Feature { rule: rule.get_name(), usage: Usage::NonEmpty }]);
    let Ok(tree) = rule.build_tree(input) else { return features };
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
    features
}

/// Assigns a cause to each rejected valid input. It repeatedly takes the feature with the best score.
pub(super) fn diagnose_rejections<'o>(
    rule: &dyn Recognizer,
    outcomes: &[&'o Outcome],
) -> Vec<(&'o Outcome, Cause)> {
    let is_rejected = |outcome: &Outcome| outcome.get_kind() == Some(Kind::Refuses);
    if !outcomes.iter().any(|outcome| is_rejected(outcome)) {
        return Vec::new();
    }
    let (mut accepted_counts, mut rejections) = (BTreeMap::<Feature<'_>, usize>::new(), Vec::new());
    for &outcome in outcomes.iter().filter(|outcome| outcome.expected.valid) {
        let features = extract_features(rule, &outcome.case.input);
        match is_rejected(outcome) {
            true => rejections.push((outcome, features)),
            false => features
                .into_iter()
                .for_each(|feature| *accepted_counts.entry(feature).or_default() += 1),
        }
    }
    let compute_score = |(feature, &count): (&Feature<'_>, &usize)| {
        let precision = count as f64 / (count + accepted_counts.get(feature).unwrap_or(&0)) as f64;
        // There are so many punctuation features that one will fit a few rejections by chance.
        let is_coincidence =
            matches!(feature.usage, Usage::Punctuation(_)) && (count < 5 || precision < 0.9);
        if is_coincidence { 0.0 } else { count as f64 * precision * precision }
    };
    let mut causes = Vec::new();
    loop {
        let mut rejected_counts = BTreeMap::<Feature<'_>, usize>::new();
        for &feature in rejections.iter().flat_map(|(_, features)| features) {
            *rejected_counts.entry(feature).or_default() += 1;
        }
        let best = rejected_counts
            .iter()
            .max_by(|left, right| compute_score(*left).total_cmp(&compute_score(*right)));
        let Some((&best_feature, _)) = best else { return causes };
        let quantifier =
            if accepted_counts.contains_key(&best_feature) { "some inputs" } else { "every input" };
        let description = format!("{quantifier} {}", best_feature.describe());
        let cause = Cause {
            rule: Some(best_feature.rule.into()),
            ..Cause::new(best_feature.format_id(), description)
        };
        let matching_outcomes =
            rejections.extract_if(.., |(_, features)| features.contains(&best_feature));
        causes.extend(matching_outcomes.map(|(outcome, _)| (outcome, cause.clone())));
    }
}
