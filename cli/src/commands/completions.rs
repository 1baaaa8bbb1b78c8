//! `urigram completions`.

use anyhow::Result;
use clap::Args;

use crate::output::Output;

#[derive(Args)]
pub struct Arguments {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run_command(
    arguments: &Arguments,
    mut command: clap::Command,
    output: &mut Output,
) -> Result<()> {
    // clap_complete panics on a write error, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "urigram", &mut script);
    output.get_stdout().append_bytes(&script);
    Ok(())
}
