//! Collecting a parser's responses, and reporting their differences.

use std::collections::BTreeSet;

use super::evaluation::evaluate_response;
use super::expected::compute_expected_response;
use super::findings::{Group, Mismatch, group_differences, group_permitted_rejections};
use super::outcome::{Exemption, Outcome};
use super::report::{Finding, Report};
use super::response::{Answer, Case};
use super::shrink::{RunParser, ShrunkExamples, shrink_examples};
use super::target::Subject;
use super::waiver::Waiver;

/// The maximum number of ignored response fields that a report names.
const MAX_IGNORED_FIELD_COUNT: usize = 20;

/// One test run: it collects a parser's responses, and compares them with the expected ones.
///
/// ```
/// use urigram::conformance::{Answer, Subject, Trial};
///
/// let target = Subject::Parse(urigram::Rule::find("URI")?);
/// let mut run = Trial::with_waivers(target, vec!["host:case".parse()?]);
/// run.add(String::from("http://A/").into(), Answer::from(true).with("host", Some("a")));
/// run.add(String::from("http://B/").into(), Answer::from(true).with("host", None));
/// assert_eq!((run.report().waived, run.report().differences), (1, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Trial {
    pub(super) target: Subject,
    pub(super) waivers: Vec<Waiver>,
    pub(super) outcomes: Vec<Outcome>,
    max_example_count: usize,
    skipped_count: usize,
    shrunk_examples: ShrunkExamples,
    /// The response fields that were compared at least once, and those that never were.
    compared_fields: BTreeSet<String>,
    ignored_fields: BTreeSet<String>,
}

impl Trial {
    /// Creates a test run with no responses.
    pub fn new(target: Subject) -> Self {
        Self::with_waivers(target, Vec::new())
    }

    /// Creates a test run that ignores the differences that `waivers` cover.
    pub fn with_waivers(target: Subject, mut waivers: Vec<Waiver>) -> Self {
        waivers.sort();
        waivers.dedup();
        Self {
            target,
            waivers,
            outcomes: Vec::new(),
            max_example_count: 1,
            skipped_count: 0,
            shrunk_examples: ShrunkExamples::new(),
            compared_fields: BTreeSet::new(),
            ignored_fields: BTreeSet::new(),
        }
    }

    /// Sets the maximum number of examples in each finding. The default, and the minimum, is 1.
    #[must_use]
    pub fn with_example_count(self, max_example_count: usize) -> Self {
        Self { max_example_count: max_example_count.max(1), ..self }
    }

    /// Records the response to a case of the suite.
    pub fn add(&mut self, case: Case, response: Answer) {
        self.record_fields(&case, &response);
        self.record_response(case, Some(response), false);
    }

    /// Records the response to one of the user's own cases. A report shows it only redacted, and a
    /// snapshot does not store it.
    pub fn add_own(&mut self, case: Case, response: Answer) {
        self.record_fields(&case, &response);
        self.record_response(case, Some(response), true);
    }

    /// `None` is a response that is known to be correct. Returns `None` if the case is skipped.
    pub(super) fn record_response(
        &mut self,
        case: Case,
        response: Option<Answer>,
        is_user_input: bool,
    ) -> Option<&Outcome> {
        let result = evaluate_response(self.target, &self.waivers, case, response, is_user_input);
        self.skipped_count += usize::from(result.is_err());
        self.outcomes.push(result.ok()?);
        self.outcomes.last()
    }

    /// Notes which fields of `response` have an expected value.
    pub(super) fn record_fields(&mut self, case: &Case, response: &Answer) {
        let mut ignored_names: Vec<&String> = response.unknown_fields.iter().collect();
        let new_names: Vec<&String> =
            response.parts.keys().filter(|name| !self.compared_fields.contains(*name)).collect();
        if response.valid
            && !new_names.is_empty()
            && let Ok(expected) = compute_expected_response(self.target, case, true)
            && expected.valid
        {
            for name in new_names {
                if expected.parts.contains_key(name) {
                    self.ignored_fields.remove(name);
                    self.compared_fields.insert(name.clone());
                } else {
                    ignored_names.push(name);
                }
            }
        }
        self.ignored_fields.extend(ignored_names.into_iter().cloned());
    }

    /// Returns the response fields that were never compared: unknown ones, and those for which the
    /// operation has no expected value. A detail is named as `details:NAME`.
    pub fn list_ignored_fields(&self) -> Vec<String> {
        self.ignored_fields.iter().take(MAX_IGNORED_FIELD_COUNT).cloned().collect()
    }

    /// Replaces the first example of each finding with a simpler input that has the same cause.
    /// Call it after the last response is added. It changes no count.
    ///
    /// `run_parser` returns a response for each case. It is called a few times, with the
    /// candidates for all findings.
    ///
    /// # Errors
    ///
    /// The first error of `run_parser`. The examples that were found before it are kept.
    pub fn shrink_examples<E>(
        &mut self,
        mut run_parser: impl FnMut(&[Case]) -> Result<Vec<Answer>, E>,
    ) -> Result<(), E> {
        self.shrink_with(&mut |cases| Ok(run_parser(cases)?.into_iter().map(Some).collect()))
    }

    pub(super) fn shrink_with<E>(&mut self, run_parser: RunParser<'_, E>) -> Result<(), E> {
        let groups = group_differences(self.target, &self.outcomes.iter().collect::<Vec<_>>());
        shrink_examples(self.target, &self.waivers, &groups, &mut self.shrunk_examples, run_parser)
    }

    /// Returns the differences so far, grouped by cause.
    pub fn report(&self) -> Report {
        self.create_report(&self.outcomes.iter().collect::<Vec<_>>(), self.max_example_count)
    }

    /// Returns the report without the user's own inputs, and with one example for each finding.
    pub(super) fn create_suite_report(&self) -> Report {
        let outcomes = self.outcomes.iter().filter(|outcome| !outcome.is_user_input);
        Report { skipped: 0, ..self.create_report(&outcomes.collect::<Vec<_>>(), 1) }
    }

    fn create_report(&self, outcomes: &[&Outcome], max_example_count: usize) -> Report {
        let notes = match self.target {
            Subject::Parse(_) => group_permitted_rejections(outcomes),
            _ => Vec::new(),
        };
        let is_waived = |outcome: &&&Outcome| outcome.exemption == Some(Exemption::Waived);
        Report {
            subject: self.target.to_string(),
            inputs: outcomes.len(),
            differences: outcomes.iter().filter(|outcome| outcome.actual.is_some()).count(),
            waived: outcomes.iter().filter(is_waived).count(),
            skipped: self.skipped_count,
            findings: (group_differences(self.target, outcomes).into_iter())
                .map(|group| self.create_finding(group, max_example_count))
                .collect(),
            notes: notes.iter().map(|group| group.create_finding(self.target, 1).into()).collect(),
            specification: self.target.get_specification_label(),
        }
    }

    fn create_finding<'o>(&'o self, mut group: Group<'o>, max_example_count: usize) -> Finding {
        let first = &mut group.mismatches[0];
        let key = (first.outcome.case.clone(), first.cause.id.clone());
        if let Some((outcome, cause)) = self.shrunk_examples.get(&key) {
            *first = Mismatch { outcome, cause: cause.clone() };
        }
        group.create_finding(self.target, max_example_count)
    }
}
