//! The calls of `src/grammar.ts`.

use serde::Deserialize;
use urigram::conformance::Definition;
use urigram::reference::{generate_examples, render_diagram};
use urigram::scheme::SchemeDefinition;
use urigram_bindings::generate::generate_inputs;
use urigram_wasm::exception::Exception;
use urigram_wasm::operands::{Operands, create_input};
use urigram_wasm::response::Response;

use crate::description::{RuleDescription, SchemeDescription};
use crate::exception::{DiagnosticReport, Result};
use crate::rule::{RuleKey, find_built_in_rule};
use crate::source::GrammarSource;

/// The name of an operation, and its arguments.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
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
    GenerateInputs(Option<String>, usize, u64, bool),
}

/// Takes a [`Request`] as JSON.
pub fn run_request<'a>(operands: &mut Operands<'a>) -> Result<Response<'a>> {
    let request = operands.read_json()?;
    let create_text_input = |text| create_input("text", text);
    Ok(match &request {
        Request::ListRules => {
            let descriptions = Definition::all().map(RuleDescription::from_definition);
            Response::from_json(descriptions.collect::<Vec<_>>())
        }
        Request::ListSchemes => Response::from_json(
            SchemeDefinition::all().map(SchemeDescription::from).collect::<Vec<_>>(),
        ),
        Request::FindRule(name) => Response::from_json(RuleDescription::from_definition(
            Definition::of(find_built_in_rule(name)?),
        )),
        Request::LoadGrammar(source) => {
            let rules: Vec<_> = source.load_grammar()?.iter_rules().collect();
            Response::from_json(
                rules.iter().map(RuleDescription::from_loaded_rule).collect::<Vec<_>>(),
            )
        }
        Request::CheckGrammar(source) => {
            let diagnostics = source.create_loader().check().into_iter();
            Response::from_json(diagnostics.map(DiagnosticReport::from).collect::<Vec<_>>())
        }
        Request::Validate(text, rule) => {
            rule.validate_input(create_text_input(text))?;
            Response::Null
        }
        Request::BuildTree(text, rule) => rule.build_tree(create_text_input(text))?,
        Request::FindComponents(text, rule) => {
            Response::from_json(rule.find_components(create_text_input(text))?)
        }
        Request::FindValidPrefix(text, rule) => {
            Response::from_json(rule.find_valid_prefix(create_text_input(text))?)
        }
        Request::CompletePrefix(text, rule) => Response::from_json(rule.complete_prefix(text)?),
        Request::RenderDiagram(rule) => {
            let (svg, _width) = render_diagram(&rule.find_abnf()?);
            Response::from_text(svg)
        }
        Request::GenerateExamples(rule, count, seed, is_valid, true) => Response::from_json(
            generate_examples(&rule.compile_matcher()?, *count, *seed, *is_valid)?,
        ),
        Request::GenerateExamples(rule, count, seed, is_valid, false) => {
            Response::from_json(rule.generate_examples(*count, *seed, *is_valid)?)
        }
        Request::GenerateInputs(name, count, seed, is_valid) => {
            let rule = name.as_deref().map(find_built_in_rule).transpose()?;
            let inputs = generate_inputs(rule, *count, *seed, *is_valid);
            Response::from_json(inputs.map_err(|error| Exception::RangeError(error.to_string()))?)
        }
    })
}
