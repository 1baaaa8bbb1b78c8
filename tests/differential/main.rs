//! Every built-in rule against its ABNF.
//!
//! These tests iterate over `Rule::all()`, so a new grammar is covered with no new code.

mod oracle;
#[path = "../support/sampling.rs"]
mod sampling;
mod tel;

use std::sync::Mutex;
use std::thread;

use oracle::UriOracle;
use urigram::Rule;
use urigram::conformance::abnf::{Generator, MatchError, Matcher, Recognizer, Source};
use urigram::conformance::{create_loader, find_abnf_rule};

use crate::sampling::{get_stride, scale_count};

/// The step between the rules of a sample, and between their inputs.
const SAMPLE_STRIDE: usize = 13;

/// Runs `test` on every rule, on all cores, and returns the sum of its results.
fn run_for_every_rule(test: impl Fn(&'static Rule) -> usize + Sync) -> usize {
    // The largest rules come first, which balances the workers.
    let rules =
        Mutex::new(Rule::all().step_by(get_stride(SAMPLE_STRIDE)).collect::<Vec<_>>().into_iter());
    let pop_rule = || rules.lock().unwrap().next();
    let run_worker = || std::iter::from_fn(pop_rule).map(&test).sum::<usize>();
    thread::scope(|scope| {
        let core_count = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..core_count).map(|_| scope.spawn(run_worker)).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).sum()
    })
}

#[test]
fn combinators_agree_with_automata() {
    let input_count = run_for_every_rule(|rule| {
        let oracle = UriOracle::new(rule);
        let assert_input = |(index, input): (usize, Vec<u8>)| {
            oracle.assert_syntax(&input);
            // Diagnostics run the same combinators again, so a sample is enough.
            if index % 11 == 0 {
                oracle.assert_diagnostics(&input);
            }
        };
        oracle
            .syntax
            .generate_inputs()
            .step_by(get_stride(SAMPLE_STRIDE))
            .enumerate()
            .map(assert_input)
            .count()
    });
    println!("{input_count} inputs");
    assert!(input_count > 1_000_000 / get_stride(SAMPLE_STRIDE).pow(2));
}

/// Compares the results, the offsets and the expected sets, and returns whether `input` is valid.
fn assert_same_result(rule: &Rule, loaded: &Matcher, input: &str) -> bool {
    match (rule.check(input), loaded.build_tree(input)) {
        (Ok(()), Ok(tree)) => {
            assert_eq!((tree.root().rule(), tree.root().text()), (rule.name(), input))
        }
        (Err(expected), Err(MatchError::Syntax(actual))) => {
            assert_eq!(actual.offset, expected.offset(), "{rule} on {input:?}");
            assert_eq!(
                actual.expected.allows_end(),
                expected.expected().allows_end(),
                "{rule} on {input:?}"
            );
            for &next in loaded.get_automaton().unwrap().classes().iter().flatten() {
                assert_eq!(
                    actual.expected.contains(next),
                    expected.expected().contains(next),
                    "{rule} on {input:?}"
                );
            }
        }
        results => panic!("{rule} on {input:?}: {results:?}"),
    }
    rule.matches(input)
}

/// The search that builds a loaded rule's trees and errors is independent of its automaton.
#[test]
fn grammars_loaded_from_their_files_agree_with_combinators() {
    let tree_count = run_for_every_rule(|rule| {
        let path = format!("{}/grammar/{}.abnf", env!("CARGO_MANIFEST_DIR"), rule.grammar());
        let source = Source::new(rule.grammar(), &std::fs::read_to_string(path).unwrap());
        let grammar = create_loader().add_source(source).load().unwrap();
        let loaded = grammar.find_rule(rule.short_name()).unwrap().compile().unwrap();
        let mut generator = Generator::new(&loaded, 1).unwrap();
        let mut inputs = generator.cover_alternatives();
        inputs.extend((0..100).map(|_| generator.derive_random(4)));
        inputs.extend(inputs.clone().iter().map(|input| generator.mutate_input(input)));
        inputs.iter().filter(|input| assert_same_result(rule, &loaded, input)).count()
    });
    assert!(tree_count > scale_count(10_000));
}

#[test]
fn loaded_rfc_3986_gives_the_trees_of_its_combinators() {
    let rule = Rule::find("URI-reference").unwrap();
    let loaded = find_abnf_rule(rule).compile().unwrap();
    for input in Generator::new(&loaded, 1).unwrap().into_valid_inputs().take(scale_count(5_000)) {
        assert_eq!(
            loaded.build_tree(&input).unwrap().to_string(),
            rule.tree(&input).unwrap().to_string()
        );
    }
}

#[test]
fn automata_have_the_sizes_of_their_languages() {
    let count_states = |name| {
        let matcher = find_abnf_rule(Rule::find(name).unwrap()).compile().unwrap();
        matcher.get_automaton().unwrap().states().len()
    };
    // The states are: start, complete, "1", "2", two digits that take any third, and "25".
    assert_eq!(count_states("dec-octet"), 6);
    assert_eq!(count_states("pct-encoded"), 4);
    assert_eq!(count_states("rfc1738:url"), 5);
}
