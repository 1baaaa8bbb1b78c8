//! Comparing one compiled rule with its ABNF.

use std::fmt;
use std::sync::OnceLock;

use super::derivation::{find_definition, find_invalid_node};
use super::inputs;
use crate::automaton::{Automaton, State};
use crate::diagnostic::{Diagnostic, DiagnosticKind, GrammarError};
use crate::generate::{Generator, shrink_input};
use crate::grammar::Grammar;
use crate::limits::LimitError;
use crate::matching::Matcher;

/// An input on which a compiled rule differs from its ABNF.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The qualified name of the rule.
    pub rule: &'static str,
    /// The counterexample.
    pub input: Vec<u8>,
    /// What differs, such as `the longest matching prefix`.
    pub property: String,
    /// What the ABNF gives.
    pub expected: String,
    /// What the combinators give.
    pub actual: String,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rule, input, property, expected, actual } = self;
        writeln!(
            f,
            "{rule} differs from its ABNF on the input {}, in {property}",
            quote_bytes(input)
        )?;
        write!(f, "  ABNF:        {expected}\n  combinators: {actual}")
    }
}

impl std::error::Error for Mismatch {}

fn quote_bytes(bytes: &[u8]) -> String {
    str::from_utf8(bytes)
        .map_or_else(|_| format!("b\"{}\"", bytes.escape_ascii()), |text| format!("{text:?}"))
}

/// Compares a compiled rule with the automaton of its ABNF, which shares no matching code with it.
///
/// [`assert_equivalent`](crate::assert_equivalent) runs one for each rule. Use this type to compare
/// other inputs, such as a fuzzer's.
#[derive(Debug)]
pub struct Oracle {
    rule: urigram_engine::Rule,
    matcher: Matcher,
    generator: Generator,
    /// For each state, an expected set that has been compared in full.
    verified_sets: Vec<OnceLock<urigram_engine::Expected>>,
}

impl Oracle {
    /// Pairs `rule` with the rule of the same name in `grammar`.
    ///
    /// # Errors
    ///
    /// If `grammar` has no such rule, or that rule cannot be compiled or has no automaton.
    pub fn new(rule: urigram_engine::Rule, grammar: &Grammar) -> Result<Self, GrammarError> {
        let definition = find_definition(grammar, rule.name()).ok_or_else(|| {
            Diagnostic::new(
                DiagnosticKind::UndefinedRule,
                None,
                format!("the ABNF does not define `{rule}`"),
            )
        })?;
        let matcher = definition.compile()?;
        let generator = Generator::new(&matcher, 3986)?;
        let automaton = matcher.get_automaton().ok_or_else(|| match definition.is_recursive() {
            true => Diagnostic {
                message: format!("`{rule}` is recursive, so it has no automaton to compare with"),
                ..definition.diagnose_limit(LimitError::AutomatonStates)
            },
            false => definition.diagnose_limit(LimitError::AutomatonStates),
        })?;
        let verified_sets = automaton.states().map(|_| OnceLock::new()).collect();
        Ok(Self { rule, matcher, generator, verified_sets })
    }

    /// Returns the loaded rule.
    pub fn get_matcher(&self) -> &Matcher {
        &self.matcher
    }

    fn get_automaton(&self) -> &Automaton {
        self.matcher.get_automaton().expect("`new` checks that there is an automaton")
    }

    /// Returns the test suite: Chow's W-method, every byte in every state, every alternative, runs
    /// across SIMD block boundaries, and seeded random derivations with their mutations.
    pub fn generate_inputs(&self) -> impl Iterator<Item = Vec<u8>> {
        let automaton = self.get_automaton();
        let unminimized = self.matcher.get_unminimized_automaton().into_iter();
        let texts = inputs::generate_w_method_inputs(automaton)
            .chain(unminimized.flat_map(Automaton::generate_transition_cover))
            .chain(inputs::generate_derivations(self.generator.clone()))
            .chain(inputs::generate_long_runs(automaton));
        texts.map(String::into_bytes).chain(inputs::generate_every_byte(automaton))
    }

    /// Runs the test suite, and returns the mismatch with the shortest input, if there is one.
    pub fn find_shortest_mismatch(&self) -> Option<Mismatch> {
        let mut shortest: Option<Mismatch> = None;
        for input in self.generate_inputs() {
            if shortest.as_ref().is_none_or(|mismatch| input.len() < mismatch.input.len()) {
                shortest = self.compare_input(&input).err().map(|mismatch| *mismatch).or(shortest);
            }
        }
        let Ok(text) = String::from_utf8(shortest.as_ref()?.input.clone()) else { return shortest };
        let shrunk = shrink_input(text, |input| self.compare_input(input.as_bytes()).is_err());
        self.compare_input(shrunk.as_bytes()).err().map(|mismatch| *mismatch)
    }

    /// Compares the longest matching prefix, the validation result, the error's offset and expected
    /// set, and checks that the parse tree is a derivation.
    ///
    /// # Errors
    ///
    /// The first of those that differs.
    pub fn compare_input(&self, input: &[u8]) -> Result<(), Box<Mismatch>> {
        let walk = self.get_automaton().walk(input);
        let describe_prefix = |length: Option<usize>| {
            length.map_or("no match".into(), |length| quote_bytes(&input[..length]))
        };
        self.compare(
            input,
            "the longest matching prefix",
            [walk.longest, self.rule.prefix(input)],
            describe_prefix,
        )?;

        let describe_result = |is_valid: bool| if is_valid { "valid" } else { "invalid" }.into();
        let (is_valid, result) = (walk.longest == Some(input.len()), self.rule.check(input));
        self.compare(input, "the validation result", [is_valid, result.is_ok()], describe_result)?;
        if let Err(error) = &result {
            self.compare(input, "the error's offset", [walk.offset, error.offset()], |offset| {
                offset.to_string()
            })?;
            self.compare_expected_set(input, walk.state, error.expected())?;
        }

        let Ok(text) = str::from_utf8(input) else { return Ok(()) };
        // After an invalid character, building a tree would only repeat the search for the error.
        if walk.offset < input.len() {
            return Ok(());
        }
        let tree = self.rule.tree(text);
        self.compare(
            input,
            "the validation result of the parse tree",
            [is_valid, tree.is_ok()],
            describe_result,
        )?;
        let Ok(tree) = tree else { return Ok(()) };
        let (root, grammar) = (tree.root(), self.matcher.get_rule().get_grammar());
        let roots = [(self.rule.name(), text), (root.rule(), root.text())];
        self.compare(input, "the root of the parse tree", roots, |root| format!("{root:?}"))?;
        let Some(node) = find_invalid_node(grammar, root) else { return Ok(()) };
        let abnf = find_definition(grammar, node.rule())
            .map_or("no such rule".into(), |rule| rule.get_abnf().into());
        let pieces = format!("{:?}", node.pieces().collect::<Vec<_>>());
        Err(self.create_mismatch(input, format!("the children of {node:?}"), [abnf, pieces]))
    }

    fn compare_expected_set(
        &self,
        input: &[u8],
        state: State,
        actual: &urigram_engine::Expected,
    ) -> Result<(), Box<Mismatch>> {
        if self.verified_sets[state].get() == Some(actual) {
            return Ok(());
        }
        let automaton = self.get_automaton();
        let describe =
            |is_expected: bool| if is_expected { "expected" } else { "not expected" }.into();
        let allows_end = [automaton.is_accepting(state), actual.allows_end()];
        self.compare(
            input,
            "whether the error expects the end of the input",
            allows_end,
            describe,
        )?;
        for &character in automaton.classes().iter().flatten() {
            let is_expected =
                [automaton.next(state, character).is_some(), actual.contains(character)];
            self.compare(
                input,
                format_args!("whether the error expects {character:?}"),
                is_expected,
                describe,
            )?;
        }
        self.verified_sets[state].get_or_init(|| actual.clone());
        Ok(())
    }

    /// `values` are the expected one and the actual one.
    fn compare<T: PartialEq>(
        &self,
        input: &[u8],
        property: impl fmt::Display,
        values: [T; 2],
        describe: impl Fn(T) -> String,
    ) -> Result<(), Box<Mismatch>> {
        if values[0] == values[1] {
            return Ok(());
        }
        Err(self.create_mismatch(input, property.to_string(), values.map(describe)))
    }

    fn create_mismatch(
        &self,
        input: &[u8],
        property: String,
        [expected, actual]: [String; 2],
    ) -> Box<Mismatch> {
        Box::new(Mismatch {
            rule: self.rule.name(),
            input: input.into(),
            property,
            expected,
            actual,
        })
    }
}
