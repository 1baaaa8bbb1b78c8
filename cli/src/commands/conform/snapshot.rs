//! Reading a snapshot file, and comparing a run with it.

use std::io;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use urigram::conformance::{Snapshot, SnapshotError, Subject, Trial};

use crate::display::display_path;
use crate::input::source::Source;
use crate::options::Format;
use crate::output::Output;

/// Returns the snapshot at `path`, or `None` if `is_update` and the file may be replaced.
pub fn read_snapshot(path: &Path, target: Subject, is_update: bool) -> Result<Option<Snapshot>> {
    let name = display_path(path);
    ensure!(path.exists(), "there is no snapshot at {name}; add --update to record one");
    let text = io::read_to_string(Source::open(path)?.reader)
        .map_err(|error| anyhow!("cannot use {name} as a snapshot: {error}"))?;
    let error = match Snapshot::parse_for_subject(&text, target) {
        Ok(snapshot) => return Ok((!is_update).then_some(snapshot)),
        Err(error) => error,
    };
    let help = match error {
        SnapshotError::NotASnapshot | SnapshotError::LaterFormat => "",
        _ if is_update => return Ok(None),
        SnapshotError::GrammarChanged => "; add --update to record it again",
        SnapshotError::GrammarNotLoaded(_) => "; add --grammar",
        _ => "",
    };
    Err(anyhow!("cannot use {name} as a snapshot: {error}{help}"))
}

/// Prints how `run` differs from `recorded`. A difference makes the exit status 1.
pub fn compare_with_snapshot(
    recorded: &Snapshot,
    run: &Trial,
    format: Format,
    output: &mut Output,
) {
    let comparison = Snapshot::of(run).compare_with(recorded);
    if comparison.has_changes() {
        output.record_rejection();
    }
    let report = run.report();
    match format {
        Format::Json => output
            .start_json()
            .add_string("subject", &*report.subject)
            .add_number("inputs", report.inputs as u64)
            .add_number("differences", report.differences as u64)
            .add_number("waived", report.waived as u64)
            .add_value("findings", &report.findings)
            .add_bool("changed", comparison.has_changes())
            .add_value("changes", &comparison.format_changes())
            .add_value("regressed", &comparison.regressed)
            .add_value("fixed", &comparison.fixed)
            .add_value("still_wrong", &comparison.still_wrong)
            .end_line(),
        Format::Text if comparison.has_changes() => {
            output.print_text(format_args!("{comparison}to accept these changes, add --update\n"));
        }
        Format::Text => {
            output.print_text(format_args!(
                "no change since the snapshot\n{}\n",
                report.format_summary()
            ));
        }
    }
}
