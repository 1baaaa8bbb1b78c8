//! Every parser and SIMD kernel gives the same results with each scanner that the CPU supports.
//!
//! Only an optimised build inlines the rules into the SIMD code, so run this with `--release` too.
//! The scanner is global, which is why this is one test in a program of its own.

#[path = "support/sampling.rs"]
mod sampling;

use urigram::encoding::{self, Component, form};
use urigram::rules::Components;
use urigram::template::Template;
use urigram::{AnyUri, IriRef, Scanner, Uri, UriRef};

use crate::sampling::scale_count;

const HEADS: [&str; 21] = [
    "",
    "//",
    "/",
    "a:",
    "https://",
    "http://u@a/",
    "http://a/?",
    "ws://a",
    "ftp://",
    "ftp://a/",
    "file:///",
    "mailto:",
    "mailto:a@b?body=",
    "mailto:a@b?subject=",
    "mailto:a.b@",
    "{a}",
    "urn:",
    "urn:ab:",
    "urn:ab:c?+",
    "data:,",
    "data:;base64,",
];
const PIECES: [&str; 26] = [
    "/", "/", "?", "#", ":", "@", ".", "/../", "/./", "&", "=", "+", "%41", "%2f", "%C3%A9", "%FF",
    "%0A", "%0D%0A", "%4", "%", "é", "豆", "\u{E000}", " ", "\0", "?=",
];

/// Runs of letters put each piece at every offset around the edges of the SIMD windows.
fn generate_input(rng: &mut fastrand::Rng) -> String {
    let mut input = String::from(HEADS[rng.usize(..HEADS.len())]);
    for _ in 0..rng.u8(..5) {
        let max_length = [4, 40, 140][rng.usize(..3)];
        input += &"a".repeat(rng.usize(..max_length));
        input += PIECES[rng.usize(..PIECES.len())];
    }
    input + &"b".repeat(rng.usize(..4))
}

fn describe_results(text: &str) -> String {
    let base = Uri::parse("http://a/b/../c/d").unwrap();
    let (uri, iri) = (UriRef::parse(text), IriRef::parse(text));
    let parsed = (
        uri.map(|uri| Components::from(uri).texts()),
        iri.map(|iri| Components::from(iri).texts()),
        urigram::parse(text).map(|uri| (Components::from(*uri).texts(), uri.details())),
    );
    let transformed =
        uri.map(|uri| [uri.normalize().into_string(), base.resolve(&uri).into_string()]);
    let encoded = (encoding::encode(text, Component::Query), form::encode_pairs([(text, text)]));
    let decoded = (encoding::decode(text), form::pairs(text).collect::<Vec<_>>());
    let links: Vec<_> = urigram::extract(text).map(|link| link.span()).collect();
    let template = Template::parse(text).map(|template| template.iter_variable_names().count());
    format!("{parsed:?} {template:?} {transformed:?} {encoded:?} {decoded:?} {links:?}")
}

#[test]
fn every_scanner_gives_the_results_of_the_scalar_one() {
    let input_count = scale_count(20_000);
    let mut rng = fastrand::Rng::with_seed(3986);
    let inputs: Vec<_> = (0..input_count).map(|_| generate_input(&mut rng)).collect();

    assert!(Scanner::Scalar.select());
    let expected: Vec<_> = inputs.iter().map(|input| describe_results(input)).collect();
    assert!(inputs.iter().filter_map(|input| AnyUri::try_parse(input)).count() > input_count / 15);
    for scanner in Scanner::available().filter(|&scanner| scanner != Scanner::Scalar) {
        assert!(scanner.select());
        for (input, expected) in inputs.iter().zip(&expected) {
            assert_eq!(&describe_results(input), expected, "{input:?} with {scanner:?}");
        }
        println!("{scanner:?} agrees on {input_count} inputs");
    }
}
