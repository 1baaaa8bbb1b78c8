//! Derivations for people to read, with words for runs of characters and samples for rules.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::derive::{derive_shortest, select_index};
use super::words::{matches_character, select_word};
use crate::grammar::{GrammarData, Rule};
use crate::matching::Recognizer;
use crate::node::{Node, NodeId, RuleId, select_readable_member};

/// Past this length, an example gets no more optional parts.
const TARGET_LENGTH: usize = 80;
/// Past any of these limits, a node is derived in the shortest way.
const MAX_DEPTH: usize = 64;
const MAX_STEP_COUNT: usize = 2_000;
const MAX_REPEAT_COUNT: usize = 64;
/// The number of nested uses of one rule after which a recursion is ended.
const MAX_NESTING_COUNT: usize = 2;

/// Derives a series of examples, each of which prefers the parts that the earlier ones lack.
pub(super) struct ExampleDeriver<'a> {
    rule: &'a Rule,
    grammar: &'a GrammarData,
    rng: Rng,
    find_samples: &'a dyn Fn(&Rule) -> Vec<String>,
    /// The samples that each rule matches, and how often the rule was used.
    samples: FxHashMap<RuleId, (Vec<String>, usize)>,
    use_counts: FxHashMap<NodeId, usize>,
    active_rules: Vec<RuleId>,
    step_count: usize,
    /// The rest of the word that consecutive characters spell, as in `ALPHA *ALPHA`.
    pending_word: &'static str,
    output: String,
}

impl<'a> ExampleDeriver<'a> {
    pub fn new(rule: &'a Rule, rng: Rng, find_samples: &'a dyn Fn(&Rule) -> Vec<String>) -> Self {
        Self {
            rule,
            grammar: &rule.grammar.0,
            rng,
            find_samples,
            samples: FxHashMap::default(),
            use_counts: FxHashMap::default(),
            active_rules: Vec::new(),
            step_count: 0,
            pending_word: "",
            output: String::new(),
        }
    }

    /// Returns the values of the next derivation.
    pub fn derive_example(&mut self) -> String {
        (self.step_count, self.pending_word) = (0, "");
        // A sample would hide the parts that the examples are to show.
        if has_parts(self.grammar, self.rule.id) || !self.write_sample(self.rule.id) {
            self.derive_node(self.rule.get_definition().body, 0);
        }
        std::mem::take(&mut self.output)
    }

    fn derive_node(&mut self, node: NodeId, depth: usize) {
        let grammar = self.grammar;
        self.step_count += 1;
        *self.use_counts.entry(node).or_default() += 1;
        let is_over_limit = depth > MAX_DEPTH
            || self.step_count > MAX_STEP_COUNT
            || matches!(grammar.arena[node], Node::Repeat { min, .. } if min > MAX_REPEAT_COUNT);
        if is_over_limit {
            return self.write_text(&derive_shortest(grammar, node));
        }
        let is_character = grammar.properties[node].is_character;
        match &grammar.arena[node] {
            Node::Range(_) | Node::Reference { .. }
                if is_character && self.write_word(node, 1, Some(1)) => {}
            &Node::Reference { rule, .. } if !is_character && self.write_sample(rule) => {}
            &Node::Reference { rule, body } => {
                self.active_rules.push(rule);
                self.derive_node(body, depth + 1);
                self.active_rules.pop();
            }
            Node::Choice(alternatives) => {
                let alternative = self.select_alternative(node, alternatives);
                self.derive_node(alternative, depth + 1);
            }
            Node::Sequence(elements) => {
                elements.iter().for_each(|&element| self.derive_node(element, depth + 1));
            }
            &Node::Repeat { min, max, item } => self.derive_repeat(min, max, item, depth + 1),
            Node::Literal { text, .. } => self.write_text(text),
            Node::Range(range) => {
                let member = match range.end().is_ascii() && *range.start() > ' ' {
                    true => self.rng.char(range.clone()),
                    false => select_readable_member(range),
                };
                self.write_text(member.encode_utf8(&mut [0; 4]));
            }
            Node::Name(_) | Node::Prose(_) => {}
        }
    }

    fn derive_repeat(&mut self, mut min: usize, max: Option<usize>, item: NodeId, depth: usize) {
        let is_character = self.grammar.properties[item].is_character;
        if max.is_none_or(|max| max > 1) && self.write_word(item, min, max) {
            // One more item can show an alternative that is not a letter.
            if is_character || max.is_some() || self.rng.bool() {
                return;
            }
            min = 0;
        }
        let extra_count = match self.use_counts.get(&item) {
            _ if self.is_complete() || !self.is_readable(item) => 0,
            None => 1,
            Some(_) if is_character => select_index(2, &mut self.rng),
            Some(_) => select_index(3, &mut self.rng),
        };
        for _ in 0..(min + extra_count).min(max.unwrap_or(usize::MAX)) {
            self.derive_node(item, depth);
        }
    }

    /// Returns the first readable alternative that is still unused, or else a random one.
    fn select_alternative(&mut self, choice: NodeId, alternatives: &[NodeId]) -> NodeId {
        let readable: Vec<NodeId> =
            alternatives.iter().copied().filter(|&node| self.is_readable(node)).collect();
        if readable.is_empty() || self.is_complete() {
            let shortest = self.grammar.properties[choice].shortest_alternative;
            return shortest.expect("a derived choice matches some input");
        }
        let unused = readable.iter().find(|node| !self.use_counts.contains_key(node));
        *unused.unwrap_or_else(|| &readable[select_index(readable.len(), &mut self.rng)])
    }

    /// Returns whether the example is long or nested enough to omit all further optional parts.
    fn is_complete(&self) -> bool {
        let count_uses = |rule| self.active_rules.iter().filter(|&other| other == rule).count();
        self.output.len() > TARGET_LENGTH
            || self.active_rules.iter().any(|rule| count_uses(rule) > MAX_NESTING_COUNT)
    }

    /// Returns whether `node` matches a short printable text, and is not obsolete syntax.
    fn is_readable(&self, node: NodeId) -> bool {
        let is_obsolete = matches!(self.grammar.arena[node], Node::Reference { rule, .. }
            if self.grammar.definitions[rule].qualified_name.contains(":obs-"));
        !is_obsolete
            && self.grammar.properties[node].min_length.is_some_and(|min| min <= TARGET_LENGTH)
            && !derive_shortest(self.grammar, node).contains(char::is_control)
    }

    fn write_text(&mut self, text: &str) {
        self.output += text;
        self.pending_word = "";
    }

    /// Writes `min` to `max` characters of words that `item` can spell. Returns whether it can.
    fn write_word(&mut self, item: NodeId, min: usize, max: Option<usize>) -> bool {
        let grammar = self.grammar;
        let is_member = |character| matches_character(grammar, item, character);
        let mut count = 0;
        while count < min.max(1) {
            if self.pending_word.is_empty() || !self.pending_word.chars().all(is_member) {
                let Some(word) = select_word(&is_member, &mut self.rng) else { break };
                self.pending_word = word;
            }
            let length = self.pending_word.len().min(max.map_or(usize::MAX, |max| max - count));
            let (written, rest) = self.pending_word.split_at(length);
            self.output += written;
            (self.pending_word, count) = (rest, count + length);
        }
        count > 0
    }

    /// Writes each sample of `rule` in turn. After that, the rule is sometimes derived, and more
    /// often if it has parts. Returns whether a sample was written.
    fn write_sample(&mut self, rule: RuleId) -> bool {
        let (samples, use_count) = self.samples.entry(rule).or_insert_with(|| {
            let rule = self.rule.grammar.get_rule(rule);
            (select_matching_samples(&rule, (self.find_samples)(&rule)), 0)
        });
        *use_count += 1;
        let index = match *use_count <= samples.len() {
            true => *use_count - 1,
            false if samples.is_empty() => return false,
            false if self.rng.u8(..6) < if has_parts(self.grammar, rule) { 3 } else { 1 } => {
                return false;
            }
            false => select_index(samples.len(), &mut self.rng),
        };
        self.output += &samples[index];
        self.pending_word = "";
        true
    }
}

fn select_matching_samples(rule: &Rule, mut samples: Vec<String>) -> Vec<String> {
    if !samples.is_empty() {
        let Ok(matcher) = rule.compile() else { return Vec::new() };
        samples.retain(|sample| matcher.is_match(sample.as_bytes()) == Ok(true));
    }
    samples
}

/// Returns whether `rule` names another rule outside of a set of characters.
fn has_parts(grammar: &GrammarData, rule: RuleId) -> bool {
    let mut stack = vec![grammar.definitions[rule].body];
    while let Some(node) = stack.pop() {
        match &grammar.arena[node] {
            _ if grammar.properties[node].is_character => {}
            Node::Reference { .. } => return true,
            other => stack.extend(other.get_dependencies()),
        }
    }
    false
}
