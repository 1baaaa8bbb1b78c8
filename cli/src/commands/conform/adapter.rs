//! The line protocol with the user's command, and the search for the input that makes it fail.

use std::ffi::OsString;
use std::fmt::Write;
use std::ops::Range;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use urigram::conformance::{Answer, AnswerError, Case, Subject};
use urigram::text::{printable, redact};

use super::process::{Event, Process};
use crate::output::Output;
use crate::output::progress::Progress;

/// The time to wait for extra output after the last response. The command need not exit.
const EXTRA_OUTPUT_TIMEOUT: Duration = Duration::from_millis(500);
const BISECTION_TIMEOUT: Duration = Duration::from_secs(2);
/// The number of lines shown from each end of a long standard error. Java and Node.js print the
/// message before the stack trace, and Python prints it after.
const STDERR_END_LINE_COUNT: usize = 8;
const MAX_QUOTED_LENGTH: usize = 200;

#[derive(Clone, Copy)]
pub struct Adapter<'a> {
    pub command: &'a [OsString],
    pub timeout: Duration,
    pub target: Subject,
}

enum ProtocolError {
    /// The output ended before the last response.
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
    response_count: usize,
    stderr: String,
}

impl Adapter<'_> {
    /// Returns a response for each case. Cases from index `suite_length` on are the user's inputs,
    /// which an error message shows only in redacted form.
    pub fn run_cases(
        self,
        cases: &[Case],
        suite_length: usize,
        output: &mut Output,
    ) -> Result<Vec<Answer>> {
        let template = "{wide_bar} {pos}/{len} responses";
        output.set_progress(Some(Progress::new(Some(cases.len() as u64), template)));
        // Nothing has been printed yet, so the flush in `advance_progress` cannot fail.
        match self.run_process(cases, || drop(output.advance_progress(1)))? {
            Ok(responses) => Ok(responses),
            Err(failure) => bail!(self.describe_failure(&failure, cases, suite_length)?),
        }
    }

    /// Returns a response for each of `cases`, which shrink examples. An error quotes no case.
    pub fn run_candidates(self, cases: &[Case]) -> Result<Vec<Answer>> {
        self.run_process(cases, || ())?
            .map_err(|failure| anyhow!(self.summarize_failure(&failure, cases.len())))
    }

    fn summarize_failure(self, failure: &AdapterFailure, case_count: usize) -> String {
        let progress = format!("after answering {} of {case_count} inputs", failure.response_count);
        match &failure.error {
            ProtocolError::EarlyExit { exit_description } => {
                format!("the command stopped ({exit_description}) {progress}")
            }
            ProtocolError::Timeout => {
                let seconds = self.timeout.as_secs();
                format!("the command timed out, with no output for {seconds} s {progress}")
            }
            ProtocolError::ExtraOutput => {
                format!("the command printed more lines than its {case_count} inputs")
            }
            ProtocolError::MalformedLine { reason, .. } => {
                let line_number = failure.response_count + 1;
                format!("line {line_number} of the command's output is malformed: {reason}")
            }
        }
    }

    fn describe_failure(
        self,
        failure: &AdapterFailure,
        cases: &[Case],
        suite_length: usize,
    ) -> Result<String> {
        let (response_count, case_count) = (failure.response_count, cases.len());
        let mut message = self.summarize_failure(failure, case_count);
        let failing_case = match &failure.error {
            ProtocolError::EarlyExit { .. } | ProtocolError::Timeout => {
                self.bisect_failing_case(cases, response_count)?
            }
            ProtocolError::ExtraOutput => None,
            ProtocolError::MalformedLine { line, .. } => {
                if response_count < suite_length {
                    write!(message, "\nthe line: {}", printable(&truncate_text(line)))?;
                }
                Some((response_count, failure.stderr.clone()))
            }
        };

        let labelled_index = match failing_case {
            Some((index, _)) => Some(("the failing input", index)),
            None => (1..case_count)
                .contains(&response_count)
                .then_some(("the first input without a response", response_count)),
        };
        if let Some((label, index)) = labelled_index {
            let prepare_text = |text: &str| match index < suite_length {
                true => truncate_text(text),
                false => truncate_text(&redact(text)),
            };
            let Case { base, input } = &cases[index];
            let case = Case { base: base.as_deref().map(prepare_text), input: prepare_text(input) };
            write!(message, "\n{label}: {}", self.target.format_request(&case))?;
        }

        // A stack trace often quotes the input, so it is omitted if that may be one of the user's.
        let stderr = match &failing_case {
            Some((index, stderr)) => (*index < suite_length).then_some(stderr),
            None => (case_count == suite_length || response_count == 0).then_some(&failure.stderr),
        };
        Ok(message + &format_stderr(stderr.map_or("", |stderr| stderr.trim())))
    }

    /// Runs the command once on `cases`, and calls `on_response` after each response.
    fn run_process(
        self,
        cases: &[Case],
        mut on_response: impl FnMut(),
    ) -> Result<Result<Vec<Answer>, AdapterFailure>> {
        let mut requests = Vec::new();
        for case in cases {
            requests.extend(self.target.format_request(case).into_bytes());
            requests.push(b'\n');
        }
        let process = Process::spawn(self.command, requests)?;
        let mut responses = Vec::with_capacity(cases.len());
        let error = loop {
            let is_complete = responses.len() == cases.len();
            let timeout = if is_complete { EXTRA_OUTPUT_TIMEOUT } else { self.timeout };
            match process.receive_event(timeout) {
                Event::EndOfOutput | Event::Timeout if is_complete => return Ok(Ok(responses)),
                Event::EndOfOutput => {
                    break ProtocolError::EarlyExit { exit_description: process.describe_exit() };
                }
                Event::Timeout => break ProtocolError::Timeout,
                Event::Line(_) if is_complete => break ProtocolError::ExtraOutput,
                Event::Line(line) => match Answer::from_json(&line) {
                    Ok(response) => responses.push(response),
                    Err(reason) => {
                        break ProtocolError::MalformedLine { line, reason };
                    }
                },
            }
            on_response();
        };
        let stderr = process.kill_and_read_stderr();
        Ok(Err(AdapterFailure { error, response_count: responses.len(), stderr }))
    }

    /// Returns the index of a case that makes the command fail by itself, if there is one, and the
    /// standard error of the run on that case alone.
    ///
    /// It need not be `response_count`: a command that buffers its output loses responses when it
    /// crashes, and one that skips a line shifts the later responses.
    fn bisect_failing_case(
        self,
        cases: &[Case],
        response_count: usize,
    ) -> Result<Option<(usize, String)>> {
        let adapter = Self { timeout: self.timeout.min(BISECTION_TIMEOUT), ..self };
        let find_failure = |range: Range<usize>| {
            let failure = adapter.run_process(&cases[range.clone()], || ())?.err();
            anyhow::Ok(failure.map(|failure| (range.start, failure.stderr)))
        };
        if let Some(failure) = find_failure(response_count..response_count + 1)? {
            // A command that fails on every input has no single failing case.
            let control_index = cases.len() / 2;
            let is_specific =
                response_count > 0 || find_failure(control_index..control_index + 1)?.is_none();
            return Ok(is_specific.then_some(failure));
        }
        let mut candidates = 0..cases.len();
        while candidates.len() > 1 {
            let middle = candidates.start + candidates.len() / 2;
            candidates = match find_failure(candidates.start..middle)? {
                Some(_) => candidates.start..middle,
                None => middle..candidates.end,
            };
        }
        find_failure(candidates)
    }
}

/// Returns the first and the last lines of `stderr` under a heading, or nothing if it is empty.
fn format_stderr(stderr: &str) -> String {
    let mut lines: Vec<&str> = stderr.lines().collect();
    if lines.is_empty() {
        return String::new();
    }
    if lines.len() > 2 * STDERR_END_LINE_COUNT {
        lines.splice(STDERR_END_LINE_COUNT..lines.len() - STDERR_END_LINE_COUNT, ["..."]);
    }
    let format_line =
        |line: &str| printable(&truncate_text(&line.replace('\t', "  "))).into_owned();
    let lines: Vec<String> = lines.into_iter().map(format_line).collect();
    format!("\nits standard error:\n  {}", lines.join("\n  "))
}

fn truncate_text(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_LENGTH) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
