//! The calls of `src/grammar.ts`.

use serde::Deserialize;
use urigram::conformance::Definition;
use urigram::reference::{generate_examples, render_diagram};
use urigram::scheme::SchemeDefinition;
use urigram_wasm::protocol::{Response, create_input};

use crate::description::{RuleDescription, SchemeDescription};
use crate::exception::{DiagnosticReport, Result};
use crate::rule::{RuleKey, find_built_in_rule};
use crate::source::GrammarSource;

/// The name of an operation, and its arguments.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    ListRules,
    ListSchemes,
    FindRule(String),
    LoadGrammar(GrammarSource),
    CheckGrammar(GrammarSource),
    Validate(String, RuleKey),
    BuildTree(String, RuleKey),
    FindComponents(String, RuleKey),
    FindValidPrefix(String, RuleKey),
    CompletePrefix(String, RuleKey),
    RenderDiagram(RuleKey),
    GenerateExamples(RuleKey, usize, u64, bool, bool),
}

pub fn run_request(request: Request) -> Result<Response> {
    let create_text_input = |text| create_input("text", text);
    Ok(match &request {
        Request::ListRules => {
            let descriptions = Definition::all().map(RuleDescription::from_definition);
            Response::new(descriptions.collect::<Vec<_>>())
        }
        Request::ListSchemes => {
            Response::new(SchemeDefinition::all().map(SchemeDescription::from).collect::<Vec<_>>())
        }
        Request::FindRule(name) => Response::new(RuleDescription::from_definition(Definition::of(
            find_built_in_rule(name)?,
        ))),
        Request::LoadGrammar(source) => {
            let rules: Vec<_> = source.load_grammar()?.iter_rules().collect();
            Response::new(rules.iter().map(RuleDescription::from_loaded_rule).collect::<Vec<_>>())
        }
        Request::CheckGrammar(source) => {
            let diagnostics = source.create_loader().check().into_iter();
            Response::new(diagnostics.map(DiagnosticReport::from).collect::<Vec<_>>())
        }
        Request::Validate(text, rule) => {
            rule.validate_input(create_text_input(text))?;
            Response::new(())
        }
        Request::BuildTree(text, rule) => rule.build_tree(create_text_input(text))?,
        Request::FindComponents(text, rule) => {
            Response::new(rule.find_components(create_text_input(text))?)
        }
        Request::FindValidPrefix(text, rule) => {
            Response::new(rule.find_valid_prefix(create_text_input(text))?)
        }
        Request::CompletePrefix(text, rule) => Response::new(rule.complete_prefix(text)?),
        Request::RenderDiagram(rule) => {
            let (svg, _width) = render_diagram(&rule.find_abnf()?);
            Response::new(svg)
        }
        Request::GenerateExamples(rule, count, seed, is_valid, true) => {
            Response::new(generate_examples(&rule.compile_matcher()?, *count, *seed, *is_valid)?)
        }
        Request::GenerateExamples(rule, count, seed, is_valid, false) => {
            Response::new(rule.generate_examples(*count, *seed, *is_valid)?)
        }
    })
}
