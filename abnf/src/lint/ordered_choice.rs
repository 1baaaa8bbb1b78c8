//! Finding valid inputs that a rule rejects when it is read as a PEG.
//!
//! Each reported input is verified, so there are no false warnings. The search is bounded: it tries
//! all short inputs, and then one through each transition and each alternative.

use rustc_hash::{FxHashMap, FxHashSet};

use super::peg::Interpreter;
use crate::diagnostic::{Diagnostic, DiagnosticKind, MAX_DIAGNOSTIC_COUNT};
use crate::generate::{Generator, collect_bounded, shrink_input};
use crate::grammar::{Grammar, Rule};
use crate::limits::{Budget, LimitError};
use crate::matching::Matcher;
use crate::node::RuleId;

/// The work for one grammar, in units of about one interpreter step.
const MAX_TOTAL_COST: usize = 300_000_000;
/// The work for one rule.
const MAX_RULE_COST: usize = 5_000_000;
/// The cost of compiling one state.
const STATE_COST: usize = 30;

pub(crate) fn find_ordered_choice_hazards(grammar: &Grammar) -> Vec<Diagnostic> {
    // A hazard is not reported again for the rules that use it: they see its rule as fixed.
    let mut exact_rules: FxHashMap<RuleId, Matcher> = FxHashMap::default();
    let (mut diagnostics, mut total_cost) = (Vec::new(), 0);
    for rule in sort_dependencies_first(grammar) {
        if rule.is_local()
            && (total_cost > MAX_TOTAL_COST || diagnostics.len() >= MAX_DIAGNOSTIC_COUNT)
        {
            let message =
                "the search for ordered-choice hazards reached its limit before this rule";
            diagnostics.push(Diagnostic::new(
                DiagnosticKind::NotAnalyzed,
                rule.get_location().clone(),
                message,
            ));
            break;
        }
        let reachable_nodes = grammar.0.arena.find_reachable_nodes(rule.get_definition().body);
        total_cost += reachable_nodes.len();
        if reachable_nodes.into_iter().any(|node| grammar.0.arena[node].is_unresolved()) {
            continue;
        }
        let matcher = match rule.compile() {
            Ok(matcher) => matcher,
            Err(error) => {
                total_cost += MAX_RULE_COST;
                diagnostics.extend(error.diagnostics);
                continue;
            }
        };
        // An imported rule is not the author's to translate, so it counts as fixed.
        if !rule.is_local() {
            exact_rules.insert(rule.id, matcher);
            continue;
        }
        let budget = Budget::new(MAX_RULE_COST, LimitError::MatchSteps);
        let mut search =
            CounterexampleSearch { matcher: &matcher, exact_rules: &exact_rules, budget };
        let counterexample = search.find_counterexample();
        total_cost +=
            MAX_RULE_COST - search.budget.get_remaining() + matcher.count_states() * STATE_COST;
        if matcher.get_automaton().is_none() && !rule.is_recursive() {
            // The subset construction ran until its limit.
            total_cost += MAX_RULE_COST;
        }
        if let Some(input) = counterexample {
            diagnostics.push(describe_hazard(&rule, &exact_rules, input));
            exact_rules.insert(rule.id, matcher);
        }
    }
    diagnostics
}

/// Returns the local rules and the imports that they name, in depth-first post-order.
fn sort_dependencies_first(grammar: &Grammar) -> Vec<Rule> {
    let (mut sorted_rules, mut visited) = (Vec::new(), FxHashSet::default());
    let mut stack: Vec<(Rule, bool)> = grammar.iter_rules().map(|rule| (rule, false)).collect();
    stack.reverse();
    while let Some((rule, is_expanded)) = stack.pop() {
        if is_expanded {
            sorted_rules.push(rule);
        } else if visited.insert(rule.id) {
            let dependencies =
                if rule.is_local() { rule.find_referenced_rules() } else { Vec::new() };
            stack.push((rule, true));
            stack.extend(dependencies.into_iter().map(|dependency| (dependency, false)));
        }
    }
    sorted_rules
}

struct CounterexampleSearch<'s> {
    matcher: &'s Matcher,
    exact_rules: &'s FxHashMap<RuleId, Matcher>,
    budget: Budget,
}

impl CounterexampleSearch<'_> {
    fn find_counterexample(&mut self) -> Option<String> {
        let mut generator = Generator::new(self.matcher, 0).ok()?;
        if let Some(input) = self.search_exhaustively() {
            return Some(input);
        }
        let mut inputs = generator.cover_alternatives();
        inputs.extend(match self.matcher.get_unminimized_automaton() {
            Some(automaton) => collect_bounded(automaton.generate_transition_cover()),
            None => collect_bounded((0..100).map(|_| generator.derive_random(2))),
        });
        self.budget.spend(inputs.iter().map(String::len).sum::<usize>() / 8).ok()?;
        inputs.sort_by_key(String::len);
        let input = inputs.into_iter().find(|input| self.is_rejected_by_peg(input))?;
        Some(shrink_input(input, |input| {
            self.is_rejected_by_peg(input)
                && self.matcher.find_error_offset(input.as_bytes(), &mut self.budget) == Ok(None)
        }))
    }

    /// Tries all inputs in order of length, with one character from each class.
    fn search_exhaustively(&mut self) -> Option<String> {
        const MAX_LENGTH: usize = 64;
        const MAX_PREFIX_COUNT: usize = 20_000;
        const PREFIX_COST: usize = 10;
        let mut characters: Vec<char> =
            self.matcher.get_alphabet().iter_representatives().collect();
        characters.sort_by_key(|character| {
            (
                !character.is_ascii_alphanumeric(),
                character.is_control(),
                character.is_uppercase(),
                *character,
            )
        });
        let (mut prefixes, mut index) = (vec![String::new()], 0);
        // Most of the budget is kept for longer inputs.
        while self.budget.get_remaining() > MAX_RULE_COST / 10 * 9
            && let Some(prefix) = prefixes.get_mut(index).map(std::mem::take)
        {
            index += 1;
            self.budget.spend(PREFIX_COST).ok()?;
            let error_offset =
                self.matcher.find_error_offset(prefix.as_bytes(), &mut self.budget).ok()?;
            if error_offset.is_none() && self.is_rejected_by_peg(&prefix) {
                return Some(prefix);
            }
            let is_viable = error_offset.is_none_or(|offset| offset == prefix.len());
            if is_viable && prefixes.len() < MAX_PREFIX_COUNT && prefix.len() < MAX_LENGTH {
                prefixes.extend(characters.iter().map(|next| format!("{prefix}{next}")));
            }
        }
        None
    }

    /// Returns whether the PEG rejects `input`, and still does if the exact rules are fixed.
    fn is_rejected_by_peg(&mut self, input: &str) -> bool {
        let rule = self.matcher.get_rule();
        self.budget.get_remaining() > 0
            && [None, Some(self.exact_rules)].into_iter().all(|exact_rules| {
                let mut interpreter = Interpreter::new(&rule.grammar.0, exact_rules, input);
                let is_rejected = interpreter.is_rejected(rule.get_definition().body);
                self.budget.spend(interpreter.count_steps()).is_ok() && is_rejected
            })
    }
}

fn describe_hazard(
    rule: &Rule,
    exact_rules: &FxHashMap<RuleId, Matcher>,
    input: String,
) -> Diagnostic {
    let grammar = &*rule.grammar.0;
    let message =
        format!("`{}` matches {input:?}, which ordered choice would reject", rule.get_short_name());
    let diagnostic =
        Diagnostic::new(DiagnosticKind::OrderedChoice, rule.get_location().clone(), message);
    let interpreter = Interpreter::new(grammar, Some(exact_rules), &input);
    let diagnostic = match interpreter.find_shadowed_alternative(rule.get_definition().body) {
        Some(choice) => diagnostic
            .with_related(
                grammar.arena.locations[choice.selected].clone(),
                format!("this matches {:?} first", choice.selected_text),
            )
            .with_related(
                grammar.arena.locations[choice.shadowed].clone(),
                "so this longer match is not tried",
            )
            .with_help(
                "in a PEG or in combinators, reorder the alternatives or take the longest match",
            ),
        None => diagnostic.with_help(
            "in a PEG or in combinators, an element consumes input that a later one needs; \
             add a lookahead or rewrite the rule",
        ),
    };
    Diagnostic { example: Some(input), ..diagnostic }
}
