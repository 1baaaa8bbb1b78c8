//! `urigram check`.

use anyhow::{Result, ensure};
use clap::Args;
use urigram::Iri;
use urigram::conformance::abnf::Matcher;
use urigram::policy::Policy;

use crate::display::display_text;
use crate::grammar_options::GrammarOptions;
use crate::host_policy::{HostPolicyOptions, check_policy};
use crate::input::InputOptions;
use crate::input_error::{InputError, RecordResult, validate_input, validate_syntax};
use crate::operands::OperandParser;
use crate::options::{Format, IriOption, RuleOption};
use crate::output::Output;
use crate::rule_lookup::find_rule;
use crate::validator::Validator;

#[derive(Args)]
#[command(
    after_help = "Example:\n  urigram check --base https://example.com/ --scheme https --file links.txt"
)]
pub struct Arguments {
    #[command(flatten)]
    rule: RuleOption,
    #[command(flatten)]
    grammar: GrammarOptions,
    /// Allow only these schemes, separated by commas
    #[arg(long = "scheme", value_name = "S,S")]
    scheme_lists: Vec<String>,
    #[command(flatten)]
    host_policy: HostPolicyOptions,
    #[command(flatten)]
    syntax: IriOption,
    /// Resolve each input against this URI first
    #[arg(long)]
    base: Option<String>,
    #[command(flatten)]
    inputs: InputOptions,
}

pub fn run_command(arguments: &Arguments, output: &mut Output) -> Result<()> {
    ensure!(
        !arguments.syntax.iri || !arguments.grammar.has_grammar(),
        "--iri cannot be combined with --grammar"
    );
    let loaded_rule = arguments.grammar.compile_rule(arguments.rule.rule.as_deref(), output)?;
    let validator = if loaded_rule.is_some() {
        Validator::Default
    } else {
        arguments.rule.find_validator_for(&arguments.syntax)?
    };
    let checker = Checker {
        validator,
        loaded_rule,
        allowed_schemes: parse_schemes(&arguments.scheme_lists)?,
        host_policy: arguments.host_policy.build_policy()?,
    };
    let base = match &arguments.base {
        Some(base) => {
            let is_iri = arguments.syntax.iri
                || matches!(validator, Validator::Rule(rule) if rule.grammar() == "rfc3987");
            let parser = OperandParser::new(is_iri)?;
            Some((parser.parse_base(base)?, parser))
        }
        None => None,
    };
    let is_json = arguments.inputs.format == Format::Json;
    let (base, checker) = (&base, &checker);
    let mut target_buffer = String::new();

    output.send_diagnostics_to_stdout();
    let input_count = arguments.inputs.for_each_record(
        output,
        #[inline(always)]
        move |output, record| {
            match base {
                Some((base, parser)) => {
                    checker.check_resolved(base, *parser, record.text, &mut target_buffer)?;
                }
                None => checker.check_text(record.text)?,
            }
            if is_json {
                record.start_json(output, true).end_line();
            }
            Ok(())
        },
    )?;
    if !is_json {
        let invalid_count = output.get_rejection_count();
        let valid_count = input_count - invalid_count;
        output.print_text(format_args!(
            "{input_count} checked, {valid_count} valid, {invalid_count} invalid\n"
        ));
    }
    Ok(())
}

/// Splits the lists here rather than in clap, so that an error can mask the whole value.
fn parse_schemes(scheme_lists: &[String]) -> Result<Vec<&str>> {
    let mut schemes = Vec::new();
    for list in scheme_lists {
        for scheme in list.split(',') {
            ensure!(
                find_rule("scheme")?.matches(scheme),
                "--scheme takes scheme names such as `http,https`, not \"{}\"",
                display_text(list)
            );
            schemes.push(scheme);
        }
    }
    Ok(schemes)
}

struct Checker<'a> {
    validator: Validator,
    /// A rule of `--grammar`, which replaces `validator`.
    loaded_rule: Option<Matcher>,
    /// Empty if every scheme is allowed.
    allowed_schemes: Vec<&'a str>,
    host_policy: Option<Policy>,
}

impl Checker<'_> {
    #[inline(always)]
    fn check_text(&self, text: &str) -> RecordResult {
        match &self.loaded_rule {
            Some(rule) => validate_syntax(rule, text)?,
            None => validate_input(self.validator, text)?,
        }
        self.check_scheme(text)?;
        self.host_policy.as_ref().map_or(Ok(()), |policy| check_policy(policy, text))
    }

    #[inline(always)]
    fn check_scheme(&self, text: &str) -> RecordResult {
        if self.allowed_schemes.is_empty() {
            return Ok(());
        }
        let scheme = Iri::try_parse(text).map_or("", |iri| iri.scheme());
        if self.allowed_schemes.iter().any(|allowed| allowed.eq_ignore_ascii_case(scheme)) {
            return Ok(());
        }
        let message = format!("the scheme must be {}", self.allowed_schemes.join(" or "));
        Err(InputError::new("scheme-not-allowed", message, 0..scheme.len()))
    }

    fn check_resolved(
        &self,
        base: &Iri<&str>,
        parser: OperandParser,
        text: &str,
        target_buffer: &mut String,
    ) -> RecordResult {
        let reference = parser.parse_reference(text)?;
        if reference.scheme().is_some() {
            return self.check_text(text);
        }
        let target = base.resolve_into(&reference, target_buffer).as_str();
        self.check_text(target).map_err(|error| {
            // The span must index `text`, so an error in a part of the base marks all of `text`.
            let prefix_length = match reference.has_authority() {
                true => base.scheme().len() + 1,
                false => target.len().saturating_sub(text.len()),
            };
            let start = error.span.start.checked_sub(prefix_length);
            let span = start.map(|start| start..start + error.span.len()).filter(|span| {
                let part = text.get(span.clone());
                part.is_some() && part == target.get(error.span.clone())
            });
            let message = format!("once resolved, {}", error.message);
            InputError::new(error.code, message, span.unwrap_or(0..text.len()))
        })
    }
}
