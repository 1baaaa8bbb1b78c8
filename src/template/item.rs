//! The parsed form of a template: one item for each variable.

use alloc::vec::Vec;
use core::ops::Range;

use urigram_engine::combinators::{alt, capture, lit, opt, take_while0};
use urigram_engine::inlining::AnyText;
use urigram_engine::{CaptureRanges, Syntax, syntax};

use crate::rules::rfc6570::TemplatePart;
use crate::rules::rfc6570::syntax::{literals, operator, varspec};

// `URI-Template` is a sequence of these items. Reading them in turn matches each character once.
syntax!(LaterItem = (varspec, alt((lit(","), lit("}")))));
syntax!(
    FirstItem = (
        capture(TemplatePart::Literal, take_while0(literals)),
        opt((capture(TemplatePart::OpeningBrace, lit("{")), opt(operator), LaterItem)),
    )
);

/// A variable and the literal text before it. The last item may have only the text.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Item {
    literal: [u32; 2],
    name: [u32; 2],
    /// For the first variable of an expression, its operator, or `{` if it has none.
    pub operator: Option<u8>,
    pub max_length: Option<u16>,
    pub is_exploded: bool,
}

impl Item {
    /// The item that `text` starts with, by the rule `R`, and its length.
    #[inline(always)]
    #[expect(clippy::redundant_closure, reason = "the attribute inlines the call in the parser")]
    fn parse<R: Syntax>(text: &str) -> Option<(usize, Self)> {
        R::parse_prefix(
            AnyText,
            text,
            #[inline(always)]
            |text, prefix| Self::from_prefix(text, prefix),
        )
    }

    /// The length of a `prefix` of `text` that is not empty, and its item.
    #[inline(always)]
    fn from_prefix(
        text: &str,
        prefix: Option<(usize, CaptureRanges<TemplatePart>)>,
    ) -> Option<(usize, Self)> {
        let (length @ 1.., captures) = prefix? else { return None };
        let locate_part = |part| {
            let Range { start, end } = captures.get(part).unwrap_or(0..0);
            [start as u32, end as u32]
        };
        let opening =
            captures.get(TemplatePart::Operator).or(captures.get(TemplatePart::OpeningBrace));
        let item = Self {
            literal: locate_part(TemplatePart::Literal),
            name: locate_part(TemplatePart::Name),
            operator: opening.map(|range| text.as_bytes()[range.start]),
            max_length: captures
                .get(TemplatePart::MaxLength)
                .map(|range| text[range].parse().expect("`max-length` has at most four digits")),
            is_exploded: captures.get(TemplatePart::Explode).is_some(),
        };
        Some((length, item))
    }

    #[inline]
    pub fn get_literal_range(&self) -> Range<usize> {
        self.literal[0] as usize..self.literal[1] as usize
    }

    /// Empty if the item has no variable.
    #[inline]
    pub fn get_name_range(&self) -> Range<usize> {
        self.name[0] as usize..self.name[1] as usize
    }
}

/// The items of `text`, if all of it matches `URI-Template`. It must not exceed
/// [`MAX_INPUT`](crate::MAX_INPUT) bytes.
#[inline]
pub(super) fn parse_items(text: &str) -> Option<Vec<Item>> {
    let (mut items, mut offset, mut is_in_expression) = (Vec::with_capacity(8), 0, false);
    while offset < text.len() || is_in_expression {
        let rest = &text[offset..];
        let (length, mut item) = match is_in_expression {
            true => Item::parse::<LaterItem>(rest),
            false => Item::parse::<FirstItem>(rest),
        }?;
        // A comma is also a literal character.
        is_in_expression = !item.get_name_range().is_empty() && rest.as_bytes()[length - 1] == b',';
        for range in [&mut item.literal, &mut item.name] {
            *range = range.map(|bound| bound + offset as u32);
        }
        offset += length;
        items.push(item);
    }
    Some(items)
}
