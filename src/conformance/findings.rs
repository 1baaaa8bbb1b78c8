//! Grouping differences by cause.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde_json::Value;
use urigram_abnf::Recognizer;

use super::annotations::Annotations;
use super::causes::{Cause, diagnose_invalid_input};
use super::evaluation::{list_direct_causes, needs_feature};
use super::expansion::create_variables_json;
use super::expected::list_alternative_outputs;
use super::features::select_features;
use super::isolation::find_repair;
use super::outcome::{Kind, Outcome, compute_complexity};
use super::report::{Example, Finding};
use super::response::Answer;
use super::target::Subject;
use crate::diagnostics::kind::ErrorKind;
use crate::text::{MASK, redact};
use crate::uri::identifier::Uri;

/// The maximum number of characters that an example shows of a crash's message.
const MAX_MESSAGE_LENGTH: usize = 500;

const TEMPLATE_ERROR_NOTE: &str = "RFC 6570 section 3 says that a processor SHOULD report the \
                                   error, and SHOULD leave the invalid part unexpanded";

/// One difference of one response. A response can have several wrong parts.
#[derive(Clone)]
pub(super) struct Mismatch<'o> {
    pub outcome: &'o Outcome,
    pub cause: Cause,
}

/// The mismatches of one finding, from the simplest input on.
pub(super) struct Group<'o> {
    pub kind: Kind,
    pub title: String,
    pub mismatches: Vec<Mismatch<'o>>,
}

/// The title is part of the key, so it is true for every member of a group.
type GroupMap<'o> = BTreeMap<(Kind, String, String), Vec<Mismatch<'o>>>;

pub(super) fn group_differences<'o>(target: Subject, outcomes: &[&'o Outcome]) -> Vec<Group<'o>> {
    let mut direct_groups = GroupMap::new();
    for &outcome in outcomes {
        let Some(kind) = outcome.get_kind() else { continue };
        for cause in list_direct_causes(target, outcome) {
            add_mismatch(&mut direct_groups, kind, cause.description.clone(), outcome, cause);
        }
    }
    let (coarse_groups, mut groups): (GroupMap<'_>, GroupMap<'_>) =
        direct_groups.into_iter().partition(|((kind, ..), _)| needs_feature(target, *kind));
    for ((kind, _, description), mismatches) in coarse_groups {
        let failures: Vec<&Outcome> = mismatches.iter().map(|mismatch| mismatch.outcome).collect();
        for selection in select_features(target, &failures, outcomes) {
            let cause = selection.feature.refine_cause(&mismatches[0].cause);
            let quantifier = if selection.always_fails { "every input" } else { "some inputs" };
            let separator = if description.is_empty() { "" } else { ", for " };
            let title = format!("{description}{separator}{quantifier} {}", cause.description);
            for outcome in selection.failures {
                add_mismatch(&mut groups, kind, title.clone(), outcome, cause.clone());
            }
        }
    }
    sort_groups(target, groups)
}

/// Groups the rejected inputs that match a scheme's rule but fail one of its semantic checks.
pub(super) fn group_permitted_rejections<'o>(outcomes: &[&'o Outcome]) -> Vec<Group<'o>> {
    let mut groups = GroupMap::new();
    for &outcome in outcomes.iter().filter(|outcome| outcome.is_permitted_rejection()) {
        let mut cause = diagnose_invalid_input(Subject::Check(None), &outcome.case.input);
        // The schemes share this error, but it is each one's own RFC that requires a host.
        if cause.id.ends_with(ErrorKind::EmptyHost.code()) {
            (cause.rule, cause.section) = (None, None);
        }
        add_mismatch(&mut groups, Kind::Rejects, cause.description.clone(), outcome, cause);
    }
    sort_groups(Subject::Check(None), groups)
}

fn add_mismatch<'o>(
    groups: &mut GroupMap<'o>,
    kind: Kind,
    title: String,
    outcome: &'o Outcome,
    cause: Cause,
) {
    groups.entry((kind, cause.id.clone(), title)).or_default().push(Mismatch { outcome, cause });
}

fn sort_groups(target: Subject, groups: GroupMap<'_>) -> Vec<Group<'_>> {
    let mut groups: Vec<Group<'_>> = groups
        .into_iter()
        .map(|((kind, _, title), mismatches)| Group { kind, title, mismatches })
        .collect();
    for group in &mut groups {
        // The order is total, so the examples do not depend on the order of the cases.
        group.mismatches.sort_by_cached_key(|mismatch| {
            let Outcome { case, is_user_input, .. } = mismatch.outcome;
            // Most users resolve against a base that has an authority.
            let lacks_authority = (case.base.as_deref()).is_some_and(|base| {
                Uri::try_parse(base).is_none_or(|base| base.authority().is_none())
            });
            let rank = (find_repair(target, &case.input), compute_complexity(&case.input));
            (*is_user_input, lacks_authority, rank, &case.input, &case.base)
        });
    }
    groups.sort_by_key(|group| (group.kind, Reverse(group.mismatches.len())));
    groups
}

impl Group<'_> {
    /// Returns the property that `get_property` reads, if it is the same for every mismatch.
    fn find_common<'g, T: PartialEq>(
        &'g self,
        get_property: impl Fn(&'g Cause) -> Option<T>,
    ) -> Option<T> {
        let mut properties = self.mismatches.iter().map(|mismatch| get_property(&mismatch.cause));
        let first = properties.next()?;
        properties.all(|property| property == first).then_some(first)?
    }

    pub fn create_finding(&self, target: Subject, max_example_count: usize) -> Finding {
        let matcher = target.get_matcher();
        let rule = self.find_common(|cause| cause.rule.as_deref()).unwrap_or(matcher.get_name());
        let section = match (target, self.kind) {
            (_, Kind::Accepts | Kind::Rejects) => self.find_common(|cause| cause.section),
            (Subject::Resolve, _) => Some("RFC 3986 section 5.2"),
            (Subject::Normalize, _) => Some("RFC 3986 section 6.2.2"),
            (Subject::Expand, _) => {
                self.find_common(|cause| cause.section).or(Some("RFC 6570 section 3"))
            }
            (Subject::Parse(_) | Subject::Loaded(_) | Subject::Check(_), _) => None,
        };
        let find_citation = || {
            let definition = matcher.get_rule().get_grammar().find_rule(rule);
            Annotations::parse(definition.as_ref().unwrap_or(matcher.get_rule())).citation
        };
        let mismatches = self.mismatches.iter().take(max_example_count);
        let examples: Vec<Example> =
            mismatches.map(|mismatch| create_example(target, mismatch)).collect();
        let Example { input, base, expected_and_actual, .. } = examples[0].clone();
        Finding {
            kind: self.kind.get_label(),
            id: self.mismatches[0].cause.id.clone(),
            cause: self.title.clone(),
            count: self.mismatches.len(),
            section: section.map_or_else(find_citation, String::from),
            note: ((target, self.kind) == (Subject::Expand, Kind::Accepts))
                .then_some(TEMPLATE_ERROR_NOTE),
            rule: rule.into(),
            example: input,
            base,
            expected_and_actual,
            examples,
        }
    }
}

fn create_example(target: Subject, Mismatch { outcome, cause }: &Mismatch<'_>) -> Example {
    let Outcome { case, is_user_input, expected, actual, unexpected_output, .. } = outcome;
    let redact_user_text = |text: &String| if *is_user_input { redact(text) } else { text.clone() };
    let input = redact_user_text(&case.input);
    // A parser that splits wrongly can put a password in any component, or in its message.
    let has_secret = input != case.input;
    let get_value = |response: &Answer, name: &String| match &response.parts[name] {
        Value::Null => Value::Null,
        _ if has_secret => MASK.into(),
        Value::String(text) => redact_user_text(text).into(),
        value => value.clone(),
    };
    let values = (cause.part.as_ref().zip(actual.as_ref()))
        .map(|(name, actual)| [get_value(expected, name), get_value(actual, name)]);
    let convert_to_text = |value: Value| match value {
        Value::Null => None,
        Value::String(text) => Some(text),
        value => Some(value.to_string()),
    };
    let base = case.base.as_ref().map(redact_user_text);
    let message = actual.as_ref().and_then(|actual| actual.crash_message.as_ref());
    let is_redacted = has_secret || base != case.base;
    let alternative_outputs = match expected.get_output() {
        Some(output) if values.is_some() && !is_redacted => {
            list_alternative_outputs(target, case, output).iter().map(redact_user_text).collect()
        }
        _ => Vec::new(),
    };
    Example {
        alternative_outputs,
        output: match unexpected_output {
            Some(Value::String(_)) if is_redacted => Some(MASK.into()),
            Some(Value::String(text)) => Some(redact_user_text(text)),
            _ => None,
        },
        variables: (target == Subject::Expand).then(|| create_variables_json(&input)),
        expected_and_actual: values.clone().map(|values| values.map(convert_to_text)),
        values,
        reason: cause.reason.clone(),
        message: message
            .filter(|_| !is_redacted)
            .map(|message| message.chars().take(MAX_MESSAGE_LENGTH).collect()),
        input,
        base,
    }
}
