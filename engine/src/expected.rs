//! The set of characters that could have continued an input, and its description.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::ops::RangeInclusive;

use crate::char_set::{CharSet, UnicodeSet, range};

/// A set of ASCII characters and its name in error messages, such as `a letter`.
pub type NamedSet = (&'static CharSet, &'static str);

/// Larger sets come first, so that a description is as short as it can be.
const CORE_SETS: &[NamedSet] = &[
    (&range(b'a', b'z').union(range(b'A', b'Z')), "a letter"),
    (&CharSet::HEX, "a hex digit"),
    (&range(b'a', b'z'), "a lower-case letter"),
    (&range(b'A', b'Z'), "an upper-case letter"),
    (&range(b'0', b'9'), "a digit"),
    (&range(b'1', b'9'), "a digit from 1 to 9"),
    (&CharSet::ESCAPES, "a percent-escape"),
];

/// The characters that could have come at an error's offset. `Display` lists them.
#[derive(Clone, PartialEq, Eq)]
pub struct Expected {
    set: CharSet,
    /// The members that `set` cannot hold. Few compiled grammars have any, so it rarely allocates.
    other_members: Vec<Members>,
    pub(crate) allows_end: bool,
}

/// Members of an [`Expected`] set that are described as one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Members {
    Unicode(&'static UnicodeSet),
    Characters(char, char),
    Bytes(u8, u8),
}

impl Members {
    fn contains(self, character: char) -> bool {
        match self {
            Self::Unicode(set) => set.contains(character),
            Self::Characters(first, last) => (first..=last).contains(&character),
            Self::Bytes(first, last) => {
                (first..=last).contains(&character.encode_utf8(&mut [0; 4]).as_bytes()[0])
            }
        }
    }
}

impl fmt::Display for Members {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (prefix, first, last): (&str, u32, u32) = match *self {
            Self::Unicode(set) => return f.write_str(set.description()),
            Self::Characters(first, last) => ("", first.into(), last.into()),
            Self::Bytes(first, last) => ("a byte ", first.into(), last.into()),
        };
        write!(f, "{prefix}%x{first:02X}")?;
        if first == last { Ok(()) } else { write!(f, "-{last:02X}") }
    }
}

impl Expected {
    /// The members of `set`, and the end of the input if `allows_end` is set.
    pub const fn new(set: CharSet, allows_end: bool) -> Self {
        Self { set, other_members: Vec::new(), allows_end }
    }

    /// The characters in `ranges`, and the end of the input if `allows_end` is set.
    ///
    /// The description is shortest if `ranges` are sorted, and neither overlap nor touch.
    pub fn from_ranges(
        ranges: impl IntoIterator<Item = RangeInclusive<char>>,
        allows_end: bool,
    ) -> Self {
        // A longer run is clearer as a range than as letters and a list of punctuation.
        const MAX_LISTED_RUN_LENGTH: u32 = 40;
        let mut expected = Self::new(CharSet::EMPTY, allows_end);
        for (first, last) in ranges.into_iter().map(RangeInclusive::into_inner) {
            if u32::from(last) >= u32::from(first) + MAX_LISTED_RUN_LENGTH {
                expected.other_members.push(Members::Characters(first, last));
                continue;
            }
            for printable in first.max(' ')..=last.min('~') {
                expected.set = expected.set.with(printable as u8);
            }
            for (first, last) in [(first, last.min('\x1F')), (first.max('\x7F'), last)] {
                expected
                    .other_members
                    .extend((first <= last).then_some(Members::Characters(first, last)));
            }
        }
        expected
    }

    /// Like [`from_ranges`](Self::from_ranges), for a grammar whose values are bytes.
    pub fn from_byte_ranges(
        ranges: impl IntoIterator<Item = RangeInclusive<u8>>,
        allows_end: bool,
    ) -> Self {
        let ranges =
            ranges.into_iter().map(|range| (*range.start()).into()..=(*range.end()).into());
        let mut expected = Self::from_ranges(ranges, allows_end);
        for members in &mut expected.other_members {
            if let Members::Characters(first, last @ '\u{80}'..) = *members {
                *members = Members::Bytes(first as u8, last as u8);
            }
        }
        expected
    }

    #[inline]
    pub(crate) fn add(&mut self, set: &CharSet) {
        self.set.add_ascii_and_escapes(set);
        for added in set.iter_unicode_sets() {
            let is_equal = |present: &UnicodeSet| core::ptr::eq(present, added) || present == added;
            if self.set.iter_unicode_sets().any(is_equal)
                || self.other_members.contains(&Members::Unicode(added))
            {
                continue;
            }
            match self.set.iter_unicode_sets().count() {
                ..4 => self.set = self.set.union(crate::char_set::unicode(added)),
                _ => self.other_members.push(Members::Unicode(added)),
            }
        }
    }

    /// Returns the item at `index` among the Unicode sets and the ranges.
    fn get_members(&self, index: usize) -> Option<Members> {
        let unicode_sets = self.set.iter_unicode_sets().map(Members::Unicode);
        unicode_sets.chain(self.other_members.iter().copied()).nth(index)
    }

    /// The members, as far as one [`CharSet`] holds them: for a compiled rule, all of ASCII and
    /// four Unicode sets.
    pub fn as_char_set(&self) -> &CharSet {
        &self.set
    }

    /// Whether `character` could have come next. Where the members are bytes, its first byte counts.
    pub fn contains(&self, character: char) -> bool {
        self.set.contains(character)
            || character == '%' && self.set.has_escapes
            || self.other_members.iter().any(|members| members.contains(character))
    }

    /// Whether the input could have ended at the offset.
    pub fn allows_end(&self) -> bool {
        self.allows_end
    }

    /// The members, each as a named set, one character or a range.
    ///
    /// `named_sets` are a grammar's own terms. They are tried in order, before general ones such
    /// as `a letter`.
    pub fn into_items(self, named_sets: &'static [NamedSet]) -> impl Iterator<Item = ExpectedItem> {
        let mut remaining = self.set;
        let mut matched_sets = named_sets.iter().chain(CORE_SETS);
        let (mut members_index, mut allows_end) = (0, self.allows_end);
        core::iter::from_fn(move || {
            if let Some((set, name)) =
                matched_sets.find(|(set, _)| remaining.includes_ascii_and_escapes(set))
            {
                remaining = remaining.difference(**set);
                return Some(ExpectedItem(Item::Named(name)));
            }
            // Named Unicode sets precede the single characters, and ranges follow them.
            let members = self.get_members(members_index);
            if !matches!(members, Some(Members::Unicode(_)))
                && let Some(byte) = take_first_byte(&mut remaining)
            {
                return Some(ExpectedItem(take_range(&mut remaining, byte)));
            }
            members_index += 1;
            let end =
                || core::mem::take(&mut allows_end).then_some(Item::Named("the end of the input"));
            members.map(Item::Members).or_else(end).map(ExpectedItem)
        })
    }

    /// The [items](Self::into_items) as text, such as `a digit`, `"-"` and `%x80-FF`.
    pub fn describe_items(&self) -> Vec<String> {
        self.clone().into_items(&[]).map(|item| item.to_string()).collect()
    }

    /// The [items](Self::into_items) as a list in English.
    pub fn describe(self, named_sets: &'static [NamedSet]) -> impl fmt::Display {
        fmt::from_fn(move |f| write_list(f, 0, self.clone().into_items(named_sets)))
    }
}

/// Removes the smallest ASCII member of `set`, and returns it.
#[inline]
pub(crate) fn take_first_byte(set: &mut CharSet) -> Option<u8> {
    let columns = &mut set.ascii.0;
    let rows = columns.iter().fold(0, |rows, column| rows | column);
    let high = rows.lowest_one()?;
    let low = columns.iter().position(|column| column >> high & 1 == 1)?;
    columns[low] &= !(1 << high);
    Some((high as u8) << 4 | low as u8)
}

/// The item that starts with `first`. Three or more consecutive digits or letters are one range,
/// whose other members it removes from `set`.
fn take_range(set: &mut CharSet, first: u8) -> Item {
    let is_member = |byte: &u8| byte.is_ascii_alphanumeric() && set.contains_byte(*byte);
    match (first + 1..0x80).take_while(is_member).last() {
        Some(last) if first.is_ascii_alphanumeric() && last - first >= 2 => {
            *set = set.difference(range(first, last));
            Item::Range(first, last)
        }
        _ => Item::Byte(first),
    }
}

/// Writes `items` as a list in English, of which `first_index` items are already written.
pub(crate) fn write_list(
    f: &mut fmt::Formatter<'_>,
    first_index: usize,
    items: impl Iterator<Item = impl fmt::Display>,
) -> fmt::Result {
    let mut items = (first_index..).zip(items).peekable();
    while let Some((index, item)) = items.next() {
        let separator = match items.peek() {
            _ if index == 0 => "",
            Some(_) => ", ",
            None => " or ",
        };
        f.write_str(separator)?;
        item.fmt(f)?;
    }
    Ok(())
}

/// One item of an [`Expected`] set. `Display` prints it.
#[derive(Clone, Copy, Debug)]
pub struct ExpectedItem(Item);

#[derive(Clone, Copy, Debug)]
enum Item {
    Named(&'static str),
    Byte(u8),
    /// Digits, or letters of one case.
    Range(u8, u8),
    Members(Members),
}

impl fmt::Display for ExpectedItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Item::Named(name) => f.write_str(name),
            Item::Members(members) => members.fmt(f),
            Item::Range(first, last) => {
                let noun = if first.is_ascii_digit() { "digit" } else { "letter" };
                write!(f, "a {noun} from {} to {}", char::from(first), char::from(last))
            }
            Item::Byte(b'"') => f.write_str("'\"'"),
            // Messages use backticks as quotes.
            Item::Byte(b'`') => f.write_str("a backtick"),
            Item::Byte(byte) if byte.is_ascii_control() => write!(f, "%x{byte:02X}"),
            Item::Byte(byte) => ['"', byte.into(), '"']
                .into_iter()
                .try_for_each(|character| f.write_char(character)),
        }
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::new(CharSet::EMPTY, false) {
            return f.write_str("nothing");
        }
        self.clone().describe(&[]).fmt(f)
    }
}

impl fmt::Debug for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Expected({self})")
    }
}
