//! Matching the value of one variable, in an expression that writes no names.

use super::offset_set::OffsetSet;
use super::token::{Token, decode_list, decode_map_member, decode_tokens};
use crate::template::expand::Style;
use crate::template::item::Item;
use crate::template::variables::Value;

/// A state of the automaton that accepts the expansions of a variable.
#[derive(Clone, Copy, PartialEq)]
enum State {
    /// In a string, a member of a list, or a key.
    Member,
    /// A value must follow, since an empty one has no `=`.
    AfterEquals,
    MapValue,
}

#[derive(Clone, Copy)]
pub(super) struct ValueMatcher {
    separator: Token,
    allows_reserved: bool,
    is_exploded: bool,
    max_length: Option<usize>,
}

impl ValueMatcher {
    #[inline]
    pub fn new(item: &Item, style: Style) -> Self {
        Self {
            separator: style.get_separator(),
            allows_reserved: style.allows_reserved,
            is_exploded: item.is_exploded,
            max_length: item.max_length.map(usize::from),
        }
    }

    /// The separator `.` is also data, as which it can start the value of a map's member.
    #[inline]
    fn is_member_separator(self, state: State, token: Token) -> bool {
        self.is_exploded && token == self.separator && state != State::AfterEquals
    }

    #[inline]
    fn get_next_state(self, state: State, token: Token) -> Option<State> {
        match (state, token) {
            _ if self.allows_reserved || self.is_member_separator(state, token) => {
                Some(State::Member)
            }
            (State::AfterEquals, Token::Data(_)) => Some(State::MapValue),
            (_, Token::Data(_)) => Some(state),
            (State::Member, Token::Delimiter('=')) if self.is_exploded => Some(State::AfterEquals),
            (_, Token::Delimiter(',')) if !self.is_exploded && self.max_length.is_none() => {
                Some(state)
            }
            _ => None,
        }
    }

    /// The offsets at which a value starts that ends at one of `ends`.
    #[inline]
    pub fn find_starts(self, text: &[Token], ends: &OffsetSet) -> OffsetSet {
        let mut starts = OffsetSet::new(text.len());
        // For each state, the number of tokens from the offset to the nearest end.
        let mut distances = [None::<usize>; 3];
        for offset in (0..=text.len()).rev() {
            distances = [State::Member, State::AfterEquals, State::MapValue].map(|state| {
                if state != State::AfterEquals && ends.contains(offset) {
                    return Some(0);
                }
                let next_state = self.get_next_state(state, *text.get(offset)?)?;
                Some(distances[next_state as usize]? + 1)
            });
            if distances[State::Member as usize].is_some_and(|length| self.allows_length(length)) {
                starts.insert(offset);
            }
        }
        starts
    }

    #[inline]
    fn allows_length(self, length: usize) -> bool {
        self.max_length.is_none_or(|max_length| length <= max_length)
    }

    /// The first of `ends` at which a value from `start` ends, or the last if `is_greedy`.
    #[inline]
    pub fn choose_end(
        self,
        text: &[Token],
        start: usize,
        ends: &OffsetSet,
        is_greedy: bool,
    ) -> Option<usize> {
        let states = core::iter::successors(Some((start, State::Member)), |&(offset, state)| {
            Some((offset + 1, self.get_next_state(state, *text.get(offset)?)?))
        });
        let mut candidates = states
            .take_while(|(offset, _)| self.allows_length(offset - start))
            .filter(|&(offset, state)| state != State::AfterEquals && ends.contains(offset))
            .map(|(offset, _)| offset);
        if is_greedy { candidates.last() } else { candidates.next() }
    }

    /// Takes the tokens from a start to its [chosen end](Self::choose_end).
    #[inline]
    pub fn decode_value(self, tokens: &[Token]) -> Value {
        let has_delimiter =
            |delimiter| !self.allows_reserved && tokens.contains(&Token::Delimiter(delimiter));
        let decode = |member: &[Token]| decode_tokens(member, self.allows_reserved);
        if !self.is_exploded {
            return match has_delimiter(',') {
                true => Value::List(decode_list(tokens)),
                false => Value::String(decode(tokens)),
            };
        }
        let mut state = State::Member;
        let members = tokens.split(|&token| {
            let is_separator = self.is_member_separator(state, token);
            state = self.get_next_state(state, token).expect("the automaton accepts `tokens`");
            is_separator
        });
        match has_delimiter('=') {
            true => Value::Map(members.map(decode_map_member).collect()),
            false => Value::List(members.map(decode).collect()),
        }
    }
}
