//! Matching: the inverse of expansion.
//!
//! A backward pass finds, for each variable, the offsets at which the rest of the template matches.
//! A forward pass then chooses each value among those offsets, so it never backtracks.

mod offset_set;
mod pairs;
mod token;
mod value;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use borrow_or_share::BorrowOrShare;

use self::offset_set::OffsetSet;
use self::pairs::PairMatcher;
use self::token::{Token, tokenize};
use self::value::ValueMatcher;
use super::expand::{Style, expand_items};
use super::item::Item;
use super::parse::Template;
use super::variables::{Value, Variables};

impl<'i, 'o, S: BorrowOrShare<'i, 'o, str>> Template<S> {
    /// The decoded variables for which this template expands to `text`, if there are any.
    ///
    /// `text` may differ from that expansion in the spelling of its escapes, in characters beyond
    /// ASCII that are not encoded, and in the order of the pairs of one `?`, `&` or `;` expression.
    /// Time and memory are linear in its length, for a given template.
    ///
    /// Where several results are possible, they are chosen from left to right:
    ///
    /// - A variable is defined if it can be, except in an expression that matches no text.
    /// - A value is the shortest that lets the rest match. It is the longest if an expression such
    ///   as `{b}` or `{+b}` follows with no literal text before it.
    /// - A value is a string if it can be. That of an exploded variable is a list, or else a map.
    /// - A name that the template or a query repeats does not affect those choices. If its values
    ///   then conflict, there is no match.
    ///
    /// ```
    /// use urigram::template::{Template, Variables};
    ///
    /// let template = Template::parse("/users/{id}/posts{?tag*,page}")?;
    /// let expected = Variables::new().with("id", "a b").with("tag", ["x"]).with("page", 2);
    /// assert_eq!(template.match_uri("/users/a%20b/posts?page=2&tag=x"), Some(expected));
    /// assert_eq!(template.match_uri("/users/a/b/posts"), None);
    /// # Ok::<(), urigram::Error>(())
    /// ```
    pub fn match_uri(&'i self, text: &str) -> Option<Variables> {
        let (template, text) = (self.as_str(), tokenize(text)?);
        let expressions = find_end_offsets(template, &self.items, &text)?;
        let values = choose_values(template, &expressions, &text)?;
        merge_values(template, &self.items, values)
    }
}

/// An expression and the literal text before it. The last one may have only the text.
struct Expression<'t> {
    literal_length: usize,
    style: Style,
    variables: &'t [Item],
    /// For each variable, the offsets at which its value can end. Named variables share one set.
    end_offsets: Vec<OffsetSet>,
    /// Whether a value with no delimiter can come next, so that nothing marks where this one ends.
    is_greedy: bool,
}

/// The backward pass. It returns `None` if the template does not match from offset 0.
#[inline]
fn find_end_offsets<'t>(
    template: &str,
    items: &'t [Item],
    text: &[Token],
) -> Option<Vec<Expression<'t>>> {
    let has_name = |item: &Item| !item.get_name_range().is_empty();
    let (mut expressions, mut is_greedy) = (Vec::new(), false);
    let mut starts = OffsetSet::new(text.len());
    starts.insert(text.len());
    for items in items.chunk_by(|_, next| next.operator.is_none() && has_name(next)).rev() {
        let style = Style::from_operator(items[0].operator.unwrap_or(b'{'));
        let variables = if has_name(&items[0]) { items } else { &[] };
        let (mut ends, mut end_offsets) = (starts.clone(), Vec::new());
        if style.is_named {
            PairMatcher::new(template, variables, style).add_starts(text, &ends, &mut starts);
            end_offsets.push(ends);
        } else {
            let (first, separator) = (style.first.map(Token::from_char), style.get_separator());
            for item in variables.iter().rev() {
                let value_starts = ValueMatcher::new(item, style).find_starts(text, &ends);
                end_offsets.push(ends.clone());
                starts.add_starts_of(first.as_slice(), text, &value_starts);
                ends.add_starts_of(&[separator], text, &value_starts);
            }
            end_offsets.reverse();
        }
        let literal = tokenize(&template[items[0].get_literal_range()])?;
        let literal_length = literal.len();
        let literal_ends = core::mem::replace(&mut starts, OffsetSet::new(text.len()));
        starts.add_starts_of(&literal, text, &literal_ends);
        if starts.is_empty() {
            return None;
        }
        expressions.push(Expression { literal_length, style, variables, end_offsets, is_greedy });
        is_greedy = literal.is_empty() && (is_greedy || style.first.is_none());
    }
    expressions.reverse();
    starts.contains(0).then_some(expressions)
}

/// The forward pass, which gives a value to each occurrence of a variable in the template.
#[inline]
fn choose_values(
    template: &str,
    expressions: &[Expression<'_>],
    text: &[Token],
) -> Option<Vec<(Style, Option<Value>)>> {
    let (mut occurrences, mut offset) = (Vec::new(), 0);
    for Expression { literal_length, style, variables, end_offsets, is_greedy } in expressions {
        let start = offset + literal_length;
        let (mut values, mut delimiter) = (Vec::new(), style.first.map(Token::from_char));
        offset = start;
        if style.is_named {
            let matcher = PairMatcher::new(template, variables, *style);
            (offset, values) = matcher.choose_values(text, start, &end_offsets[0], *is_greedy)?;
        } else {
            for (item, ends) in variables.iter().zip(end_offsets) {
                let matcher = ValueMatcher::new(item, *style);
                let value_start = offset + delimiter.as_slice().len();
                let end = text[offset..]
                    .starts_with(delimiter.as_slice())
                    .then(|| matcher.choose_end(text, value_start, ends, *is_greedy))
                    .flatten();
                values.push(end.map(|end| matcher.decode_value(&text[value_start..end])));
                if let Some(end) = end {
                    (offset, delimiter) = (end, Some(style.get_separator()));
                }
            }
        }
        let has_text = offset > start;
        occurrences.extend(values.into_iter().map(|value| (*style, value.filter(|_| has_text))));
    }
    Some(occurrences)
}

/// One value for each name, if it expands to what each of its `occurrences` matched.
#[inline]
fn merge_values(
    template: &str,
    items: &[Item],
    occurrences: Vec<(Style, Option<Value>)>,
) -> Option<Variables> {
    let get_name = |index: usize| &template[items[index].get_name_range()];
    // The occurrence that shows the most of a value: a prefix loses its end, a map that is not
    // exploded looks like a list, and a reserved expansion hides which characters were encoded.
    let compute_rank = |index: usize| {
        let (style, value) = &occurrences[index];
        let max_length = items[index].max_length.unwrap_or(u16::MAX);
        (value.is_some(), max_length, matches!(value, Some(Value::Map(_))), !style.allows_reserved)
    };
    let mut best_indices = BTreeMap::new();
    for index in 0..occurrences.len() {
        let best_index = best_indices.entry(get_name(index)).or_insert(index);
        if compute_rank(index) > compute_rank(*best_index) {
            *best_index = index;
        }
    }
    if best_indices.len() < occurrences.len() {
        let expand_to_tokens = |select_index: &dyn Fn(usize) -> usize| {
            let get_value = |index, _: &str| occurrences[select_index(index)].1.as_ref();
            tokenize(&expand_items(template, items, get_value).ok()?)
        };
        let merged = expand_to_tokens(&|index| best_indices[get_name(index)])?;
        if merged != expand_to_tokens(&|index| index)? {
            return None;
        }
    }
    let values = occurrences.into_iter().enumerate();
    let best_values = values.filter(|(index, _)| best_indices[get_name(*index)] == *index);
    Some(best_values.filter_map(|(index, (_, value))| Some((get_name(index), value?))).collect())
}

impl Style {
    #[inline]
    fn get_separator(self) -> Token {
        Token::from_char(self.separator)
    }
}
