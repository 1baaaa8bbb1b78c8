//! The `urigram` command: arguments, input and output. All URI logic is in the library.
//!
//! A module imports only from those listed before it: `display`, `termination`, `ordered_pool`, `atomic_file`, `document`,
//! `output`,
//! `rule_lookup`, `validator`, `options`, `input_error`, `record`, `diagnostic`, `operands`,
//! `input`, `host_policy`, `grammar_diagnostic`, `grammar_options`, `commands`, `usage`.

mod atomic_file;
mod commands;
mod diagnostic;
mod display;
mod document;
mod grammar_diagnostic;
mod grammar_options;
mod host_policy;
mod input;
mod input_error;
mod operands;
mod options;
mod ordered_pool;
mod output;
mod record;
mod rule_lookup;
mod termination;
mod test_target;
mod usage;
mod validator_options;

use std::process::ExitCode;

use output::Output;

fn main() -> ExitCode {
    let command = match commands::parse_command() {
        Ok(command) => command,
        Err(error) => return usage::report_usage_error(&error),
    };
    let mut output = Output::new();
    if let Err(error) = commands::run_command(command, &mut output) {
        output.report_failure(&error);
    }
    output.finish().into()
}
