//! The tests of the public API.

mod diagnostics;
mod equivalence;
mod generation;
mod limits;
mod loading;
mod matching;
mod random_grammars;
mod rfc_text;

use urigram_abnf::{Grammar, Matcher, Recognizer};

/// Compiles the first rule of `abnf`.
#[track_caller]
fn compile(abnf: &str) -> Matcher {
    Grammar::load("test", abnf).unwrap().iter_rules().next().unwrap().compile().unwrap()
}

#[track_caller]
fn assert_language(matcher: &Matcher, valid: &[&str], invalid: &[&str]) {
    for (inputs, expected) in [(valid, true), (invalid, false)] {
        for input in inputs {
            assert_eq!(matcher.is_match(input.as_bytes()), Ok(expected), "{input:?}");
        }
    }
}
