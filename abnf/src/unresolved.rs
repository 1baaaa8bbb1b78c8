//! Diagnostics for names that have no definition.

use crate::diagnostic::{Diagnostic, DiagnosticKind};
use crate::grammar::{Grammar, Rule};
use crate::node::{Node, NodeId};

impl Grammar {
    /// Returns the diagnostic for a name or a prose value that the linker left unresolved.
    pub(crate) fn diagnose_unresolved(&self, node: NodeId) -> Diagnostic {
        let location = self.0.arena.locations[node].clone();
        let Node::Name(name) = &self.0.arena[node] else {
            let message = "this prose value names no known rule, so no input can be matched to it";
            return Diagnostic::new(DiagnosticKind::ProseValue, location, message)
                .with_help("replace it with ABNF");
        };
        let message = format!("rule `{name}` is not defined");
        let diagnostic = Diagnostic::new(DiagnosticKind::UndefinedRule, location, message);
        let namesake =
            self.iter_all_rules().find(|rule| rule.get_short_name().eq_ignore_ascii_case(name));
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
            None => diagnostic,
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
