//! The set of characters that could have continued an input, in the terms of URIs.

use core::fmt;

use urigram_engine::{AsciiSet, CharSet, HasCharSet, NamedSet};

use crate::rules::rfc3986::syntax::{sub_delims, unreserved};
use crate::rules::rfc3987::syntax::{iprivate, ucschar};

const RFC_3986_SETS: &[NamedSet] =
    &[(unreserved::CHAR_SET, "an unreserved character"), (sub_delims::CHAR_SET, "a sub-delimiter")];

/// The characters that could have come at an error's offset.
///
/// `Display` lists them in the grammar's terms.
///
/// ```
/// let expected = urigram::Uri::parse("a:%4g").unwrap_err().expected();
/// assert!(expected.contains('F') && !expected.contains('g'));
/// assert_eq!(expected.to_string(), "a hex digit");
/// ```
///
/// It is a compact view of [`urigram_engine::Expected`], to which it converts with `into`. Unlike
/// that type it is `Copy`, as [`Error`](crate::Error) is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Expected {
    ascii: AsciiSet,
    /// The members that `ascii` cannot hold, in one byte so that an `Error` stays small.
    flags: u8,
    named_sets: NamedSets,
}

const HAS_ESCAPES: u8 = 1;
const HAS_UCSCHAR: u8 = 1 << 1;
const HAS_IPRIVATE: u8 = 1 << 2;
const ALLOWS_END: u8 = 1 << 3;

/// The terms that describe a set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NamedSets {
    Core,
    Rfc3986,
}

impl Expected {
    pub(super) const NOTHING: Self =
        Self { ascii: CharSet::EMPTY.ascii(), flags: 0, named_sets: NamedSets::Core };

    pub(super) fn new(expected: &urigram_engine::Expected, named_sets: NamedSets) -> Self {
        let select_flag = |flag, is_set| if is_set { flag } else { 0 };
        let flags = select_flag(HAS_ESCAPES, expected.as_char_set().has_escapes())
            // The two sets are disjoint, so one member identifies each.
            | select_flag(HAS_UCSCHAR, expected.contains('\u{A0}'))
            | select_flag(HAS_IPRIVATE, expected.contains('\u{E000}'))
            | select_flag(ALLOWS_END, expected.allows_end());
        Self { ascii: expected.as_char_set().ascii(), flags, named_sets }
    }

    /// Whether any percent-escape could have come next.
    pub(super) fn has_escapes(self) -> bool {
        self.flags & HAS_ESCAPES != 0
    }

    pub(super) fn expand(self) -> (urigram_engine::Expected, &'static [NamedSet]) {
        let optional_sets = [
            (HAS_ESCAPES, &CharSet::ESCAPES),
            (HAS_UCSCHAR, ucschar::CHAR_SET),
            (HAS_IPRIVATE, iprivate::CHAR_SET),
        ];
        let present_sets = optional_sets.iter().filter(|(flag, _)| self.flags & flag != 0);
        let set = present_sets
            .fold(CharSet::from_ascii(self.ascii), |set, (_, added)| set.union(**added));
        let named_sets = if self.named_sets == NamedSets::Rfc3986 { RFC_3986_SETS } else { &[] };
        (urigram_engine::Expected::new(set, self.allows_end()), named_sets)
    }

    /// Whether `character` could have come next.
    pub fn contains(&self, character: char) -> bool {
        self.expand().0.contains(character)
    }

    /// Whether the input could have ended there.
    pub fn allows_end(&self) -> bool {
        self.flags & ALLOWS_END != 0
    }

    /// Whether the set has no member, as after a semantic check.
    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::NOTHING
    }

    /// The members, each as a named set such as `a hex digit`, a range or one quoted character.
    #[inline]
    pub fn items(&self) -> impl Iterator<Item = impl fmt::Display + use<>> + use<> {
        let (expected, named_sets) = self.expand();
        expected.into_items(named_sets)
    }
}

impl From<Expected> for urigram_engine::Expected {
    #[inline]
    fn from(expected: Expected) -> Self {
        expected.expand().0
    }
}

impl fmt::Display for Expected {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (expected, named_sets) = self.expand();
        expected.describe(named_sets).fmt(f)
    }
}

impl fmt::Debug for Expected {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Expected({self})")
    }
}
