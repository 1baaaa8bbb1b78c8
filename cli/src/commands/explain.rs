//! `urigram explain`.

use anyhow::Result;
use clap::Args;
use urigram::text::{find_secret_ranges, mask_secrets};
use urigram::{Tree, reference};

use crate::diagnostic::Diagnostic;
use crate::input::InputOptions;
use crate::input_error::{InputError, validate_input};
use crate::operands::OperandParser;
use crate::options::Format;
use crate::output::Output;
use crate::validator::Validator;

#[derive(Args)]
#[command(after_help = "Example:\n  urigram explain --base http://a/b/c/d ../g")]
pub struct Arguments {
    /// Show step by step how each input is resolved against this URI
    #[arg(long)]
    base: Option<String>,
    #[command(flatten)]
    inputs: InputOptions,
}

pub fn run_command(arguments: &Arguments, output: &mut Output) -> Result<()> {
    let parser = OperandParser::new(false)?;
    let is_json = arguments.inputs.format == Format::Json;
    let base = arguments.base.as_deref().map(|base| parser.parse_base(base)).transpose()?;
    let base_text = base
        .as_ref()
        .map(|base| if is_json { base.as_str().into() } else { mask_secrets(base.as_str()) });
    let base = base_text.as_deref().map(|base| parser.parse_base(base)).transpose()?;
    output.send_diagnostics_to_stdout();
    arguments.inputs.for_each_record(output, |output, record| {
        let text = record.text;
        if text.len() > Tree::MAX_INPUT {
            let message = "the input is longer than 1 MiB, the limit for an explanation";
            return Err(InputError::new("too-long", message, 0..0));
        }
        let result = match base {
            Some(_) => parser.parse_reference(text).map(|_| Ok(()))?,
            None => validate_input(Validator::Default, text),
        };
        // An explanation decodes components, so text for people is masked first.
        let shown_text = if is_json { text.into() } else { mask_secrets(text) };
        let explanation = match (result, &base) {
            (Err(error), _) if is_json => return Err(error),
            (Err(error), _)
                if shown_text != text && !has_same_unfixable_error(&shown_text, &error) =>
            {
                // The masked text would not show this error, or its fix would contain the mask.
                let Some(reading) = reference::explain_whatwg_reading(text) else {
                    return Err(error);
                };
                output.record_rejection();
                let secret_ranges = find_secret_ranges(text);
                let diagnostic = Diagnostic::from_record(record, &error, &secret_ranges);
                diagnostic.format_snippet(output.has_colored_diagnostics()) + &reading
            }
            (_, Some(base)) => {
                reference::explain_resolution(base, &parser.parse_reference(&shown_text)?)
            }
            (_, None) if is_json => reference::explain(text),
            (result, None) => {
                if result.is_err() {
                    output.record_rejection();
                }
                reference::explain_masked(text)
            }
        };
        if is_json {
            record.start_json(output, true).add_string("output", &*explanation).end_line();
        } else {
            output.print_separator();
            output.print_text(explanation);
        }
        Ok(())
    })?;
    Ok(())
}

fn has_same_unfixable_error(masked_text: &str, error: &InputError) -> bool {
    urigram::repair(masked_text).is_err_and(|masked_error| masked_error.code() == error.code)
}
