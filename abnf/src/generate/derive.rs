//! Valid inputs, derived from a rule's ABNF.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::grammar::{GrammarData, Rule};
use crate::limits::MAX_GENERATED_LENGTH;
use crate::node::{Node, NodeId, select_readable_member};

/// The total length of one set of covering inputs. Only extreme grammars reach it.
pub(crate) const MAX_COVER_LENGTH: usize = 16 << 20;

/// Returns a random index below `length`. A 32-bit range gives the same sequence on every platform.
pub(super) fn select_index(length: usize, rng: &mut Rng) -> usize {
    rng.u32(..length as u32) as usize
}

/// Returns whether `node` matches some input that is short enough to generate.
fn is_usable(grammar: &GrammarData, node: NodeId) -> bool {
    grammar.properties[node].min_length.is_some_and(|length| length <= MAX_GENERATED_LENGTH)
}

pub(super) fn derive_shortest(grammar: &GrammarData, root: NodeId) -> String {
    let (mut output, mut stack) = (String::new(), vec![root]);
    while let Some(node) = stack.pop() {
        let properties = &grammar.properties[node];
        match &grammar.arena[node] {
            _ if properties.min_length == Some(0) => {}
            Node::Choice(_) => stack.extend(properties.shortest_alternative),
            Node::Repeat { min, item, .. } => stack.extend(std::iter::repeat_n(item, *min)),
            Node::Literal { text, .. } => output.push_str(text),
            Node::Range(range) => output.push(select_readable_member(range)),
            other => stack.extend(other.get_dependencies().iter().rev()),
        }
    }
    output
}

/// Returns short inputs that together use every alternative, and every repetition at its bounds.
pub(super) fn cover_alternatives(rule: &Rule) -> Vec<String> {
    let grammar = &*rule.grammar.0;
    let (mut inputs, mut visited_rules, mut total_length) = (Vec::new(), FxHashSet::default(), 0);
    // Each node has the text before it and the text after it.
    let mut stack = vec![(rule.get_definition().body, String::new(), String::new())];
    while let Some((node, prefix, suffix)) = stack.pop() {
        let mut add_input = |middle: &str| inputs.push(format!("{prefix}{middle}{suffix}"));
        let mut children: Vec<(NodeId, &str, &str)> = Vec::new();
        let context: String;
        match &grammar.arena[node] {
            _ if !is_usable(grammar, node) => {}
            Node::Choice(alternatives) => {
                children.extend(alternatives.iter().map(|&child| (child, "", "")))
            }
            Node::Sequence(elements) => {
                let texts: Vec<String> =
                    elements.iter().map(|&child| derive_shortest(grammar, child)).collect();
                context = texts.concat();
                let mut start = 0;
                for (&child, text) in elements.iter().zip(&texts) {
                    children.push((child, &context[..start], &context[start + text.len()..]));
                    start += text.len();
                }
            }
            &Node::Repeat { min, max, item } if max != Some(0) && is_usable(grammar, item) => {
                let text = derive_shortest(grammar, item);
                for count in [min, max.unwrap_or(min.saturating_add(2))] {
                    if text.len().saturating_mul(count) <= MAX_GENERATED_LENGTH {
                        add_input(&text.repeat(count));
                    }
                }
                context = text.repeat(min.saturating_sub(1));
                children.push((item, "", &context));
            }
            &Node::Reference { rule, body } if visited_rules.insert(rule) => {
                children.push((body, "", ""))
            }
            _ => add_input(&derive_shortest(grammar, node)),
        }
        for (child, before, after) in children.into_iter().rev() {
            total_length += prefix.len() + before.len() + after.len() + suffix.len();
            total_length += grammar.properties[child]
                .min_length
                .map_or(0, |length| length.min(MAX_GENERATED_LENGTH));
            if total_length > MAX_COVER_LENGTH {
                return inputs;
            }
            stack.push((child, format!("{prefix}{before}"), format!("{after}{suffix}")));
        }
    }
    inputs
}

/// A node to derive `count` times.
#[derive(Clone, Copy)]
struct Task {
    node: NodeId,
    count: usize,
    max_extra_count: u32,
    /// The number of recursive rules that can still be nested inside the node.
    remaining_depth: u32,
}

/// Returns a random derivation. An unbounded repetition has up to `max_extra_count` optional items.
pub(super) fn derive_random(rule: &Rule, rng: &mut Rng, max_extra_count: u32) -> String {
    // After any of these bounds, the derivation is completed in the shortest way.
    const MAX_DEPTH: u32 = 20;
    const MAX_RECURSIVE_CALLS: usize = 200;
    const MAX_STEPS: usize = 100_000;
    const MAX_BOUNDED_EXTRA_COUNT: usize = 64;

    let grammar = &*rule.grammar.0;
    let remaining_depth = if rule.is_recursive() { rng.u32(1..=MAX_DEPTH) } else { 0 };
    let mut stack =
        vec![Task { node: rule.get_definition().body, count: 1, max_extra_count, remaining_depth }];
    let (mut output, mut call_count, mut step_count) = (String::new(), 0, 0);
    while let Some(task) = stack.pop() {
        if task.count == 0 {
            continue;
        }
        step_count += 1;
        let is_recursive = grammar.properties[task.node].is_recursive();
        if step_count > MAX_STEPS
            || output.len() > MAX_GENERATED_LENGTH
            || is_recursive && (task.remaining_depth == 0 || call_count > MAX_RECURSIVE_CALLS)
        {
            output += &derive_shortest(grammar, task.node).repeat(task.count);
            continue;
        }
        stack.push(Task { count: task.count - 1, ..task });
        let create_task = |node: NodeId| Task { node, count: 1, ..task };
        match &grammar.arena[task.node] {
            Node::Choice(children) => {
                let usable: Vec<NodeId> =
                    children.iter().copied().filter(|&child| is_usable(grammar, child)).collect();
                // The first alternative is usually the letters, which keep an input readable.
                let index = if rng.u8(..3) == 0 { 0 } else { select_index(usable.len(), rng) };
                stack.push(create_task(usable[index]));
            }
            Node::Sequence(children) => {
                stack.extend(children.iter().rev().copied().map(create_task))
            }
            &Node::Repeat { min, max, item } if is_usable(grammar, item) => {
                let extra_count = max.map_or(task.max_extra_count, |max| {
                    (max - min).min(MAX_BOUNDED_EXTRA_COUNT) as u32
                });
                let count = rng.u32(min as u32..=extra_count.saturating_add(min as u32)) as usize;
                // The counts of nested repetitions would multiply.
                let max_extra_count =
                    task.max_extra_count.min(if max.is_none() { 3 } else { u32::MAX });
                stack.push(Task { node: item, count, max_extra_count, ..task });
            }
            &Node::Reference { body, .. } => {
                call_count += usize::from(is_recursive);
                stack.push(Task {
                    remaining_depth: task.remaining_depth.saturating_sub(1),
                    ..create_task(body)
                });
            }
            Node::Literal { text, is_case_sensitive: false } if rng.u8(..8) == 0 => {
                output += &text.to_ascii_uppercase()
            }
            Node::Literal { text, .. } => output += text,
            Node::Range(range) if range.end().is_ascii() || rng.u8(..4) == 0 => {
                output.push(rng.char(range.clone()))
            }
            Node::Range(range) => output.push(select_readable_member(range)),
            Node::Repeat { .. } | Node::Name(_) | Node::Prose(_) => {}
        }
    }
    output
}
