use urigram_abnf::{Diagnostic, DiagnosticKind, Grammar, Loader, Source};

fn check(abnf: &str) -> Vec<Diagnostic> {
    Loader::new()
        .add_source(Source::new("test", abnf))
        .add_library(&[("rfc3986", "port = 1*DIGIT")])
        .check()
}

fn describe_diagnostics(abnf: &str) -> Vec<String> {
    check(abnf).iter().map(Diagnostic::to_string).collect()
}

#[test]
fn locates_syntax_errors() {
    let cases = [
        ("a = \"x", "\"x", "expected a closing `\"`"),
        ("a = <x", "<x", "expected a closing `>`"),
        ("a = ( \"x\" ]", "(", "no closing `)`"),
        ("a = \"x\" )", ")", "unexpected `)`"),
        ("a = \"x\" /", "/", "after `/`"),
        ("a =", "=", "after `=`"),
        ("a = ( \"x\"+ )", "+", "write `1*element`"),
        ("a = 'x'", "'", "ASCII double quotes"),
        ("a = 2 / b", "/", "after `2`"),
        ("a ::= \"x\"", ":", "define a rule with `=`"),
        ("a.b = \"x\"", ".", "unexpected character '.'"),
        ("a \"x\"", "a", "expected a rule name and then `=`"),
        ("a = \"x\"\n\"y\"", "\"y\"", "indent a line"),
        ("a = 3*2\"x\"", "3*2", "minimum count is greater"),
        ("a = %x39-30", "%x39-30", "start of this range"),
        ("a = %b012", "%b012", "base 2"),
        ("a = \"é\"", "\"é\"", "write %xC3.A9 outside it, or %xE9"),
        ("a = 99999999999\"x\"", "99999999999", "limit of 4294967295"),
        ("a = #(#(1#b))", "1#", "lists are nested deeper"),
        ("; only a comment", "", "has no rule"),
    ];
    for (abnf, expected_text, expected_message) in cases {
        let [diagnostic] = &Grammar::load("test", abnf).unwrap_err().diagnostics[..] else {
            panic!("{abnf}")
        };
        assert_eq!(diagnostic.kind, DiagnosticKind::Syntax, "{abnf}");
        assert_eq!(diagnostic.location.as_ref().unwrap().get_text(), expected_text, "{abnf}");
        assert!(diagnostic.to_string().contains(expected_message), "{abnf}: {diagnostic}");
    }
}

#[test]
fn reports_all_errors_in_source_order() {
    let abnf = "first = secnod port broken zzz zzz\nsecond = \"x\"\nbroken = (\nSECOND = \"y\"\nthird =/ \"z\"";
    assert_eq!(
        describe_diagnostics(abnf),
        [
            "test.abnf:1:9: rule `secnod` is not defined; did you mean `second`?",
            "test.abnf:1:16: rule `port` is not defined; import the grammar `rfc3986`, or add `port = <rfc3986:port>`",
            "test.abnf:1:28: rule `zzz` is not defined; load the RFC or the file that defines it",
            "test.abnf:3:10: expected a rule name, a string, a value or a group after `(`",
            "test.abnf:4:1: rule `SECOND` is defined twice; remove one definition, or add alternatives with `=/`",
            "test.abnf:5:1: rule `third` is not defined, so `=/` cannot extend it; define it with `=`",
        ]
    );
}

#[test]
fn rejects_an_unknown_import() {
    let error =
        Loader::new().add_library(&[("net", "a = SP")]).add_import("web").load().unwrap_err();
    assert_eq!(error.to_string(), "there is no grammar `web` to import; expected one of net");
}

#[test]
fn warns_of_empty_languages_prose_values_and_skipped_text() {
    let diagnostics = check("a = \"x\" a\nb = <any text>\n\nThis is a sentence.\n\nc = %xD800");
    let kinds: Vec<_> = diagnostics.iter().map(|diagnostic| diagnostic.kind).collect();
    use DiagnosticKind::*;
    assert_eq!(kinds, [EmptyLanguage, ProseValue, SkippedText, EmptyLanguage]);
    assert!(!kinds.into_iter().any(DiagnosticKind::is_error));
}

fn find_hazards(abnf: &str) -> Vec<(String, String)> {
    let describe = |diagnostic: Diagnostic| {
        (diagnostic.location.unwrap().get_text().into(), diagnostic.example.unwrap())
    };
    check(abnf).into_iter().map(describe).collect()
}

#[test]
fn warns_of_ordered_choice_with_a_shortest_input() {
    let abnf = r#"
        host = address / *( ALPHA / DIGIT / "." )
        address = octet "." octet "." octet "." octet
        octet = DIGIT / %x31-39 DIGIT / "1" 2DIGIT / "2" %x30-34 DIGIT / "25" %x30-35
        label = ALPHA [ *( ALPHA / "-" ) ALPHA ]
        value = "(" value ")" / "n" / "null"
    "#;
    let expected = [("host", "1.1.1.1a"), ("octet", "11"), ("label", "aa"), ("value", "null")];
    assert_eq!(find_hazards(abnf), expected.map(|(rule, input)| (rule.into(), input.into())));
    let related: Vec<_> = check(abnf).remove(1).related;
    let related: Vec<_> =
        related.iter().map(|(location, label)| (location.get_text(), &**label)).collect();
    assert_eq!(
        related,
        [
            ("DIGIT", "this matches \"1\" first"),
            ("%x31-39 DIGIT", "so this longer match is not tried")
        ]
    );
}

#[test]
fn does_not_warn_where_order_is_harmless() {
    let abnf = r#"
        a = ( "x" / "xy" ) *"y"
        b = "https" / "http"
        c = "[" [ c *( "," c ) ] "]" / 1*DIGIT
    "#;
    assert_eq!(find_hazards(abnf), []);
}

#[test]
fn suggests_an_import_only_from_a_generic_or_cited_rfc() {
    let get_help = |abnf: &str| {
        let library = &[("rfc2397", "token = 1*ALPHA"), ("rfc3986", "port = *DIGIT")];
        let loader = Loader::new().add_source(Source::new("test", abnf)).add_library(library);
        loader.check().remove(0).help.unwrap()
    };
    assert_eq!(
        get_help("a = port"),
        "import the grammar `rfc3986`, or add `port = <rfc3986:port>`"
    );
    for comment in ["[RFC2397]", "see RFC 2397.", "rfc-2397"] {
        let help = get_help(&format!("a = token ; {comment}"));
        assert_eq!(help, "import the grammar `rfc2397`, or add `token = <rfc2397:token>`");
    }
    for comment in ["", "RFC 7230", "RFC 23970", "port 2397"] {
        let help = get_help(&format!("a = token ; {comment}"));
        assert_eq!(help, "load the RFC or the file that defines it");
    }
}

#[test]
fn compiling_reports_each_undefined_name_once() {
    let grammar = Grammar::load("test", "a = token OWS b TOKEN\nb = OWS token").unwrap();
    let error = grammar.find_rule("a").unwrap().compile().map(drop).unwrap_err();
    assert_eq!(error.diagnostics.len(), 2, "{error}");
}
