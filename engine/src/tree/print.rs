//! Trees as text.

use alloc::string::String;
use core::fmt;
use core::ops::Range;

use super::{Node, Tree};

impl<N: Copy + AsRef<str>> fmt::Display for Tree<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root().fmt(f)
    }
}

impl<N: Copy + AsRef<str>> fmt::Display for Node<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display_masked(&[]).fmt(f)
    }
}

impl<N: Copy + AsRef<str>> Node<'_, N> {
    /// Prints as `Display` does, with `***` in place of the text in each of `masked_ranges`.
    ///
    /// The ranges must be sorted, disjoint and on character boundaries. A node that lies inside
    /// one is printed without its children.
    pub fn display_masked(self, masked_ranges: &[Range<usize>]) -> impl fmt::Display {
        fmt::from_fn(move |f| Printer { text: self.text, masked_ranges, f }.print_node(self, "", 0))
    }
}

struct Printer<'p, 'f> {
    text: &'p str,
    masked_ranges: &'p [Range<usize>],
    f: &'p mut fmt::Formatter<'f>,
}

impl Printer<'_, '_> {
    /// A name is qualified only where its grammar differs from `parent_grammar`.
    fn print_node<N: Copy + AsRef<str>>(
        &mut self,
        node: Node<'_, N>,
        parent_grammar: &str,
        indent: usize,
    ) -> fmt::Result {
        let (rule, span) = (node.rule(), node.span());
        let (grammar, short_name) = rule.as_ref().split_once(':').unwrap_or(("", rule.as_ref()));
        let name = if grammar == parent_grammar { short_name } else { rule.as_ref() };
        write!(self.f, "{:indent$}{name} {span:?} ", "")?;
        self.print_text(span.clone())?;
        if self
            .find_masked_ranges(&span)
            .first()
            .is_some_and(|masked| masked.start <= span.start && span.end <= masked.end)
        {
            return Ok(());
        }

        // Characters are merged into their parent's text, unless the tree is about one of them.
        let mut printed_end = None;
        for child in node.children().filter(|child| node.is_character() || !child.is_character()) {
            self.print_literal(printed_end.unwrap_or(span.start)..child.span().start, indent + 2)?;
            self.print_node(child, grammar, indent + 2)?;
            printed_end = Some(child.span().end);
        }
        printed_end.map_or(Ok(()), |start| self.print_literal(start..span.end, indent + 2))
    }

    fn print_literal(&mut self, span: Range<usize>, indent: usize) -> fmt::Result {
        if span.is_empty() {
            return Ok(());
        }
        write!(self.f, "{:indent$}", "")?;
        self.print_text(span)
    }

    fn print_text(&mut self, span: Range<usize>) -> fmt::Result {
        let (mut masked_text, mut offset) = (String::new(), span.start);
        for masked in self.find_masked_ranges(&span) {
            masked_text.extend([&self.text[offset..masked.start.max(offset)], "***"]);
            offset = masked.end.min(span.end);
        }
        writeln!(self.f, "{:?}", masked_text + &self.text[offset..span.end])
    }

    /// The masked ranges that overlap `span`.
    fn find_masked_ranges(&self, span: &Range<usize>) -> &[Range<usize>] {
        let later = &self.masked_ranges
            [self.masked_ranges.partition_point(|masked| masked.end <= span.start)..];
        &later[..later.partition_point(|masked| masked.start < span.end)]
    }
}
