//! The subset construction.

use rustc_hash::FxHashMap;

use crate::alphabet::Alphabet;
use crate::limits::{Budget, LimitError, MAX_AUTOMATON_STATES};
use crate::nfa::{Instruction, Nfa, StateId, contains_character};

/// Bounds the time and memory where states are few but their subsets are large.
const MAX_STEPS: usize = 20_000_000;

/// The target of a transition after which no input is accepted.
pub(super) const DEAD_STATE: u32 = u32::MAX;

/// A deterministic automaton whose start state is 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    pub class_count: usize,
    /// One row of `class_count` targets for each state.
    pub transitions: Vec<u32>,
    pub is_accepting: Vec<bool>,
}

impl Table {
    pub fn get_row(&self, state: usize) -> &[u32] {
        &self.transitions[state * self.class_count..][..self.class_count]
    }
}

/// Determinises `nfa`, which must have no calls and no prose values.
pub(super) fn determinize(nfa: &Nfa, alphabet: &Alphabet) -> Result<Table, LimitError> {
    let class_count = alphabet.classes.len();
    let mut budget = Budget::new(MAX_STEPS, LimitError::AutomatonStates);
    budget.spend(nfa.sets.len().saturating_mul(class_count))?;
    let find_classes = |set: &Vec<_>| {
        let representatives = alphabet.iter_representatives().enumerate();
        representatives
            .filter(|&(_, member)| contains_character(set, member))
            .map(|(class, _)| class)
            .collect()
    };
    let classes_by_set: Vec<Vec<usize>> = nfa.sets.iter().map(find_classes).collect();

    let mut closure = Closure { nfa, visit_marks: vec![0; nfa.states.len()], mark: 0 };
    let mut subsets = vec![closure.compute(&mut vec![0], &mut budget)?];
    let mut indices = FxHashMap::from_iter([(subsets[0].clone(), 0), (Vec::new(), DEAD_STATE)]);
    let mut targets_by_class: Vec<Vec<StateId>> = vec![Vec::new(); class_count];
    let mut table = Table { class_count, ..Table::default() };
    while let Some(subset) = subsets.get_mut(table.is_accepting.len()).map(std::mem::take) {
        let mut is_accepting = false;
        for state in subset {
            if let Instruction::Character { set, next, .. } = nfa.states[state as usize] {
                let classes = &classes_by_set[set as usize];
                budget.spend(classes.len())?;
                classes.iter().for_each(|&class| targets_by_class[class].push(next));
            } else {
                is_accepting = true;
            }
        }
        budget.spend(class_count)?;
        for targets in &mut targets_by_class {
            let subset = closure.compute(targets, &mut budget)?;
            table.transitions.push(*indices.entry(subset).or_insert_with_key(|subset| {
                subsets.push(subset.clone());
                subsets.len() as u32 - 1
            }));
        }
        table.is_accepting.push(is_accepting);
        if subsets.len() > MAX_AUTOMATON_STATES {
            return Err(LimitError::AutomatonStates);
        }
    }
    Ok(table)
}

struct Closure<'n> {
    nfa: &'n Nfa,
    /// A state is visited if its entry equals `mark`, which avoids clearing the vector.
    visit_marks: Vec<u32>,
    mark: u32,
}

impl Closure<'_> {
    /// Empties `stack`, and returns the `Character` and `Return` states that it reaches without input.
    fn compute(
        &mut self,
        stack: &mut Vec<StateId>,
        budget: &mut Budget,
    ) -> Result<Vec<StateId>, LimitError> {
        self.mark += 1;
        let mut subset = Vec::new();
        while let Some(state) = stack.pop() {
            budget.spend(1)?;
            if std::mem::replace(&mut self.visit_marks[state as usize], self.mark) == self.mark {
                continue;
            }
            match self.nfa.states[state as usize] {
                Instruction::Character { .. } | Instruction::Return => subset.push(state),
                Instruction::Split { first, second, .. } => stack.extend([first, second]),
                Instruction::Jump { next }
                | Instruction::Enter { next, .. }
                | Instruction::Exit { next, .. } => stack.push(next),
                Instruction::Fail => {}
                Instruction::Call { .. } | Instruction::Prose { .. } => {
                    unreachable!("a rule with calls or prose values has no automaton")
                }
            }
        }
        subset.sort_unstable();
        Ok(subset)
    }
}
