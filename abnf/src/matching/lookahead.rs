//! One character of lookahead, with which the search skips alternatives that must fail.

use crate::nfa::{Instruction, Nfa, StateId};

/// Returns the bit that stands for `character`, or for the end of the input.
///
/// The end shares a bit with NUL, and all other characters with DEL. That only prunes less.
#[inline]
pub(super) fn get_lookahead_bit(character: Option<char>) -> u128 {
    1 << character.map_or(0, |character| u32::from(character).min(127))
}

/// Returns for each state the bits of all that can come next in a complete match.
pub(super) fn compute_lookahead(nfa: &Nfa) -> Vec<u128> {
    let set_masks: Vec<u128> = (nfa.sets.iter())
        .map(|set| {
            set.iter().fold(0, |mask, range| {
                let [first, last] = [*range.start(), *range.end()].map(Some).map(get_lookahead_bit);
                mask | last | (last - first)
            })
        })
        .collect();
    let mut masks = vec![0; nfa.states.len()];
    masks[1] = get_lookahead_bit(None);
    let mut predecessors: Vec<Vec<StateId>> = vec![Vec::new(); nfa.states.len()];
    let mut add_edge =
        |source: StateId, target: StateId| predecessors[target as usize].push(source);
    for (state, instruction) in (0..).zip(&nfa.states) {
        match *instruction {
            Instruction::Character { set, .. } => masks[state as usize] = set_masks[set as usize],
            Instruction::Split { first, second, .. } => {
                add_edge(state, first);
                add_edge(state, second);
            }
            Instruction::Jump { next }
            | Instruction::Enter { next, .. }
            | Instruction::Exit { next, .. } => add_edge(state, next),
            Instruction::Call { entry, next, .. } => {
                add_edge(state, entry);
                add_edge(entry + 1, next);
            }
            Instruction::Prose { .. } => masks[state as usize] = u128::MAX,
            Instruction::Return | Instruction::Fail => {}
        }
    }
    let mut changed_states: Vec<usize> =
        (0..masks.len()).filter(|&state| masks[state] != 0).collect();
    while let Some(state) = changed_states.pop() {
        for predecessor in predecessors[state].iter().map(|&predecessor| predecessor as usize) {
            if masks[state] & !masks[predecessor] != 0 {
                masks[predecessor] |= masks[state];
                changed_states.push(predecessor);
            }
        }
    }
    masks
}
