//! Operations on a rule that is built in or loaded.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use urigram::conformance::find_abnf_rule;
use urigram::{Report, Validator};
use urigram_abnf::{Generator, Matcher, Recognizer};
use urigram_bindings::input::{IndexConverter, Input};
use urigram_bindings::parse::validate_input;
use urigram_bindings::rules::{find_rule_index, get_rule};
use urigram_bindings::tree::report_rule_error;
use urigram_wasm::cache::Cache;
use urigram_wasm::exception::Exception;
use urigram_wasm::response::Response;
use urigram_wasm::tree::{build_tree, encode_tree};

use crate::exception::Result;
use crate::source::GrammarSource;

thread_local! {
    static MATCHERS: RefCell<Cache<RuleKey, Matcher>> = RefCell::default();
}

/// Identifies a rule. It is built in if it has no `source`.
#[derive(Clone, PartialEq, Deserialize)]
pub struct RuleKey {
    name: String,
    source: Option<GrammarSource>,
}

#[derive(Serialize)]
pub struct ComponentRange {
    name: &'static str,
    start: usize,
    end: usize,
}

pub fn find_built_in_rule(name: &str) -> Result<&'static urigram::Rule> {
    let index =
        find_rule_index(name).map_err(|error| Exception::from_lookup_error(name, &error))?;
    Ok(get_rule(index))
}

impl RuleKey {
    /// Returns the rule's combinator, or `None` if the rule is loaded.
    fn find_combinator(&self) -> Result<Option<&'static urigram::Rule>> {
        self.source.is_none().then(|| find_built_in_rule(&self.name)).transpose()
    }

    pub fn find_abnf(&self) -> Result<urigram_abnf::Rule> {
        let Some(source) = &self.source else {
            return find_built_in_rule(&self.name).map(find_abnf_rule);
        };
        source.load_grammar()?.find_rule(&self.name).ok_or_else(|| {
            Exception::from_lookup_error(&self.name, &urigram::rules::LookupError::Unknown).into()
        })
    }

    pub fn compile_matcher(&self) -> Result<Matcher> {
        let compile_matcher = || Ok(self.find_abnf()?.compile()?);
        MATCHERS.with_borrow_mut(|cache| cache.get_or_create(self, compile_matcher).cloned())
    }

    pub fn validate_input(&self, input: Input<'_>) -> Result<()> {
        let validator = match self.find_combinator()? {
            Some(rule) => Validator::from_rule(rule),
            None => Validator::from_loaded_rule(self.compile_matcher()?),
        };
        Ok(validate_input(&validator, input)?)
    }

    pub fn build_tree(&self, input: Input<'_>) -> Result<Response<'static>> {
        if let Some(rule) = self.find_combinator()? {
            return Ok(build_tree(input, rule)?);
        }
        let matcher = self.compile_matcher()?;
        let tree = matcher
            .build_tree(input.text)
            .map_err(|error| input.create_error(Report::from_match_error(&error, input.text)))?;
        Ok(encode_tree(tree.root(), input))
    }

    pub fn find_components(&self, input: Input<'_>) -> Result<Vec<ComponentRange>> {
        let Some(rule) = self.find_combinator()? else {
            return self.validate_input(input).map(|()| Vec::new());
        };
        let components =
            rule.components(input.text).map_err(|error| report_rule_error(rule, error, input))?;
        let mut converter = IndexConverter::new(input);
        let ranges = components.iter().filter_map(|(name, text)| {
            let (start, end) = converter.convert_range(input.text.substr_range(text?)?.into());
            Some(ComponentRange { name, start, end })
        });
        Ok(ranges.collect())
    }

    pub fn find_valid_prefix(&self, input: Input<'_>) -> Result<Option<usize>> {
        let length = match self.find_combinator()? {
            Some(rule) => rule.prefix(input.text),
            None => {
                let matcher = self.compile_matcher()?;
                matcher.get_automaton().and_then(|automaton| automaton.walk(input.text).longest)
            }
        };
        Ok(length.map(|length| IndexConverter::new(input).convert_offset(length)))
    }

    pub fn complete_prefix(&self, prefix: &str) -> Result<Option<String>> {
        Ok(self.compile_matcher()?.get_automaton().and_then(|automaton| {
            let walk = automaton.walk(prefix);
            let suffix = automaton.completion(walk.state);
            automaton.accepts([prefix, suffix].concat()).then(|| suffix.into())
        }))
    }

    pub fn generate_examples(
        &self,
        count: usize,
        seed: u64,
        is_valid: bool,
    ) -> Result<Vec<String>> {
        let generator = Generator::new(&self.compile_matcher()?, seed)?;
        Ok(match is_valid {
            true => generator.into_valid_inputs().take(count).collect(),
            false => generator.into_invalid_inputs().take(count).collect(),
        })
    }
}
