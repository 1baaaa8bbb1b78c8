//! `urigram conform --against`.

use std::ffi::OsString;

use anyhow::{Context, Result};
use urigram::conformance::{Answer, Case, DifferentialRun, Subject};

use super::adapter::Adapter;
use super::arguments::Arguments;
use super::printing::{print_report, warn_of_ignored_fields, warn_of_shrink_error};
use crate::output::Output;

const ADAPTER_NAMES: [&str; 2] = ["the command", "the command of --against"];

/// Runs both adapters on `cases`, of which those from index `suite_length` on are the user's. A
/// disagreement in which one is wrong makes the exit status 1.
pub fn compare_adapters(
    arguments: &Arguments,
    other_command: &str,
    target: Subject,
    cases: Vec<Case>,
    suite_length: usize,
    output: &mut Output,
) -> Result<()> {
    let other_words = shlex::split(other_command)
        .filter(|words| !words.is_empty())
        .context("the command of --against is empty, or has an unclosed quote")?;
    let other_words: Vec<OsString> = other_words.into_iter().map(Into::into).collect();
    let adapters =
        [&arguments.command, &other_words].map(|words| arguments.create_adapter(words, target));

    let response_pairs =
        run_both_adapters(adapters, |adapter| adapter.run_cases(&cases, suite_length, output))?;
    let waivers = arguments.waivers.clone();
    let mut run = DifferentialRun::new(target, waivers, arguments.get_max_example_count());
    for (index, (case, responses)) in cases.into_iter().zip(response_pairs).enumerate() {
        run.add_responses(case, responses, index >= suite_length);
    }
    for (field_names, adapter_name) in run.list_ignored_fields().iter().zip(ADAPTER_NAMES) {
        warn_of_ignored_fields(field_names, adapter_name, output)?;
    }
    if !arguments.no_shrink {
        let result = run.shrink_examples(|cases| {
            run_both_adapters(adapters, |adapter| adapter.run_candidates(cases))
        });
        warn_of_shrink_error(result, output)?;
    }

    let words: Vec<_> = arguments.command.iter().map(|word| word.to_string_lossy()).collect();
    let report = run.create_report([&words.join(" "), other_command]);
    if report.disagreements > report.both_supported {
        output.record_rejection();
    }
    print_report(&report, arguments.format, output);
    Ok(())
}

fn run_both_adapters(
    [first, second]: [Adapter<'_>; 2],
    mut run_adapter: impl FnMut(Adapter<'_>) -> Result<Vec<Answer>>,
) -> Result<Vec<[Answer; 2]>> {
    let first_responses = run_adapter(first)?;
    let second_responses = run_adapter(second).context("with --against")?;
    Ok(first_responses.into_iter().zip(second_responses).map(Into::into).collect())
}
