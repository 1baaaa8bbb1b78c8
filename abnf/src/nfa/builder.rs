//! Thompson's construction, with a work list in place of recursion.

use rustc_hash::FxHashMap;

use super::{CharacterSet, Instruction, Nfa, Scope, ScopeId, StateId, merge_ranges};
use crate::grammar::{GrammarData, Rule};
use crate::limits::{Budget, LimitError, MAX_RULE_STATES};
use crate::node::{Node, NodeId, RuleId, expand_case};

impl Nfa {
    /// Compiles `rule`, which must reach no unresolved name.
    pub fn compile(rule: &Rule) -> Result<Self, LimitError> {
        // Inlining can be exponential in the size of the grammar, and calls cannot.
        Builder::new(rule, true)
            .build(rule.id)
            .or_else(|_| Builder::new(rule, false).build(rule.id))
    }
}

/// A node to compile into the state `slot`, which then continues at `next`.
struct Task {
    node: NodeId,
    slot: StateId,
    next: StateId,
    scope: ScopeId,
}

struct Builder<'g> {
    grammar: &'g GrammarData,
    is_inlining: bool,
    nfa: Nfa,
    tasks: Vec<Task>,
    procedures: FxHashMap<RuleId, StateId>,
    set_indices: FxHashMap<CharacterSet, u32>,
    budget: Budget,
}

impl<'g> Builder<'g> {
    fn new(rule: &'g Rule, is_inlining: bool) -> Self {
        Self {
            grammar: &rule.grammar.0,
            is_inlining,
            nfa: Nfa::default(),
            tasks: Vec::new(),
            procedures: FxHashMap::default(),
            set_indices: FxHashMap::default(),
            budget: Budget::new(MAX_RULE_STATES, LimitError::RuleStates),
        }
    }

    fn build(mut self, rule: RuleId) -> Result<Nfa, LimitError> {
        self.add_procedure(rule)?;
        while let Some(task) = self.tasks.pop() {
            let slot = task.slot as usize;
            self.nfa.states[slot] = self.compile_node(task)?;
        }
        Ok(self.nfa)
    }

    fn add_state(&mut self, instruction: Instruction) -> Result<StateId, LimitError> {
        self.budget.spend(1)?;
        self.nfa.states.push(instruction);
        Ok(self.nfa.states.len() as StateId - 1)
    }

    /// Schedules `node`, and returns the state at which it will start.
    fn add_task(
        &mut self,
        node: NodeId,
        next: StateId,
        scope: ScopeId,
    ) -> Result<StateId, LimitError> {
        let slot = self.add_state(Instruction::Fail)?;
        self.tasks.push(Task { node, slot, next, scope });
        Ok(slot)
    }

    fn add_procedure(&mut self, rule: RuleId) -> Result<StateId, LimitError> {
        if let Some(&entry) = self.procedures.get(&rule) {
            return Ok(entry);
        }
        let entry = self.add_state(Instruction::Fail)?;
        let next = self.add_state(Instruction::Return)?;
        self.procedures.insert(rule, entry);
        self.nfa.states[entry as usize] = self.compile_rule(rule, next, None)?;
        Ok(entry)
    }

    fn compile_rule(
        &mut self,
        rule: RuleId,
        next: StateId,
        parent: Option<ScopeId>,
    ) -> Result<Instruction, LimitError> {
        let scope = self.nfa.scopes.len() as ScopeId;
        self.nfa.scopes.push(Scope { rule, parent });
        let exit = self.add_state(Instruction::Exit { next, scope })?;
        let next = self.add_task(self.grammar.definitions[rule].body, exit, scope)?;
        Ok(Instruction::Enter { rule: rule as u32, next })
    }

    fn is_productive(&self, node: NodeId) -> bool {
        self.grammar.properties[node].min_length.is_some()
    }

    fn compile_node(
        &mut self,
        Task { node, mut next, scope, .. }: Task,
    ) -> Result<Instruction, LimitError> {
        if !self.is_productive(node) {
            return Ok(Instruction::Fail);
        }
        if let Some(set) = self.convert_to_set(node) {
            return self.compile_set(set, next, scope);
        }
        match &self.grammar.arena[node] {
            Node::Choice(children) => {
                let mut second = None;
                for &child in children.iter().rev() {
                    if self.is_productive(child) {
                        let first = self.add_task(child, next, scope)?;
                        second =
                            Some(second.map_or(Ok(first), |second| self.add_split(first, second))?);
                    }
                }
                next = second.expect("a productive choice has a productive alternative");
            }
            Node::Sequence(children) => {
                for &child in children.iter().rev() {
                    next = self.add_task(child, next, scope)?;
                }
            }
            &Node::Repeat { min, max, item } if self.is_productive(item) => {
                next = self.add_repetition(min, max, item, next, scope)?;
            }
            Node::Repeat { .. } => {}
            &Node::Reference { rule, body } => {
                if self.is_inlining && !self.grammar.properties[body].is_recursive() {
                    return self.compile_rule(rule, next, Some(scope));
                }
                self.nfa.has_calls = true;
                return Ok(Instruction::Call { entry: self.add_procedure(rule)?, next, scope });
            }
            Node::Literal { text, is_case_sensitive } => {
                for character in text.chars().rev() {
                    let set = expand_case(character, *is_case_sensitive).map(|case| case..=case);
                    let instruction = self.compile_set(set.into(), next, scope)?;
                    next = self.add_state(instruction)?;
                }
            }
            Node::Prose(_) => {
                self.nfa.has_prose = true;
                return Ok(Instruction::Prose { node: node as u32, scope });
            }
            other => unreachable!("{other:?} is a set or is unresolved"),
        }
        Ok(Instruction::Jump { next })
    }

    fn add_split(&mut self, first: StateId, second: StateId) -> Result<StateId, LimitError> {
        self.add_state(Instruction::Split { first, second, is_loop: false })
    }

    fn add_repetition(
        &mut self,
        mut min: usize,
        max: Option<usize>,
        item: NodeId,
        exit: StateId,
        scope: ScopeId,
    ) -> Result<StateId, LimitError> {
        let mut next = exit;
        if let Some(max) = max {
            for _ in min..max {
                let first = self.add_task(item, next, scope)?;
                next = self.add_split(first, exit)?;
            }
        } else {
            // The loop is also the last required copy, so that nested `1*` does not double in size.
            let split = self.add_state(Instruction::Fail)?;
            let first = self.add_task(item, split, scope)?;
            self.nfa.states[split as usize] =
                Instruction::Split { first, second: exit, is_loop: true };
            next = if min == 0 { split } else { first };
            min = min.saturating_sub(1);
        }
        (0..min).try_fold(next, |next, _| self.add_task(item, next, scope))
    }

    /// Returns the members of `node`, if it is a single character or a choice of such terminals.
    fn convert_to_set(&self, node: NodeId) -> Option<CharacterSet> {
        let mut set = CharacterSet::new();
        match &self.grammar.arena[node] {
            Node::Range(range) => set.push(range.clone()),
            Node::Literal { text, is_case_sensitive } => {
                set.extend(
                    expand_case(text.parse().ok()?, *is_case_sensitive).map(|case| case..=case),
                );
            }
            Node::Choice(children) => {
                for &child in children {
                    set.extend(self.convert_to_set(child)?);
                }
            }
            _ => return None,
        }
        Some(set)
    }

    fn compile_set(
        &mut self,
        mut set: CharacterSet,
        next: StateId,
        scope: ScopeId,
    ) -> Result<Instruction, LimitError> {
        // A large set costs time wherever it is inlined.
        self.budget.spend(set.len() / 64)?;
        set = merge_ranges(set);
        let index = *self.set_indices.entry(set).or_insert_with_key(|set| {
            self.nfa.sets.push(set.clone());
            self.nfa.sets.len() as u32 - 1
        });
        Ok(Instruction::Character { set: index, next, scope })
    }
}
