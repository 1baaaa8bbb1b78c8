//! The line protocol with the user's command, and the search for the input that makes it fail.

use std::ffi::OsString;
use std::fmt::Write;
use std::ops::Range;
use std::time::Duration;

use anyhow::{Result, bail};
use urigram::conformance::{Answer, AnswerError, Case};
use urigram::text::{printable, redact};

use super::process::{Event, Process};
use crate::output::Output;
use crate::output::progress::Progress;

/// The time to wait for extra output after the last answer. The command need not exit.
const EXTRA_OUTPUT_TIMEOUT: Duration = Duration::from_millis(500);
const BISECTION_TIMEOUT: Duration = Duration::from_secs(2);
const MAX_STDERR_LINE_COUNT: usize = 8;
const MAX_QUOTED_LENGTH: usize = 200;

#[derive(Clone, Copy)]
pub struct Adapter<'a> {
    pub command: &'a [OsString],
    pub timeout: Duration,
}

enum ProtocolError {
    /// The output ended before the last answer.
    EarlyExit {
        exit_description: String,
    },
    Timeout,
    MalformedLine {
        line: String,
        reason: AnswerError,
    },
    ExtraOutput,
}

struct AdapterFailure {
    error: ProtocolError,
    answer_count: usize,
    stderr: String,
}

impl Adapter<'_> {
    /// Returns an answer for each case. Cases from index `suite_length` on are the user's inputs,
    /// which an error message shows only in redacted form.
    pub fn run_cases(
        self,
        cases: &[Case],
        suite_length: usize,
        output: &mut Output,
    ) -> Result<Vec<Answer>> {
        let template = "{wide_bar} {pos}/{len} answers";
        output.set_progress(Some(Progress::new(Some(cases.len() as u64), template)));
        // Nothing has been printed yet, so the flush in `advance_progress` cannot fail.
        match self.run_process(cases, || drop(output.advance_progress(1)))? {
            Ok(answers) => Ok(answers),
            Err(failure) => bail!(self.describe_failure(&failure, cases, suite_length)?),
        }
    }

    fn describe_failure(
        self,
        failure: &AdapterFailure,
        cases: &[Case],
        suite_length: usize,
    ) -> Result<String> {
        let (answer_count, case_count) = (failure.answer_count, cases.len());
        let progress = format!("after answering {answer_count} of {case_count} inputs");
        let (mut message, failing_index) = match &failure.error {
            ProtocolError::EarlyExit { exit_description } => (
                format!("the command stopped ({exit_description}) {progress}"),
                self.bisect_failing_case(cases, answer_count)?,
            ),
            ProtocolError::Timeout => (
                format!(
                    "the command timed out, with no output for {} s {progress}",
                    self.timeout.as_secs()
                ),
                self.bisect_failing_case(cases, answer_count)?,
            ),
            ProtocolError::ExtraOutput => {
                (format!("the command printed more lines than its {case_count} inputs"), None)
            }
            ProtocolError::MalformedLine { line, reason } => {
                let line_number = answer_count + 1;
                let mut message =
                    format!("line {line_number} of the command's output is malformed: {reason}");
                if answer_count < suite_length {
                    write!(message, "\nthe line: {}", truncate_text(line))?;
                }
                (message, Some(answer_count))
            }
        };

        let labelled_index = match failing_index {
            Some(index) => Some(("the failing input", index)),
            None => (1..case_count)
                .contains(&answer_count)
                .then_some(("the first input without an answer", answer_count)),
        };
        if let Some((label, index)) = labelled_index {
            let mut case = cases[index].clone();
            if index >= suite_length {
                case = Case { base: case.base.as_deref().map(redact), input: redact(&case.input) };
            }
            write!(message, "\n{label}: {}", truncate_text(&serde_json::to_string(&case)?))?;
        }

        // A stack trace often quotes the input, so it is omitted if that may be one of the user's.
        let is_stderr_safe = case_count == suite_length
            || failing_index.map_or(answer_count == 0, |index| index < suite_length);
        let stderr_lines: Vec<&str> = failure.stderr.trim().lines().collect();
        if is_stderr_safe && !stderr_lines.is_empty() {
            message += "\nthe end of its standard error:";
            for line in &stderr_lines[stderr_lines.len().saturating_sub(MAX_STDERR_LINE_COUNT)..] {
                write!(message, "\n  {}", truncate_text(line))?;
            }
        }
        Ok(message)
    }

    /// Runs the command once on `cases`, and calls `on_answer` after each answer.
    fn run_process(
        self,
        cases: &[Case],
        mut on_answer: impl FnMut(),
    ) -> Result<Result<Vec<Answer>, AdapterFailure>> {
        let mut requests = Vec::new();
        for case in cases {
            serde_json::to_writer(&mut requests, case)?;
            requests.push(b'\n');
        }
        let process = Process::spawn(self.command, requests)?;
        let mut answers = Vec::with_capacity(cases.len());
        let error = loop {
            let is_complete = answers.len() == cases.len();
            let timeout = if is_complete { EXTRA_OUTPUT_TIMEOUT } else { self.timeout };
            match process.receive_event(timeout) {
                Event::EndOfOutput | Event::Timeout if is_complete => return Ok(Ok(answers)),
                Event::EndOfOutput => {
                    break ProtocolError::EarlyExit { exit_description: process.describe_exit() };
                }
                Event::Timeout => break ProtocolError::Timeout,
                Event::Line(_) if is_complete => break ProtocolError::ExtraOutput,
                Event::Line(line) => match Answer::from_json(&line) {
                    Ok(answer) => answers.push(answer),
                    Err(reason) => {
                        break ProtocolError::MalformedLine { line, reason };
                    }
                },
            }
            on_answer();
        };
        let stderr = process.kill_and_read_stderr();
        Ok(Err(AdapterFailure { error, answer_count: answers.len(), stderr }))
    }

    /// Returns the index of a case that makes the command fail by itself, if there is one.
    ///
    /// It need not be `answer_count`: a command that buffers its output loses answers when it
    /// crashes, and one that skips a line shifts the later answers.
    fn bisect_failing_case(self, cases: &[Case], answer_count: usize) -> Result<Option<usize>> {
        let adapter = Self { timeout: self.timeout.min(BISECTION_TIMEOUT), ..self };
        let fails_on =
            |range: Range<usize>| anyhow::Ok(adapter.run_process(&cases[range], || ())?.is_err());
        if fails_on(answer_count..answer_count + 1)? {
            // A command that fails on every input has no single failing case.
            let control_index = cases.len() / 2;
            let is_specific = answer_count > 0 || !fails_on(control_index..control_index + 1)?;
            return Ok(is_specific.then_some(answer_count));
        }
        let mut candidates = 0..cases.len();
        while candidates.len() > 1 {
            let middle = candidates.start + candidates.len() / 2;
            candidates = match fails_on(candidates.start..middle)? {
                true => candidates.start..middle,
                false => middle..candidates.end,
            };
        }
        Ok(fails_on(candidates.clone())?.then_some(candidates.start))
    }
}

fn truncate_text(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_LENGTH) {
        Some((end, _)) => format!("{}...", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}
