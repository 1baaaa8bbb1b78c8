//! The differential test of combinators against their ABNF.

mod derivation;
mod inputs;
mod oracle;

pub use oracle::{Mismatch, Oracle};

use crate::load::Loader;
use crate::source::Source;

/// Asserts that each rule of a `grammar!` behaves as its definition in `abnf` says.
///
/// `library` has the name and the ABNF of each grammar that the rules import from. Those grammars
/// supply the rules that `abnf` leaves undefined. [`Oracle`] lists the inputs and what is compared.
///
/// ```
/// mod version {
///     urigram_engine::grammar! {
///         "version";
///         =>
///         /// `stage = "beta" / "b"`
///         rule stage "stage" = alt((lit("beta"), lit("b")));
///     }
/// }
///
/// fn main() {
///     urigram_abnf::assert_equivalent(version::GRAMMAR, r#"stage = "b" / "beta""#, &[]);
/// }
/// ```
///
/// # Panics
///
/// If `abnf` has an error, or a rule differs from it. The message has the shortest counterexample
/// found for an innermost rule that differs.
#[track_caller]
pub fn assert_equivalent(grammar: urigram_engine::Grammar, abnf: &str, library: &[(&str, &str)]) {
    let mut loader = Loader::new().add_source(Source::new(grammar.name, abnf)).add_library(library);
    for (name, _) in library {
        if grammar.imports.iter().any(|import| import.info().grammar == *name) {
            loader = loader.add_import(name);
        }
    }
    let oracles = loader.load().and_then(|loaded| {
        grammar.rules.iter().map(|&rule| Oracle::new(rule, &loaded)).collect::<Result<Vec<_>, _>>()
    });
    let mut oracles = match oracles {
        Ok(oracles) => oracles,
        Err(error) => panic!("{error}"),
    };
    // A rule's mismatch is often also one of the rules that use it, so test dependencies first.
    oracles
        .sort_by_key(|oracle| oracle.get_matcher().get_rule().get_properties().topological_index);
    if let Some(mismatch) = oracles.iter().find_map(Oracle::find_shortest_mismatch) {
        panic!(
            "{mismatch}\n`alt` keeps its first match, and a repetition never backtracks: \
             check the order of the alternatives, or use `longest`"
        );
    }
}
