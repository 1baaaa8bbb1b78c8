//! Sets of characters, built at compile time and laid out for the SIMD scan.

use core::ops::RangeInclusive;

/// A set of ASCII characters.
///
/// Bit `high` of byte `low` stands for the character with those nibbles, so that two byte shuffles
/// test a whole vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AsciiSet(pub(crate) [u8; 16]);

impl AsciiSet {
    const EMPTY: Self = Self([0; 16]);

    #[inline(always)]
    const fn to_bits(self) -> u128 {
        u128::from_le_bytes(self.0)
    }

    #[inline(always)]
    const fn from_bits(bits: u128) -> Self {
        Self(bits.to_le_bytes())
    }
}

/// A named set of characters beyond ASCII, such as RFC 3987's `ucschar`. Input is read as UTF-8.
#[derive(Debug, PartialEq, Eq)]
pub struct UnicodeSet {
    description: &'static str,
    ranges: &'static [RangeInclusive<char>],
    /// Whether U+0080 to U+00FF in `ranges` stand for single bytes.
    has_bytes: bool,
}

impl UnicodeSet {
    /// Creates a set that errors call `description`, such as `a private-use character`.
    ///
    /// # Panics
    ///
    /// If one of `ranges` includes ASCII. In a rule, that is a compile error.
    pub const fn new(description: &'static str, ranges: &'static [RangeInclusive<char>]) -> Self {
        let mut index = 0;
        while index < ranges.len() {
            assert!(
                !ranges[index].start().is_ascii(),
                "the ranges of a `UnicodeSet` must start at U+0080 or above"
            );
            index += 1;
        }
        Self { description, ranges, has_bytes: false }
    }

    /// Creates a set of single bytes above ASCII, for a grammar over octets. U+0080 to U+00FF in
    /// `ranges` stand for the bytes of those values.
    ///
    /// # Panics
    ///
    /// As for [`new`](Self::new).
    pub const fn from_bytes(
        description: &'static str,
        ranges: &'static [RangeInclusive<char>],
    ) -> Self {
        Self { has_bytes: true, ..Self::new(description, ranges) }
    }

    /// The name of the set in error messages.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// Whether `character` is a member. In a set of bytes, its first byte counts.
    #[inline]
    pub fn contains(&self, character: char) -> bool {
        self.contains_value(match self.has_bytes {
            true => character.encode_utf8(&mut [0; 4]).as_bytes()[0].into(),
            false => character,
        })
    }

    #[inline]
    fn contains_value(&self, value: char) -> bool {
        self.ranges.iter().any(|range| range.contains(&value))
    }

    const fn includes_range(&self, first: char, last: char) -> bool {
        let (mut index, mut is_included) = (0, false);
        while index < self.ranges.len() {
            is_included |=
                *self.ranges[index].start() <= first && last <= *self.ranges[index].end();
            index += 1;
        }
        is_included
    }

    /// `==`, which is not available in a constant.
    const fn equals(&self, other: &Self) -> bool {
        let (mut index, mut is_equal) =
            (0, self.has_bytes == other.has_bytes && self.ranges.len() == other.ranges.len());
        while is_equal && index < self.ranges.len() {
            let (left, right) = (&self.ranges[index], &other.ranges[index]);
            is_equal = *left.start() == *right.start() && *left.end() == *right.end();
            index += 1;
        }
        is_equal
    }
}

/// A set of ASCII characters, which may also hold percent-escapes and up to four [`UnicodeSet`]s.
///
/// As a parser, it matches one member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CharSet {
    pub(crate) ascii: AsciiSet,
    pub(crate) has_escapes: bool,
    /// Whether the set includes U+00C0 to U+07FF and U+1000 to U+CFFF. The scan recognises these
    /// by their lead bytes, and decodes any other character singly.
    pub(crate) has_common_utf8: bool,
    /// Filled from the start.
    unicode: [Option<&'static UnicodeSet>; 4],
}

/// Any one of these ASCII characters, in exactly this case.
///
/// # Panics
///
/// If `members` is not ASCII. In a rule, that is a compile error.
pub const fn chars(members: &str) -> CharSet {
    let (mut set, mut members) = (CharSet::EMPTY, members.as_bytes());
    while let [first, rest @ ..] = members {
        (set, members) = (set.with(*first), rest);
    }
    set
}

/// Any ASCII character from `first` to `last`: ABNF's `%x30-39`.
///
/// # Panics
///
/// If `last` is not ASCII. In a rule, that is a compile error.
pub const fn range(first: u8, last: u8) -> CharSet {
    let (mut set, mut byte) = (CharSet::EMPTY, first);
    while byte <= last {
        (set, byte) = (set.with(byte), byte + 1);
    }
    set
}

/// Any member of `set`.
pub const fn unicode(set: &'static UnicodeSet) -> CharSet {
    CharSet {
        has_common_utf8: set.includes_range('\u{C0}', '\u{7FF}')
            && set.includes_range('\u{1000}', '\u{CFFF}'),
        unicode: [Some(set), None, None, None],
        ..CharSet::EMPTY
    }
}

impl CharSet {
    /// The set with no members.
    pub const EMPTY: Self = Self::from_ascii(AsciiSet::EMPTY);
    /// The hex digits, in both cases.
    pub const HEX: Self = chars("0123456789ABCDEFabcdef");
    /// `%` and two hex digits, which count as one character.
    pub const ESCAPES: Self = Self { has_escapes: true, ..Self::EMPTY };

    /// The set that has only these ASCII members.
    #[inline(always)]
    pub const fn from_ascii(ascii: AsciiSet) -> Self {
        Self { ascii, has_escapes: false, has_common_utf8: false, unicode: [None; 4] }
    }

    /// The ASCII members, in 16 bytes.
    pub const fn ascii(&self) -> AsciiSet {
        self.ascii
    }

    /// Whether percent-escapes are members.
    pub const fn has_escapes(&self) -> bool {
        self.has_escapes
    }

    /// This set and `byte`.
    ///
    /// # Panics
    ///
    /// If `byte` is not ASCII.
    #[inline(always)]
    #[must_use]
    pub const fn with(mut self, byte: u8) -> Self {
        assert!(
            byte.is_ascii(),
            "`chars` and `range` take only ASCII; use `unicode` for other characters"
        );
        self.ascii.0[(byte & 15) as usize] |= 1 << (byte >> 4);
        self
    }

    /// The members of either set.
    ///
    /// # Panics
    ///
    /// If the result has more than four [`UnicodeSet`]s. In a rule, that is a compile error.
    #[must_use]
    pub const fn union(mut self, other: Self) -> Self {
        self.add_ascii_and_escapes(&other);
        self.has_common_utf8 |= other.has_common_utf8;
        let mut source = 0;
        while source < other.unicode.len()
            && let Some(added) = other.unicode[source]
        {
            let mut target = 0;
            while let Some(present) = self.unicode[target]
                && !present.equals(added)
            {
                target += 1;
                assert!(
                    target < self.unicode.len(),
                    "a `CharSet` holds at most four `UnicodeSet`s"
                );
            }
            self.unicode[target] = Some(added);
            source += 1;
        }
        self
    }

    #[inline(always)]
    pub(crate) const fn add_ascii_and_escapes(&mut self, other: &Self) {
        self.ascii = AsciiSet::from_bits(self.ascii.to_bits() | other.ascii.to_bits());
        self.has_escapes |= other.has_escapes;
    }

    /// This set without the ASCII members and the escapes of `other`.
    ///
    /// # Panics
    ///
    /// If `other` has a [`UnicodeSet`].
    #[must_use]
    pub const fn difference(mut self, other: Self) -> Self {
        assert!(!other.exceeds_ascii(), "`difference` cannot remove a `UnicodeSet`");
        self.ascii = AsciiSet::from_bits(self.ascii.to_bits() & !other.ascii.to_bits());
        self.has_escapes &= !other.has_escapes;
        self
    }

    /// Whether this set has the ASCII members and the escapes of `other`.
    #[inline(always)]
    pub(crate) const fn includes_ascii_and_escapes(&self, other: &Self) -> bool {
        other.ascii.to_bits() & !self.ascii.to_bits() == 0
            && (self.has_escapes || !other.has_escapes)
    }

    /// `==`, which is not available in a constant.
    pub(crate) const fn equals(&self, other: &Self) -> bool {
        let (mut index, mut is_equal) =
            (0, self.includes_ascii_and_escapes(other) && other.includes_ascii_and_escapes(self));
        while index < self.unicode.len() {
            is_equal &= match (self.unicode[index], other.unicode[index]) {
                (Some(left), Some(right)) => left.equals(right),
                (left, right) => left.is_none() && right.is_none(),
            };
            index += 1;
        }
        is_equal
    }

    /// Whether `byte` is one of the ASCII members.
    #[inline(always)]
    pub const fn contains_byte(&self, byte: u8) -> bool {
        (self.ascii.0[(byte & 15) as usize] as u32) >> (byte >> 4) & 1 == 1
    }

    /// The ASCII member, if there is exactly one.
    #[inline(always)]
    pub(crate) const fn get_only_byte(&self) -> Option<u8> {
        let bits = self.ascii.to_bits();
        let index = bits.trailing_zeros() as u8;
        if bits.is_power_of_two() { Some(((index % 8) << 4) | (index / 8)) } else { None }
    }

    /// Whether `character` is a member. The `%` that starts an escape is not.
    #[inline]
    pub fn contains(&self, character: char) -> bool {
        match character.is_ascii() {
            true => self.contains_byte(character as u8),
            false => self.iter_unicode_sets().any(|set| set.contains(character)),
        }
    }

    #[inline]
    pub(crate) fn iter_unicode_sets(&self) -> impl Iterator<Item = &'static UnicodeSet> {
        self.unicode.iter().map_while(|set| *set)
    }

    #[inline(always)]
    pub(crate) const fn exceeds_ascii(&self) -> bool {
        self.unicode[0].is_some()
    }

    /// Whether `byte` may start an escape or a character beyond ASCII that is a member.
    #[inline(always)]
    pub(crate) const fn may_start_long_member(&self, byte: u8) -> bool {
        self.has_escapes && byte == b'%' || self.exceeds_ascii() && !byte.is_ascii()
    }

    /// The length in bytes of the member that `text` starts with.
    #[inline]
    pub(crate) fn match_first_char(&self, text: &[u8]) -> Option<usize> {
        match *text {
            [byte, ..] if self.contains_byte(byte) => Some(1),
            [b'%', high, low, ..] if self.has_escapes => {
                (Self::HEX.contains_byte(high) && Self::HEX.contains_byte(low)).then_some(3)
            }
            [0x80..=0xFF, ..] if self.exceeds_ascii() => self.match_first_non_ascii(text),
            _ => None,
        }
    }

    #[inline(never)]
    fn match_first_non_ascii(&self, text: &[u8]) -> Option<usize> {
        let first = *text.first()?;
        if self.iter_unicode_sets().any(|set| set.has_bytes && set.contains_value(first.into())) {
            return Some(1);
        }
        let encoded = text.get(..first.leading_ones() as usize)?;
        let character = str::from_utf8(encoded).ok()?.chars().next()?;
        self.contains(character).then_some(encoded.len())
    }
}

/// A parser that takes its characters from one set: a single member, or a run of them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `one_of!`, or a `class`, `escape` or `run` rule",
    label = "cannot be scanned",
    note = "write a set as `one_of![chars(\"ab\")]`",
    note = "repeat any other parser with `repeat(ANY, item)` or `repeat(1..=usize::MAX, item)`"
)]
pub trait HasCharSet {
    /// The set.
    const CHAR_SET: &'static CharSet;
    /// Whether the parser matches exactly one member.
    const IS_SINGLE: bool;
    /// Whether the parser is a run that may be empty.
    const ALLOWS_EMPTY: bool = false;
    /// Whether the parser is a rule with a capture, which a scan over it would skip.
    const HAS_CAPTURE: bool = false;
}

/// Gives the set of a rule and of a literal set alike, which a trait cannot do in a constant.
pub struct Member<T>(pub T);

impl Member<CharSet> {
    /// The literal set.
    pub const fn to_char_set(&self) -> CharSet {
        self.0
    }
}

impl<P: HasCharSet> Member<P> {
    /// The set of a parser that matches one character.
    pub const fn to_char_set(&self) -> CharSet {
        assert!(P::IS_SINGLE, "each member of `one_of!` must match one character; use `alt`");
        assert!(!P::HAS_CAPTURE, "a member of `one_of!` cannot have a capture; use `alt`");
        *P::CHAR_SET
    }
}
