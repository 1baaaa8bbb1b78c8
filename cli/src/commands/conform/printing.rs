//! The report of a run, and its warnings.

use std::fmt::Display;

use anyhow::Result;
use serde::Serialize;

use crate::display::display_text;
use crate::options::Format;
use crate::output::Output;
use crate::output::json::write_json;

pub fn print_report(report: &(impl Display + Serialize), format: Format, output: &mut Output) {
    match format {
        Format::Text => output.print_text(report),
        Format::Json => {
            write_json(output.get_stdout(), report);
            output.print_text('\n');
        }
    }
}

/// A misspelt field would otherwise pass every test.
pub fn warn_of_ignored_fields(
    field_names: &[String],
    adapter_name: &str,
    output: &mut Output,
) -> Result<()> {
    if !field_names.is_empty() {
        let names: Vec<String> =
            field_names.iter().map(|name| format!("`{}`", display_text(name))).collect();
        output.print_to_stderr(&format!(
            "warning: {adapter_name} printed response fields that are unknown to this operation, \
             and were not compared: {}\n",
            names.join(", ")
        ))?;
    }
    Ok(())
}

/// The results for the suite are complete, so an error while shrinking does not end the run.
pub fn warn_of_shrink_error(result: Result<()>, output: &mut Output) -> Result<()> {
    if let Err(error) = result {
        output.print_to_stderr(&format!("warning: shrinking ended early: {error:#}\n"))?;
    }
    Ok(())
}
