//! Grammars over bytes and over code points.

use urigram_abnf::{Alphabet, Generator, Loader, MatchError, Recognizer};

use crate::{assert_language, compile, compile_rule, create_loader};

/// The well-formed sequences of RFC 3629 section 4 that have two or three bytes.
const MULTIBYTE: &str =
    "character = %xC2-DF tail / %xE0 %xA0-BF tail / %xE1-EC 2tail\ntail = %x80-BF";

#[test]
fn values_are_bytes_unless_one_is_above_ff() {
    assert_language(&compile("pair = 2OCTET"), &["é", "ab"], &["a", "éé"]);
    assert_language(&compile(MULTIBYTE), &["é", "€"], &["Ã©", "a"]);
    assert_language(&compile("letter = %xE9\nother = %x100"), &["é"], &["Ã©"]);
    let inputs: [&[u8]; 2] = [b"\xFF\x00", b"\xFF"];
    assert_eq!(inputs.map(|input| compile("pair = 2OCTET").is_match(input)), [Ok(true), Ok(false)]);
}

#[test]
fn only_an_imported_value_that_a_source_reaches_selects_code_points() {
    let create = |abnf| {
        create_loader(&[("test", abnf)])
            .add_library(&[("wide", "euro = %x20AC")])
            .add_import("wide")
    };
    let get_alphabet = |loader: Loader| loader.load().unwrap().get_alphabet();
    assert_eq!(get_alphabet(create("a = %xE9")), Alphabet::Bytes);
    assert_eq!(get_alphabet(create("a = %xE9 / euro")), Alphabet::Unicode);
    assert_language(&compile_rule(&create("a = %xE9"), "euro"), &["€"], &["¬"]);
    let grammar = create("a = %xE9 / euro").with_alphabet(Alphabet::Bytes).load().unwrap();
    let error = grammar.find_rule("a").unwrap().compile().unwrap_err();
    assert!(error.to_string().contains("imports a value above %xFF"), "{error}");
}

#[test]
fn the_loader_overrides_the_alphabet() {
    let compile_with = |abnf, alphabet| {
        compile_rule(&create_loader(&[("test", abnf)]).with_alphabet(alphabet), "a")
    };
    assert_language(&compile_with("a = 2OCTET", Alphabet::Unicode), &["éé"], &["é", "a€"]);
    assert_language(
        &compile_with("a = 2%x80-10FFFF / %x20AC", Alphabet::Bytes),
        &["é"],
        &["€", "éé"],
    );
}

#[test]
fn the_search_reads_bytes_as_the_automaton_does() {
    let matcher = compile("a = \"(\" a \")\" / 3%x80-FF");
    assert!(matcher.get_automaton().is_none());
    assert_language(&matcher, &["((€))"], &["(é)", "(éé)"]);
    assert_eq!(matcher.is_match(b"(\xFF\xFF\xFF)"), Ok(true));
}

#[test]
fn an_error_inside_a_character_has_the_span_of_the_character() {
    for prefix in [String::new(), "é".repeat(5_000)] {
        let input = prefix.clone() + "è";
        let error = compile("a = *%xC3.A9").validate(input.as_bytes()).unwrap_err();
        assert_eq!(error.get_span(&input), prefix.len()..input.len());
        assert_eq!(
            error.format_message(&input, |text| text.into()),
            "unexpected `è`; expected a byte %xA9 to continue <a>"
        );
        let MatchError::Syntax(error) = error else { panic!("{error}") };
        assert_eq!(error.offset, prefix.len() + 1);
    }
    let Err(MatchError::Syntax(error)) = compile(MULTIBYTE).validate(b"a") else { panic!() };
    assert_eq!(
        ['é', '€', '😀', 'a'].map(|next| error.expected.contains(next)),
        [true, true, false, false]
    );
}

#[test]
fn a_tree_has_no_node_for_a_part_of_a_character() {
    let matcher = compile("a = *unit\nunit = half half / ALPHA DIGIT\nhalf = 1%x80-FF");
    let tree = matcher.build_tree("éa1").unwrap();
    let nodes = tree.root().children().map(|node| (node.rule(), node.text()));
    assert_eq!(Vec::from_iter(nodes), [("test:unit", "é"), ("test:unit", "a1")]);
    assert!(!tree.to_string().contains("half"), "{tree}");
}

#[test]
fn the_automaton_of_a_rule_over_bytes_reads_characters() {
    for abnf in [MULTIBYTE, "a = *OCTET %x80-8F", "a = 3OCTET", "a = %xC3 / %xF4 2OCTET %xBF"] {
        let matcher = compile(abnf);
        let automaton = matcher.get_automaton().unwrap();
        let characters = ('\0'..'\u{1100}').chain(('\u{1100}'..=char::MAX).step_by(97));
        for input in characters.flat_map(|last| [format!("{last}"), format!("a{last}")]) {
            assert_eq!(
                Ok(automaton.accepts(&input)),
                matcher.is_match(input.as_bytes()),
                "{abnf}: {input:?}"
            );
        }
    }
}

#[test]
fn generates_text_for_a_rule_over_bytes() {
    for abnf in [MULTIBYTE, "a = 1*%x80-FF", "a = 3%x80-FF", "a = \"(\" a \")\" / 1*%x80-FF"] {
        let matcher = compile(abnf);
        let generator = Generator::new(&matcher, 0).unwrap();
        let valid: Vec<String> = generator.clone().into_valid_inputs().take(20).collect();
        let invalid: Vec<String> = generator.into_invalid_inputs().take(20).collect();
        let [valid, invalid] =
            [&valid, &invalid].map(|inputs| Vec::from_iter(inputs.iter().map(String::as_str)));
        assert_eq!((valid.len(), invalid.len()), (20, 20), "{abnf}");
        assert_language(&matcher, &valid, &invalid);
    }
    let error = Generator::new(&compile("a = %xE9"), 0).unwrap_err();
    assert!(error.to_string().contains("no UTF-8 text"), "{error}");
}

#[test]
fn the_fingerprint_has_the_alphabet_only_where_it_matters() {
    let has_one_fingerprint = |abnf| {
        let rule = compile(abnf).get_rule().clone();
        rule.compute_fingerprint() == rule.to_unicode().compute_fingerprint()
    };
    assert_eq!(["a = VCHAR", "a = OCTET"].map(has_one_fingerprint), [true, false]);
}
