//! `urigram conform`.

mod adapter;
mod against;
mod arguments;
mod printing;
mod process;
mod snapshot;

use anyhow::{Context, Result, ensure};
use urigram::conformance::{Case, Snapshot, Subject, Trial};

use crate::atomic_file::write_atomically;
use crate::input::InputOptions;
use crate::operands::OperandParser;
use crate::output::Output;

use against::compare_adapters;
pub use arguments::Arguments;
use printing::{print_report, warn_of_ignored_fields, warn_of_shrink_error};
use snapshot::{compare_with_snapshot, read_snapshot};

pub fn run_command(arguments: &Arguments, output: &mut Output) -> Result<()> {
    let target = arguments.select_target(output)?;
    arguments.warn_of_unused_options(target, output)?;
    let recorded = match &arguments.snapshot {
        // An update also reads the file that it replaces, so that it cannot overwrite another file.
        Some(path) if !arguments.update || path.metadata().is_ok_and(|file| file.len() > 0) => {
            read_snapshot(path, target, arguments.update)?
        }
        _ => None,
    };
    // A snapshot keeps the alphabet that it was recorded with.
    let target = recorded.as_ref().map_or(target, Snapshot::subject);
    let seed = arguments.seed.unwrap_or(0);
    let mut cases = recorded.as_ref().map_or_else(|| target.suite(seed), Snapshot::suite);
    let suite_length = cases.len();
    cases.extend(read_user_cases(arguments, target, output)?);
    if let Some(other_command) = &arguments.against {
        return compare_adapters(arguments, other_command, target, cases, suite_length, output);
    }

    let adapter = arguments.create_adapter(&arguments.command, target);
    let responses = adapter.run_cases(&cases, suite_length, output)?;
    let waivers =
        [&arguments.waivers[..], recorded.as_ref().map_or(&[], Snapshot::get_waivers)].concat();
    let mut run =
        Trial::with_waivers(target, waivers).with_example_count(arguments.get_max_example_count());
    for (index, (case, response)) in cases.into_iter().zip(responses).enumerate() {
        if index < suite_length { run.add(case, response) } else { run.add_own(case, response) }
    }
    warn_of_ignored_fields(&run.list_ignored_fields(), "the command", output)?;
    if let Some(recorded) = recorded {
        compare_with_snapshot(&recorded, &run, arguments.format, output);
        return Ok(());
    }

    if !arguments.no_shrink {
        warn_of_shrink_error(run.shrink_examples(|cases| adapter.run_candidates(cases)), output)?;
    }
    let report = run.report();
    if let Some(path) = &arguments.snapshot {
        // The recorded results of an unreadable file must not be lost.
        ensure!(
            !output.has_failure(),
            "the snapshot was not written, because a --file is unreadable"
        );
        write_atomically(path, Snapshot::of(&run).to_string().as_bytes())?;
    } else if report.differences > 0 {
        output.record_rejection();
    }
    print_report(&report, arguments.format, output);
    Ok(())
}

fn read_user_cases(
    arguments: &Arguments,
    target: Subject,
    output: &mut Output,
) -> Result<Vec<Case>> {
    if arguments.files.is_empty() {
        return Ok(Vec::new());
    }
    let base = arguments.base.clone();
    if target == Subject::Resolve {
        let base = base.as_deref().context("--op resolve with --file needs --base")?;
        OperandParser::new(false).parse_base(base)?;
    }
    let inputs = InputOptions::from_files(arguments.files.clone(), arguments.input_format);
    // `inputs` uses one thread, so the cases arrive in input order.
    let (sender, cases) = std::sync::mpsc::channel();
    inputs.for_each_record(output, |_, record| {
        let case = Case { base: base.clone(), input: record.text.into() };
        sender.send(case).expect("`cases` outlives this closure");
        Ok(())
    })?;
    ensure!(
        output.get_rejection_count() == 0,
        "the lines above cannot be sent to COMMAND as JSON strings"
    );
    Ok(cases.try_iter().collect())
}
