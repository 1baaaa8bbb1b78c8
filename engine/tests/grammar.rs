//! A grammar that is not a URI's, through the public API.

use std::assert_matches;

use urigram_engine::scan::Scanner;
use urigram_engine::tree::Tree;
use urigram_engine::{MatchError, NamedRule, UnicodeSet, captures, grammar};

captures! {
    enum Part { Key, Value, Unit }
}

const GREEK: UnicodeSet = UnicodeSet::new("a Greek letter", &['Α'..='Ρ', 'α'..='ω']);

grammar! {
    "test";
    =>
    /// `setting = ( key "=" value unit / key ":" value ) *( "," value )`
    rule setting "setting" = (
        alt(((key, lit("="), value, unit), (key, one_of![chars("=:")], value))),
        repeat(ANY, (lit(","), value)),
    );
    /// `key = 1*( %x61-7A / %x391-3A1 / %x3B1-3C9 )`
    rule key "key" as Part::Key = take_while1(one_of![range(b'a', b'z'), unicode(&GREEK)]);
    /// `value = 1*%x30-39`
    rule value "value" as Part::Value = take_while1(one_of![range(b'0', b'9')]);
    /// `unit = %s"k" / %s"M" / %s"G" / %s"T" / %s"P" / %s"E" / %s"Z"`
    rule unit "unit" as Part::Unit =
        alt((exact("k"), exact("M"), exact("G"), exact("T"), exact("P"), exact("E"), exact("Z")));
    /// `escape = "%" 2( %x30-39 / %x41-46 / %x61-66 )`
    escape escape "escape" = (lit("%"), repeat(2..=2, one_of![chars("0123456789ABCDEFabcdef")]));
    /// `padding = 1*( %x00 / escape )`
    run padding "padding" = take_while1(one_of![chars("\0"), escape]);
}

#[test]
fn a_repeated_capture_has_its_last_match_and_a_failed_branch_has_none() {
    for (text, expected) in
        [("αb=1Z", [Some("αb"), Some("1"), Some("Z")]), ("a=1,22", [Some("a"), Some("22"), None])]
    {
        let parts = [Part::Key, Part::Value, Part::Unit];
        let fast = syntax::setting::parse::<Part>(text).unwrap();
        let traced = syntax::setting::RULE.captures::<Part>(text).unwrap();
        assert_eq!(parts.map(|part| fast.get(part)), expected);
        assert_eq!(parts.map(|part| traced.get(part)), expected);
    }
}

#[test]
fn an_error_has_the_exact_offset_and_expected_set() {
    let error = syntax::setting::RULE.check("αβ?").unwrap_err();
    assert_eq!(error.offset(), 4);
    let expected = error.expected();
    assert_eq!("ωz=:Ω1".chars().filter(|&c| expected.contains(c)).collect::<String>(), "ωz=:");
    assert!(!expected.allows_end());
    assert!(error.to_string().contains("a Greek letter"), "{error}");
}

#[test]
fn an_error_names_the_missing_part() {
    let describe_error = |text| syntax::setting::RULE.check(text).unwrap_err().to_string();
    assert_eq!(describe_error("ab"), r#"expected ":" or "=" after <test:key> (at byte 2)"#);
    assert_eq!(describe_error("a:1,"), "expected a digit to start <test:value> (at byte 4)");
    let error = syntax::setting::RULE.check("a:x").unwrap_err();
    assert_eq!(
        error.format_message("a:x", |text| text.into()),
        "unexpected `x`; expected a digit to start <value>"
    );
}

#[test]
fn a_tree_can_be_printed_with_masked_ranges() {
    let tree = syntax::setting::RULE.tree("pin:1234,5").unwrap();
    let children: Vec<_> = tree.root().children().map(|node| node.text()).collect();
    assert_eq!(children, ["pin", "1234", "5"]);
    let printed = tree.root().display_masked(&[0..1, 4..8]).to_string();
    assert!(printed.contains(r#""***in:***,5""#) && !printed.contains("123"), "{printed}");
}

#[test]
fn a_tree_has_an_input_limit() {
    let text = "a".repeat(Tree::MAX_INPUT + 1);
    assert_matches!(syntax::key::RULE.tree(&text), Err(MatchError::TooLong { .. }));
}

/// Vector loads pad with NUL, and vector masks take the digits of an escape for members.
#[test]
fn a_set_with_nul_or_without_hex_digits_is_exact_on_every_scanner() {
    for scanner in Scanner::available() {
        assert!(scanner.select());
        for count in 1..40 {
            let run = "\0%4a".repeat(count);
            for suffix in ["", "4", "%4", "%4\0"] {
                let length = syntax::padding::RULE.prefix(format!("{run}{suffix}"));
                assert_eq!(length, Some(run.len()), "{scanner:?} {count} {suffix:?}");
            }
        }
    }
}
