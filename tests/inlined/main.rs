//! The differential test of the parsers that programs call, with their fast paths, on every scanner.
//!
//! The expected result comes from the automaton of the ABNF, and the expected components from the
//! tracer, which runs only the plain bodies. Only an optimised build inlines the rules into the SIMD
//! code, so run this with `--release`. The scanner is global, which is why this is one test in a
//! program of its own.

mod inputs;

use inputs::{compile_entry_point, generate_suite, generate_token_sequences};
use urigram::engine::{NamedRule, Rule};
use urigram::rules::{
    Components, UriPart, did, ftp, rfc2397, rfc3261, rfc3966, rfc3986, rfc3987, rfc4516, rfc5870,
    rfc6068, rfc6455, rfc6570, rfc8089, rfc8141, rfc9110,
};
use urigram::template::Template;
use urigram::{
    AnyUri, DataUri, DidUri, Error, FileUri, FtpUri, GeoUri, HttpUri, HttpUriWithUserinfo, Iri,
    IriRef, LdapUri, MailtoUri, Scanner, SipUri, TelUri, Uri, UriRef, Urn, WsUri,
};

const URI_REFERENCE: Rule = rfc3986::syntax::uri_reference::RULE;
const IRI_REFERENCE: Rule = rfc3987::syntax::iri_reference::RULE;
const HTTP_URI: Rule = rfc9110::syntax::http_uri::RULE;
const HTTPS_URI: Rule = rfc9110::syntax::https_uri::RULE;

/// The text of each component, if the input is valid.
type Outcome<'a> = Option<[Option<&'a str>; 7]>;

/// Parsers that have one grammar. Each call site of a parser is an inlined copy of its own.
struct Case {
    /// The grammar's name in `entry_points.abnf`.
    name: &'static str,
    /// The rules whose differential suites are inputs.
    rules: &'static [Rule],
    /// The texts that are continued with every sequence of tokens.
    heads: &'static [&'static str],
    /// Whether a text that matches the grammar passes the semantic checks, with no quick check.
    passes_semantic_checks: fn(&str) -> bool,
    parse: for<'a> fn(&'a str) -> Vec<Outcome<'a>>,
}

fn list_components<'a>(parsed: Option<impl Into<Components<'a>>>) -> Outcome<'a> {
    parsed.map(|parsed| parsed.into().texts())
}

/// A semantic error has no expected set.
fn is_semantic(error: &Error) -> bool {
    error.expected().is_empty()
}

macro_rules! create_generic_case {
    ($type:ident, $name:literal, $rule:expr) => {
        Case {
            name: $name,
            rules: &[$rule],
            heads: &["", "//", "a://", "http://"],
            passes_semantic_checks: |_| true,
            parse: |text| {
                [$type::parse(text).ok(), $type::try_parse(text)].map(list_components).into()
            },
        }
    };
}

macro_rules! create_typed_case {
    ($type:ident $(as $variant:ident)?, $name:literal, $rules:expr, $heads:expr) => {
        Case {
            name: $name,
            rules: &$rules,
            heads: &$heads,
            passes_semantic_checks: |text| match $type::try_from(Uri::parse(text).unwrap()) {
                Ok(_) => true,
                Err(error) if is_semantic(&error) => false,
                Err(error) => panic!("{text:?} matches its ABNF, but: {error}"),
            },
            parse: |text| {
                let uris = [
                    $type::parse(text).ok().map(|uri| *uri),
                    $type::try_parse(text).map(|uri| *uri),
                    $(urigram::parse(text).ok().filter(|uri| matches!(uri, AnyUri::$variant(_))).map(|uri| *uri),)?
                ];
                uris.map(list_components).into()
            },
        }
    };
}

#[rustfmt::skip]
const CASES: [Case; 13] = [
    create_generic_case!(UriRef, "uri-reference", URI_REFERENCE),
    create_generic_case!(IriRef, "iri-reference", IRI_REFERENCE),
    create_generic_case!(Uri, "uri", rfc3986::syntax::uri::RULE),
    create_generic_case!(Iri, "iri", rfc3987::syntax::iri::RULE),
    create_typed_case!(HttpUri as Http, "http", [HTTP_URI, HTTPS_URI], ["", "http://", "https://"]),
    create_typed_case!(HttpUriWithUserinfo, "http", [HTTP_URI], ["http://"]),
    create_typed_case!(WsUri as Ws, "ws", [rfc6455::syntax::ws_uri::RULE], ["wss://"]),
    create_typed_case!(FtpUri as Ftp, "ftp", [ftp::syntax::ftp_uri::RULE], ["ftp://"]),
    create_typed_case!(FileUri as File, "file", [rfc8089::syntax::file_uri::RULE], ["file:/"]),
    create_typed_case!(MailtoUri as Mailto, "mailto", [rfc6068::syntax::mailto_uri::RULE], ["mailto:"]),
    create_typed_case!(DataUri as Data, "data", [rfc2397::syntax::dataurl::RULE], ["data:,"]),
    create_typed_case!(Urn as Urn, "urn", [rfc8141::syntax::namestring::RULE], ["urn:ab:"]),
    // `urigram::parse` has one more copy, for the schemes that have no grammar.
    Case {
        name: "other",
        rules: &[],
        heads: &["x:", "x://"],
        passes_semantic_checks: |_| true,
        parse: |text| vec![list_components(urigram::parse(text).ok().map(|uri| *uri))],
    },
];

fn run_with_every_scanner(test: impl Fn(Scanner)) {
    for scanner in Scanner::available() {
        assert!(scanner.select());
        test(scanner);
    }
}

fn assert_case(case: &Case) {
    let matcher = compile_entry_point(case.name);
    let automaton = matcher.get_automaton().unwrap();
    let suites = case.rules.iter().flat_map(|&rule| generate_suite(rule));
    let sequences = case.heads.iter().flat_map(|head| generate_token_sequences(head, 4));
    let (mut input_count, mut valid_count) = (0, 0);
    for text in suites.chain(sequences) {
        assert!(Scanner::Scalar.select());
        let is_valid = automaton.accepts(&text) && (case.passes_semantic_checks)(&text);
        let expected =
            list_components(is_valid.then(|| IRI_REFERENCE.captures::<UriPart>(&text).unwrap()));
        run_with_every_scanner(|scanner| {
            for actual in (case.parse)(&text) {
                assert_eq!(actual, expected, "{} on {text:?} with {scanner:?}", case.name);
            }
        });
        input_count += 1;
        valid_count += usize::from(is_valid);
    }
    println!("{}: {input_count} inputs, {valid_count} valid", case.name);
    assert!(valid_count > 10 && valid_count < input_count);
}

fn assert_templates() {
    let matcher = compile_entry_point("template");
    let automaton = matcher.get_automaton().unwrap();
    let inputs = generate_suite(rfc6570::syntax::uri_template::RULE);
    assert!(inputs.len() > 10);
    for text in inputs {
        run_with_every_scanner(|scanner| {
            let matches_grammar = Template::parse(&text).err().as_ref().is_none_or(is_semantic);
            assert_eq!(matches_grammar, automaton.accepts(&text), "{text:?} with {scanner:?}");
        });
    }
}

/// A typed URI with two passes inlines its rule, which the default validation does not.
macro_rules! assert_two_passes {
    ($type:ident as $variant:ident, $rule:ty) => {
        let mut valid_count = 0;
        for text in generate_suite(<$rule>::RULE) {
            for text in [format!("{text}#a"), text] {
                let expected = match urigram::parse(&text) {
                    Ok(AnyUri::$variant(uri)) => Some(uri.to_raw_parts()),
                    _ => None,
                };
                run_with_every_scanner(|scanner| {
                    let actual = $type::try_parse(&text).map($type::to_raw_parts);
                    assert_eq!(actual, expected, "{text:?} with {scanner:?}");
                });
                valid_count += usize::from(expected.is_some());
            }
        }
        assert!(valid_count > 0, "{}", stringify!($type));
    };
}

#[test]
fn inlined_parsers_agree_with_automata_and_plain_rules() {
    CASES.iter().for_each(assert_case);
    assert_templates();
    assert_two_passes!(TelUri as Tel, rfc3966::syntax::telephone_uri);
    assert_two_passes!(SipUri as Sip, rfc3261::syntax::sip_uri);
    assert_two_passes!(GeoUri as Geo, rfc5870::syntax::geo_uri);
    assert_two_passes!(DidUri as Did, did::syntax::did_url);
    assert_two_passes!(LdapUri as Ldap, rfc4516::syntax::ldapurl);
}
