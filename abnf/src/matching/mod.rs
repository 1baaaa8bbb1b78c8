//! Running a loaded rule on an input.

mod derivation;
mod error;
mod explain;
mod hint;
mod lookahead;
mod prepare;
mod recognizer;
mod search;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub use error::{MatchError, ProseValueError, SyntaxError};
pub use recognizer::Recognizer;
use search::{Mode, Search};
use urigram_engine::tree::Tree;

use crate::alphabet::Alphabet;
use crate::automaton::Automaton;
use crate::grammar::Rule;
use crate::limits::{Budget, LimitError, MAX_TREE_INPUT_LENGTH};
use crate::nfa::Nfa;
use crate::values::{self, Values, convert_to_bytes};

/// A [`Rule`] that is ready to run, through the methods of [`Recognizer`]. Cloning is cheap.
///
/// Where an input has several parse trees, the result is the first that a backtracking parser
/// finds if it tries alternatives from left to right, and one more repetition before one fewer.
/// A left-recursive rule first extends its match.
#[derive(Clone)]
pub struct Matcher(Arc<MatcherData>);

struct MatcherData {
    rule: Rule,
    nfa: Nfa,
    lookahead: Vec<u128>,
    alphabet: Alphabet,
    value_alphabet: values::Alphabet,
    /// The minimal automaton over the rule's values, and the result of the subset construction.
    automata: Option<(Automaton, Automaton)>,
    /// For a rule over bytes, the automaton of its inputs that are text.
    text_automaton: OnceLock<Option<Automaton>>,
}

impl Matcher {
    /// Returns the rule that was compiled.
    pub fn get_rule(&self) -> &Rule {
        &self.0.rule
    }

    /// Returns the minimal automaton, unless the rule is recursive, reaches a prose value, matches
    /// no text, or needs more than [`MAX_AUTOMATON_STATES`](crate::limits::MAX_AUTOMATON_STATES).
    ///
    /// It reads characters. For a rule over bytes, it accepts the valid inputs that are UTF-8.
    pub fn get_automaton(&self) -> Option<&Automaton> {
        match self.get_byte_automaton() {
            Some(bytes) => self.0.text_automaton.get_or_init(|| bytes.restrict_to_text()).as_ref(),
            None => self.0.automata.as_ref().map(|(minimal, _)| minimal),
        }
    }

    /// Returns the minimal automaton of a rule over bytes, in which a `char` stands for a byte.
    pub(crate) fn get_byte_automaton(&self) -> Option<&Automaton> {
        self.0.automata.as_ref().filter(|_| self.is_over_bytes()).map(|(minimal, _)| minimal)
    }

    /// Returns an automaton that keeps apart the alternatives that the minimal one merges, unless
    /// the rule is over bytes.
    pub(crate) fn get_unminimized_automaton(&self) -> Option<&Automaton> {
        let automata = self.0.automata.as_ref().filter(|_| !self.is_over_bytes());
        automata.map(|(_, unminimized)| unminimized)
    }

    pub(crate) fn is_over_bytes(&self) -> bool {
        self.0.value_alphabet == values::Alphabet::Bytes
    }

    pub(crate) fn get_alphabet(&self) -> &Alphabet {
        &self.0.alphabet
    }

    /// Returns the size of the compiled rule, which is a measure of the time that compiling took.
    pub(crate) fn count_states(&self) -> usize {
        self.0.nfa.states.len()
    }

    /// Returns the offset of the error in `input`, or `None` if `input` is valid.
    pub(crate) fn find_error_offset(
        &self,
        input: &[u8],
        budget: &mut Budget,
    ) -> Result<Option<usize>, LimitError> {
        if let Some((automaton, _)) = &self.0.automata {
            let walk = automaton.walk_values(Values::new(input, self.0.value_alphabet));
            return Ok((walk.longest != Some(input.len())).then_some(walk.offset));
        }
        let mut search = self.create_search(input, Mode::Recognize, budget);
        Ok(search.run()?.is_none().then_some(search.furthest_offset as usize))
    }

    /// Returns the length of the longest prefix of `input` that is valid.
    pub(crate) fn find_longest_match(
        &self,
        input: &str,
        budget: &mut Budget,
    ) -> Result<Option<usize>, LimitError> {
        if let Some(automaton) = self.get_automaton() {
            return Ok(automaton.walk(input).longest);
        }
        let mut length = input.len();
        while let Some(offset) = self.find_error_offset(&input.as_bytes()[..length], budget)? {
            let Some(last_offset) = length.checked_sub(1) else { return Ok(None) };
            length = offset.min(last_offset);
        }
        Ok(Some(length))
    }

    fn create_search<'s>(
        &'s self,
        input: &'s [u8],
        mode: Mode,
        budget: &'s mut Budget,
    ) -> Search<'s> {
        Search::new(&self.0.nfa, &self.0.lookahead, input, self.0.value_alphabet, mode, budget)
    }

    /// Returns the error of an `input` that is valid up to `offset`.
    fn explain_failure(&self, input: &[u8], offset: usize) -> MatchError {
        // The automaton has no limit on input, and a short prefix can reach the same state.
        const MAX_REPLAYED_LENGTH: usize = 1 << 12;
        let Self(data) = self;
        let prefix = match &data.automata {
            Some((_, automaton)) if offset > MAX_REPLAYED_LENGTH => {
                let walk = automaton.walk_values(Values::new(input, data.value_alphabet));
                let access = automaton.access(walk.state);
                if self.is_over_bytes() { &convert_to_bytes(access) } else { access.as_bytes() }
            }
            _ => &input[..offset],
        };
        let (end, mut budget) = (prefix.len() as u32, Budget::for_matching());
        let mut search = self.create_search(prefix, Mode::Explain(end), &mut budget);
        if let Err(error) = search.run() {
            return error.into();
        }
        if let Some(thread) = search.prose_thread {
            return MatchError::ProseValue(
                explain::explain_prose_value(&data.rule, &data.nfa, thread).into(),
            );
        }
        let error =
            explain::explain_failure(&data.rule, data.value_alphabet, &data.nfa, &search, end);
        let builder = hint::collect_terminals(&data.rule, &data.nfa, &search);
        let hint = builder.build(data.rule.id, offset, input.len(), error.expected.allows_end());
        let get_name = |id| data.rule.grammar.get_rule(id).get_name().into();
        let mut error = error.with_hint(hint.map_rule(get_name));
        error.offset = offset;
        MatchError::Syntax(error.into())
    }
}

impl Recognizer for Matcher {
    fn get_name(&self) -> &str {
        self.0.rule.get_name()
    }

    fn is_match(&self, input: &[u8]) -> Result<bool, LimitError> {
        Ok(self.find_error_offset(input, &mut Budget::for_matching())?.is_none())
    }

    fn validate(&self, input: &[u8]) -> Result<(), MatchError> {
        self.find_error_offset(input, &mut Budget::for_matching())?
            .map_or(Ok(()), |offset| Err(self.explain_failure(input, offset)))
    }

    fn build_tree<'a>(&'a self, input: &'a str) -> Result<Tree<'a, &'a str>, MatchError> {
        if input.len() > MAX_TREE_INPUT_LENGTH {
            return Err(LimitError::TreeInputLength.into());
        }
        if self.0.automata.is_some() {
            self.validate(input.as_bytes())?;
        }
        let mut budget = Budget::for_matching();
        let mut search = self.create_search(input.as_bytes(), Mode::Derive, &mut budget);
        let (trail, offset) = (search.run()?, search.furthest_offset as usize);
        let events = std::mem::take(&mut search.events);
        drop(search);
        let Some(trail) = trail else {
            drop(events);
            return Err(self.explain_failure(input.as_bytes(), offset));
        };
        let entries = derivation::collect_entries(
            &self.0.rule.grammar.0,
            &self.0.nfa,
            &events,
            trail,
            input,
        )?;
        Ok(Tree::from_entries(input, entries))
    }
}

impl fmt::Debug for Matcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Matcher").field(&self.get_name()).finish()
    }
}
