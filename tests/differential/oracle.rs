//! Compares a built-in rule with its ABNF on one input. The fuzzer uses it too.

use urigram::conformance::abnf::Oracle;
use urigram::conformance::find_abnf_rule;
use urigram::{Iri, IriRef, Rule, Uri, UriRef};

pub struct UriOracle {
    rule: &'static Rule,
    pub syntax: Oracle,
}

impl UriOracle {
    pub fn new(rule: &'static Rule) -> Self {
        let syntax =
            Oracle::new(*rule.as_engine_rule(), find_abnf_rule(rule).get_grammar()).unwrap();
        Self { rule, syntax }
    }

    /// Compares the combinators with the automaton.
    pub fn assert_syntax(&self, input: &[u8]) {
        if let Err(mismatch) = self.syntax.compare_input(input) {
            panic!("{mismatch}");
        }
    }

    /// Compares the URI diagnostics and the typed URIs with the automaton.
    pub fn assert_diagnostics(&self, input: &[u8]) {
        let (rule, escaped) = (self.rule, input.escape_ascii());
        let walk = self.syntax.get_matcher().get_automaton().unwrap().walk(input);
        let expected_offset = (walk.longest != Some(input.len())).then_some(walk.offset);
        let error = rule.check(input).err();
        assert_eq!(error.map(|error| error.offset()), expected_offset, "{rule} on \"{escaped}\"");
        assert!(
            error.is_none_or(|error| input.get(error.span()).is_some()),
            "{rule} on \"{escaped}\""
        );

        let Ok(text) = str::from_utf8(input) else { return };
        let typed_error = match rule.name() {
            "rfc3986:URI" => Uri::parse(text).err(),
            "rfc3986:URI-reference" => UriRef::parse(text).err(),
            "rfc3987:IRI" => Iri::parse(text).err(),
            "rfc3987:IRI-reference" => IriRef::parse(text).err(),
            _ => return,
        };
        assert_eq!(typed_error, error, "{rule} on {text:?}");
    }
}
