//! The test target that `--op`, `--rule`, `--grammar` and `--scheme` select.

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use urigram::conformance::Subject;
use urigram::scheme::SchemeDefinition;

use crate::display::display_text;
use crate::grammar_options::GrammarOptions;
use crate::output::Output;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Operation {
    /// The validation results and components of --rule
    Parse,
    /// The default validation, with components and each scheme's details
    Check,
    /// Resolution by RFC 3986 section 5.2
    Resolve,
    /// Normalisation by RFC 3986 section 6.2.2
    Normalize,
    /// Template expansion by RFC 6570
    Expand,
}

/// Fails if `operation` would ignore one of the other options.
pub fn select_target(
    operation: Option<Operation>,
    rule_name: Option<&str>,
    scheme_name: Option<&str>,
    grammar: &GrammarOptions,
    output: &mut Output,
) -> Result<Subject> {
    let operation = operation.unwrap_or(if scheme_name.is_some() {
        Operation::Check
    } else {
        Operation::Parse
    });
    ensure!(scheme_name.is_none() || operation == Operation::Check, "--scheme needs --op check");
    for (option, is_given) in
        [("--grammar", grammar.has_grammar()), ("--rule", rule_name.is_some())]
    {
        ensure!(!is_given || scheme_name.is_none(), "{option} cannot be combined with --scheme");
        ensure!(!is_given || operation == Operation::Parse, "{option} needs --op parse");
    }
    Ok(match operation {
        Operation::Parse => grammar.select_target(rule_name, output)?,
        Operation::Check => Subject::Check(scheme_name.map(find_scheme).transpose()?),
        Operation::Resolve => Subject::Resolve,
        Operation::Normalize => Subject::Normalize,
        Operation::Expand => Subject::Expand,
    })
}

fn find_scheme(name: &str) -> Result<&'static SchemeDefinition> {
    SchemeDefinition::find(name).with_context(|| {
        format!("there is no scheme `{}`; `urigram schemes` lists them", display_text(name))
    })
}
