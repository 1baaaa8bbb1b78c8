use std::fmt::Write;

use urigram_abnf::limits::{MAX_SOURCE_LENGTH, MAX_TREE_DEPTH, MAX_TREE_INPUT_LENGTH};
use urigram_abnf::{Generator, Grammar, LimitError, Loader, Recognizer, Source};

use crate::{assert_language, compile};

/// Returns `length` rules, each of which has `body` with `NEXT` replaced by the following rule.
fn create_chain(length: usize, body: &str, last_body: &str) -> String {
    let mut abnf = String::new();
    for index in 0..length {
        writeln!(abnf, "r{index} = {}", body.replace("NEXT", &format!("r{}", index + 1))).unwrap();
    }
    abnf + &format!("r{length} = {last_body}")
}

#[test]
fn matches_without_an_automaton_where_it_would_explode() {
    let matcher = compile(r#"a = *( "a" / "b" ) "a" 40( "a" / "b" )"#);
    assert!(matcher.get_automaton().is_none());
    assert_language(
        &matcher,
        &[&"a".repeat(50_000)],
        &[&("ab".repeat(25_000) + "c"), &"b".repeat(41)],
    );
}

#[test]
fn builds_trees_of_ambiguous_rules_in_linear_steps() {
    // Quadratic work would exceed the step limit.
    let matcher = compile("a = *b \"y\" / *b\nb = 1*\"x\"");
    assert_eq!(matcher.build_tree(&"x".repeat(200_000)).unwrap().root().children().count(), 1);
    let matcher = compile("list = \"x\" [ \",\" list ]");
    assert_language(&matcher, &[&("x,".repeat(100_000) + "x")], &[&"x,".repeat(100_000)]);
}

#[test]
fn rejects_huge_repetition_counts() {
    assert_language(&compile(r#"a = 1*65535"x""#), &[&"x".repeat(65_535)], &[&"x".repeat(65_536)]);
    for abnf in [r#"a = 4294967295"x""#, r#"a = *1000(*1000(*1000""))"#] {
        let error =
            Grammar::load("test", abnf).unwrap().find_rule("a").unwrap().compile().unwrap_err();
        assert!(error.to_string().contains("limit of 500000 states"), "{error}");
    }
}

#[test]
fn rejects_deep_groups_and_long_sources() {
    let nest = |depth| format!("a = {}\"x\"{}", "1*(".repeat(depth), ")".repeat(depth));
    assert_language(&compile(&nest(64)), &["xx"], &[""]);
    assert!(Grammar::load("test", &nest(100_000)).unwrap_err().to_string().contains("limit of 64"));
    let error = Grammar::load("test", &" ".repeat(MAX_SOURCE_LENGTH + 1)).unwrap_err();
    assert!(error.to_string().contains("limit of 1048576 bytes"));
}

#[test]
fn handles_long_chains_of_rules() {
    let abnf = create_chain(30_000, "NEXT", "\"x\"");
    let matcher = compile(&abnf);
    assert_language(&matcher, &["x"], &["y"]);
    assert_eq!(matcher.build_tree("x").unwrap_err(), LimitError::TreeDepth.into());
    assert_eq!(Generator::new(&matcher, 0).unwrap().cover_alternatives(), ["x"]);
    let source = Source::new("test", &create_chain(300, "NEXT", "\"x\""));
    assert_eq!(Loader::new().add_source(source).check(), []);
}

#[test]
fn handles_rules_that_double_in_size() {
    let matcher = compile(&create_chain(100, "NEXT NEXT", "[\"x\"]"));
    assert_language(&matcher, &["", "xxx"], &["xy"]);
    assert_eq!(matcher.build_tree("").unwrap_err(), LimitError::TreeNodes.into());
    let matcher = compile(&create_chain(100, "NEXT NEXT", "\"x\""));
    assert!(Generator::new(&matcher, 0).unwrap_err().to_string().contains("limit of 65536 bytes"));
}

#[test]
fn limits_the_depth_and_the_input_of_trees() {
    let matcher = compile(r#"a = "(" [a] ")""#);
    let nest = |depth| "(".repeat(depth) + &")".repeat(depth);
    assert_language(&matcher, &[&nest(100_000)], &[&"(".repeat(100_000)]);
    assert!(
        matcher.build_tree(&nest(MAX_TREE_DEPTH)).unwrap().to_string().lines().count()
            > MAX_TREE_DEPTH
    );
    assert_eq!(
        matcher.build_tree(&nest(MAX_TREE_DEPTH + 1)).unwrap_err(),
        LimitError::TreeDepth.into()
    );
    assert_eq!(
        matcher.build_tree(&nest(MAX_TREE_INPUT_LENGTH)).unwrap_err(),
        LimitError::TreeInputLength.into()
    );
    assert_eq!(matcher.is_match("(".repeat(10_000_000).as_bytes()), Err(LimitError::MatchMemory));
}

#[test]
#[ignore = "slow without optimisation; `.ci/run exhaustive` runs it"]
fn limits_the_steps_of_an_ambiguous_recursive_rule() {
    let matcher = compile(r#"a = a a / "x""#);
    assert_language(&matcher, &[&"x".repeat(10_000)], &[&("x".repeat(100) + "y")]);
    assert_eq!(
        matcher.is_match(("x".repeat(10_000) + "y").as_bytes()),
        Err(LimitError::MatchSteps)
    );
}
