//! The grammars of RFCs, and of corner cases.

use std::io::Write;
use std::process::{Command, Stdio};

use urigram_abnf::assert_equivalent;
use urigram_compile_tests::{corners, octets, rfc3261, rfc3339, rfc3986};
use urigram_engine::NamedRule;

#[test]
#[ignore = "slow without optimisation; `.ci/run exhaustive` runs it"]
fn rfc_3986_is_equivalent() {
    assert_equivalent(rfc3986::GRAMMAR, include_str!("../../../grammar/rfc3986.abnf"), &[]);
}

#[test]
fn rfc_3339_is_equivalent() {
    assert_equivalent(rfc3339::GRAMMAR, include_str!("../../grammar/rfc3339.abnf"), &[]);
}

#[test]
#[ignore = "slow without optimisation; `.ci/run exhaustive` runs it"]
fn rfc_3261_is_equivalent() {
    let library = [("rfc3966", include_str!("../../../grammar/rfc3966.abnf"))];
    assert_equivalent(rfc3261::GRAMMAR, include_str!("../../grammar/rfc3261.abnf"), &library);
}

#[test]
fn corner_cases_are_equivalent() {
    assert_equivalent(corners::GRAMMAR, include_str!("../../grammar/corners.abnf"), &[]);
}

#[test]
fn rules_over_bytes_are_equivalent() {
    assert_equivalent(octets::GRAMMAR, include_str!("../../grammar/octets.abnf"), &[]);
    let rule = octets::syntax::utf8_char::RULE;
    assert!(rule.matches("é") && !rule.matches("Ã©") && !rule.matches(b"\xC0\x80"));
    assert!(octets::syntax::text::RULE.matches(b"a\xFF"));
}

#[test]
fn a_match_that_ends_inside_a_character_does_not_split_a_string() {
    let parts = octets::syntax::framed::parse::<octets::Part>("éa").unwrap();
    assert_eq!(parts.get(octets::Part::Last), Some("a"));
    assert_eq!(octets::last::<_, ()>("é".as_bytes()), Ok((&b"\xA9"[..], &b"\xC3"[..])));
    assert!(octets::last::<_, ()>("é").is_err());
}

#[test]
fn a_capture_has_the_selected_role() {
    use rfc3261::Part::{Host, Maddr, Port, User};
    let text = "sip:+1-555;x=y@example.com:5060;maddr=192.0.2.1;lr";
    let parts = rfc3261::syntax::sip_uri::parse(text).unwrap();
    let expected = ["+1-555;x=y", "example.com", "5060", "192.0.2.1"];
    assert_eq!([User, Host, Port, Maddr].map(|part| &parts[part]), expected);

    let parts = rfc3339::syntax::date_time::parse("1996-12-19T16:39:57-08:00").unwrap();
    assert_eq!(parts.get(rfc3339::Part::Hour), Some("16"));
}

#[test]
fn an_error_names_the_innermost_rule() {
    let error = rfc3261::syntax::sip_uri::RULE.check("sip:a@example.com;x=%4g").unwrap_err();
    assert_eq!(
        error.to_string(),
        "expected a hex digit to continue <rfc3261:escaped> (at byte 22)"
    );
}

/// With quadratic time, these would not finish.
#[test]
fn nested_guided_forms_match_long_inputs() {
    let text = "a".repeat(100_000) + "c";
    let rule = corners::syntax::nested::RULE;
    let parts = corners::syntax::nested::parse::<corners::Part>(&text).unwrap();
    assert_eq!(parts.ranges().get(corners::Part::Overshoot), Some(0..99_999));
    assert_eq!(rule.tree(&text).unwrap().root().children().count(), 1);
    assert_eq!(rule.check(text + "!").unwrap_err().offset(), 100_001);
}

#[test]
fn rustfmt_changes_nothing() {
    for source in
        [corners::SOURCE, octets::SOURCE, rfc3261::SOURCE, rfc3339::SOURCE, rfc3986::SOURCE]
    {
        let mut command = Command::new("rustfmt");
        command.args(["--edition", "2024"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().expect("rustfmt is installed");
        child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
        assert_eq!(String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap(), source);
    }
}
