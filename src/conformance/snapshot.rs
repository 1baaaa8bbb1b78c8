//! The file that records a test run, so that a later one can be compared with it.
//!
//! The report at its top is for people. Only the data below it is compared: the suite and each wrong
//! response. So a change to the generator, the messages or the grouping does not fail a comparison.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::outcome::{Exemption, Kind, Outcome};
use super::response::{Answer, Case};
use super::target::Subject;
use super::test_run::Trial;
use super::waiver::Waiver;

const HEADER: &str = "urigram conformance snapshot, format ";
const FORMAT: &str = "1";
const DIVIDER: &str = "--- the suite and the wrong answers, as JSON Lines ---";
/// Each line is a fixed range of the suite, so that one changed response changes few lines.
const CASES_PER_LINE: usize = 16;

/// A recorded test run. `Display` writes the file, and `parse` reads it.
#[derive(Clone, Debug)]
pub struct Snapshot {
    target: Subject,
    report: String,
    pub(super) metadata: Metadata,
    /// Each case of the suite, with its response if that was wrong. They are sorted.
    pub(super) cases: Vec<(Case, Option<Answer>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Metadata {
    #[serde(rename = "subject")]
    target: String,
    #[serde(rename = "cases")]
    case_count: usize,
    /// The user's inputs may hold secrets, so only the number of wrong responses of each kind is stored.
    #[serde(rename = "own")]
    pub user_input_counts: Counts,
    /// The same with the permitted responses, which earlier releases counted as wrong. Only a new
    /// test run has it.
    #[serde(skip)]
    pub strict_counts: Option<Counts>,
    /// Present for a loaded rule.
    #[serde(rename = "grammar", default, skip_serializing_if = "Option::is_none")]
    fingerprint: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    waivers: Vec<Waiver>,
}

/// A number of responses, by the label of their kind.
type Counts = BTreeMap<String, usize>;

fn increment_count(counts: &mut Counts, kind: Option<Kind>) {
    if let Some(kind) = kind {
        *counts.entry(kind.get_label().into()).or_default() += 1;
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Line {
    Correct(Vec<Case>),
    Wrong {
        #[serde(rename = "answer")]
        response: Answer,
        to: Vec<Case>,
    },
}

/// Why a text is not a snapshot that can be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The text does not start with the header.
    #[error("it is not a conformance snapshot")]
    NotASnapshot,
    /// A later version wrote it.
    #[error("it has a later format than this version of urigram reads")]
    LaterFormat,
    /// The data is damaged or truncated at this line.
    #[error("it is damaged at line {0}")]
    Damaged(usize),
    /// The snapshot is for the loaded rule of this name, which was not supplied.
    #[error("it is for the rule {0} of a grammar that is not loaded")]
    GrammarNotLoaded(String),
    /// The snapshot is for another rule or operation.
    #[error("it is for {recorded}, not {requested}")]
    OtherSubject {
        /// The target of the snapshot.
        recorded: String,
        /// The target that was supplied.
        requested: String,
    },
    /// The loaded rule, or a rule that it reaches, has another definition now.
    #[error("the grammar has changed since it was recorded")]
    GrammarChanged,
}

impl Snapshot {
    /// Records a test run. Of the user's own inputs, it stores only counts.
    pub fn of(run: &Trial) -> Self {
        let (user_outcomes, suite_outcomes): (Vec<&Outcome>, Vec<&Outcome>) =
            run.outcomes.iter().partition(|outcome| outcome.is_user_input);
        let (mut user_input_counts, mut strict_counts) = (Counts::new(), Counts::new());
        for outcome in user_outcomes {
            let strict_kind = match outcome.exemption {
                Some(Exemption::Permitted(kind)) => Some(kind),
                _ => outcome.get_kind(),
            };
            increment_count(&mut user_input_counts, outcome.get_kind());
            increment_count(&mut strict_counts, strict_kind);
        }
        let metadata = Metadata {
            target: run.target.to_string(),
            case_count: suite_outcomes.len(),
            user_input_counts,
            strict_counts: Some(strict_counts),
            fingerprint: run.target.format_fingerprint(),
            waivers: run.waivers.clone(),
        };
        let cases = suite_outcomes
            .into_iter()
            .map(|outcome| (outcome.case.clone(), outcome.actual.clone()));
        Self::new(run.target, run.create_suite_report().to_string(), metadata, cases.collect())
    }

    fn new(
        target: Subject,
        report: String,
        metadata: Metadata,
        mut cases: Vec<(Case, Option<Answer>)>,
    ) -> Self {
        cases.sort_by(|(left, _), (right, _)| {
            (left.input.len(), &left.input, &left.base).cmp(&(
                right.input.len(),
                &right.input,
                &right.base,
            ))
        });
        Self { target, report, metadata, cases }
    }

    /// Parses a snapshot that must be for `target`. Unlike `parse`, it reads that of a loaded rule.
    ///
    /// A snapshot that was recorded over code points keeps that alphabet: if `target` is over
    /// bytes, the result's [`subject`](Self::subject) is the same rule over code points.
    ///
    /// # Errors
    ///
    /// If `text` is not an intact snapshot, is for another target, or is for a loaded rule whose
    /// grammar has changed.
    pub fn parse_for_subject(text: &str, target: Subject) -> Result<Self, SnapshotError> {
        Self::parse_text(text, |metadata, _| {
            let (recorded, requested) = (metadata.target.clone(), target.to_string());
            match (&metadata.fingerprint, target.format_fingerprint()) {
                (Some(_), None) => Err(SnapshotError::GrammarNotLoaded(recorded)),
                _ if recorded != requested => {
                    Err(SnapshotError::OtherSubject { recorded, requested })
                }
                (recorded, current) if *recorded != current => target
                    .to_unicode()
                    .filter(|target| target.format_fingerprint() == *recorded)
                    .ok_or(SnapshotError::GrammarChanged),
                _ => Ok(target),
            }
        })
    }

    /// `select_target` receives the metadata and its line number.
    fn parse_text(
        text: &str,
        select_target: impl FnOnce(&Metadata, usize) -> Result<Subject, SnapshotError>,
    ) -> Result<Self, SnapshotError> {
        let mut lines = (1..).zip(text.lines()).skip_while(|(_, line)| line.is_empty());
        match lines.next().and_then(|(_, line)| line.strip_prefix(HEADER)) {
            None => return Err(SnapshotError::NotASnapshot),
            Some(format) if format.trim() != FORMAT => return Err(SnapshotError::LaterFormat),
            Some(_) => {}
        }
        let report: Vec<&str> = lines
            .by_ref()
            .map(|(_, line)| line)
            .take_while(|line| line.trim() != DIVIDER)
            .collect();
        let mut lines = lines.filter(|(_, line)| !line.trim().is_empty());
        let truncation_error = SnapshotError::Damaged(text.lines().count());
        let (line_number, line) = lines.next().ok_or(truncation_error.clone())?;
        let metadata: Metadata =
            serde_json::from_str(line).map_err(|_| SnapshotError::Damaged(line_number))?;
        let target = select_target(&metadata, line_number)?;
        let mut cases = Vec::new();
        for (line_number, line) in lines {
            let (group, response) = match serde_json::from_str(line)
                .map_err(|_| SnapshotError::Damaged(line_number))?
            {
                Line::Correct(group) => (group, None),
                Line::Wrong { response, to } => (to, Some(response)),
            };
            cases.extend(group.into_iter().map(|case| (case, response.clone())));
        }
        if cases.len() != metadata.case_count {
            return Err(truncation_error);
        }
        Ok(Self::new(target, report.join("\n").trim().to_owned() + "\n", metadata, cases))
    }

    /// Returns what was tested.
    pub fn subject(&self) -> Subject {
        self.target
    }

    /// Returns the recorded suite, to run the parser on again.
    pub fn suite(&self) -> Vec<Case> {
        self.cases.iter().map(|(case, _)| case.clone()).collect()
    }

    /// Returns the report, as it was written.
    pub fn report(&self) -> &str {
        &self.report
    }

    /// Returns the waivers of the recorded test run. A later test run needs them too.
    pub fn get_waivers(&self) -> &[Waiver] {
        &self.metadata.waivers
    }
}

impl fmt::Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let metadata = serde_json::to_string(&self.metadata).map_err(|_| fmt::Error)?;
        writeln!(f, "{HEADER}{FORMAT}\n\n{}\n{DIVIDER}\n{metadata}", self.report)?;
        for chunk in self.cases.chunks(CASES_PER_LINE) {
            let mut groups: Vec<(&Option<Answer>, Vec<Case>)> = Vec::new();
            for (case, response) in chunk {
                match groups.iter_mut().find(|(group_answer, _)| *group_answer == response) {
                    Some((_, cases)) => cases.push(case.clone()),
                    None => groups.push((response, vec![case.clone()])),
                }
            }
            for (response, cases) in groups {
                let line = match response.clone() {
                    Some(response) => Line::Wrong { response, to: cases },
                    None => Line::Correct(cases),
                };
                writeln!(f, "{}", serde_json::to_string(&line).map_err(|_| fmt::Error)?)?;
            }
        }
        Ok(())
    }
}

impl FromStr for Snapshot {
    type Err = SnapshotError;

    fn from_str(text: &str) -> Result<Self, SnapshotError> {
        Self::parse_text(text, |metadata, line_number| match &*metadata.target {
            name if metadata.fingerprint.is_some() => {
                Err(SnapshotError::GrammarNotLoaded(name.into()))
            }
            name => Subject::find(name).ok_or(SnapshotError::Damaged(line_number)),
        })
    }
}
