//! Grouping wrong answers by cause.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use urigram_abnf::{Matcher, Recognizer};

use super::annotations::Annotations;
use super::answer::Answer;
use super::causes::{diagnose_acceptance, diagnose_part};
use super::features::diagnose_rejections;
use super::outcome::{Cause, Kind, Outcome};
use super::report::{Example, Finding};
use super::subject::Subject;
use super::waiver::CRASHES_ID;
use crate::text::{MASK, redact};

/// One difference of one answer. An answer can have several wrong parts.
struct Mismatch<'o> {
    outcome: &'o Outcome,
    cause: Cause,
    part: Option<&'o str>,
}

pub(super) fn group_outcomes(
    subject: Subject,
    matcher: &Matcher,
    outcomes: &[&Outcome],
    max_example_count: usize,
) -> Vec<Finding> {
    let mut groups: BTreeMap<(Kind, String), Vec<Mismatch<'_>>> = BTreeMap::new();
    let mut add_mismatch = |kind, outcome, cause: Cause, part| {
        groups.entry((kind, cause.id.clone())).or_default().push(Mismatch { outcome, cause, part });
    };
    for (outcome, cause) in diagnose_rejections(matcher, outcomes) {
        add_mismatch(Kind::Refuses, outcome, cause, None);
    }
    for &outcome in outcomes {
        let Some((kind, actual)) = outcome.get_kind().zip(outcome.actual.as_ref()) else {
            continue;
        };
        match kind {
            Kind::Refuses => {}
            Kind::Crashes => add_mismatch(
                kind,
                outcome,
                Cause::new(CRASHES_ID.into(), "the parser panicked or threw"),
                None,
            ),
            Kind::Accepts => add_mismatch(
                kind,
                outcome,
                diagnose_acceptance(subject, matcher, &outcome.case.input),
                None,
            ),
            Kind::WrongComponent | Kind::WrongOutput => {
                for (name, text) in &actual.parts {
                    let cause = diagnose_part(
                        name,
                        outcome.expected.parts[name].as_deref(),
                        text.as_deref(),
                    );
                    add_mismatch(kind, outcome, cause, Some(name));
                }
            }
        }
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|((kind, _), mismatches)| (*kind, Reverse(mismatches.len())));
    let create = |((kind, _), mismatches)| {
        create_finding(subject, matcher, kind, mismatches, max_example_count)
    };
    groups.into_iter().map(create).collect()
}

fn create_finding(
    subject: Subject,
    matcher: &Matcher,
    kind: Kind,
    mut mismatches: Vec<Mismatch<'_>>,
    max_example_count: usize,
) -> Finding {
    // The order is total, so the examples do not depend on the order of the cases.
    mismatches.sort_by_key(|mismatch| {
        let Outcome { case, is_user_input, .. } = mismatch.outcome;
        let punctuation_count =
            case.input.matches(|character: char| !character.is_ascii_alphanumeric()).count();
        (
            *is_user_input,
            case.input.contains(char::is_control),
            case.input.len(),
            punctuation_count,
            &case.input,
            &case.base,
        )
    });
    let Cause { id, description, rule, section } = mismatches[0].cause.clone();
    let rule = rule.unwrap_or_else(|| matcher.get_name().into());
    let section = match (subject, kind) {
        (_, Kind::Accepts | Kind::Refuses) | (Subject::Parse(_) | Subject::Loaded(_), _) => section,
        (Subject::Resolve, _) => Some("RFC 3986 section 5.2"),
        (Subject::Normalize, _) => Some("RFC 3986 section 6.2.2"),
    };
    let find_citation = || {
        let definition = matcher.get_rule().get_grammar().find_rule(&rule);
        Annotations::parse(definition.as_ref().unwrap_or(matcher.get_rule())).citation
    };
    let Example { input, base, expected_and_actual } = create_example(&mismatches[0]);
    Finding {
        kind: kind.get_label(),
        id,
        cause: description,
        count: mismatches.len(),
        section: section.map_or_else(find_citation, String::from),
        rule,
        example: input,
        base,
        expected_and_actual,
        examples: mismatches.iter().take(max_example_count).map(create_example).collect(),
    }
}

fn create_example(mismatch: &Mismatch<'_>) -> Example {
    let Outcome { case, is_user_input, expected, actual } = mismatch.outcome;
    let redact_user_text = |text: &String| if *is_user_input { redact(text) } else { text.clone() };
    // A parser that splits wrongly can put a password in any component.
    let has_secret = redact_user_text(&case.input) != case.input;
    let get_part = |answer: &Answer, name: &str| {
        answer.parts[name]
            .as_ref()
            .map(|text| if has_secret { MASK.into() } else { redact_user_text(text) })
    };
    Example {
        input: redact_user_text(&case.input),
        base: case.base.as_ref().map(redact_user_text),
        expected_and_actual: mismatch
            .part
            .zip(actual.as_ref())
            .map(|(name, actual)| [get_part(expected, name), get_part(actual, name)]),
    }
}
