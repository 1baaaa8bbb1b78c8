//! Matching the pairs of a `?`, `&` or `;` expression, in any order.

use alloc::vec;
use alloc::vec::Vec;

use super::offset_set::OffsetSet;
use super::token::{Token, decode_list, decode_map_member, decode_tokens, tokenize};
use crate::template::expand::Style;
use crate::template::item::Item;
use crate::template::variables::Value;

/// `name` or `name=value`, without the delimiter before it.
#[derive(Clone, Copy)]
struct Pair<'a> {
    tokens: &'a [Token],
    name_length: usize,
    has_comma: bool,
}

impl<'a> Pair<'a> {
    /// Each prefix of `text` that is a pair, from the shortest. None includes a `?`, `&` or `;`.
    #[inline]
    fn iter_prefixes(text: &'a [Token]) -> impl Iterator<Item = Self> {
        let empty = Self { tokens: &[], name_length: 0, has_comma: false };
        core::iter::successors(Some(empty), |&pair| {
            let length = pair.tokens.len() + 1;
            let longer = Self { tokens: text.get(..length)?, ..pair };
            match (text[length - 1], pair.get_value()) {
                (Token::Data(_), None) => Some(Self { name_length: length, ..longer }),
                (Token::Data(_), Some(_)) | (Token::Delimiter('='), None) => Some(longer),
                (Token::Delimiter(','), Some(_)) => Some(Self { has_comma: true, ..longer }),
                _ => None,
            }
        })
    }

    #[inline]
    fn get_name(self) -> &'a [Token] {
        &self.tokens[..self.name_length]
    }

    #[inline]
    fn get_value(self) -> Option<&'a [Token]> {
        self.tokens.get(self.name_length + 1..)
    }
}

pub(super) struct PairMatcher<'t> {
    variables: &'t [Item],
    names: Vec<Vec<Token>>,
    style: Style,
}

impl<'t> PairMatcher<'t> {
    #[inline]
    pub fn new(template: &str, variables: &'t [Item], style: Style) -> Self {
        let tokenize_name = |item: &Item| {
            tokenize(&template[item.get_name_range()]).expect("a `varname` has URI characters")
        };
        Self { variables, names: variables.iter().map(tokenize_name).collect(), style }
    }

    /// After `;`, an empty string has no `=`, so `;a=` is a list with one empty member.
    #[inline]
    fn is_list(&self, pair: Pair<'_>) -> bool {
        pair.has_comma || !self.style.is_form && pair.get_value().is_some_and(<[_]>::is_empty)
    }

    /// Whether the variable at `index` can expand to `pair`. An exploded one can have any name, as a key.
    #[inline]
    fn can_expand_to(&self, index: usize, pair: Pair<'_>) -> bool {
        let (item, value) = (&self.variables[index], pair.get_value());
        let fits_prefix = |max_length: u16| {
            !self.is_list(pair) && value.unwrap_or_default().len() <= max_length.into()
        };
        match item.is_exploded {
            _ if self.style.is_form && value.is_none() => false,
            true => !self.is_list(pair),
            false => self.has_name(index, pair) && item.max_length.is_none_or(fits_prefix),
        }
    }

    #[inline]
    fn has_name(&self, index: usize, pair: Pair<'_>) -> bool {
        self.names[index] == pair.get_name()
    }

    #[inline]
    fn is_valid(&self, pair: Pair<'_>) -> bool {
        (0..self.variables.len()).any(|index| self.can_expand_to(index, pair))
    }

    /// Adds to `starts` the offset of each run of pairs that ends at one of `ends`.
    #[inline]
    pub fn add_starts(&self, text: &[Token], ends: &OffsetSet, starts: &mut OffsetSet) {
        let (first, separator) =
            (self.style.first.map(Token::from_char), self.style.get_separator());
        // The offset of the latest separator from which pairs reach an end.
        let mut continuation = None;
        for (offset, &token) in text.iter().enumerate().rev() {
            let reaches_end = |pair: Pair<'_>| {
                let end = offset + 1 + pair.tokens.len();
                (ends.contains(end) || continuation == Some(end)) && self.is_valid(pair)
            };
            if (Some(token) == first || token == separator)
                && Pair::iter_prefixes(&text[offset + 1..]).any(reaches_end)
            {
                if Some(token) == first {
                    starts.insert(offset);
                }
                continuation = (token == separator).then_some(offset);
            }
        }
    }

    /// The end of the expression that starts at `start`, and the value of each variable.
    ///
    /// It returns `None` if only a repeated name lets the pairs reach one of `ends`.
    #[inline]
    pub fn choose_values(
        &self,
        text: &[Token],
        start: usize,
        ends: &OffsetSet,
        is_greedy: bool,
    ) -> Option<(usize, Vec<Option<Value>>)> {
        let mut members = vec![Vec::new(); self.variables.len()];
        let end = self.choose_end(text, start, ends, is_greedy)?;
        let separator = self.style.get_separator();
        let pairs = text[start..end].split_first().map(|(_, pairs)| pairs);
        for tokens in pairs.into_iter().flat_map(|pairs| pairs.split(|&token| token == separator)) {
            let pair = Pair::iter_prefixes(tokens).last()?;
            let index = self.find_variable(pair, |index| !members[index].is_empty())?;
            members[index].push(pair);
        }
        let values =
            members.iter().enumerate().map(|(index, pairs)| self.decode_value(index, pairs));
        Some((end, values.collect()))
    }

    /// The first of `ends` that leaves no pair whose name is that of an unused variable, or the last.
    #[inline]
    fn choose_end(
        &self,
        text: &[Token],
        start: usize,
        ends: &OffsetSet,
        is_greedy: bool,
    ) -> Option<usize> {
        let (mut offset, mut delimiter) = (start, self.style.first.map(Token::from_char));
        let (mut chosen_end, mut is_used) = (None, vec![false; self.variables.len()]);
        while text.get(offset).copied() == delimiter {
            let iter_prefixes = || Pair::iter_prefixes(&text[offset + 1..]);
            let whole = iter_prefixes().last()?;
            let index = self.find_variable(whole, |index| is_used[index]);
            let is_named = index.is_some_and(|index| self.has_name(index, whole));
            if chosen_end.is_some() && !is_named && !(is_greedy && index.is_some()) {
                break;
            }
            let mut candidates = iter_prefixes()
                .filter(|&pair| {
                    ends.contains(offset + 1 + pair.tokens.len()) && self.is_valid(pair)
                })
                .map(|pair| offset + 1 + pair.tokens.len());
            chosen_end =
                if is_greedy { candidates.last() } else { candidates.next() }.or(chosen_end);
            let Some(index) = index else { break };
            is_used[index] = true;
            offset += 1 + whole.tokens.len();
            delimiter = Some(self.style.get_separator());
        }
        chosen_end.or(ends.contains(start).then_some(start))
    }

    /// The variable with the name of `pair`, or else an exploded one, of which it is then a key.
    #[inline]
    fn find_variable(&self, pair: Pair<'_>, is_used: impl Fn(usize) -> bool) -> Option<usize> {
        let candidates = (0..self.variables.len()).filter(|&index| {
            (self.variables[index].is_exploded || !is_used(index))
                && self.can_expand_to(index, pair)
        });
        // The last exploded variable takes the other names, as in `{?tags*,filters*}`.
        candidates.clone().find(|&index| self.has_name(index, pair)).or(candidates.last())
    }

    #[inline]
    fn decode_value(&self, index: usize, pairs: &[Pair<'_>]) -> Option<Value> {
        let decode = |pair: &Pair<'_>| decode_tokens(pair.get_value().unwrap_or_default(), false);
        let first = pairs.first()?;
        Some(match self.variables[index].is_exploded {
            true if pairs.iter().all(|&pair| self.has_name(index, pair)) => {
                Value::List(pairs.iter().map(decode).collect())
            }
            true => Value::Map(pairs.iter().map(|pair| decode_map_member(pair.tokens)).collect()),
            false if self.is_list(*first) => Value::List(decode_list(first.get_value()?)),
            false => Value::String(decode(first)),
        })
    }
}
