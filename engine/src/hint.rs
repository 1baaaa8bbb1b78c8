//! A short description of an expected set, in the names of a grammar's rules.

use core::fmt::{self, Display};

use crate::char_set::CharSet;
use crate::expected::{Expected, NamedSet, take_first_byte, write_list};

/// An expected set of at most this many items is clearer as a list than by a rule's name.
const MAX_LISTED_ITEM_COUNT: usize = 6;

/// What describes an expected set better than a list of its characters.
///
/// It is small and holds no allocation of its own, since every error has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint<R> {
    /// Only the list does.
    None,
    /// A rule, and how it relates to the offset.
    Rule(R, Relation),
    /// The rest of each string that could have continued the input.
    Keywords(Keywords),
}

impl<R> Hint<R> {
    /// The same hint, with its rule converted by `convert`.
    pub fn map_rule<T>(self, convert: impl FnOnce(R) -> T) -> Hint<T> {
        match self {
            Self::None => Hint::None,
            Self::Rule(rule, relation) => Hint::Rule(convert(rule), relation),
            Self::Keywords(keywords) => Hint::Keywords(keywords),
        }
    }
}

/// How the rule of a [`Hint`] relates to the offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relation {
    pub(crate) role: Role,
    pub(crate) delimiters: Delimiters,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The rule is the root, and the offset is 0.
    Root,
    /// The rule must start at the offset.
    MustStart,
    /// The rule, or one of the delimiters, can start at the offset.
    CanStart,
    /// The rule is one of several that can start at the offset.
    Example,
    /// The rule is incomplete, and only it can continue.
    MustContinue,
    /// The rule can continue, or one of the delimiters can follow.
    CanContinue,
    /// The rule is complete, and one of the delimiters must follow.
    PrecedesDelimiter,
    /// The rule needs one of the delimiters.
    LacksDelimiter,
}

impl Relation {
    /// Whether [`describe`](Self::describe) names the rule, or only lists `expected`.
    pub(crate) fn names_rule(self, expected: &Expected, named_sets: &'static [NamedSet]) -> bool {
        !matches!(self.role, Role::Root | Role::Example | Role::CanContinue)
            || !is_short(expected, named_sets)
    }

    /// Describes `expected` through the rule `name`, as in `"/" after <server>`.
    ///
    /// The angle brackets are ABNF's notation for a rule's name in prose (RFC 5234 section 2.1).
    pub fn describe(
        self,
        name: &str,
        expected: Expected,
        named_sets: &'static [NamedSet],
    ) -> impl Display {
        fmt::from_fn(move |f| {
            let list = expected.clone().describe(named_sets);
            let delimiters = Expected::new(self.delimiters.to_char_set(), false);
            let prefix = match self.role {
                _ if !self.names_rule(&expected, named_sets) => return list.fmt(f),
                Role::MustStart if is_short(&expected, named_sets) => {
                    return write!(f, "{list} to start <{name}>");
                }
                Role::MustContinue if is_short(&expected, named_sets) => {
                    return write!(f, "{list} to continue <{name}>");
                }
                Role::PrecedesDelimiter => return write!(f, "{delimiters} after <{name}>"),
                Role::LacksDelimiter => return write!(f, "{delimiters} to continue <{name}>"),
                Role::Root => "the start of ",
                Role::MustStart | Role::CanStart => "",
                Role::Example => "a part such as ",
                Role::MustContinue | Role::CanContinue => "more of ",
            };
            write!(f, "{prefix}<{name}>")?;
            let others = Expected::new(self.delimiters.to_char_set(), expected.allows_end());
            write_list(f, 1, others.into_items(&[]))
        })
    }
}

fn is_short(expected: &Expected, named_sets: &'static [NamedSet]) -> bool {
    expected.clone().into_items(named_sets).nth(MAX_LISTED_ITEM_COUNT).is_none()
}

/// A few printable ASCII characters, padded with NUL.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Delimiters([u8; 5]);

impl Delimiters {
    /// The ASCII members of `set`, unless they are too many or one is a control character.
    pub fn from_set(mut set: CharSet) -> Option<Self> {
        let (mut delimiters, mut index) = (Self::default(), 0);
        while let Some(byte) = take_first_byte(&mut set) {
            *delimiters.0.get_mut(index).filter(|_| !byte.is_ascii_control())? = byte;
            index += 1;
        }
        Some(delimiters)
    }

    fn to_char_set(self) -> CharSet {
        self.0.into_iter().take_while(|&byte| byte != 0).fold(CharSet::EMPTY, CharSet::with)
    }
}

/// A few short strings of printable ASCII, separated and padded with NUL.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keywords([u8; 15]);

impl Keywords {
    /// These strings and `keyword`, unless it does not fit or cannot be quoted.
    pub(crate) fn with(mut self, keyword: &[u8]) -> Option<Self> {
        if !keyword.iter().all(|&byte| matches!(byte, b' '..=b'~') && !b"\"`".contains(&byte)) {
            return None;
        }
        if !self.iter().any(|present| present == keyword) {
            let start = self.0.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 2);
            self.0.get_mut(start..start + keyword.len())?.copy_from_slice(keyword);
        }
        Some(self)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.0.split(|&byte| byte == 0).filter(|keyword| !keyword.is_empty())
    }

    /// Lists the strings, and the end of the input if `allows_end` is set.
    pub(crate) fn describe(self, allows_end: bool) -> impl Display {
        fmt::from_fn(move |f| {
            let end = allows_end.then_some(None);
            let items = self.iter().map(Some).chain(end).map(|keyword| {
                fmt::from_fn(move |f| match keyword {
                    Some(keyword) => write!(f, "\"{}\"", str::from_utf8(keyword).unwrap_or("")),
                    None => Expected::new(CharSet::EMPTY, true).fmt(f),
                })
            });
            write_list(f, 0, items)
        })
    }
}
