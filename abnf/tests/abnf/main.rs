//! The tests of the public API.

mod alphabets;
mod compiler;
mod corpus;
mod diagnostics;
mod documents;
mod equivalence;
mod generation;
mod limits;
mod loading;
mod matching;
mod notations;
mod ordered_choice;
mod prose_values;
mod random_grammars;
mod reasons;
mod rfc_text;
#[path = "../../../tests/support/sampling.rs"]
mod sampling;
mod sections;

use urigram_abnf::{Diagnostic, Grammar, Loader, Matcher, Recognizer, Source};

/// Compiles the first rule of `abnf`.
#[track_caller]
fn compile(abnf: &str) -> Matcher {
    Grammar::load("test", abnf).unwrap().iter_rules().next().unwrap().compile().unwrap()
}

/// Returns a loader that has each of `sources`, given as its name and its text.
fn create_loader(sources: &[(&str, &str)]) -> Loader {
    sources
        .iter()
        .fold(Loader::new(), |loader, (name, text)| loader.add_source(Source::new(name, text)))
}

#[track_caller]
fn compile_rule(loader: &Loader, name: &str) -> Matcher {
    loader.load().unwrap().find_rule(name).unwrap().compile().unwrap()
}

/// Returns the code and the line of each diagnostic, except those about ordered choice.
fn list_diagnostics(loader: &Loader) -> Vec<(&'static str, usize)> {
    let describe = |diagnostic: Diagnostic| {
        (diagnostic.kind.get_code(), diagnostic.location.unwrap().compute_line_and_column().0)
    };
    loader.check().into_iter().map(describe).filter(|(code, _)| *code != "ordered-choice").collect()
}

#[track_caller]
fn assert_language(matcher: &Matcher, valid: &[&str], invalid: &[&str]) {
    for (inputs, expected) in [(valid, true), (invalid, false)] {
        for input in inputs {
            assert_eq!(matcher.is_match(input.as_bytes()), Ok(expected), "{input:?}");
        }
    }
}
