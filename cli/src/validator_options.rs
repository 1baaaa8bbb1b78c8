//! The options that add schemes to a validator, or replace its syntax with a rule.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use clap::Args;
use urigram::Validator;
use urigram::conformance::abnf::Matcher;
use urigram::conformance::find_abnf_rule;

use crate::display::display_text;
use crate::grammar_options::{GrammarOptions, find_loaded_rule, report_grammar_error};
use crate::output::Output;
use crate::rule_lookup::find_rule;

// Not a doc comment, which clap would show instead of the subcommand's summary.
#[derive(Args)]
pub struct SchemeOptions {
    #[command(flatten)]
    grammar: GrammarOptions,
    /// Add the scheme NAME to the default validation: its URIs must match RULE, a rule of --grammar
    /// that starts with the name. Repeatable
    #[arg(long = "define-scheme", value_name = "NAME=RULE", requires = "grammar_paths")]
    definitions: Vec<String>,
}

impl SchemeOptions {
    /// Compiles the loaded rule `name`, or without a name the first one, unless `--grammar` only
    /// defines schemes. Returns `None` if `name` is left to the built-in rules.
    pub fn compile_rule(&self, name: Option<&str>, output: &mut Output) -> Result<Option<Matcher>> {
        if self.definitions.is_empty() {
            return self.grammar.compile_rule(name, output);
        }
        self.reject_rule(name).map(|()| None)
    }

    /// Whether a `--define-scheme` has `name`, in any case.
    pub fn defines_scheme(&self, name: &str) -> bool {
        let mut pairs = self.definitions.iter().filter_map(|definition| definition.split_once('='));
        pairs.any(|(defined, _)| defined.eq_ignore_ascii_case(name))
    }

    /// Fails if there is a `rule_name` and a definition, which the rule would make ineffective.
    pub fn reject_rule(&self, rule_name: Option<&str>) -> Result<()> {
        ensure!(
            rule_name.is_none() || self.definitions.is_empty(),
            "--define-scheme cannot be combined with --rule, which replaces the default validation"
        );
        Ok(())
    }

    /// Like [`add_schemes`](Self::add_schemes), for a subcommand that has no other use for `--grammar`.
    pub fn add_required_schemes(
        &self,
        validator: Validator,
        output: &mut Output,
    ) -> Result<Validator> {
        ensure!(
            !self.grammar.has_grammar() || !self.definitions.is_empty(),
            "this subcommand needs --define-scheme NAME=RULE with --grammar"
        );
        self.add_schemes(validator, output)
    }

    /// Adds the scheme of each `--define-scheme` to `validator`.
    pub fn add_schemes(&self, validator: Validator, output: &mut Output) -> Result<Validator> {
        Ok(add_loaded_schemes(validator, &self.compile_schemes(output)?))
    }

    /// Returns the rule of each `--define-scheme`, by its name in lower case.
    pub fn compile_schemes(&self, output: &mut Output) -> Result<BTreeMap<String, Matcher>> {
        let mut rules = BTreeMap::new();
        if self.definitions.is_empty() {
            return Ok(rules);
        }
        let grammar = self.grammar.load_grammar(output)?.expect("clap requires --grammar");
        let scheme_rule = find_rule("scheme")?;
        for definition in &self.definitions {
            let pair = definition.split_once('=').filter(|(name, _)| scheme_rule.matches(name));
            let (name, rule_name) = pair.with_context(|| {
                let actual = display_text(definition);
                format!("--define-scheme takes NAME=RULE, such as geo=geo-URI, not \"{actual}\"")
            })?;
            let name = name.to_ascii_lowercase();
            ensure!(!rules.contains_key(&name), "--define-scheme defines `{name}` twice");
            let rule = match find_loaded_rule(&grammar, rule_name)? {
                Some(rule) => rule,
                None => find_abnf_rule(find_rule(rule_name)?),
            };
            let matcher = rule.compile().map_err(|error| report_grammar_error(&error, output))?;
            ensure!(
                can_start_with(&matcher, &format!("{name}:")),
                "--define-scheme: no text of the rule {} starts with `{name}:`; the rule must match the whole URI",
                rule.get_name()
            );
            rules.insert(name, matcher);
        }
        Ok(rules)
    }
}

pub fn add_loaded_schemes(validator: Validator, rules: &BTreeMap<String, Matcher>) -> Validator {
    rules.iter().fold(validator, |all, (name, rule)| all.add_loaded_scheme(name, rule.clone()))
}

/// Whether some text that `rule` matches starts with `prefix`, in lower or in upper case.
fn can_start_with(rule: &Matcher, prefix: &str) -> bool {
    let validator = Validator::from_loaded_rule(rule.clone());
    [prefix, &prefix.to_ascii_uppercase()].into_iter().any(|prefix| {
        validator.validate(prefix).err().is_none_or(|report| report.code != "unexpected")
    })
}
