//! `urigram rule`.

use anyhow::Result;
use clap::Args;
use urigram::conformance::abnf::{Grammar, Rule};
use urigram::conformance::find_abnf_rule;
use urigram::reference::RuleDescription;
use urigram::rules::LookupError;

use crate::grammar_options::{GrammarOptions, find_loaded_rule};
use crate::options::Format;
use crate::output::Output;
use crate::rule_lookup::find_rule;

#[derive(Args)]
#[command(after_help = "Example:\n  urigram rule rfc1738:httpurl")]
pub struct Arguments {
    /// A case-insensitive rule name, bare or qualified as in rfc3986:URI-reference
    #[arg(required_unless_present = "list", conflicts_with = "list")]
    name: Option<String>,
    /// List the qualified names of all built-in rules or, with --grammar, of all its rules
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    grammar: GrammarOptions,
    /// With json, print one object for each rule
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn run_command(arguments: &Arguments, output: &mut Output) -> Result<()> {
    let grammar = arguments.grammar.load_grammar(output)?;
    let mut separator = "";
    for rule in select_rules(grammar.as_ref(), arguments.name.as_deref())? {
        match arguments.format {
            Format::Text if arguments.list => output.print_result(rule.get_name()),
            Format::Text => {
                output.print_text(std::mem::replace(&mut separator, "\n"));
                output.print_text(RuleDescription::new(&rule));
            }
            Format::Json => print_json(&RuleDescription::new(&rule), output),
        }
    }
    Ok(())
}

fn select_rules(grammar: Option<&Grammar>, name: Option<&str>) -> Result<Vec<Rule>> {
    let find_built_in_rule = |name: &str| find_rule(name).map(find_abnf_rule);
    match (grammar, name) {
        (Some(grammar), None) => Ok(grammar.iter_rules().collect()),
        (None, None) => Ok(urigram::Rule::all().map(find_abnf_rule).collect()),
        (Some(grammar), Some(name)) if let Some(rule) = find_loaded_rule(grammar, name)? => {
            Ok(vec![rule])
        }
        (_, Some(name)) if let Err(LookupError::Ambiguous(names)) = urigram::Rule::find(name) => {
            names.into_iter().map(find_built_in_rule).collect()
        }
        (_, Some(name)) => Ok(vec![find_built_in_rule(name)?]),
    }
}

fn print_json(description: &RuleDescription, output: &mut Output) {
    let invalid_inputs: Vec<&String> = description.refuses.iter().map(|(input, _)| input).collect();
    let reasons: Vec<&String> =
        description.rejections.iter().map(|example| &example.reason).collect();
    output
        .start_json()
        .add_string("rule", &*description.name)
        .add_string("abnf", &*description.abnf)
        .add_string("description", &*description.description)
        .add_string("section", &*description.citation)
        .add_value("uses", &description.uses)
        .add_value("used_by", &description.used_by)
        .add_value("namesakes", &description.namesakes)
        .add_value("accepts", &description.accepts)
        .add_value("refuses", &invalid_inputs)
        .add_value("reasons", &reasons)
        .end_line();
}
