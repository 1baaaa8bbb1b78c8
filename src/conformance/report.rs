//! The report of a test run.

use std::fmt;

use serde::Serialize;
use serde_json::{Value, json};

use super::json::format_json;
use crate::text::printable;

/// Where a parser differs from its specification. `Display` gives text that is fit for a snapshot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The name of the rule or the operation.
    pub subject: String,
    /// The number of responses that were compared.
    pub inputs: usize,
    /// The number of wrong responses, without the waived ones.
    pub differences: usize,
    /// The number of responses that are wrong only in ways that are waived.
    pub waived: usize,
    /// The number of cases that were not compared, because they exceed a limit of a loaded rule.
    #[serde(skip_serializing_if = "is_zero")]
    pub skipped: usize,
    /// The causes, by kind and then by count.
    pub findings: Vec<Finding>,
    /// The rejections that are not differences, because the scheme has a check beyond its rule.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    /// The source of the expected responses, such as `the RFC`.
    #[serde(skip)]
    pub(super) specification: &'static str,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// The wrong responses that share a cause.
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
    /// The RFC and its section or, for a loaded rule, the file and the line. For a limit that no
    /// RFC states, it names the default validation.
    pub section: String,
    /// How strictly the specification requires the expected response, if it is not a MUST.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<&'static str>,
    /// A simplest input.
    pub example: String,
    /// The base of `example`, for resolution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
    /// The expected text and the parser's, for a wrong component or output. `None` is absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_and_actual: Option<[Option<String>; 2]>,
    /// The simplest inputs, starting with `example`.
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
    /// Its variables, for expansion.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variables: Option<Value>,
    /// The expected text and the parser's, for a wrong component or output. `None` is absent, and
    /// a detail that is not a string is written as JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_and_actual: Option<[Option<String>; 2]>,
    /// The other outputs that are correct, for a wrong output.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub alternative_outputs: Vec<String>,
    /// The parser's output, for an invalid input that it accepted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    /// urigram's error message, for an invalid input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The parser's message, for a crash. It is omitted if the input has a secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// `expected_and_actual`, with their JSON types.
    #[serde(skip)]
    pub(super) values: Option<[Value; 2]>,
}

/// Inputs that the parser correctly rejected, although they match the rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// The requirement that the inputs do not meet.
    pub cause: String,
    /// The number of inputs.
    pub count: usize,
    /// Where the requirement is written.
    pub section: String,
    /// A shortest input.
    pub example: String,
}

impl From<Finding> for Note {
    fn from(Finding { cause, count, section, example, .. }: Finding) -> Self {
        Self { cause, count, section, example }
    }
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
        self.findings.iter().try_for_each(|finding| write!(f, "\n{finding}"))?;
        if !self.notes.is_empty() {
            f.write_str(
                "\nnote: these rejections are correct, although the inputs match the rule:\n",
            )?;
        }
        self.notes.iter().try_for_each(|Note { cause, count, section, example }| {
            writeln!(f, "  {count} such as {}: {cause} ({section})", format_json(example))
        })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, id, cause, count, rule, section, .. } = self;
        writeln!(f, "{kind}: {cause}\n  id       {id}\n  count    {count}")?;
        writeln!(f, "  rule     {rule} ({})", printable(section))?;
        self.note.iter().try_for_each(|note| writeln!(f, "  note     {note}"))?;
        self.examples.iter().try_for_each(|example| write!(f, "{example}"))
    }
}

impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { input, base, variables, reason, message, values, .. } = self;
        write!(f, "  example  {}", format_json(input))?;
        base.iter().try_for_each(|base| write!(f, " against {}", format_json(base)))?;
        let variables = variables.as_ref().filter(|variables| **variables != json!({}));
        variables.iter().try_for_each(|variables| write!(f, " with {}", format_json(variables)))?;
        writeln!(f)?;
        if let Some([expected, actual]) = values {
            writeln!(
                f,
                "  expected {}\n  actual   {}",
                format_json(expected),
                format_json(actual)
            )?;
        }
        for output in &self.alternative_outputs {
            writeln!(f, "  note     {} is also correct", format_json(output))?;
        }
        self.output
            .iter()
            .try_for_each(|output| writeln!(f, "  actual   {}", format_json(output)))?;
        reason.iter().try_for_each(|reason| writeln!(f, "  reason   {}", printable(reason)))?;
        message.iter().try_for_each(|message| writeln!(f, "  message  {}", format_json(message)))
    }
}
