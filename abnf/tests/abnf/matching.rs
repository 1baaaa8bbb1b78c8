use urigram_abnf::{MatchError, Recognizer};

use crate::{assert_language, compile};

#[test]
fn accepts_any_derivation() {
    assert_language(&compile(r#"a = *ALPHA "x" ( "1" / "12" ) "3""#), &["x13", "xxx123"], &["123"]);
}

#[test]
fn handles_left_right_and_cyclic_recursion() {
    for abnf in [
        r#"a = a "x" / "x""#,
        r#"a = "x" [a]"#,
        "a = b / a a\nb = a / \"x\"",
        r#"a = [a] *0"y" "x""#,
    ] {
        assert_language(&compile(abnf), &["x", "xxxxx"], &["", "xy"]);
    }
}

#[test]
fn describes_the_offset_the_expected_set_and_the_rule() {
    let abnf = "list = \"[\" [ item *( \",\" item ) ] \"]\"\nitem = number / list / %x80-FF / HTAB\nnumber = DIGIT [ \".\" DIGIT ]";
    let describe_error = |input: &[u8]| compile(abnf).validate(input).unwrap_err().to_string();
    assert_eq!(
        describe_error(b"[1,]"),
        r#"expected a digit, "[", %x09 or a byte %x80-FF to start <test:item> (at byte 3)"#
    );
    assert_eq!(describe_error(b"[[1.x"), "expected a digit to continue <test:number> (at byte 4)");
    assert_eq!(
        describe_error(b"[\xC3\xA9\xFF"),
        r#"expected "," or "]" after <test:item> (at byte 2)"#
    );
    assert_eq!(describe_error(b"[]\xFF"), "expected the end of the input in test:list (at byte 2)");
    assert_eq!(
        compile("a = a").validate(b"").unwrap_err().to_string(),
        "expected nothing in test:a (at byte 0)"
    );
}

#[test]
fn describes_a_long_run_as_a_range() {
    let error = compile("a = %x20-21 / %x23-5B / %x5D-10FFFF").validate(b"").unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"expected " ", "!", %x23-5B or %x5D-10FFFF in test:a (at byte 0)"#
    );
}

#[test]
fn explains_an_error_after_a_long_prefix() {
    let input = "a".repeat(20 << 20) + "=!";
    let Err(MatchError::Syntax(error)) =
        compile("pair = 1*ALPHA \"=\" value\nvalue = 1*DIGIT").validate(input.as_bytes())
    else {
        panic!()
    };
    assert_eq!(
        (error.offset, &*error.rule, &*error.expected.to_string()),
        (input.len() - 1, "test:value", "a digit")
    );
}

fn list_nodes(abnf: &str, input: &str) -> String {
    let matcher = compile(abnf);
    let tree = matcher.build_tree(input).unwrap();
    let nodes =
        tree.root().descendants().map(|node| format!("{}={}", &node.rule()[5..], node.text()));
    nodes.collect::<Vec<_>>().join(" ")
}

#[test]
fn prefers_the_first_alternative_and_the_longest_repetition() {
    assert_eq!(list_nodes("a = b / c\nb = 1*\"x\"\nc = 1*\"x\"", "xx"), "a=xx b=xx");
    assert_eq!(list_nodes("a = b b\nb = 1*\"x\"", "xxxx"), "a=xxxx b=xxx b=x");
    assert_eq!(list_nodes("a = a \"-\" \"x\" / \"x\"", "x-x-x"), "a=x-x-x a=x-x a=x");
    assert_eq!(list_nodes("a = a \"-\" a / \"x\"", "x-x-x"), "a=x-x-x a=x a=x-x a=x a=x");
    assert_eq!(list_nodes("a = a / \"x\"", "x"), "a=x");
}

#[test]
fn prints_a_tree_without_single_characters() {
    let matcher = compile(
        "pair = key \"=\" key\nkey = *char\nchar = ALPHA / escape\nescape = \"%\" HEXDIG HEXDIG",
    );
    let expected = "test:pair 0..6 \"a%20=b\"\n  key 0..4 \"a%20\"\n  \"=\"\n  key 5..6 \"b\"\n";
    assert_eq!(matcher.build_tree("a%20=b").unwrap().to_string(), expected);
}

#[test]
fn builds_the_minimal_automaton() {
    let matcher =
        compile(r#"a = DIGIT / %x31-39 DIGIT / "1" 2DIGIT / "2" %x30-34 DIGIT / "25" %x30-35"#);
    let automaton = matcher.get_automaton().unwrap();
    let access_strings: Vec<_> = automaton.states().map(|state| automaton.access(state)).collect();
    assert_eq!(access_strings, ["", "0", "1", "2", "3", "25"]);
    assert_eq!(automaton.completion(0), "1");
}
