//! Comparing two parsers with each other, with the specification to decide between them.

use std::fmt;

use serde::Serialize;

use super::evaluation::evaluate_response;
use super::outcome::Outcome;
use super::report::Finding;
use super::response::{Answer, Case, OUTPUT_FIELD, are_values_equal};
use super::target::Subject;
use super::test_run::Trial;
use super::waiver::Waiver;
use crate::text::printable;

/// A test run of two parsers on the same cases. It reports only where they disagree.
///
/// A component or a detail is compared only if both responses have it.
///
/// ```
/// use urigram::conformance::{DifferentialRun, Subject};
///
/// let mut run = DifferentialRun::new(Subject::Parse(urigram::Rule::find("URI")?), Vec::new(), 1);
/// run.add_responses(String::from("a:|").into(), [true.into(), false.into()], false);
/// assert_eq!(run.create_report(["lax", "strict"]).parsers[1].supported, 1);
/// # Ok::<(), urigram::rules::LookupError>(())
/// ```
#[derive(Debug)]
pub struct DifferentialRun {
    /// Each has the responses of one parser, reduced to what the other disagrees with.
    runs: [Trial; 2],
    /// The number of disagreements, by whether the first and the second parser are correct.
    counts: [[usize; 2]; 2],
    shared_difference_count: usize,
}

/// Where two parsers disagree, and which of them the specification supports.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DifferentialReport {
    /// The name of the rule or the operation.
    pub subject: String,
    /// The number of cases that were compared.
    pub inputs: usize,
    /// The number of cases whose two responses differ.
    pub disagreements: usize,
    /// The number of disagreements in which both responses are wrong.
    pub neither_supported: usize,
    /// The number of disagreements in which each response is correct or waived.
    pub both_supported: usize,
    /// The number of cases with the same wrong response from both parsers.
    pub shared_differences: usize,
    /// The results of each parser, in the order of their responses.
    pub parsers: [ParserReport; 2],
    #[serde(skip)]
    specification: &'static str,
}

/// The results of one parser in a [`DifferentialReport`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ParserReport {
    /// The parser's name.
    pub name: String,
    /// The number of disagreements in which only this parser is correct.
    pub supported: usize,
    /// The causes of the disagreements in which this parser is wrong.
    pub findings: Vec<Finding>,
}

impl DifferentialRun {
    /// Creates a run with no responses. `waivers` apply to both parsers.
    pub fn new(target: Subject, waivers: Vec<Waiver>, max_example_count: usize) -> Self {
        let create_run =
            |waivers| Trial::with_waivers(target, waivers).with_example_count(max_example_count);
        let runs = [waivers.clone(), waivers].map(create_run);
        Self { runs, counts: [[0; 2]; 2], shared_difference_count: 0 }
    }

    /// Records both responses to `case`. If `is_user_input`, a report shows it only redacted.
    pub fn add_responses(&mut self, case: Case, responses: [Answer; 2], is_user_input: bool) {
        let disputed = extract_disputed_responses(self.runs[0].target, &case, &responses);
        let is_disagreement = disputed[0].is_some();
        let correctness = [0, 1].map(|index| {
            let run = &mut self.runs[index];
            run.record_fields(&case, &responses[index]);
            let outcome = run.record_response(case.clone(), disputed[index].clone(), is_user_input);
            outcome.map(|outcome| usize::from(outcome.actual.is_none()))
        });
        match correctness {
            [Some(first), Some(second)] if is_disagreement => self.counts[first][second] += 1,
            _ => {
                let ([mut shared, other], Trial { target, waivers, .. }) =
                    (responses, &self.runs[0]);
                shared.parts.retain(|name, _| other.parts.contains_key(name));
                let outcome = evaluate_response(*target, waivers, case, Some(shared), false);
                self.shared_difference_count +=
                    usize::from(outcome.is_ok_and(|outcome| outcome.actual.is_some()));
            }
        }
    }

    /// Like [`Trial::shrink_examples`], where `run_parsers` returns both responses to each case.
    ///
    /// # Errors
    ///
    /// The first error of `run_parsers`.
    pub fn shrink_examples<E>(
        &mut self,
        mut run_parsers: impl FnMut(&[Case]) -> Result<Vec<[Answer; 2]>, E>,
    ) -> Result<(), E> {
        self.runs.iter_mut().enumerate().try_for_each(|(index, run)| {
            let target = run.target;
            run.shrink_with(&mut |cases| {
                let pairs = cases.iter().zip(run_parsers(cases)?);
                Ok(pairs
                    .map(|(case, pair)| {
                        extract_disputed_responses(target, case, &pair)[index].take()
                    })
                    .collect())
            })
        })
    }

    /// Returns [the ignored fields](Trial::list_ignored_fields) of each parser.
    pub fn list_ignored_fields(&self) -> [Vec<String>; 2] {
        self.runs.each_ref().map(Trial::list_ignored_fields)
    }

    /// Returns the disagreements so far, under the parsers' `names`.
    pub fn create_report(&self, names: [&str; 2]) -> DifferentialReport {
        let [[neither_supported, second_count], [first_count, both_supported]] = self.counts;
        let Trial { target, outcomes, .. } = &self.runs[0];
        DifferentialReport {
            subject: target.to_string(),
            inputs: outcomes.len(),
            disagreements: self.counts.as_flattened().iter().sum(),
            neither_supported,
            both_supported,
            shared_differences: self.shared_difference_count,
            parsers: [(0, first_count), (1, second_count)].map(|(index, supported)| ParserReport {
                name: names[index].into(),
                supported,
                findings: self.runs[index].report().findings,
            }),
            specification: target.get_specification_label(),
        }
    }
}

/// Returns both responses with only the parts in dispute. Both are `None` if they agree, or if they
/// are wrong in the same way, as when both accept an invalid input and split it differently.
fn extract_disputed_responses(
    target: Subject,
    case: &Case,
    responses: &[Answer; 2],
) -> [Option<Answer>; 2] {
    let disputed = [0, 1].map(|index| extract_disputed_response(responses, index));
    let [first, second] = disputed
        .clone()
        .map(|response| Outcome::new(target, case.clone(), Some(response?), false).ok()?.actual);
    let has_same_difference = first
        .zip(second)
        .is_some_and(|(first, second)| first == second || (first.crashed && second.crashed));
    if has_same_difference { [None, None] } else { disputed }
}

/// Returns the response at `index` with only the parts in dispute, or `None` if the two agree.
fn extract_disputed_response(responses: &[Answer; 2], index: usize) -> Option<Answer> {
    let (mut response, other) = (responses[index].clone(), &responses[1 - index]);
    let has_same_result = (response.valid, response.crashed) == (other.valid, other.crashed);
    let are_both_valid = response.valid && other.valid;
    let has_same_output = !are_both_valid || response.get_output() == other.get_output();
    response.parts.retain(|name, value| {
        let is_disputed = |other| are_both_valid && !are_values_equal(value, other);
        name == OUTPUT_FIELD || other.parts.get(name).is_some_and(is_disputed)
    });
    let has_same_parts = response.parts.keys().all(|name| name == OUTPUT_FIELD);
    (!(has_same_result && has_same_output && has_same_parts)).then_some(response)
}

impl fmt::Display for DifferentialReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { subject, inputs, disagreements, specification, parsers, .. } = self;
        if *disagreements == 0 {
            writeln!(f, "{subject}: the parsers agree on all {inputs} inputs")?;
        } else {
            writeln!(f, "{subject}: the parsers disagree on {disagreements} of {inputs} inputs")?;
            for ParserReport { name, supported, .. } in parsers {
                writeln!(f, "  {specification} supports `{}` on {supported}", printable(name))?;
            }
            writeln!(f, "  both are wrong on {}", self.neither_supported)?;
            writeln!(f, "  both are permitted or waived on {}", self.both_supported)?;
        }
        if let count @ 1.. = self.shared_differences {
            writeln!(f, "they agree on {count} responses that differ from {specification}")?;
        }
        for parser in parsers.iter().filter(|parser| !parser.findings.is_empty()) {
            writeln!(f, "\n== where `{}` is wrong", printable(&parser.name))?;
            parser.findings.iter().try_for_each(|finding| write!(f, "\n{finding}"))?;
        }
        Ok(())
    }
}
