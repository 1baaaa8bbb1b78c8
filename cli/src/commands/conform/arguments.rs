//! The options of `urigram conform`.

use std::ffi::OsString;
use std::num::ParseIntError;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use urigram::conformance::{Subject, Waiver};

use super::adapter::Adapter;
use crate::grammar_options::GrammarOptions;
use crate::options::Format;
use crate::output::Output;
use crate::test_target::{Operation, select_target};

const PROTOCOL_HELP: &str = "\
COMMAND reads one JSON string per line, and prints one JSON object for each: \"valid\" (true or
false), and any of scheme, userinfo, host, port, path, query and fragment that are to be checked.
With --op check it can add \"details\", as `urigram parse --format json` prints them.
With --op resolve it reads {\"base\":...,\"input\":...}, and with --op expand
{\"input\":...,\"variables\":...}. With resolve, normalize and expand it prints \"output\".

Examples:
  urigram conform --rule URI --snapshot uri.snap -- python3 adapter.py
  urigram conform --op check --scheme http --against 'node adapter.mjs' -- python3 adapter.py";

#[derive(Args)]
#[command(after_help = PROTOCOL_HELP)]
pub struct Arguments {
    /// The rule that COMMAND implements [default: rfc3986:URI]
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    grammar: GrammarOptions,
    /// The operation to test [default: parse, or check with --scheme]
    #[arg(long = "op", value_name = "OP")]
    operation: Option<Operation>,
    /// With --op check, keep every input inside this scheme
    #[arg(long, value_name = "NAME")]
    scheme: Option<String>,
    /// Also run this adapter, report where the two disagree, and say which one the specification
    /// supports. Its words are split and quoted as in a shell
    #[arg(long, value_name = "COMMAND", conflicts_with = "snapshot")]
    pub against: Option<String>,
    /// Also test the inputs in this file, one per line. Repeatable
    #[arg(long = "file", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// With json, each line of a --file is a JSON string
    #[arg(long = "input", value_name = "FORMAT", default_value = "text")]
    pub input_format: Format,
    /// The base for the inputs of a --file, with --op resolve
    #[arg(long)]
    pub base: Option<String>,
    /// Ignore the differences in a component, such as host, or those with the id of a finding, such
    /// as host:case. Repeatable, or separated by commas
    #[arg(long = "waive", value_name = "ID", value_delimiter = ',')]
    pub waivers: Vec<Waiver>,
    /// Show up to this many examples of each finding, or `all` [default: 1, or 10 with json]
    #[arg(long = "examples", value_name = "N", value_parser = parse_example_count)]
    max_example_count: Option<usize>,
    /// Do not run COMMAND again to shrink the first example of each finding
    #[arg(long)]
    pub no_shrink: bool,
    /// Use the suite recorded in this file, and fail only if a response changes
    #[arg(long, value_name = "FILE")]
    pub snapshot: Option<PathBuf>,
    /// Write the snapshot, with the current suite
    #[arg(long, requires = "snapshot")]
    pub update: bool,
    /// The seed of the random part of the suite [default: 0]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Fail if COMMAND prints nothing for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// With json, print the report as one object
    #[arg(long, default_value = "text")]
    pub format: Format,
    /// The parser's adapter and its arguments. It runs without a shell
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}

fn parse_example_count(text: &str) -> Result<usize, ParseIntError> {
    if text == "all" { Ok(usize::MAX) } else { text.parse() }
}

impl Arguments {
    /// Fails if an option does not apply to the operation, since the run would not test what it names.
    pub fn select_target(&self, output: &mut Output) -> Result<Subject> {
        let (rule, scheme) = (self.rule.as_deref(), self.scheme.as_deref());
        let target = select_target(self.operation, rule, scheme, &self.grammar, output)?;
        ensure!(
            self.base.is_none() || target == Subject::Resolve && !self.files.is_empty(),
            "--base needs --op resolve and --file"
        );
        Ok(target)
    }

    /// Warns of each option that has no effect, but cannot make the result misleading.
    pub fn warn_of_unused_options(&self, target: Subject, output: &mut Output) -> Result<()> {
        let has_seed = self.seed.is_some();
        let compares_snapshot = self.snapshot.is_some() && !self.update;
        let warnings = [
            (has_seed && target == Subject::Resolve, "--seed has no effect with --op resolve"),
            (has_seed && compares_snapshot, "--seed has no effect, since --snapshot has the suite"),
            (
                self.max_example_count.is_some()
                    && compares_snapshot
                    && self.format == Format::Text,
                "--examples has no effect on the text of a comparison with --snapshot",
            ),
            (
                self.input_format == Format::Json && self.files.is_empty(),
                "--input has no effect without --file",
            ),
        ];
        for (_, warning) in warnings.into_iter().filter(|(applies, _)| *applies) {
            output.print_to_stderr(&format!("warning: {warning}\n"))?;
        }
        Ok(())
    }

    pub fn get_max_example_count(&self) -> usize {
        self.max_example_count.unwrap_or(if self.format == Format::Json { 10 } else { 1 })
    }

    pub fn create_adapter<'a>(&self, command: &'a [OsString], target: Subject) -> Adapter<'a> {
        Adapter { command, timeout: Duration::from_secs(self.timeout.into()), target }
    }
}
