//! `urigram man`.

use anyhow::Result;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::output::Output;

/// Prints one page, with the help of each subcommand of `command` as a section.
pub fn run_command(command: clap::Command, output: &mut Output) -> Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    page.render_title(output.get_stdout())?;
    page.render_name_section(output.get_stdout())?;
    page.render_synopsis_section(output.get_stdout())?;
    page.render_extra_section(output.get_stdout())?;
    for subcommand in command.get_subcommands_mut() {
        let heading = format!("URIGRAM {}", subcommand.get_name().to_uppercase());
        let help = roman(subcommand.render_long_help().to_string());
        let mut section = Roff::new();
        section.control("SH", [&*heading]).control("nf", []).text([help]).control("fi", []);
        output.print_text(section.to_roff());
    }
    Ok(())
}
