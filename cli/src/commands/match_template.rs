//! `urigram match`.

use anyhow::Result;
use clap::Args;
use urigram::template::Template;

use crate::input::InputOptions;
use crate::input_error::InputError;
use crate::operands::create_operand_error;
use crate::options::Format;
use crate::output::Output;
use crate::rule_lookup::create_rule_validator;

#[derive(Args)]
#[command(
    after_help = "Example:\n  urigram match --template '/users/{id}{?page}' '/users/a%20b?page=2'"
)]
pub struct Arguments {
    /// The URI template that each input must be an expansion of
    #[arg(long)]
    template: String,
    #[command(flatten)]
    inputs: InputOptions,
}

pub fn run_command(arguments: &Arguments, output: &mut Output) -> Result<()> {
    let validator = create_rule_validator("rfc6570:URI-Template")?;
    let template = Template::parse(&arguments.template).map_err(|error| {
        let error = InputError::from_report(error, &validator);
        create_operand_error("the template", &arguments.template, &error)
    })?;
    arguments.inputs.for_each_record(output, |output, record| {
        let variables = template.match_uri(record.text).ok_or_else(|| {
            let message = "the input is not an expansion of the template";
            InputError::new("no-match", message, 0..record.text.len())
        })?;
        match arguments.inputs.format {
            Format::Json => {
                record.start_json(output, true).add_value("variables", &variables).end_line()
            }
            Format::Text => output.print_result(
                &serde_json::to_string(&variables).expect("`variables` has only strings as keys"),
            ),
        }
        Ok(())
    })?;
    Ok(())
}
