//! A rule compiled to a nondeterministic automaton, with calls where the grammar is recursive.
//!
//! Rules that reach no recursion are inlined, which makes matching them linear. Alternatives that
//! match nothing are left out, so every path can be completed or ends at a prose value.

mod builder;

use std::ops::RangeInclusive;

use crate::node::RuleId;

pub(crate) type StateId = u32;
pub(crate) type ScopeId = u32;

#[derive(Clone, Copy)]
pub(crate) enum Instruction {
    /// Consumes one member of `sets[set]`.
    Character {
        set: u32,
        next: StateId,
        scope: ScopeId,
    },
    /// Continues at both states. The parse tree prefers `first`.
    Split {
        first: StateId,
        second: StateId,
        is_loop: bool,
    },
    Jump {
        next: StateId,
    },
    /// Opens a node of the parse tree.
    Enter {
        rule: u32,
        next: StateId,
    },
    /// Closes a node of the parse tree.
    Exit {
        next: StateId,
        scope: ScopeId,
    },
    /// Matches the procedure that starts at `entry`. Its `Return` is at `entry + 1`.
    Call {
        entry: StateId,
        next: StateId,
        scope: ScopeId,
    },
    Return,
    /// The prose value at this node, which may match anything. No path continues after it.
    Prose {
        node: u32,
        scope: ScopeId,
    },
    Fail,
}

/// One inlined instance of a rule. A scope has a greater id than its parent.
pub(crate) struct Scope {
    pub rule: RuleId,
    pub parent: Option<ScopeId>,
}

pub(crate) type CharacterSet = Vec<RangeInclusive<char>>;

#[derive(Default)]
pub(crate) struct Nfa {
    /// The start rule is the procedure at state 0.
    pub states: Vec<Instruction>,
    pub sets: Vec<CharacterSet>,
    pub scopes: Vec<Scope>,
    pub has_calls: bool,
    pub has_prose: bool,
}

/// Returns the union of `ranges` as sorted ranges that neither overlap nor touch.
pub(crate) fn merge_ranges(mut ranges: CharacterSet) -> CharacterSet {
    ranges.sort_unstable_by_key(|range| *range.start());
    ranges.dedup_by(|range, previous| {
        let is_contiguous = u32::from(*range.start()) <= u32::from(*previous.end()) + 1;
        if is_contiguous {
            *previous = *previous.start()..=*range.end().max(previous.end());
        }
        is_contiguous
    });
    ranges
}

/// Returns whether `character` is in `set`, which [`merge_ranges`] has sorted.
#[inline]
pub(crate) fn contains_character(set: &[RangeInclusive<char>], character: char) -> bool {
    let index = set.partition_point(|range| *range.end() < character);
    set.get(index).is_some_and(|range| *range.start() <= character)
}
