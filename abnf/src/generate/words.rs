//! The words that stand for a run of characters in an example.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::derive::select_index;
use crate::grammar::GrammarData;
use crate::node::{Node, NodeId, expand_case};

/// In order of preference. Each list has a different alphabet.
const WORD_LISTS: &[&[&str]] = &[
    &["demo", "books", "green", "main", "news", "river", "photo", "alpha", "table", "notes"],
    &["DEMO", "BOOKS", "GREEN", "MAIN", "NEWS"],
    &["c0de", "2f8a", "7b41", "e5d9"],
    &["12", "10", "21", "15", "42", "2024", "128", "5", "3"],
];

/// Returns a random word whose characters all satisfy `is_member`.
pub(super) fn select_word(is_member: &dyn Fn(char) -> bool, rng: &mut Rng) -> Option<&'static str> {
    WORD_LISTS.iter().find_map(|list| {
        let words: Vec<&str> =
            list.iter().copied().filter(|word| word.chars().all(is_member)).collect();
        (!words.is_empty()).then(|| words[select_index(words.len(), rng)])
    })
}

/// Returns whether `root` matches `character` alone, without the use of a repetition.
pub(super) fn matches_character(grammar: &GrammarData, root: NodeId, character: char) -> bool {
    let (mut stack, mut visited_rules) = (vec![root], FxHashSet::default());
    while let Some(node) = stack.pop() {
        match &grammar.arena[node] {
            Node::Range(range) if range.contains(&character) => return true,
            Node::Literal { text, is_case_sensitive }
                if let Ok(literal) = text.parse()
                    && expand_case(literal, *is_case_sensitive).contains(&character) =>
            {
                return true;
            }
            Node::Choice(alternatives) => stack.extend(alternatives),
            Node::Reference { rule, body } if visited_rules.insert(rule) => stack.push(*body),
            // As in `[ "-" ] ALPHA`.
            Node::Sequence(elements) => {
                let is_required = |node: &&NodeId| grammar.properties[**node].min_length != Some(0);
                let mut required = elements.iter().filter(is_required);
                if let (Some(&element), None) = (required.next(), required.next()) {
                    stack.push(element);
                }
            }
            _ => {}
        }
    }
    false
}
