use urigram_abnf::Recognizer;

use crate::compile;

/// Each of `cases` is an input of the first rule of `abnf`, and its message.
#[track_caller]
fn assert_messages(abnf: &str, cases: &[(&str, &str)]) {
    let matcher = compile(abnf);
    let format_message = |input: &str| {
        matcher.validate(input.as_bytes()).unwrap_err().format_message(input, |text| text.into())
    };
    let actual: Vec<String> = cases.iter().map(|(input, _)| format_message(input)).collect();
    assert_eq!(actual, cases.iter().map(|(_, message)| *message).collect::<Vec<_>>());
}

#[test]
fn names_the_missing_part() {
    assert_messages(
        "name = *( label \".\" ) top [ \":\" port ]\nlabel = 1*( ALPHA / DIGIT )\ntop = 1*ALPHA\nport = 2DIGIT",
        &[
            ("a.9", r#"the input ends too soon; expected "." after <label>"#),
            ("a:", "the input ends too soon; expected a digit to start <port>"),
            ("a:1x", "unexpected `x`; expected a digit to continue <port>"),
        ],
    );
}

#[test]
fn names_the_missing_part_of_a_recursive_rule() {
    assert_messages(
        "list = \"(\" [ item *( \",\" item ) ] \")\"\nitem = list / 1*DIGIT",
        &[
            ("(", r#"the input ends too soon; expected <item> or ")""#),
            ("((1)", r#"the input ends too soon; expected ")" or "," after <item>"#),
        ],
    );
}

#[test]
fn describes_a_long_set_by_its_rule() {
    assert_messages(
        "path = word *( \"/\" word )\nword = 1*( ALPHA / escape / %x21-24 / %x26-2B )\nescape = \"%\" 2HEXDIG",
        &[
            ("a~", r#"unexpected `~`; expected more of <word>, "/" or the end of the input"#),
            ("~", "unexpected `~`; expected the start of <path>"),
            ("a/", "the input ends too soon; expected <word>"),
        ],
    );
}

#[test]
fn describes_ranges_and_keywords() {
    assert_messages(
        "a = \"app://open/\" ( %x30-35 / %x61-66 ) ( \"on\" / \"up\" )",
        &[
            ("app:x", r#"unexpected `x`; expected "//open/""#),
            ("app://open/1x", r#"unexpected `x`; expected "on" or "up""#),
        ],
    );
    assert_messages(
        "a = %x30-35 / %x61-66",
        &[("6", "unexpected `6`; expected a digit from 0 to 5 or a letter from a to f")],
    );
}

#[test]
fn names_the_character_of_an_escape_unless_it_is_masked() {
    let abnf = "word = 1*( ALPHA / \"%2\" %x31-39 )";
    assert_messages(abnf, &[("a%20", "unexpected `%20`, which stands for a space, in <word>")]);
    let error = compile(abnf).validate(b"a%20").unwrap_err();
    assert_eq!(error.format_message("a%20", |_| "***".into()), "unexpected `***` in <word>");
    assert_messages(
        "a = \"%\" \"s\"",
        &[("%20", r#"unexpected `2`; expected "S" or "s" to continue <a>"#)],
    );
}
