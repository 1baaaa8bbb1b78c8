//! Printing of findings and of the summary, on the main thread.

use std::path::Path;

use anyhow::Result;

use super::arguments::{Arguments, ReportFormat};
use super::baseline::Baseline;
use super::file_check::{FileEvent, Finding};
use super::sarif::SarifWriter;
use crate::diagnostic::{Diagnostic, add_json_error};
use crate::display::display_path;
use crate::document::convert_read_error;
use crate::input::source::STDIN_PATH;
use crate::output::Output;

#[derive(Default)]
struct Totals {
    file_count: u64,
    link_count: u64,
    fixed_count: u64,
    baseline_count: u64,
    binary_count: u64,
    failure_count: u64,
}

pub struct Reporter<'a> {
    arguments: &'a Arguments,
    output: &'a mut Output,
    baseline: Option<Baseline>,
    /// The baseline key of the current file, once a finding has needed it.
    baseline_key: Option<String>,
    sarif: Option<SarifWriter>,
    totals: Totals,
}

impl<'a> Reporter<'a> {
    pub fn new(
        arguments: &'a Arguments,
        baseline: Option<Baseline>,
        output: &'a mut Output,
    ) -> Self {
        output.send_diagnostics_to_stdout();
        let sarif =
            (arguments.format == ReportFormat::Sarif).then(|| SarifWriter::start_log(output));
        Self { arguments, output, baseline, baseline_key: None, sarif, totals: Totals::default() }
    }

    pub fn report_event(&mut self, path: &Path, event: FileEvent) -> Result<()> {
        match event {
            FileEvent::Finding(finding) => return self.report_finding(path, &finding),
            FileEvent::ReadError(error) => {
                self.report_failure(&convert_read_error(&error, &display_source(path)));
            }
            FileEvent::FixError(error) => self.report_failure(&error),
            FileEvent::Fixed { link_count } => self.totals.fixed_count += link_count as u64,
            FileEvent::SkippedBinary => self.totals.binary_count += 1,
            FileEvent::Checked { link_count } => {
                self.totals.file_count += 1;
                self.totals.link_count += link_count;
                self.baseline_key = None;
                self.output.advance_progress(1)?;
            }
        }
        Ok(())
    }

    pub fn report_failure(&mut self, error: &anyhow::Error) {
        self.totals.failure_count += 1;
        self.output.report_failure(error);
        if let Some(sarif) = &mut self.sarif {
            sarif.add_notification(error);
        }
    }

    fn report_finding(&mut self, path: &Path, finding: &Finding) -> Result<()> {
        if let Some(baseline) = &mut self.baseline {
            let key = self.baseline_key.get_or_insert_with(|| baseline.compute_key(path));
            if self.arguments.update {
                baseline.add_occurrence(key, finding);
            }
            if self.arguments.update || baseline.take_occurrence(key, finding) {
                self.totals.baseline_count += 1;
                return Ok(());
            }
        }
        self.output.record_rejection();
        let Finding { text, position, error, secret_ranges } = finding;
        if let Some(sarif) = &mut self.sarif {
            sarif.write_result(path, finding, self.output);
        } else if self.arguments.format == ReportFormat::Json {
            let mut object = self.output.start_json();
            let file_name =
                if path == STDIN_PATH { "<stdin>".into() } else { path.to_string_lossy() };
            object
                .add_string("uri", &**text)
                .add_bool("valid", false)
                .add_string("file", &*file_name);
            object.add_number("line", position.line).add_number("column", position.column);
            add_json_error(&mut object, text, error);
            object.end_line();
        } else {
            let source_name = &display_source(path);
            let (line, column) = (position.line, position.column);
            let diagnostic = Diagnostic {
                source_name,
                line,
                column,
                text,
                error,
                secret_ranges,
                is_in_document: true,
            };
            self.output.print_rejection(
                self.arguments.max_snippet_count,
                |uses_color| diagnostic.format_snippet(uses_color),
                || diagnostic.format_line(),
            )?;
        }
        Ok(self.output.get_stdout().flush_if_full()?)
    }

    /// Writes the baseline if it is being updated, and ends the report.
    pub fn finish_report(mut self) {
        if let Some(baseline) = self.baseline.take().filter(|_| self.arguments.update) {
            let result = match self.totals.failure_count {
                0 => baseline.write_file(),
                _ => Err(anyhow::anyhow!(
                    "the baseline was not written, because the run is incomplete"
                )),
            };
            result.unwrap_or_else(|error| self.report_failure(&error));
        }
        match self.sarif.take() {
            Some(sarif) => sarif.end_log(self.output),
            None if self.arguments.format == ReportFormat::Text => self.print_summary(),
            None => {}
        }
    }

    fn print_summary(&mut self) {
        let format_count =
            |count: u64, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let totals = &self.totals;
        let mut summary = format!(
            "{} checked in {}, {} invalid",
            format_count(totals.link_count, "link"),
            format_count(totals.file_count, "file"),
            self.output.get_rejection_count()
        );
        for (count, text) in [
            (totals.fixed_count, format!("{} fixed", totals.fixed_count)),
            (totals.baseline_count, format!("{} in the baseline", totals.baseline_count)),
            (totals.binary_count, format_count(totals.binary_count, "binary file") + " skipped"),
            (totals.failure_count, format_count(totals.failure_count, "file error")),
        ] {
            if count > 0 {
                summary.extend([", ", &text]);
            }
        }
        self.output.print_text(format_args!("{summary}\n"));
    }
}

fn display_source(path: &Path) -> String {
    if path == STDIN_PATH { "<stdin>".into() } else { display_path(path) }
}
