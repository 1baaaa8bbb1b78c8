use urigram_abnf::{Grammar, Oracle, Recognizer, assert_equivalent};

mod digits {
    urigram_engine::grammar! {
        "digits";
        =>
        /// `digit`
        class digit "digit" = one_of![range(b'0', b'9')];
    }
}

mod url {
    urigram_engine::grammar! {
        "url";
        use crate::equivalence::digits::{digit};
        =>
        /// `origin`
        rule origin "origin" = (scheme, lit(":"), take_while1(digit));
        /// `scheme`
        rule scheme "scheme" = alt((lit("https"), lit("http")));
    }
}

mod misordered {
    urigram_engine::grammar! {
        "url";
        =>
        /// `origin`
        rule origin "origin" = (scheme, lit(":"));
        /// `scheme`
        rule scheme "scheme" = alt((lit("http"), lit("https")));
    }
}

const LIBRARY: &[(&str, &str)] = &[("digits", "digit = %x30-39")];
const ABNF: &str = "origin = scheme \":\" 1*digit\nscheme = \"http\" / \"https\"";

#[test]
fn passes_for_equivalent_rules() {
    assert_equivalent(url::GRAMMAR, ABNF, LIBRARY);
    assert_equivalent(url::GRAMMAR, &format!("{ABNF}\ndigit = %x30-39"), &[]);
}

#[test]
#[should_panic = "url:scheme differs from its ABNF on the input \"https\", in the longest matching prefix\n  ABNF:        \"https\"\n  combinators: \"http\""]
fn prints_a_shortest_counterexample_for_the_innermost_rule() {
    assert_equivalent(
        misordered::GRAMMAR,
        "origin = scheme \":\"\nscheme = \"http\" / \"https\"",
        &[],
    );
}

#[test]
#[should_panic = "the ABNF does not define `url:origin`"]
fn fails_for_a_rule_without_abnf() {
    assert_equivalent(url::GRAMMAR, "scheme = \"http\"", LIBRARY);
}

#[test]
fn detects_a_different_expected_set_and_a_different_tree() {
    let find_mismatch = |abnf: &str| {
        let grammar = Grammar::load("url", &format!("{abnf}\ndigit = %x30-39")).unwrap();
        Oracle::new(url::GRAMMAR.rules[0], &grammar).unwrap().find_shortest_mismatch().unwrap()
    };
    let mismatch = find_mismatch(&format!("{ABNF} / \"ftp\""));
    assert_eq!(
        (&*mismatch.input, &*mismatch.property),
        (&b""[..], "whether the error expects 'f'")
    );
    let mismatch = find_mismatch(&ABNF.replace("1*digit", "1*%x30-39"));
    assert_eq!(mismatch.property, "the children of url:origin 0..6");
}

#[test]
fn compiled_and_loaded_rules_share_one_interface() {
    let loaded =
        Grammar::load("url", ABNF).unwrap().find_rule("origin").unwrap().compile().unwrap();
    for rule in [&loaded as &dyn Recognizer, &url::GRAMMAR.rules[0]] {
        assert_eq!(rule.get_name(), "url:origin");
        assert_eq!(
            rule.validate(b"http:x").unwrap_err().to_string(),
            "expected a digit to continue <url:origin> (at byte 5)"
        );
        assert_eq!(
            rule.build_tree("http:80").unwrap().root().children().next().unwrap().text(),
            "http"
        );
    }
}

#[test]
#[should_panic = "url.abnf:1:10: `\"http\" / \"https\"` needs `alt` in another order\n\
    This declaration is equivalent to the ABNF:\n    \
    rule scheme \"scheme\" = alt((lit(\"https\"), lit(\"http\")));"]
fn names_the_expression_at_fault_and_its_combinator() {
    let abnf = "scheme = \"http\" / \"https\"\norigin = scheme \":\"";
    assert_equivalent(misordered::GRAMMAR, abnf, &[]);
}

mod two_roles {
    urigram_engine::captures! {
        pub enum Part { Host }
    }

    urigram_engine::grammar! {
        "route";
        =>
        /// `route`
        rule route "route" = (host, opt(proxy));
        /// `proxy`
        rule proxy "proxy" = (lit(";"), host);
        /// `host`
        rule host "host" as Part::Host = lit("h");
    }
}

#[test]
#[should_panic = "ABNF:        \"h\" in route/host, and \"h\" in route/proxy/host"]
fn fails_for_a_capture_with_two_roles() {
    let abnf = "route = host [ proxy ]\nproxy = \";\" host\nhost = \"h\"";
    assert_equivalent(two_roles::GRAMMAR, abnf, &[]);
}

mod latin {
    use urigram_engine::UnicodeSet;

    const LETTERS: &UnicodeSet = &UnicodeSet::new("a letter", &['À'..='Ö', 'Ø'..='ö']);

    urigram_engine::grammar! {
        "latin";
        =>
        /// `letter`
        class letter "letter" = one_of![unicode(LETTERS)];
    }
}

#[test]
fn passes_for_rules_that_read_values_as_code_points() {
    assert_equivalent(latin::GRAMMAR, "letter = %xC0-D6 / %xD8-F6", &[]);
}

mod word {
    urigram_engine::grammar! {
        "word";
        use crate::equivalence::digits::{digit};
        =>
        /// `word`
        rule word "word" = (alpha, digit);
        /// `ALPHA`
        class alpha "ALPHA" = one_of![range(b'A', b'Z'), range(b'a', b'z')];
    }
}

#[test]
fn a_library_rule_shadows_a_core_rule_only_if_it_is_imported() {
    let library =
        [("old", "alpha = %x61-7A\ndigit = \"0\""), ("digits", "digit = %x30-39\nalpha = \"a\"")];
    assert_equivalent(word::GRAMMAR, "word = ALPHA digit\n", &library);
}

mod copied {
    urigram_engine::grammar! {
        "copied";
        =>
        /// `word`
        run word "word" = take_while1(alpha);
        /// `alpha`
        class alpha "alpha" = one_of![range(b'a', b'z')];
    }
}

#[test]
fn a_copy_of_a_library_rule_is_not_the_core_rule() {
    assert_equivalent(copied::GRAMMAR, "word = 1*alpha", &[("old", "alpha = %x61-7A")]);
}
