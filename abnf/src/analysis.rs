//! Properties of each node's language, computed bottom-up for a whole grammar.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::node::{Arena, Node, NodeId, select_readable_member};

#[derive(Clone, Default)]
pub(crate) struct Properties {
    /// The length in bytes of a short member, or `None` if the language is empty.
    pub min_length: Option<usize>,
    /// For a choice, the alternative that gives that member without a cycle.
    pub shortest_alternative: Option<NodeId>,
    /// If the node reaches no recursive rule, its index in an order with dependencies first.
    pub topological_index: Option<usize>,
    /// Whether each member is one character. As in the engine, a set may include percent-escapes.
    pub is_character: bool,
    /// Whether the node is `"%"` and two characters.
    is_escape: bool,
}

impl Properties {
    pub fn is_recursive(&self) -> bool {
        self.topological_index.is_none()
    }
}

/// Returns the properties of each node. An unresolved name counts as one character of input.
pub(crate) fn analyze_nodes(arena: &Arena) -> Vec<Properties> {
    let mut dependents = vec![Vec::new(); arena.nodes.len()];
    for (id, node) in arena.nodes.iter().enumerate() {
        node.get_dependencies().iter().for_each(|&dependency| dependents[dependency].push(id));
    }
    let mut properties = vec![Properties::default(); arena.nodes.len()];
    sort_topologically(arena, &dependents, &mut properties);
    compute_min_lengths(arena, &dependents, &mut properties);
    properties
}

fn count_dependencies(arena: &Arena) -> Vec<usize> {
    arena.nodes.iter().map(|node| node.get_dependencies().len()).collect()
}

/// Kahn's algorithm. The nodes that it never outputs are those that reach a cycle.
fn sort_topologically(arena: &Arena, dependents: &[Vec<NodeId>], properties: &mut [Properties]) {
    let mut pending_counts = count_dependencies(arena);
    let mut order: Vec<NodeId> =
        (0..arena.nodes.len()).filter(|&id| pending_counts[id] == 0).collect();
    let mut index = 0;
    while let Some(&id) = order.get(index) {
        properties[id].topological_index = Some(index);
        (properties[id].is_character, properties[id].is_escape) =
            classify_node(arena, id, properties);
        for &dependent in &dependents[id] {
            pending_counts[dependent] -= 1;
            order.extend((pending_counts[dependent] == 0).then_some(dependent));
        }
        index += 1;
    }
}

/// Returns `is_character` and `is_escape`.
fn classify_node(arena: &Arena, id: NodeId, properties: &[Properties]) -> (bool, bool) {
    let is_character = |child: &NodeId| properties[*child].is_character;
    match &arena[id] {
        Node::Range(_) => (true, false),
        Node::Literal { text, .. } => (text.chars().count() == 1, false),
        Node::Reference { body, .. } => (is_character(body), properties[*body].is_escape),
        Node::Choice(children) => {
            let is_member = |child: &NodeId| is_character(child) || properties[*child].is_escape;
            (children.iter().any(is_character) && children.iter().all(is_member), false)
        }
        Node::Sequence(children) if let [first, high, low] = &children[..] => {
            let is_percent = matches!(&arena[*first], Node::Literal { text, .. } if text == "%");
            (false, is_percent && is_character(high) && is_character(low))
        }
        _ => (false, false),
    }
}

/// Knuth's generalisation of Dijkstra's algorithm to grammars.
fn compute_min_lengths(arena: &Arena, dependents: &[Vec<NodeId>], properties: &mut [Properties]) {
    let mut pending_counts = count_dependencies(arena);
    let mut queue = BinaryHeap::new();
    for (id, node) in arena.nodes.iter().enumerate() {
        let length = match node {
            Node::Literal { text, .. } => text.len(),
            Node::Range(range) => select_readable_member(range).len_utf8(),
            Node::Repeat { min: 0, .. } => 0,
            Node::Name(_) | Node::Prose(_) => 1,
            _ => continue,
        };
        queue.push(Reverse((length, id)));
    }
    while let Some(Reverse((length, id))) = queue.pop() {
        if properties[id].min_length.is_some() {
            continue;
        }
        if let Node::Choice(children) = &arena[id] {
            // Prefer the first of several equally short alternatives that are already final.
            properties[id].shortest_alternative = children
                .iter()
                .copied()
                .find(|&child| properties[child].min_length == Some(length));
        }
        properties[id].min_length = Some(length);
        for &dependent in &dependents[id] {
            pending_counts[dependent] -= 1;
            let dependent_length = match &arena[dependent] {
                Node::Sequence(_) if pending_counts[dependent] > 0 => continue,
                Node::Sequence(children) => children
                    .iter()
                    .filter_map(|&child| properties[child].min_length)
                    .fold(0, usize::saturating_add),
                Node::Repeat { min, .. } => length.saturating_mul(*min),
                _ => length,
            };
            queue.push(Reverse((dependent_length, dependent)));
        }
    }
}
