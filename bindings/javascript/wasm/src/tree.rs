//! A parse tree as an array of words, from which `src/tree.ts` creates the nodes.

use std::ptr;

use urigram::Rule;
use urigram::tree::Node;
use urigram_bindings::error::Result;
use urigram_bindings::input::{IndexConverter, Input};
use urigram_bindings::tree::report_rule_error;

use crate::response::{Response, serialize_value};

/// A node's kind, start, end, and the number of nodes in its subtree. The kind is twice the index
/// of the rule's name, plus one if the rule matches one character.
type Row = [u32; 4];

struct TreeEncoder<'t, 'i> {
    rule_names: Vec<&'t str>,
    /// In pre-order.
    rows: Vec<Row>,
    converter: IndexConverter<'i>,
}

impl<'t> TreeEncoder<'t, '_> {
    fn intern_name(&mut self, name: &'t str) -> usize {
        // The nodes of one rule share its name, and a tree has few rules.
        self.rule_names.iter().rposition(|&known| ptr::eq(known, name)).unwrap_or_else(|| {
            self.rule_names.push(name);
            self.rule_names.len() - 1
        })
    }

    /// Appends `node` and its descendants. It converts their offsets in ascending order.
    fn append_node(&mut self, node: Node<'_, &'t str>) {
        let kind = 2 * self.intern_name(node.rule()) + usize::from(node.is_character());
        let (index, start) = (self.rows.len(), self.converter.convert_offset(node.span().start));
        self.rows.push(Row::default());
        node.children().for_each(|child| self.append_node(child));
        let end = self.converter.convert_offset(node.span().end);
        self.rows[index] = [kind, start, end, self.rows.len() - index].map(|value| value as u32);
    }
}

/// Returns the rule names and the rows of the tree `root`, which is that of `input`.
pub fn encode_tree(root: Node<'_, &str>, input: Input<'_>) -> Response<'static> {
    let mut encoder = TreeEncoder {
        rule_names: Vec::new(),
        rows: Vec::with_capacity(root.descendants().count()),
        converter: IndexConverter::new(input),
    };
    encoder.append_node(root);
    Response::JsonWithWords(serialize_value(encoder.rule_names), encoder.rows.into_flattened())
}

/// Returns the encoded tree of `input` for a built-in `rule`.
///
/// # Errors
///
/// If `rule` does not match `input`, or `input` is too long for a tree.
pub fn build_tree(input: Input<'_>, rule: &'static Rule) -> Result<Response<'static>> {
    let tree = rule.tree(input.text).map_err(|error| report_rule_error(rule, error, input))?;
    Ok(encode_tree(tree.root(), input))
}
