//! The general matcher: a depth-first search with memoisation and a graph-structured stack (GLL).
//!
//! It finds the same items as Earley's algorithm, so it handles ambiguity and left recursion, and
//! its furthest offset is exact. Depth-first order adds two properties: the first derivation found
//! is the one that prefers earlier alternatives and longer repetitions, and the search ends there.
//! A rule without calls has one frame, so the search is linear in the length of the input.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lookahead::get_lookahead_bit;
use crate::limits::{Budget, LimitError, MAX_MATCH_MEMORY};
use crate::nfa::{Instruction, Nfa, StateId, contains_character};
use crate::values::{Alphabet, Values};

/// The index of the last [`Event`] of a partial derivation.
pub(super) type Trail = u32;
pub(super) const EMPTY_TRAIL: Trail = Trail::MAX;

/// An `Enter`, `Exit` or `Call` that a derivation has passed.
pub(super) struct Event {
    pub state: StateId,
    /// The input offset or, for a `Call`, the trail of the callee.
    pub value: u32,
    pub previous: Trail,
}

#[derive(Clone, Copy)]
pub(super) struct Thread {
    pub state: StateId,
    pub frame: u32,
    pub offset: u32,
    trail: Trail,
}

/// One procedure at one offset, which all its callers share.
pub(super) struct Frame {
    pub start: u32,
    /// The threads that are suspended at a `Call`.
    pub callers: Vec<Thread>,
    /// The threads that have reached the `Return`.
    results: Vec<Thread>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Recognize,
    /// Records events, for a parse tree.
    Derive,
    /// Records the threads that reach this offset, for an error.
    Explain(u32),
}

pub(super) struct Search<'s> {
    nfa: &'s Nfa,
    lookahead: &'s [u128],
    values: Values<'s>,
    input_length: usize,
    mode: Mode,
    stack: Vec<Thread>,
    visited: FxHashSet<(StateId, u32, u32)>,
    frame_indices: FxHashMap<(StateId, u32), u32>,
    step_budget: &'s mut Budget,
    memory_budget: Budget,
    pub frames: Vec<Frame>,
    pub events: Vec<Event>,
    pub furthest_offset: u32,
    /// In [`Mode::Explain`], the threads at a `Character` or at the start rule's `Return`.
    pub final_threads: Vec<Thread>,
    /// In [`Mode::Explain`], the threads at a `Character` that consumed the last character, and
    /// those at an `Exit` after it. The offset of each is the end.
    pub passed_threads: Vec<Thread>,
    /// The thread that reached a `Prose` at the greatest offset.
    pub prose_thread: Option<Thread>,
}

impl<'s> Search<'s> {
    pub fn new(
        nfa: &'s Nfa,
        lookahead: &'s [u128],
        input: &'s [u8],
        alphabet: Alphabet,
        mode: Mode,
        step_budget: &'s mut Budget,
    ) -> Self {
        const INITIAL_CAPACITY: usize = 128;
        Self {
            nfa,
            lookahead,
            values: Values::new(input, alphabet),
            // A match of the valid prefix must not end the search for what can follow it.
            input_length: if matches!(mode, Mode::Explain(_)) { usize::MAX } else { input.len() },
            mode,
            stack: vec![Thread { state: 0, frame: 0, offset: 0, trail: EMPTY_TRAIL }],
            visited: FxHashSet::with_capacity_and_hasher(INITIAL_CAPACITY, Default::default()),
            frame_indices: FxHashMap::from_iter([((0, 0), 0)]),
            step_budget,
            memory_budget: Budget::new(MAX_MATCH_MEMORY, LimitError::MatchMemory),
            frames: vec![Frame { start: 0, callers: Vec::new(), results: Vec::new() }],
            events: Vec::new(),
            furthest_offset: 0,
            final_threads: Vec::new(),
            passed_threads: Vec::new(),
            prose_thread: None,
        }
    }

    /// Returns the trail of the first derivation of the whole input.
    pub fn run(&mut self) -> Result<Option<Trail>, LimitError> {
        while let Some(thread) = self.stack.pop() {
            if let Some(trail) = self.run_thread(thread)? {
                return Ok(Some(trail));
            }
        }
        Ok(None)
    }

    /// Advances `thread` until it fails, is suspended or matches. Each step consumes at most one
    /// character, so the step limit keeps offsets within `u32`.
    fn run_thread(&mut self, mut thread: Thread) -> Result<Option<Trail>, LimitError> {
        let (mut value, mut lookahead_bit) = self.peek(thread.offset);
        loop {
            self.step_budget.spend(1)?;
            thread.state = match self.nfa.states[thread.state as usize] {
                Instruction::Character { set, next, .. } => {
                    self.record_final_thread(thread)?;
                    let set = &self.nfa.sets[set as usize];
                    let Some((_, length)) =
                        value.filter(|&(value, _)| contains_character(set, value))
                    else {
                        return Ok(None);
                    };
                    thread.offset += length as u32;
                    self.record_passed_thread(thread)?;
                    self.furthest_offset = self.furthest_offset.max(thread.offset);
                    (value, lookahead_bit) = self.peek(thread.offset);
                    next
                }
                Instruction::Split { first, second, is_loop } => {
                    let [is_first_viable, is_second_viable] =
                        [first, second].map(|state| self.is_viable(state, lookahead_bit));
                    let is_branching = is_first_viable && is_second_viable;
                    // Between loops and branches, a repeated path is no longer than the automaton.
                    if (is_loop || is_branching) && !self.visit(thread)? {
                        return Ok(None);
                    }
                    if is_branching {
                        self.push_thread(Thread { state: second, ..thread })?;
                    }
                    if is_first_viable { first } else { second }
                }
                Instruction::Jump { next } => next,
                Instruction::Enter { next, .. } => {
                    thread.trail = self.record_event(thread, thread.offset)?;
                    next
                }
                Instruction::Exit { next, .. } => {
                    self.record_passed_thread(thread)?;
                    thread.trail = self.record_event(thread, thread.offset)?;
                    next
                }
                Instruction::Call { entry, .. } => {
                    if self.is_viable(entry, lookahead_bit) && self.visit(thread)? {
                        self.call_procedure(thread, entry)?;
                    }
                    return Ok(None);
                }
                Instruction::Return => {
                    if thread.frame == 0 && thread.offset as usize == self.input_length {
                        return Ok(Some(thread.trail));
                    }
                    if self.is_viable(thread.state, lookahead_bit) && self.visit(thread)? {
                        self.return_to_callers(thread)?;
                    }
                    return Ok(None);
                }
                Instruction::Prose { .. } => {
                    if self.prose_thread.is_none_or(|other| other.offset < thread.offset) {
                        self.prose_thread = Some(thread);
                    }
                    return Ok(None);
                }
                Instruction::Fail => return Ok(None),
            };
        }
    }

    /// Returns the value at `offset` with its length, and its lookahead bits.
    #[inline]
    fn peek(&self, offset: u32) -> (Option<(char, usize)>, u128) {
        let value = self.values.get(offset as usize);
        let is_exhaustive = self.mode == Mode::Explain(offset);
        (
            value,
            if is_exhaustive {
                u128::MAX
            } else {
                get_lookahead_bit(value.map(|(value, _)| value))
            },
        )
    }

    #[inline]
    fn is_viable(&self, state: StateId, lookahead_bit: u128) -> bool {
        self.lookahead[state as usize] & lookahead_bit != 0
    }

    /// Returns `false` if an equivalent thread has already been at this state.
    #[inline]
    fn visit(&mut self, thread: Thread) -> Result<bool, LimitError> {
        // A hash table is between half full and full, and holds its old buckets while it grows.
        const ENTRY_SIZE: usize = 32;
        let is_new = self.visited.insert((thread.state, thread.frame, thread.offset));
        self.memory_budget.spend(if is_new { ENTRY_SIZE } else { 0 })?;
        Ok(is_new)
    }

    #[inline]
    fn push_thread(&mut self, thread: Thread) -> Result<(), LimitError> {
        if self.stack.len() == self.stack.capacity() {
            self.memory_budget.spend(self.stack.len() * size_of::<Thread>())?;
        }
        self.stack.push(thread);
        Ok(())
    }

    #[inline]
    fn record_event(&mut self, thread: Thread, value: u32) -> Result<Trail, LimitError> {
        if self.mode != Mode::Derive {
            return Ok(EMPTY_TRAIL);
        }
        self.memory_budget.spend(size_of::<Event>())?;
        self.events.push(Event { state: thread.state, value, previous: thread.trail });
        Ok(self.events.len() as Trail - 1)
    }

    #[inline]
    fn record_final_thread(&mut self, thread: Thread) -> Result<(), LimitError> {
        if self.mode == Mode::Explain(thread.offset) {
            self.memory_budget.spend(size_of::<Thread>())?;
            self.final_threads.push(thread);
        }
        Ok(())
    }

    #[inline]
    fn record_passed_thread(&mut self, thread: Thread) -> Result<(), LimitError> {
        if self.mode == Mode::Explain(thread.offset) {
            self.memory_budget.spend(size_of::<Thread>())?;
            self.passed_threads.push(thread);
        }
        Ok(())
    }

    fn call_procedure(&mut self, caller: Thread, entry: StateId) -> Result<(), LimitError> {
        // The frame, its index entry and the first allocation of each of its vectors.
        const FRAME_SIZE: usize = 256;
        let unused_index = self.frames.len() as u32;
        let frame = *self.frame_indices.entry((entry, caller.offset)).or_insert(unused_index);
        if frame == unused_index {
            self.memory_budget.spend(FRAME_SIZE)?;
            self.frames.push(Frame {
                start: caller.offset,
                callers: vec![caller],
                results: Vec::new(),
            });
            return self.push_thread(Thread { state: entry, frame, trail: EMPTY_TRAIL, ..caller });
        }
        self.memory_budget.spend(size_of::<Thread>())?;
        self.frames[frame as usize].callers.push(caller);
        for index in (0..self.frames[frame as usize].results.len()).rev() {
            self.resume_caller(caller, self.frames[frame as usize].results[index])?;
        }
        Ok(())
    }

    /// The last caller resumes first, so left recursion extends a match before it returns it.
    fn return_to_callers(&mut self, result: Thread) -> Result<(), LimitError> {
        let frame = result.frame as usize;
        if frame == 0 {
            self.record_final_thread(result)?;
        }
        self.memory_budget.spend(size_of::<Thread>())?;
        self.frames[frame].results.push(result);
        for index in 0..self.frames[frame].callers.len() {
            self.resume_caller(self.frames[frame].callers[index], result)?;
        }
        Ok(())
    }

    fn resume_caller(&mut self, caller: Thread, result: Thread) -> Result<(), LimitError> {
        let Instruction::Call { next, .. } = self.nfa.states[caller.state as usize] else {
            unreachable!("a caller is suspended at a `Call`");
        };
        self.step_budget.spend(1)?;
        let trail = self.record_event(caller, result.trail)?;
        self.push_thread(Thread { state: next, frame: caller.frame, offset: result.offset, trail })
    }
}
