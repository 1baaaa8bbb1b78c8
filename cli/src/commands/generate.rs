//! `urigram generate`.

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use urigram::Validator;
use urigram::conformance::abnf::Matcher;
use urigram::conformance::{Language, Subject};

use super::parse::add_components;
use crate::diagnostic::add_json_error;
use crate::grammar_options::GrammarOptions;
use crate::input_error::InputError;
use crate::options::Format;
use crate::output::json_text::JsonText;
use crate::output::{Output, is_closed_pipe};
use crate::test_target::{Operation, select_target};

#[derive(Args)]
#[command(after_help = "\
Examples:
  urigram generate --rule URI --suite > vectors.jsonl
  urigram generate --scheme mailto --count 100")]
pub struct Arguments {
    /// The rule to generate inputs for [default: rfc3986:URI]
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    grammar: GrammarOptions,
    /// What makes an input valid [default: parse, or check with --scheme]
    #[arg(long = "op", value_name = "OP")]
    validation: Option<Validation>,
    /// With --op check, keep every input inside this scheme
    #[arg(long, value_name = "NAME")]
    scheme: Option<String>,
    /// The number of inputs to generate
    #[arg(long, value_name = "N", default_value_t = 20)]
    count: usize,
    /// The random seed. The same seed gives the same inputs
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Generate invalid inputs, each a small mutation of a valid one
    #[arg(long)]
    invalid: bool,
    /// Print the whole suite that `conform` uses, as JSON Lines
    #[arg(long, conflicts_with_all = ["count", "invalid"])]
    suite: bool,
    /// With json, print each input with its validation result, and its components or its error
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Validation {
    /// The rule of --rule
    Parse,
    /// The default validation: the generic syntax, and the specification of the scheme
    Check,
}

pub fn run_command(arguments: &Arguments, output: &mut Output) -> Result<()> {
    let operation = arguments.validation.map(|validation| match validation {
        Validation::Parse => Operation::Parse,
        Validation::Check => Operation::Check,
    });
    let (rule, scheme) = (arguments.rule.as_deref(), arguments.scheme.as_deref());
    let target = select_target(operation, rule, scheme, &arguments.grammar, output)?;
    let loaded_rule: Matcher;
    let (language, validator) = match target {
        Subject::Parse(rule) => (Language::Rule(rule), Validator::from_rule(rule)),
        Subject::Check(scheme) => {
            (scheme.map_or(Language::DefaultValidation, Language::Scheme), Validator::new())
        }
        _ => {
            loaded_rule = target.create_generator(0).get_matcher().clone();
            (Language::Loaded(&loaded_rule), Validator::from_loaded_rule(loaded_rule.clone()))
        }
    };
    // A line reader would skip a blank input and split one with a line break, so text output omits
    // them. A rule that has nothing else is detected by a long run of such inputs.
    const MAX_OMITTED_RUN: usize = 1_000;
    let mut omitted_count = 0;
    let is_printed = move |input: &String| {
        let is_omitted = arguments.format == Format::Text
            && (input.trim().is_empty() || input.contains(['\r', '\n']));
        omitted_count = if is_omitted { omitted_count + 1 } else { 0 };
        !is_omitted || omitted_count > MAX_OMITTED_RUN
    };
    let inputs: Box<dyn Iterator<Item = String>> = if arguments.suite {
        Box::new(target.suite(arguments.seed).into_iter().map(|case| case.input))
    } else {
        let inputs = language.iter_inputs(arguments.seed, !arguments.invalid)?;
        Box::new(inputs.filter(is_printed).take(arguments.count))
    };

    let mut printed_count = 0;
    for input in inputs {
        if arguments.format == Format::Text && !arguments.suite {
            ensure!(
                !input.contains(['\r', '\n']),
                "the inputs of {target} have line breaks, which text output cannot show; add --format json"
            );
            output.print_result(&input);
        } else {
            print_json(target, &validator, &input, output);
        }
        printed_count += 1;
        match output.get_stdout().flush_if_full() {
            // No input is left unread, so `generate | head` succeeds.
            Err(error) if is_closed_pipe(&error) => return Ok(()),
            result => result?,
        }
    }
    ensure!(
        arguments.suite || printed_count == arguments.count,
        "found only {printed_count} invalid inputs: {target} accepts almost any text, or matching it exceeds a limit"
    );
    Ok(())
}

fn print_json(target: Subject, validator: &Validator, input: &str, output: &mut Output) {
    let result = validator.parse(input);
    let mut object = output.start_json();
    object.add_string("input", input).add_bool("valid", result.is_ok());
    match result {
        Ok(_) if matches!(target, Subject::Loaded(_)) => {}
        Ok(parsed) => {
            let text = JsonText::new(input);
            add_components(&mut object, &parsed.components(), text);
            if validator.checks_schemes() {
                object.add_object("details", |details| {
                    parsed.for_each_detail(|name, detail| _ = details.add_value(name, detail));
                });
            }
        }
        Err(report) => {
            add_json_error(&mut object, input, &InputError::from_report(*report, validator));
        }
    }
    object.end_line();
}
