//! The differences between a snapshot and a later run of its suite.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;
use urigram_abnf::Recognizer;

use super::json::format_json;
use super::report::{Finding, Report};
use super::response::{Answer, Case};
use super::snapshot::Snapshot;
use super::target::Subject;
use super::test_run::Trial;

/// How a parser's responses have changed. `Display` prints the changed findings and a few responses.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The responses that were correct, and are wrong.
    pub regressed: Vec<Change>,
    /// The responses that were wrong, and are correct.
    pub fixed: Vec<Change>,
    /// The responses that were wrong, and are wrong in another way.
    pub still_wrong: Vec<Change>,
    /// How the counts for the user's own inputs have changed, if they have.
    pub user_input_change: Option<String>,
    reports: [Report; 2],
}

/// One response that has changed. A response that is `None` is correct.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The test case.
    pub case: Case,
    /// The recorded response.
    pub before: Option<Answer>,
    /// The current response.
    pub after: Option<Answer>,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = [&self.before, &self.after]
            .map(|response| response.as_ref().map_or("right".into(), format_json));
        write!(f, "{}: was {before}, is {after}", format_json(&self.case))
    }
}

impl Snapshot {
    /// Compares this snapshot with an `earlier` one of the same suite.
    ///
    /// Both are evaluated again, with this version of urigram and the waivers of both. So a new
    /// waiver, or a corrected expectation, is not a change of the parser. A loaded rule has the
    /// alphabet of `earlier`.
    pub fn compare_with(&self, earlier: &Self) -> Comparison {
        let is_other_alphabet = |snapshot: &Self| {
            let fingerprint = snapshot.subject().to_unicode().and_then(Subject::format_fingerprint);
            fingerprint.is_some() && fingerprint == earlier.subject().format_fingerprint()
        };
        let runs = [earlier, self].map(|snapshot| {
            let mut run = Trial::with_waivers(
                if is_other_alphabet(snapshot) { earlier.subject() } else { snapshot.subject() },
                [self.get_waivers(), earlier.get_waivers()].concat(),
            );
            // A response that was correct in one alphabet may be wrong in the other.
            let own_matcher = is_other_alphabet(snapshot).then(|| snapshot.subject().get_matcher());
            for (case, response) in snapshot.cases.iter().cloned() {
                let response = response.or_else(|| {
                    own_matcher?.is_match(case.input.as_bytes()).ok().map(Answer::from)
                });
                run.record_response(case, response, false);
            }
            run
        });
        let [counts_before, counts_after] =
            [earlier, self].map(|snapshot| &snapshot.metadata.user_input_counts);
        let has_same_counts = counts_before == counts_after
            || Some(counts_before) == self.metadata.strict_counts.as_ref();
        let mut comparison = Comparison {
            regressed: Vec::new(),
            fixed: Vec::new(),
            still_wrong: Vec::new(),
            user_input_change: (!has_same_counts).then(|| {
                format!(
                    "your own inputs: was {}, is {}",
                    format_json(counts_before),
                    format_json(counts_after)
                )
            }),
            reports: runs.each_ref().map(Trial::report),
        };
        let [earlier_outcomes, outcomes] = runs.map(|run| run.outcomes);
        let earlier_responses: HashMap<Case, Option<Answer>> =
            earlier_outcomes.into_iter().map(|outcome| (outcome.case, outcome.actual)).collect();
        for outcome in outcomes {
            let before = earlier_responses.get(&outcome.case).cloned().flatten();
            let changes = match (&before, &outcome.actual) {
                (before, after) if before == after => continue,
                (None, _) => &mut comparison.regressed,
                (_, None) => &mut comparison.fixed,
                _ => &mut comparison.still_wrong,
            };
            changes.push(Change { case: outcome.case, before, after: outcome.actual });
        }
        comparison
    }

    /// Returns a line for each response that differs from `earlier`, over the same suite.
    pub fn changes_since(&self, earlier: &Self) -> Vec<String> {
        self.compare_with(earlier).format_changes()
    }
}

impl Comparison {
    /// Returns whether any response has changed.
    pub fn has_changes(&self) -> bool {
        self.user_input_change.is_some()
            || self.get_groups().iter().any(|(_, changes)| !changes.is_empty())
    }

    /// Returns a line for each change.
    pub fn format_changes(&self) -> Vec<String> {
        let changes = self.get_groups().into_iter().flat_map(|(_, changes)| changes);
        changes.map(Change::to_string).chain(self.user_input_change.clone()).collect()
    }

    fn get_groups(&self) -> [(&'static str, &[Change]); 3] {
        [
            ("regressed", &self.regressed),
            ("fixed", &self.fixed),
            ("wrong in another way", &self.still_wrong),
        ]
    }

    /// Prints the findings that are new, are gone or have another count, in the style of a diff.
    fn print_changed_findings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = &self.reports;
        let find_count = |report: &Report, finding: &Finding| {
            let mut findings = report.findings.iter();
            let other =
                findings.find(|other| other.id == finding.id && other.cause == finding.cause);
            other.map(|other| other.count)
        };
        let print_lines = |f: &mut fmt::Formatter<'_>, sign: char, finding: &Finding| {
            finding.to_string().lines().try_for_each(|line| writeln!(f, "{sign}{line}"))?;
            writeln!(f)
        };
        writeln!(f, "{}\n", after.format_summary())?;
        for finding in &after.findings {
            match find_count(before, finding) {
                None => print_lines(f, '+', finding)?,
                Some(count) if count == finding.count => {}
                Some(count) => {
                    writeln!(
                        f,
                        " {}: {}\n-  count    {count}\n+  count    {}\n",
                        finding.kind, finding.cause, finding.count
                    )?;
                }
            }
        }
        let mut removed_findings =
            before.findings.iter().filter(|finding| find_count(after, finding).is_none());
        removed_findings.try_for_each(|finding| print_lines(f, '-', finding))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_PRINTED_COUNT: usize = 10;
        self.print_changed_findings(f)?;
        for (label, changes) in
            self.get_groups().into_iter().filter(|(_, changes)| !changes.is_empty())
        {
            writeln!(f, "{label}:")?;
            changes
                .iter()
                .take(MAX_PRINTED_COUNT)
                .try_for_each(|change| writeln!(f, "  {change}"))?;
            if changes.len() > MAX_PRINTED_COUNT {
                writeln!(f, "  and {} more", changes.len() - MAX_PRINTED_COUNT)?;
            }
        }
        self.user_input_change.iter().try_for_each(|change| writeln!(f, "{change}"))?;
        let counts = self.get_groups().map(|(label, changes)| format!("{} {label}", changes.len()));
        writeln!(f, "\nanswers: {}", counts.join(", "))
    }
}
