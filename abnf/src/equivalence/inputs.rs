//! The inputs on which a rule is compared with its automaton.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::automaton::{Automaton, State};
use crate::generate::Generator;

/// A state, or `None` for the dead state.
type StateOrDead = Option<State>;

fn is_accepted_from(automaton: &Automaton, state: StateOrDead, suffix: &str) -> bool {
    let end = suffix.chars().fold(state, |state, character| automaton.next(state?, character));
    end.is_some_and(|end| automaton.is_accepting(end))
}

/// Returns a shortest suffix that is accepted from exactly one of two states.
fn find_distinguishing_suffix(automaton: &Automaton, pair: [StateOrDead; 2]) -> String {
    let (mut queue, mut visited) =
        (VecDeque::from([(pair, String::new())]), FxHashSet::from_iter([pair]));
    loop {
        let (pair, suffix) = queue.pop_front().expect("the automaton is minimal");
        if is_accepted_from(automaton, pair[0], "") != is_accepted_from(automaton, pair[1], "") {
            return suffix;
        }
        for character in automaton.iter_representatives() {
            let next = pair.map(|state| automaton.next(state?, character));
            if visited.insert(next) {
                queue.push_back((next, format!("{suffix}{character}")));
            }
        }
    }
}

/// Returns suffixes that together distinguish every two states, the dead state included.
fn compute_characterizing_set(automaton: &Automaton) -> Vec<String> {
    let mut blocks: Vec<Vec<StateOrDead>> =
        vec![automaton.states().map(Some).chain([None]).collect()];
    let mut suffixes = Vec::new();
    while let Some(block) = blocks.iter().find(|block| block.len() > 1) {
        let suffix = find_distinguishing_suffix(automaton, [block[0], block[1]]);
        let split_block = |block: Vec<StateOrDead>| {
            <[Vec<_>; 2]>::from(
                block.into_iter().partition(|&state| is_accepted_from(automaton, state, &suffix)),
            )
        };
        blocks =
            blocks.into_iter().flat_map(split_block).filter(|block| !block.is_empty()).collect();
        suffixes.push(suffix);
    }
    suffixes
}

/// Chow's W-method with no extra states: every transition, then every characterising suffix.
pub(super) fn generate_w_method_inputs(automaton: &Automaton) -> impl Iterator<Item = String> {
    let suffixes = compute_characterizing_set(automaton);
    let transitions = automaton.states().flat_map(|state| {
        let access = automaton.access(state);
        automaton.iter_representatives().map(move |character| format!("{access}{character}"))
    });
    [String::new()].into_iter().chain(transitions).flat_map(move |prefix| {
        suffixes.iter().map(|suffix| format!("{prefix}{suffix}")).collect::<Vec<_>>()
    })
}

/// From each state: all 256 bytes, and the characters at the bounds of each Unicode range.
pub(super) fn generate_every_byte(automaton: &Automaton) -> impl Iterator<Item = Vec<u8>> {
    automaton.states().flat_map(move |state| {
        let characters = automaton.classes().iter().flatten();
        let texts =
            characters.map(move |&character| automaton.generate_transition_input(state, character));
        let non_utf8 = (0x80..=0xFF)
            .map(move |byte| [automaton.access(state).as_bytes(), &[byte], b"a"].concat());
        texts.map(String::into_bytes).chain(non_utf8)
    })
}

/// Each loop, repeated until it ends on either side of a SIMD block boundary, and then each class.
pub(super) fn generate_long_runs(automaton: &Automaton) -> Vec<String> {
    let mut inputs = Vec::new();
    for state in automaton.states() {
        let mut characters = automaton.iter_representatives();
        let Some(repeated) =
            characters.find(|&character| automaton.next(state, character) == Some(state))
        else {
            continue;
        };
        let access = automaton.access(state);
        for length in (58..=66_usize).chain(122..=130) {
            let run = repeated.to_string().repeat(length.saturating_sub(access.len()));
            for next in automaton.iter_representatives() {
                let completion = automaton.completion(automaton.next(state, next).unwrap_or(state));
                inputs.push(format!("{access}{run}{next}{completion}"));
            }
        }
    }
    inputs
}

/// Derivations through every alternative, random derivations, and mutations of both.
pub(super) fn generate_derivations(mut generator: Generator) -> Vec<String> {
    let mut valid_inputs = generator.cover_alternatives();
    valid_inputs.extend(
        (0..300).map(|index| generator.derive_random(if index % 10 == 0 { 80 } else { 4 })),
    );
    let mut inputs = valid_inputs.clone();
    for input in &valid_inputs {
        let mutant = generator.mutate_input(input);
        inputs.extend([
            generator.mutate_input(input),
            generator.mutate_input(&mutant),
            format!("{input}{mutant}"),
            mutant,
        ]);
    }
    inputs
}
