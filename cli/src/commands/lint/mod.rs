//! `urigram lint`.

mod arguments;
mod baseline;
mod codes;
mod configuration;
mod event;
mod exclusion;
mod file_check;
mod finding_format;
mod fingerprint;
mod fix;
mod host_check;
mod link_check;
mod local;
mod report;
mod sarif;
mod scheduler;
mod skipped;
mod summary;
mod walk;

use std::collections::HashSet;

use anyhow::{Result, anyhow, ensure};
use urigram_lint::DocumentFormat::{self, Csv, Json, JsonLines, Tsv, Yaml};

use crate::display::{display_path, display_text};
use crate::input::source::STDIN_PATH;
use crate::output::Output;
use crate::output::progress::Progress;
pub use arguments::Arguments;
use baseline::Baseline;
pub use configuration::merge_configuration;
use file_check::FileChecker;
use report::Reporter;
use skipped::SkippedPaths;
use walk::{Target, WalkResult};

const POINTER_FORMATS: [DocumentFormat; 3] = [Json, JsonLines, Yaml];

pub fn run_command(arguments: &Arguments, output: &mut Output) -> Result<()> {
    let add_origin = |error: anyhow::Error| match &arguments.configuration {
        Some(file) => error.context(format!("with the options of {}", display_path(&file.path))),
        None => error,
    };
    let checker = FileChecker::new(arguments, output).map_err(add_origin)?;
    let WalkResult { targets, skipped_paths, errors } =
        walk::collect_targets(arguments).map_err(add_origin)?;
    validate_options(arguments, &targets).map_err(add_origin)?;
    let baseline_path = arguments.baseline.as_deref();
    let mut baseline =
        baseline_path.map(|path| Baseline::read(path, arguments.update)).transpose()?;
    if let Some(baseline) = baseline.as_mut().filter(|_| arguments.update) {
        targets.iter().for_each(|target| baseline.reset_file(&target.path));
    }

    let template = "{wide_bar} {pos}/{len} files, {eta} left";
    output.set_progress(Some(Progress::new(Some(targets.len() as u64), template)));
    let mut reporter = Reporter::new(arguments, baseline, skipped_paths, output);
    errors.iter().for_each(|error| reporter.report_failure(error));
    scheduler::check_targets(
        &targets,
        arguments.threads.get_thread_count(),
        &checker,
        &mut reporter,
    )?;
    if has_unused_pointer(arguments, &targets, reporter.get_skipped_paths()) {
        reporter.report_failure(&anyhow!(
            "--pointer selects nothing: each JSON or YAML file was skipped. Name a file to see why"
        ));
    }
    reporter.finish_report()
}

/// Rejects an option that would have no effect on `targets`, since the run would then pass.
fn validate_options(arguments: &Arguments, targets: &[Target]) -> Result<()> {
    for code in &arguments.ignored_codes {
        let is_known = codes::find_description(code).is_some();
        ensure!(is_known, "--ignore-code: there is no error code \"{}\"", display_text(code));
    }
    // A configuration file also serves the runs that need only some of its options.
    let is_configured = |key| arguments.find_configuration(key).is_some();
    let has_format =
        |formats: &[DocumentFormat]| targets.iter().any(|target| formats.contains(&target.format));
    ensure!(
        arguments.root.is_none() || is_configured("root") || arguments.check_targets,
        "--root needs --check-targets"
    );
    ensure!(
        arguments.columns.is_empty() || is_configured("column") || has_format(&[Csv, Tsv]),
        "--column needs a .csv or .tsv file, or `--document-format csv`"
    );
    ensure!(
        arguments.pointers.is_empty() || is_configured("pointer") || has_format(&POINTER_FORMATS),
        "--pointer needs a .json, .jsonl or .yaml file, or `--document-format json`"
    );
    ensure!(
        !(arguments.fix || arguments.diff)
            || !targets.iter().any(|target| target.path == *STDIN_PATH),
        "--fix and --diff need a file, not standard input"
    );
    Ok(())
}

/// Whether the command line has a pointer, and each file to which it could apply was skipped.
fn has_unused_pointer(arguments: &Arguments, targets: &[Target], skipped: &SkippedPaths) -> bool {
    if arguments.pointers.is_empty() || arguments.find_configuration("pointer").is_some() {
        return false;
    }
    let skipped_paths: HashSet<_> = skipped.values().flatten().collect();
    let mut candidates = targets.iter().filter(|target| POINTER_FORMATS.contains(&target.format));
    candidates.all(|target| skipped_paths.contains(&target.path))
}
