//! The set of characters that could have continued an input, and its description.

use alloc::vec::Vec;
use core::fmt::{self, Write};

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
    /// The Unicode sets that `set` has no room for. Few grammars need it to allocate.
    further_unicode_sets: Vec<&'static UnicodeSet>,
    pub(crate) allows_end: bool,
}

impl Expected {
    /// The members of `set`, and the end of the input if `allows_end` is set.
    pub const fn new(set: CharSet, allows_end: bool) -> Self {
        Self { set, further_unicode_sets: Vec::new(), allows_end }
    }

    #[inline]
    pub(crate) fn add(&mut self, set: &CharSet) {
        self.set.add_ascii_and_escapes(set);
        for added in set.iter_unicode_sets() {
            if self
                .iter_unicode_sets()
                .any(|present| core::ptr::eq(present, added) || present == added)
            {
                continue;
            }
            match self.set.iter_unicode_sets().count() {
                ..4 => self.set = self.set.union(crate::char_set::unicode(added)),
                _ => self.further_unicode_sets.push(added),
            }
        }
    }

    fn iter_unicode_sets(&self) -> impl Iterator<Item = &'static UnicodeSet> {
        self.set.iter_unicode_sets().chain(self.further_unicode_sets.iter().copied())
    }

    /// The members, as far as one [`CharSet`] holds them: all of ASCII, and four Unicode sets.
    pub fn as_char_set(&self) -> &CharSet {
        &self.set
    }

    /// Whether `character` could have come next.
    pub fn contains(&self, character: char) -> bool {
        self.set.contains(character)
            || character == '%' && self.set.has_escapes
            || self.further_unicode_sets.iter().any(|set| set.contains(character))
    }

    /// Whether the input could have ended at the offset.
    pub fn allows_end(&self) -> bool {
        self.allows_end
    }

    /// The members, each as a named set or as one character.
    ///
    /// `named_sets` are a grammar's own terms. They are tried in order, before general ones such
    /// as `a letter`.
    pub fn into_items(self, named_sets: &'static [NamedSet]) -> impl Iterator<Item = ExpectedItem> {
        let mut remaining = self.set;
        let mut matched_sets = named_sets.iter().chain(CORE_SETS);
        let (mut unicode_index, mut allows_end) = (0, self.allows_end);
        core::iter::from_fn(move || {
            if let Some((set, name)) =
                matched_sets.find(|(set, _)| remaining.includes_ascii_and_escapes(set))
            {
                remaining = remaining.difference(**set);
                return Some(ExpectedItem(Item::Named(name)));
            }
            if let Some(set) = self.iter_unicode_sets().nth(unicode_index) {
                unicode_index += 1;
                return Some(ExpectedItem(Item::Named(set.description())));
            }
            let byte = take_first_byte(&mut remaining).map(Item::Byte);
            let end =
                || core::mem::take(&mut allows_end).then_some(Item::Named("the end of the input"));
            byte.or_else(end).map(ExpectedItem)
        })
    }

    /// The [items](Self::into_items) as a list in English.
    pub fn describe(self, named_sets: &'static [NamedSet]) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let mut items = self.clone().into_items(named_sets).enumerate().peekable();
            while let Some((index, item)) = items.next() {
                let separator = match items.peek() {
                    _ if index == 0 => "",
                    Some(_) => ", ",
                    None => " or ",
                };
                f.write_str(separator)?;
                fmt::Display::fmt(&item, f)?;
            }
            Ok(())
        })
    }
}

/// Removes the smallest ASCII member of `set`, and returns it.
#[inline]
fn take_first_byte(set: &mut CharSet) -> Option<u8> {
    let columns = &mut set.ascii.0;
    let rows = columns.iter().fold(0, |rows, column| rows | column);
    let high = rows.lowest_one()?;
    let low = columns.iter().position(|column| column >> high & 1 == 1)?;
    columns[low] &= !(1 << high);
    Some((high as u8) << 4 | low as u8)
}

/// One item of an [`Expected`] set. `Display` prints it.
#[derive(Clone, Copy, Debug)]
pub struct ExpectedItem(Item);

#[derive(Clone, Copy, Debug)]
enum Item {
    Named(&'static str),
    Byte(u8),
}

impl fmt::Display for ExpectedItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Item::Named(name) => f.write_str(name),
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
        self.clone().describe(&[]).fmt(f)
    }
}

impl fmt::Debug for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Expected({self})")
    }
}
