//! From the threads at the furthest offset to the rule that best describes the error.

use std::iter::successors;

use rustc_hash::{FxHashMap, FxHashSet};
use urigram_engine::__private::{FailedTerminal, HintBuilder};
use urigram_engine::CharSet;

use super::search::{Search, Thread};
use crate::grammar::Rule;
use crate::nfa::{Instruction, Nfa, ScopeId, StateId, contains_character};
use crate::node::RuleId;

/// The number of enclosing rules that are read for each thread. It keeps the time linear in a
/// recursive grammar.
const MAX_DEPTH: usize = 32;
/// No longer keyword fits in a hint.
const MAX_KEYWORD_LENGTH: usize = 16;

/// One use of a rule: a frame of the search, and a scope of its procedure.
type Instance = (u32, ScopeId);

/// The uses of rules that reach the error's offset.
struct Instances<'s> {
    nfa: &'s Nfa,
    search: &'s Search<'s>,
    /// Those that consumed the last character.
    started: FxHashSet<Instance>,
    /// Those that can end at the offset.
    complete: FxHashSet<Instance>,
}

/// Returns the terminals that failed in `search`, which ran on `root` in `Mode::Explain`.
pub(super) fn collect_terminals(
    root: &Rule,
    nfa: &Nfa,
    search: &Search<'_>,
) -> HintBuilder<RuleId> {
    let instances = Instances::new(nfa, search);
    let get_rule = |(_, scope): Instance| nfa.scopes[scope as usize].rule;
    let is_named = |instance: &Instance| {
        !root.grammar.get_rule(get_rule(*instance)).get_properties().is_character
    };
    let exited = search.passed_threads.iter().filter_map(|thread| instances.locate(*thread));
    let previous_children: FxHashMap<Instance, Instance> = exited
        .filter(|child| instances.started.contains(child) && instances.complete.contains(child))
        .filter(is_named)
        .filter_map(|child| Some((instances.find_parent(child)?, child)))
        .collect();

    let mut builder = HintBuilder::default();
    // Many threads share a set, which can be large.
    let mut char_sets = FxHashMap::default();
    for is_optional in [true, false] {
        for thread in &search.final_threads {
            let Instruction::Character { set, scope, .. } = nfa.states[thread.state as usize]
            else {
                continue;
            };
            let ancestors = instances.iter_ancestors((thread.frame, scope));
            if ancestors.clone().any(|other| instances.complete.contains(&other)) != is_optional {
                continue;
            }
            let has_started = |instance: &Instance| instances.started.contains(instance);
            let parent = ancestors.clone().filter(has_started).find(is_named);
            let next = ancestors.take_while(|instance| !has_started(instance)).last();
            let ranges = &nfa.sets[set as usize];
            builder.add_terminal(&FailedTerminal {
                set: char_sets.entry(set).or_insert_with(|| {
                    let bytes =
                        (0..0x80).filter(|&byte: &u8| contains_character(ranges, byte.into()));
                    bytes.fold(CharSet::EMPTY, CharSet::with)
                }),
                exceeds_ascii: ranges.last().is_some_and(|range| !range.end().is_ascii()),
                keyword: read_keyword(nfa, thread.state, scope).as_deref(),
                parent: parent.map_or(root.id, get_rule),
                previous: parent
                    .and_then(|parent| previous_children.get(&parent))
                    .copied()
                    .map(get_rule),
                next: next.filter(is_named).map(get_rule),
            });
        }
        if is_optional {
            builder.mark_optional(0);
        }
    }
    builder
}

impl<'s> Instances<'s> {
    fn new(nfa: &'s Nfa, search: &'s Search<'s>) -> Self {
        let mut instances =
            Self { nfa, search, started: FxHashSet::default(), complete: FxHashSet::default() };
        let mut stack = Vec::new();
        for &thread in &search.passed_threads {
            match nfa.states[thread.state as usize] {
                Instruction::Exit { .. } => instances.complete.extend(instances.locate(thread)),
                _ => stack.extend(instances.locate(thread)),
            }
        }
        while let Some(instance @ (frame, scope)) = stack.pop() {
            if !instances.started.insert(instance) {
                continue;
            }
            let callers = &search.frames[frame as usize].callers;
            match nfa.scopes[scope as usize].parent {
                Some(parent) => stack.push((frame, parent)),
                None => stack.extend(callers.iter().filter_map(|&caller| instances.locate(caller))),
            }
        }
        instances
    }

    /// Returns the instance that holds the instruction of `thread`.
    fn locate(&self, thread: Thread) -> Option<Instance> {
        match self.nfa.states[thread.state as usize] {
            Instruction::Character { scope, .. }
            | Instruction::Exit { scope, .. }
            | Instruction::Call { scope, .. } => Some((thread.frame, scope)),
            _ => None,
        }
    }

    /// Of the callers of a procedure, it returns the first, which is in an earlier frame.
    fn find_parent(&self, (frame, scope): Instance) -> Option<Instance> {
        match self.nfa.scopes[scope as usize].parent {
            Some(parent) => Some((frame, parent)),
            None if frame == 0 => None,
            None => self.locate(*self.search.frames[frame as usize].callers.first()?),
        }
    }

    /// Yields `instance` and those around it, from the inside.
    fn iter_ancestors(&self, instance: Instance) -> impl Iterator<Item = Instance> + Clone {
        successors(Some(instance), |&instance| self.find_parent(instance)).take(MAX_DEPTH)
    }
}

/// Returns the text of `scope` that must follow at `state`, with a letter of either case in lower case.
fn read_keyword(nfa: &Nfa, mut state: StateId, scope: ScopeId) -> Option<Vec<u8>> {
    let mut keyword = Vec::new();
    while keyword.len() < MAX_KEYWORD_LENGTH
        && let Instruction::Character { set, next, scope: other } = nfa.states[state as usize]
        && other == scope
        && let [first, last] | [first @ last] = &nfa.sets[set as usize][..]
        && first.start() == first.end()
        && last.start() == last.end()
        && first.start().eq_ignore_ascii_case(last.start())
        && last.start().is_ascii()
    {
        keyword.push(*last.start() as u8);
        state = next;
    }
    (!keyword.is_empty()).then_some(keyword)
}
