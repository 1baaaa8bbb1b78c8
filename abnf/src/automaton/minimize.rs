//! Hopcroft's minimisation algorithm.

use std::collections::BTreeMap;

use super::subset::{DEAD_STATE, Table};
use crate::alphabet::number_distinct_keys;

/// Returns for each state the index of its block of equivalent states.
///
/// `table` must have no state that is equivalent to the dead state.
pub(super) fn partition_states(table: &Table) -> Vec<usize> {
    let state_count = table.is_accepting.len();
    let mut incoming: Vec<Vec<(u32, u32)>> = vec![Vec::new(); state_count];
    for source in 0..state_count {
        for (class, &target) in (0..).zip(table.get_row(source)) {
            if target != DEAD_STATE {
                incoming[target as usize].push((class, source as u32));
            }
        }
    }
    let mut block_indices = number_distinct_keys(table.is_accepting.iter());
    let mut blocks: Vec<Vec<usize>> = vec![Vec::new(); 1 + usize::from(block_indices.contains(&1))];
    (0..state_count).for_each(|state| blocks[block_indices[state]].push(state));

    let mut splitters: Vec<usize> = (0..blocks.len()).collect();
    while let Some(splitter) = splitters.pop() {
        let mut transitions: Vec<(u32, u32)> =
            blocks[splitter].iter().flat_map(|&target| &incoming[target]).copied().collect();
        transitions.sort_unstable();
        for same_class in transitions.chunk_by(|left, right| left.0 == right.0) {
            let mut sources_by_block: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
            for &(_, source) in same_class {
                sources_by_block
                    .entry(block_indices[source as usize])
                    .or_default()
                    .push(source as usize);
            }
            for (block, mut smaller) in sources_by_block {
                if smaller.len() == blocks[block].len() {
                    continue;
                }
                blocks[block].retain(|state| smaller.binary_search(state).is_err());
                if smaller.len() > blocks[block].len() {
                    std::mem::swap(&mut smaller, &mut blocks[block]);
                }
                smaller.iter().for_each(|&state| block_indices[state] = blocks.len());
                splitters.push(blocks.len());
                blocks.push(smaller);
            }
        }
    }
    block_indices
}
