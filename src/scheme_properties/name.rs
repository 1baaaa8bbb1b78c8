//! Recognising a scheme's name at the start of a text, with one load and no branch on its length.

/// A text with its first eight bytes loaded.
#[derive(Clone, Copy)]
pub(crate) struct SchemePrefix<'a> {
    text: &'a [u8],
    word: u64,
}

impl<'a> SchemePrefix<'a> {
    #[inline(always)]
    pub fn of(text: &'a [u8]) -> Self {
        let word =
            text.first_chunk().map_or_else(|| load_short(text), |&bytes| u64::from_le_bytes(bytes));
        Self { text, word }
    }

    /// Whether the text starts with the first letter of one of `names`. Several such tests compile
    /// to a jump table.
    #[inline(always)]
    pub fn has_initial_of(self, names: &[SchemeName]) -> bool {
        let mut has_initial = false;
        for name in names {
            has_initial |= self.word as u8 & !CASE_BIT == name.expected as u8;
        }
        has_initial
    }

    /// Whether the text starts with one of `names`, in any case, and a colon.
    #[inline(always)]
    pub fn is_any_of(self, names: &[SchemeName]) -> bool {
        let mut has_name = false;
        for name in names {
            has_name |= self.word & name.mask == name.expected
                && (name.text.len() < 8 || starts_with_scheme(self.text, name.text));
        }
        has_name
    }

    /// The index of the one of `names` that starts the text.
    #[inline]
    pub fn find_index(self, names: &[SchemeName]) -> Option<usize> {
        names.iter().position(|&name| self.is_any_of(&[name]))
    }
}

/// Whether `text` starts with `name`, in any case, and a colon.
#[inline]
pub(crate) fn starts_with_scheme(text: &[u8], name: &str) -> bool {
    text.get(name.len()) == Some(&b':') && text[..name.len()].eq_ignore_ascii_case(name.as_bytes())
}

/// The bit in which the two cases of a letter differ.
const CASE_BIT: u8 = 0x20;

/// A scheme's name, prepared at compile time for `SchemePrefix`.
#[derive(Clone, Copy)]
pub struct SchemeName {
    text: &'static str,
    /// The first eight bytes of the name and its colon, under `mask`.
    expected: u64,
    /// The bits that are compared, which are all but the case of a letter.
    mask: u64,
}

impl SchemeName {
    /// Prepares `name`, which must be a valid scheme.
    pub const fn new(name: &'static str) -> Self {
        let (mut expected, mut mask, mut index) = ([0; 8], [0; 8], 0);
        while index < expected.len() && index <= name.len() {
            let byte = if index < name.len() { name.as_bytes()[index] } else { b':' };
            mask[index] = if byte.is_ascii_alphabetic() { !CASE_BIT } else { u8::MAX };
            expected[index] = byte & mask[index];
            index += 1;
        }
        Self { text: name, expected: u64::from_le_bytes(expected), mask: u64::from_le_bytes(mask) }
    }
}

/// Up to eight bytes as a little-endian number.
#[inline]
fn load_short(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_plain_comparison_for_every_changed_byte() {
        for name in ["a", "s3", "git+ssh", "prospero", "ms-word", "z39.50r", "web+long.name-2"] {
            let (names, text) = ([SchemeName::new(name)], [name, ":x"].concat().into_bytes());
            for (index, byte) in (0..text.len()).flat_map(|i| (0..=u8::MAX).map(move |b| (i, b))) {
                let mut changed = text.clone();
                changed[index] = byte;
                for text in [&changed[..], &changed[..index]] {
                    let (prefix, expected) =
                        (SchemePrefix::of(text), starts_with_scheme(text, name));
                    assert_eq!(prefix.is_any_of(&names), expected, "{}", text.escape_ascii());
                    assert!(!expected || prefix.has_initial_of(&names));
                }
            }
        }
    }
}
