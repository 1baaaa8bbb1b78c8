use std::collections::HashSet;

use urigram::Rule;
use urigram::conformance::abnf::Grammar;
use urigram::conformance::{GenerationError, Language, generate_inputs};
use urigram::scheme::SchemeDefinition;

use crate::sampling::get_stride;

#[test]
fn inputs_of_each_scheme_have_that_scheme_and_the_requested_validity() {
    let schemes = SchemeDefinition::all().filter(|scheme| scheme.rule().is_some());
    for scheme in schemes.step_by(get_stride(5)).chain(SchemeDefinition::find("ssh")) {
        for is_valid in [true, false] {
            let inputs = generate_inputs(Language::Scheme(scheme), 100, 1, is_valid).unwrap();
            assert_eq!(inputs.iter().collect::<HashSet<_>>().len(), 100);
            for input in inputs {
                assert!(input.to_lowercase().starts_with(&format!("{}:", scheme.name())));
                assert_eq!(urigram::parse(&input).is_ok(), is_valid, "{input}");
            }
        }
    }
}

#[test]
fn default_validation_covers_the_schemes_and_is_reproducible() {
    let generate = |count, seed| generate_inputs(Language::DefaultValidation, count, seed, true);
    let inputs = generate(200, 1).unwrap();
    let schemes: HashSet<_> =
        inputs.iter().map(|input| urigram::parse(input).unwrap().scheme().to_lowercase()).collect();
    assert!(["http", "sips", "stuns", "urn"].iter().all(|scheme| schemes.contains(*scheme)));
    assert_eq!(generate(50, 1).unwrap(), inputs[..50]);
    assert_ne!(generate(200, 2).unwrap(), inputs);
}

#[test]
fn generates_for_a_rule_or_returns_an_error() {
    let rule = Rule::find("h16").unwrap();
    let inputs = generate_inputs(Language::Rule(rule), 30, 0, false).unwrap();
    assert!(inputs.len() == 30 && !inputs.iter().any(|input| rule.matches(input)));

    let generate_invalid = |abnf| {
        let matcher = Grammar::load("test", abnf).unwrap().find_rule("a").unwrap().compile();
        generate_inputs(Language::Loaded(&matcher.unwrap()), 5, 0, false)
    };
    assert!(matches!(generate_invalid("a = \"x\" / <text>"), Err(GenerationError::Grammar(_))));
    assert!(matches!(
        generate_invalid("a = *%x00-10FFFF"),
        Err(GenerationError::TooFewInputs { found_count: 0 })
    ));
}
