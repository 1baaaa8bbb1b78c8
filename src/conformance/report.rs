//! The report of a trial.

use std::fmt;

use serde::Serialize;

use crate::text::printable;

/// Where a parser differs from its specification. `Display` gives text that is fit for a snapshot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The rule's name, `resolve` or `normalize`.
    pub subject: String,
    /// The number of answers that were compared.
    pub inputs: usize,
    /// The number of wrong answers, without the waived ones.
    pub differences: usize,
    /// The number of answers that are wrong only in ways that are waived.
    pub waived: usize,
    /// The number of cases that were not compared, because they exceed a limit of a loaded rule.
    #[serde(skip_serializing_if = "is_zero")]
    pub skipped: usize,
    /// The causes, by kind and then by count.
    pub findings: Vec<Finding>,
    /// `the RFC` or `the grammar`.
    #[serde(skip)]
    pub(super) specification: &'static str,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// The wrong answers that share a cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// `crashes`, `refuses valid input`, `accepts invalid input`, `wrong component` or `wrong output`.
    pub kind: &'static str,
    /// A short name for the cause, such as `host:case`. It is a [`Waiver`](super::Waiver).
    pub id: String,
    /// What the inputs have in common.
    pub cause: String,
    /// The number of inputs.
    pub count: usize,
    /// The qualified name of the rule concerned.
    pub rule: String,
    /// The RFC and its section or, for a loaded rule, the file and the line.
    pub section: String,
    /// A shortest input.
    pub example: String,
    /// The base of `example`, for resolution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
    /// The expected text and the parser's, for a wrong component or output. `None` is absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_and_actual: Option<[Option<String>; 2]>,
    /// The shortest inputs, starting with `example`.
    /// [`Trial::with_example_count`](super::Trial::with_example_count) sets their number.
    pub examples: Vec<Example>,
}

/// One input of a [`Finding`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// The input. If it is the user's, it is redacted.
    pub input: String,
    /// Its base, for resolution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
    /// The expected text and the parser's, for a wrong component or output. `None` is absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_and_actual: Option<[Option<String>; 2]>,
}

impl Report {
    /// Returns the first line of the report.
    pub fn format_summary(&self) -> String {
        let Self { subject, inputs, differences, waived, skipped, specification, .. } = self;
        let mut summary = match self.findings.len() {
            0 if *waived == 0 => {
                format!("{subject}: all {inputs} answers agree with {specification}")
            }
            0 => format!(
                "{subject}: {} of {inputs} answers agree with {specification}",
                inputs - waived
            ),
            1 => format!(
                "{subject}: {differences} of {inputs} answers differ from {specification}, in 1 finding"
            ),
            count => format!(
                "{subject}: {differences} of {inputs} answers differ from {specification}, in {count} findings"
            ),
        };
        for (count, label) in [(waived, "waived"), (skipped, "skipped at a matching limit")] {
            summary.extend((*count > 0).then(|| format!("; {count} {label}")));
        }
        summary
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.format_summary())?;
        self.findings.iter().try_for_each(|finding| write!(f, "\n{finding}"))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, id, cause, count, rule, section, .. } = self;
        writeln!(f, "{kind}: {cause}\n  id       {id}\n  count    {count}")?;
        writeln!(f, "  rule     {rule} ({})", printable(section))?;
        for Example { input, base, expected_and_actual } in &self.examples {
            write!(f, "  example  {}", format_json(input))?;
            base.iter().try_for_each(|base| write!(f, " against {}", format_json(base)))?;
            writeln!(f)?;
            if let Some([expected, actual]) = expected_and_actual {
                writeln!(
                    f,
                    "  expected {}\n  actual   {}",
                    format_json(expected),
                    format_json(actual)
                )?;
            }
        }
        Ok(())
    }
}

/// Returns `value` as JSON that is safe to print on a terminal.
pub(super) fn format_json(value: &impl Serialize) -> String {
    printable(&serde_json::to_string(value).expect("strings and maps of them serialise")).into()
}
