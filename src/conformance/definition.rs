//! The built-in grammars and their rules, as records.

use std::sync::LazyLock;

use urigram_abnf::Expression;

use super::annotations::{Annotations, Header};
use super::library::find_abnf_rule;
use crate::rules::{Rule, SOURCES};

/// One built-in grammar.
#[derive(Debug)]
#[non_exhaustive]
pub struct Grammar {
    /// The stem of its file, such as `rfc3986`.
    pub name: &'static str,
    /// A title that starts with the RFC's number.
    pub title: &'static str,
    /// What the grammar covers, and how it differs from the printed one.
    pub summary: String,
    /// The rules, in order.
    pub definitions: Vec<Definition>,
}

/// One built-in rule, as its grammar file has it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Definition {
    /// The qualified name.
    pub name: String,
    /// The RFC and its section, such as `RFC 3986 section 3.1`.
    pub citation: String,
    /// What the rule is for.
    pub description: String,
    /// Inputs that the rule matches.
    pub accepts: Vec<String>,
    /// Inputs that the rule does not match.
    pub refuses: Vec<String>,
    /// The rule's ABNF.
    pub abnf: String,
    /// Its right-hand side.
    pub body: Expression,
    pub(super) rule: urigram_abnf::Rule,
}

static GRAMMARS: LazyLock<Vec<Grammar>> = LazyLock::new(|| {
    let create_grammar = |&(name, text): &(&'static str, &'static str)| {
        let Header { title, summary } = Header::parse(name, text);
        let rules = Rule::all().filter(|rule| rule.grammar() == name);
        Grammar { name, title, summary, definitions: rules.map(Definition::create).collect() }
    };
    SOURCES.iter().map(create_grammar).collect()
});

impl Grammar {
    /// Returns every built-in grammar.
    pub fn all() -> &'static [Self] {
        &GRAMMARS
    }
}

impl Definition {
    fn create(rule: &Rule) -> Self {
        let rule = find_abnf_rule(rule);
        let Annotations { citation, description, valid_examples, invalid_examples, .. } =
            Annotations::parse(&rule);
        Self {
            name: rule.get_name().into(),
            citation,
            description,
            accepts: valid_examples,
            refuses: invalid_examples,
            abnf: rule.get_abnf().into(),
            body: rule.to_expression(),
            rule,
        }
    }

    /// Returns every rule of every built-in grammar.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        GRAMMARS.iter().flat_map(|grammar| &grammar.definitions)
    }

    /// Returns the definition of a combinator.
    pub fn of(rule: &Rule) -> &'static Self {
        Self::find(rule.name()).expect("each built-in rule has a definition")
    }

    /// Finds a definition by its exact qualified name.
    pub fn find(name: &str) -> Option<&'static Self> {
        Self::all().find(|definition| definition.name == name)
    }

    /// Returns the rules that this one names, in order and without duplicates.
    pub fn uses(&self) -> Vec<&'static Self> {
        Self::find_all(self.rule.find_referenced_rules())
    }

    /// Returns the rules that name this one.
    pub fn used_by(&self) -> Vec<&'static Self> {
        Self::find_all(self.rule.find_referencing_rules())
    }

    /// Returns the rules of the same name in other grammars.
    pub fn namesakes(&self) -> Vec<&'static Self> {
        Self::find_all(self.rule.find_namesakes())
    }

    /// Returns the name within the grammar.
    pub fn short_name(&self) -> &str {
        self.rule.get_short_name()
    }

    /// Skips the core rules that have no combinator.
    fn find_all(rules: Vec<urigram_abnf::Rule>) -> Vec<&'static Self> {
        rules.iter().filter_map(|rule| Self::find(rule.get_name())).collect()
    }
}
