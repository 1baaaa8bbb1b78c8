//! Parse trees.

mod print;
#[cfg(feature = "serde")]
mod serialize;

use alloc::vec::Vec;
use core::ops::Range;
use core::{fmt, iter};

/// How a rule matched a text, down to single characters. [`Rule::tree`](crate::Rule::tree) builds one.
///
/// `Display` prints one node on each line, and omits rules that match a single character. With the
/// `serde` feature, a [`Node`] serialises as `rule`, `start`, `end` and `children`.
///
/// `N` is the type of a rule's name.
#[derive(Clone)]
pub struct Tree<'a, N = &'static str> {
    text: &'a str,
    entries: Vec<Entry<N>>,
}

/// One node of a [`Tree`], as it is stored.
#[derive(Clone, Copy, Debug)]
pub struct Entry<N> {
    /// The name of the rule.
    pub rule: N,
    /// Whether the rule matches one member of a character set.
    pub is_character: bool,
    /// The byte offset at which the match starts.
    pub start: u32,
    /// The byte offset at which the match ends.
    pub end: u32,
    /// The number of entries in this subtree, this one included.
    pub size: u32,
}

impl Tree<'_> {
    /// The longest input that gets a tree, in bytes: 1 MiB. A tree takes about 130 bytes for each.
    pub const MAX_INPUT: usize = 1 << 20;
}

impl<'a, N> Tree<'a, N> {
    /// Creates the tree of `text` from its `entries` in pre-order, for a parser that is not built
    /// from combinators.
    ///
    /// # Panics
    ///
    /// If the size of the first entry is not the number of entries.
    pub fn from_entries(text: &'a str, entries: Vec<Entry<N>>) -> Self {
        assert_eq!(entries.first().map(|root| root.size as usize), Some(entries.len()));
        Self { text, entries }
    }

    /// The node of the start rule.
    pub fn root(&self) -> Node<'_, N> {
        Node { text: self.text, entries: &self.entries, depth: usize::MAX }
    }
}

/// One rule's match within a [`Tree`].
#[derive(Clone, Copy)]
pub struct Node<'t, N = &'static str> {
    text: &'t str,
    /// This node's entry, then its descendants'.
    entries: &'t [Entry<N>],
    /// How many levels below this one are visible.
    depth: usize,
}

/// A child of a node, or text that the node's own rule has as a literal.
#[derive(Clone, Copy)]
pub enum Piece<'t, N = &'static str> {
    /// The match of another rule.
    Node(Node<'t, N>),
    /// Text that belongs to no child, such as the `:` after a scheme.
    Literal(&'t str),
}

impl<'t, N: Copy> Node<'t, N> {
    /// The rule's qualified name.
    pub fn rule(self) -> N {
        self.entries[0].rule
    }

    /// Whether the rule matches just one character, as `pchar` and `DIGIT` do.
    pub fn is_character(self) -> bool {
        self.entries[0].is_character
    }

    /// The bytes of the input that the rule matched.
    pub fn span(self) -> Range<usize> {
        self.entries[0].start as usize..self.entries[0].end as usize
    }

    /// The text that the rule matched.
    pub fn text(self) -> &'t str {
        &self.text[self.span()]
    }

    /// This node, with no more than `depth` levels below it.
    pub fn pruned(self, depth: usize) -> Self {
        Self { depth: depth.min(self.depth), ..self }
    }

    /// The rules that this one used, in order.
    pub fn children(self) -> impl Iterator<Item = Node<'t, N>> + Clone {
        let mut rest = &self.entries[1..];
        iter::from_fn(move || {
            let depth = self.depth.checked_sub(1)?;
            let entries = rest.split_off(..rest.first()?.size as usize)?;
            Some(Node { text: self.text, entries, depth })
        })
    }

    /// The children and the text between them, which together are all of this node's text.
    pub fn pieces(self) -> impl Iterator<Item = Piece<'t, N>> {
        let Range { start: mut offset, end } = self.span();
        let mut children = self.children().peekable();
        iter::from_fn(move || {
            let next = children.peek().map_or(end, |child| child.span().start);
            if offset < next {
                return Some(Piece::Literal(
                    &self.text[core::mem::replace(&mut offset, next)..next],
                ));
            }
            let child = children.next()?;
            offset = child.span().end;
            Some(Piece::Node(child))
        })
    }

    /// This node and all below it, parents first.
    pub fn descendants(self) -> impl Iterator<Item = Node<'t, N>> {
        let mut levels = alloc::vec![self.children()];
        iter::once(self).chain(iter::from_fn(move || {
            loop {
                if let Some(node) = levels.last_mut()?.next() {
                    levels.push(node.children());
                    return Some(node);
                }
                levels.pop();
            }
        }))
    }
}

/// Shows no text, which could hold a password.
impl<N: Copy + fmt::Display> fmt::Debug for Node<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.rule(), self.span())
    }
}

impl<N: Copy + fmt::Display> fmt::Debug for Tree<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tree").field(&self.root()).finish()
    }
}

impl<N: Copy + fmt::Display> fmt::Debug for Piece<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Node(node) => f.debug_tuple("Node").field(node).finish(),
            Self::Literal(text) => f.debug_tuple("Literal").field(text).finish(),
        }
    }
}
