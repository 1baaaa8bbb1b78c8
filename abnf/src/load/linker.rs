//! Collecting the definitions of all sources, and resolving the names in them.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::layout::find_blocks;
use super::parser::{ParsedRule, parse_rule};
use super::prose::{ProseReference, find_section};
use crate::analysis::analyze_nodes;
use crate::diagnostic::{Diagnostic, DiagnosticKind, MAX_DIAGNOSTIC_COUNT};
use crate::grammar::{Definition, Grammar, GrammarData};
use crate::limits::MAX_SOURCE_LENGTH;
use crate::node::{Arena, Node, NodeId, RuleId};
use crate::source::{Location, Source};

/// The name of the grammar that has the core rules.
pub(super) const CORE_GRAMMAR: &str = "rfc5234";

/// A namespace: the name of a library grammar in lower case, or `None` for all local sources.
type Scope = Option<String>;

#[derive(Default)]
pub(super) struct Linker {
    /// The library grammars that supply the names that local sources leave undefined.
    pub imports: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
    arena: Arena,
    definitions: Vec<Definition>,
    /// The definitions of each lower-case name, in the order of loading.
    bindings: FxHashMap<String, Vec<(Scope, RuleId)>>,
    /// The nodes of each definition or `=/` line, with its scope and its name.
    bodies: Vec<(Scope, Location, Range<NodeId>)>,
    increments: Vec<(Scope, ParsedRule)>,
}

impl Linker {
    pub fn add_source(&mut self, source: &Arc<Source>, is_local: bool) {
        let start = Location::new(source, 0..0);
        if source.text.len() > MAX_SOURCE_LENGTH {
            let message = format!("the file exceeds the limit of {MAX_SOURCE_LENGTH} bytes");
            return self.diagnostics.push(Diagnostic::new(DiagnosticKind::Limit, start, message));
        }
        let scope = (!is_local).then(|| source.name.to_ascii_lowercase());
        let layout = find_blocks(&source.text);
        if layout.blocks.is_empty() {
            let message = "the file has no rule; expected a line such as `name = \"text\"`";
            return self.diagnostics.push(Diagnostic::new(DiagnosticKind::Syntax, start, message));
        }
        self.diagnostics.extend(diagnose_skipped_text(source, &layout.skipped_lines));
        for block in &layout.blocks {
            let first_node = self.arena.nodes.len();
            if let Some(rule) = parse_rule(source, block, &mut self.arena, &mut self.diagnostics) {
                let nodes = first_node..self.arena.nodes.len();
                self.bodies.push((scope.clone(), rule.name.clone(), nodes));
                match rule.is_incremental {
                    true => self.increments.push((scope.clone(), rule)),
                    false => self.add_definition(&scope, rule),
                }
            }
        }
    }

    fn add_definition(&mut self, scope: &Scope, rule: ParsedRule) {
        let name = rule.name.get_text();
        if let Some(first) = self.find_in_scope(scope.as_deref(), name) {
            // A library may have its own text for some core rules.
            if scope.as_deref() != Some(CORE_GRAMMAR) {
                let message = format!("rule `{name}` is defined twice");
                let diagnostic = Diagnostic::new(DiagnosticKind::DuplicateRule, rule.name, message)
                    .with_related(self.definitions[first].location.clone(), "the first definition")
                    .with_help("remove one definition, or add alternatives with `=/`");
                self.diagnostics.push(diagnostic);
            }
            return;
        }
        let binding = (scope.clone(), self.definitions.len());
        self.bindings.entry(name.to_ascii_lowercase()).or_default().push(binding);
        self.definitions.push(Definition {
            qualified_name: format!("{}:{name}", rule.name.source.name),
            location: rule.name,
            comments: rule.comments,
            abnf: rule.abnf,
            body: rule.body,
            is_local: scope.is_none(),
            is_import: false,
        });
    }

    /// Applies one `=/`. Extending an imported rule or a core rule defines a new rule in `scope`.
    fn add_alternatives(&mut self, scope: &Scope, mut rule: ParsedRule) {
        let name = rule.name.get_text();
        if let Some(id) = self.find_in_scope(scope.as_deref(), name) {
            let definition = &mut self.definitions[id];
            definition.abnf.extend(["\n", &rule.abnf]);
            if let Node::Choice(children) = &mut self.arena.nodes[definition.body] {
                children.push(rule.body);
            } else {
                let choice = Node::Choice(vec![definition.body, rule.body]);
                definition.body = self.arena.add_node(choice, definition.location.clone());
            }
            return;
        }
        if let Some(base) = self.resolve_name(scope, name) {
            let base = self.arena.add_node(create_reference(base), rule.name.clone());
            rule.body = self.arena.add_node(Node::Choice(vec![base, rule.body]), rule.name.clone());
        } else {
            let message = format!("rule `{name}` is not defined, so `=/` cannot extend it");
            let diagnostic =
                Diagnostic::new(DiagnosticKind::UndefinedRule, rule.name.clone(), message);
            self.diagnostics.push(diagnostic.with_help("define it with `=`"));
        }
        self.add_definition(scope, rule);
    }

    fn find_in_scope(&self, scope: Option<&str>, name: &str) -> Option<RuleId> {
        let bindings = self.bindings.get(&name.to_ascii_lowercase())?;
        bindings.iter().find(|(candidate, _)| candidate.as_deref() == scope).map(|&(_, id)| id)
    }

    fn resolve_name(&self, scope: &Scope, name: &str) -> Option<RuleId> {
        let imports = self.imports.iter().filter(|_| scope.is_none()).map(String::as_str);
        let outer_scopes = imports.chain([CORE_GRAMMAR]).map(Some);
        let mut scopes = [scope.as_deref()].into_iter().chain(outer_scopes);
        scopes.find_map(|scope| self.find_in_scope(scope, name))
    }

    fn resolve_prose(
        &self,
        scope: &Scope,
        text: &str,
        enclosing_rule: &Location,
        is_body: bool,
    ) -> Option<RuleId> {
        let reference = ProseReference::parse(text, is_body.then(|| enclosing_rule.get_text()))?;
        let is_other = |id: &RuleId| self.definitions[*id].location != *enclosing_rule;
        let mut candidates =
            self.bindings.get(&reference.name)?.iter().map(|&(_, id)| id).filter(is_other);
        match (&reference.grammar, &reference.section) {
            (Some(grammar), _) => candidates.find(|&id| {
                self.definitions[id].location.source.name.eq_ignore_ascii_case(grammar)
            }),
            // `<token, see [HTTP], Section 5.6.2>` must not import another specification's `token`.
            (None, Some(_)) => candidates.find(|&id| {
                find_section(&self.definitions[id].comments.join(" ")) == reference.section
            }),
            (None, None) => self
                .resolve_name(scope, &reference.name)
                .filter(is_other)
                .or_else(|| candidates.next()),
        }
    }

    fn resolve_references(&mut self) {
        for (scope, name, nodes) in std::mem::take(&mut self.bodies) {
            for node in nodes.clone() {
                let target = match &self.arena[node] {
                    Node::Name(name) => self.resolve_name(&scope, name),
                    Node::Prose(text) => self.resolve_prose(&scope, text, &name, nodes.len() == 1),
                    _ => None,
                };
                let Some(target) = target else { continue };
                let has_same_name = self.definitions[target]
                    .location
                    .get_text()
                    .eq_ignore_ascii_case(name.get_text());
                if let Some(id) = self.find_in_scope(scope.as_deref(), name.get_text()) {
                    let definition = &mut self.definitions[id];
                    definition.is_import |=
                        has_same_name && definition.body == node && target != id;
                }
                self.arena.nodes[node] = create_reference(target);
            }
        }
    }

    /// Follows imports to a definition. A cycle of imports is left as recursion.
    fn follow_imports(&self, start: RuleId) -> RuleId {
        const MAX_CHAIN_LENGTH: usize = 32;
        let chain =
            std::iter::successors(Some(start), |&id| match self.arena[self.definitions[id].body] {
                Node::Reference { rule, .. } if self.definitions[id].is_import => Some(rule),
                _ => None,
            });
        chain.take(MAX_CHAIN_LENGTH).last().unwrap_or(start)
    }

    pub fn link(mut self) -> (Grammar, Vec<Diagnostic>) {
        for (scope, rule) in std::mem::take(&mut self.increments) {
            self.add_alternatives(&scope, rule);
        }
        self.resolve_references();
        for node in 0..self.arena.nodes.len() {
            if let Node::Reference { rule, .. } = self.arena[node] {
                let rule = self.follow_imports(rule);
                self.arena.nodes[node] =
                    Node::Reference { rule, body: self.definitions[rule].body };
            }
        }
        let mut rules_by_name = FxHashMap::default();
        for (id, definition) in self.definitions.iter().enumerate() {
            let name = definition.qualified_name.to_ascii_lowercase();
            rules_by_name.entry(name).or_insert_with(|| self.follow_imports(id));
        }
        for name in self.bindings.keys() {
            let rule = self.resolve_name(&None, name).map(|id| self.follow_imports(id));
            rules_by_name.extend(rule.map(|rule| (name.clone(), rule)));
        }
        let Self { arena, definitions, diagnostics, .. } = self;
        let (properties, referencing_rules) = (analyze_nodes(&arena), OnceLock::new());
        let data = GrammarData { arena, properties, definitions, rules_by_name, referencing_rules };
        (Grammar(Arc::new(data)), diagnostics)
    }
}

/// [`Linker::link`] sets `body` once every `=/` has been applied.
fn create_reference(rule: RuleId) -> Node {
    Node::Reference { rule, body: NodeId::MAX }
}

fn diagnose_skipped_text(source: &Arc<Source>, lines: &[Range<usize>]) -> Option<Diagnostic> {
    let mut locations =
        lines.iter().take(MAX_DIAGNOSTIC_COUNT).map(|line| Location::new(source, line.clone()));
    let message = "text was skipped as English, from each of these lines to the next rule";
    let diagnostic = Diagnostic::new(DiagnosticKind::SkippedText, locations.next()?, message);
    Some(
        locations
            .fold(diagnostic, |diagnostic, location| diagnostic.with_related(location, "skipped")),
    )
}
