//! Diagnostics for undefined names, prose values and malformed rules.

use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, DiagnosticKind, GrammarError, MAX_DIAGNOSTIC_COUNT};
use crate::grammar::{Grammar, Rule};
use crate::node::{Node, NodeId};

/// The RFCs whose rules other specifications use by name, often with no citation in the ABNF.
const GENERIC_RFC_NUMBERS: [&str; 3] = ["3986", "3987", "5234"];

impl Rule {
    /// Checks that the rule reaches no prose value, undefined name or malformed rule.
    pub(crate) fn require_complete(&self) -> Result<(), GrammarError> {
        self.reject_nodes(Node::is_unresolved)
    }

    /// Checks that the rule reaches no undefined name or malformed rule.
    pub(crate) fn require_defined(&self) -> Result<(), GrammarError> {
        self.reject_nodes(|node| matches!(node, Node::Name(_)))
    }

    fn reject_nodes(&self, is_rejected: fn(&Node) -> bool) -> Result<(), GrammarError> {
        let arena = &self.grammar.0.arena;
        let mut reported_names = FxHashSet::default();
        let diagnostics: Vec<Diagnostic> =
            (arena.find_reachable_nodes(self.get_definition().body).into_iter())
                .filter(|&node| is_rejected(&arena[node]))
                .filter(|node| match &arena[*node] {
                    Node::Name(name) if !self.grammar.0.syntax_errors.contains_key(node) => {
                        reported_names.insert(name.to_ascii_lowercase())
                    }
                    _ => true,
                })
                .take(MAX_DIAGNOSTIC_COUNT)
                .map(|node| self.grammar.diagnose_unresolved(node))
                .collect();
        if diagnostics.is_empty() { Ok(()) } else { Err(GrammarError { diagnostics }) }
    }
}

impl Grammar {
    /// Returns the diagnostic for a name or a prose value that the linker left unresolved.
    pub(crate) fn diagnose_unresolved(&self, node: NodeId) -> Diagnostic {
        if let Some(syntax_error) = self.0.syntax_errors.get(&node) {
            return syntax_error.clone();
        }
        let location = self.0.arena.locations[node].clone();
        let Node::Name(name) = &self.0.arena[node] else {
            let (message, help) = match location.get_text().starts_with('<') {
                true => (
                    "this prose value names no known rule, so no input can be matched to it",
                    "replace it with ABNF, or load the file that defines it",
                ),
                false => (
                    "`=/` extends a rule that no file defines, so only these alternatives are known",
                    "load the file that defines it",
                ),
            };
            return Diagnostic::new(DiagnosticKind::ProseValue, location, message).with_help(help);
        };
        let message = format!("rule `{name}` is not defined");
        let namesake = self.iter_all_rules().find(|rule| {
            rule.get_short_name().eq_ignore_ascii_case(name)
                && is_likely_import(rule.get_grammar_name(), &location.source.text)
        });
        let diagnostic = Diagnostic::new(DiagnosticKind::UndefinedRule, location, message);
        if let Some(rule) = namesake {
            return diagnostic.with_help(format!(
                "import the grammar `{}`, or add `{name} = <{rule}>`",
                rule.get_grammar_name()
            ));
        }
        match self.suggest_rule(name) {
            Some(rule) => {
                diagnostic.with_help(format!("did you mean `{}`?", rule.get_short_name()))
            }
            None => diagnostic.with_help("load the RFC or the file that defines it"),
        }
    }

    /// Returns the rule whose bare name is most similar to `name`, if one is similar.
    pub fn suggest_rule(&self, name: &str) -> Option<Rule> {
        const MAX_NAME_LENGTH: usize = 64;
        let name = name.to_ascii_lowercase();
        let max_distance = name.len().div_ceil(3);
        let candidates = self.0.rules_by_name.iter().filter(|(candidate, _)| {
            name.len() <= MAX_NAME_LENGTH
                && candidate.len().abs_diff(name.len()) <= max_distance
                && !candidate.contains(':')
        });
        let (distance, id) = candidates
            .map(|(candidate, &id)| (strsim::osa_distance(candidate, &name), id))
            .min()?;
        (distance <= max_distance && distance < name.len()).then(|| self.get_rule(id))
    }
}

/// Returns whether an undefined name in `source_text` may mean a rule of `grammar_name`.
///
/// Unrelated RFCs give different rules the same name, such as `token`, so most need a citation.
/// A grammar that is not an RFC is cited by a prose value such as `<did:method-name>`.
fn is_likely_import(grammar_name: &str, source_text: &str) -> bool {
    let Some(number) = grammar_name.strip_prefix("rfc") else {
        return source_text.contains(&format!("<{grammar_name}:"));
    };
    let is_citation = |(start, _): (usize, &str)| {
        let prefix = source_text[..start].trim_end_matches('-').trim_end().as_bytes();
        prefix.last_chunk::<3>().is_some_and(|word| word.eq_ignore_ascii_case(b"rfc"))
            && !source_text[start + number.len()..].starts_with(|next: char| next.is_ascii_digit())
    };
    GENERIC_RFC_NUMBERS.contains(&number) || source_text.match_indices(number).any(is_citation)
}
