//! Printing of findings and of the summary, on the main thread.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, anyhow};
use serde_json::json;
use urigram_lint::Severity;

use super::arguments::{Arguments, ReportFormat};
use super::baseline::Baseline;
use super::event::{FileEvent, Finding};
use super::finding_format::{display_source, format_text, write_json};
use super::sarif::SarifWriter;
use super::skipped::{SkippedPaths, count_unread_files};
use super::summary::Totals;
use crate::display::display_path;
use crate::document::convert_read_error;
use crate::output::Output;

pub struct Reporter<'a> {
    arguments: &'a Arguments,
    output: &'a mut Output,
    baseline: Option<Baseline>,
    /// The baseline key of the current file, once a finding has needed it.
    baseline_key: Option<String>,
    sarif: Option<SarifWriter>,
    skipped_paths: SkippedPaths,
    totals: Totals,
}

impl<'a> Reporter<'a> {
    pub fn new(
        arguments: &'a Arguments,
        baseline: Option<Baseline>,
        skipped_paths: SkippedPaths,
        output: &'a mut Output,
    ) -> Self {
        // Otherwise standard output is for a program, and the notes go to standard error.
        if arguments.format == ReportFormat::Text && !arguments.diff {
            output.send_diagnostics_to_stdout();
        }
        let sarif =
            (arguments.format == ReportFormat::Sarif).then(|| SarifWriter::start_log(output));
        Self {
            arguments,
            output,
            baseline,
            baseline_key: None,
            sarif,
            skipped_paths,
            totals: Totals::default(),
        }
    }

    pub fn report_event(&mut self, path: &Path, event: FileEvent) -> Result<()> {
        match event {
            FileEvent::Finding(finding) => return self.report_finding(path, &finding),
            FileEvent::ReadError(error) => {
                self.report_failure(&convert_read_error(&error, &display_source(path)));
            }
            FileEvent::Failure(error) => self.report_failure(&error),
            FileEvent::DiffLine(line) => {
                self.output.record_rejection();
                self.print_diff_line(&line)?;
            }
            FileEvent::Fixed { link_count } => self.totals.fixed_count += link_count as u64,
            FileEvent::Skipped(reason) => {
                if let Some(baseline) = &mut self.baseline {
                    baseline.keep_file(path);
                }
                self.skipped_paths.entry(reason).or_default().push(path.into());
            }
            FileEvent::Checked { link_count, template_count } => {
                self.totals.template_count += template_count;
                self.totals.file_count += 1;
                self.totals.link_count += link_count;
                self.baseline_key = None;
                self.output.advance_progress(1)?;
            }
        }
        Ok(())
    }

    pub fn get_skipped_paths(&self) -> &SkippedPaths {
        &self.skipped_paths
    }

    pub fn report_failure(&mut self, error: &anyhow::Error) {
        self.totals.failure_count += 1;
        self.output.report_failure(error);
        if let Some(sarif) = &mut self.sarif {
            sarif.add_notification(error);
        }
    }

    /// Only a terminal gets hidden characters escaped, so that the diff applies as a patch.
    fn print_diff_line(&mut self, line: &[u8]) -> io::Result<()> {
        match io::stdout().is_terminal() {
            true => self.output.print_result(String::from_utf8_lossy(line).trim_end()),
            false => self.output.get_stdout().append_bytes(&[line, b"\n"].concat()),
        }
        self.output.get_stdout().flush_if_full()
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
        let is_error = finding.error.severity == Severity::Error;
        self.totals.error_count += u64::from(is_error);
        self.totals.warning_count += u64::from(!is_error);
        if is_error || self.arguments.deny_warnings {
            self.output.record_rejection();
        }
        if let Some(sarif) = &mut self.sarif {
            sarif.write_result(path, finding, self.output);
        } else if self.arguments.format == ReportFormat::Json {
            write_json(path, finding, self.output);
        } else {
            let finding_count = self.totals.error_count + self.totals.warning_count;
            let has_snippet = finding_count <= self.arguments.max_snippet_count;
            let formatted = format_text(path, finding, has_snippet, self.output);
            self.output.print_diagnostic(&formatted)?;
        }
        Ok(self.output.get_stdout().flush_if_full()?)
    }

    /// Writes the baseline if it is being updated, and ends the report.
    pub fn finish_report(mut self) -> Result<()> {
        self.report_skipped_paths()?;
        let file_error_count = self.totals.failure_count;
        if self.totals.file_count + file_error_count == 0 {
            self.report_failure(&anyhow!(
                "no file was checked: each one is in an unsupported format, or is excluded by \
                 --exclude, .gitignore or .ignore. Name a file to check it"
            ));
        }
        if let Some(baseline) = self.baseline.take().filter(|_| self.arguments.update) {
            let result = match self.totals.failure_count {
                0 => baseline.write_update(),
                _ => Err(anyhow!("the baseline was not written, because the run is incomplete")),
            };
            if let Err(error) = result {
                self.totals.unrecorded_count = std::mem::take(&mut self.totals.baseline_count);
                self.report_failure(&error);
            }
        }
        match self.sarif.take() {
            Some(sarif) => sarif.end_log(self.output),
            None if self.arguments.format == ReportFormat::Text => {
                let skipped_count = count_unread_files(&self.skipped_paths);
                let summary = self.totals.format_summary(
                    self.arguments.diff,
                    skipped_count,
                    file_error_count,
                );
                self.output.print_diagnostic(&summary)?;
            }
            None => {}
        }
        Ok(())
    }

    fn report_skipped_paths(&mut self) -> io::Result<()> {
        for (&reason, paths) in &self.skipped_paths {
            let line = match &mut self.sarif {
                Some(sarif) => {
                    sarif.add_skipped_paths(reason, paths);
                    continue;
                }
                None if self.arguments.format == ReportFormat::Json => {
                    let files: Vec<_> = paths.iter().map(|path| display_path(path)).collect();
                    json!({ "skipped": reason.get_code(), "files": files }).to_string()
                }
                None => reason.describe_paths(paths),
            };
            self.output.print_diagnostic(&(line + "\n"))?;
        }
        Ok(())
    }
}
