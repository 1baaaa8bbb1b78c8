//! The one percent-encoder, which each public function gives a set of characters to keep.

use alloc::borrow::Cow;
use alloc::string::String;

use super::ascii::Ascii;
use urigram_engine::{CharSet, vectorized};

/// The widest window that a scanner has.
const WINDOW: usize = 64;

/// Encodes all but the members of a set. It is meant to be built at compile time.
pub(crate) struct Encoder {
    keep: CharSet,
    /// What each byte becomes, with the length last, so that encoding needs no branch.
    table: [[u8; 4]; 256],
}

impl Encoder {
    /// A `%` in data is encoded even if the set has escapes.
    pub const fn keeping(set: CharSet) -> Self {
        let (digits, mut table, mut byte) = (b"0123456789ABCDEF", [[0; 4]; 256], 0);
        while byte < 256 {
            table[byte] = match set.contains_byte(byte as u8) {
                true => [byte as u8, 0, 0, 1],
                false => [b'%', digits[byte >> 4], digits[byte & 15], 3],
            };
            byte += 1;
        }
        Self { keep: set.difference(CharSet::ESCAPES), table }
    }

    pub const fn with_space_as_plus(mut self) -> Self {
        self.table[b' ' as usize] = [b'+', 0, 0, 1];
        self
    }

    #[inline]
    pub fn encode<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match self.keep.find_run_length(text.as_bytes()) == text.len() {
            true => Cow::Borrowed(text),
            false => Cow::Owned(self.encode_bytes(text.as_bytes())),
        }
    }

    /// Appends the encoded `text` to `output`.
    #[inline]
    pub fn append(&self, text: &str, output: &mut String) {
        // A few bytes are done before a scan could start.
        if text.len() >= 8 {
            return output.push_str(&self.encode(text));
        }
        for byte in text.bytes() {
            let entry = &self.table[usize::from(byte)];
            entry[..entry[3].into()].iter().for_each(|&byte| output.push(char::from(byte & 0x7F)));
        }
    }

    #[inline]
    pub fn encode_bytes(&self, bytes: &[u8]) -> String {
        let mut output = Ascii::with_capacity(bytes.len() + 2 * bytes.len().min(128) + WINDOW);
        self.push(bytes, &mut output);
        output.into_string()
    }

    #[inline]
    pub(super) fn push(&self, bytes: &[u8], output: &mut Ascii) {
        match bytes.len() {
            // A few bytes are done before a scan could start.
            ..8 => bytes.iter().for_each(|&byte| self.push_byte(byte, output)),
            _ => push_scanned(bytes, self, output),
        }
    }

    #[inline(always)]
    fn push_byte(&self, byte: u8, output: &mut Ascii) {
        let entry = self.table[usize::from(byte)];
        output.push(entry, entry[3].into());
    }
}

vectorized! {
    /// Copies each run of kept characters at once, and encodes the bytes between them.
    fn push_scanned<'a>(text, encoder: &'a Encoder, output: &'a mut Ascii) -> () = |scanner: S| {
        // The padding lets a whole window be read from anywhere in a chunk.
        let mut padded = [0; 2 * WINDOW];
        let window = |padded: &[u8], offset: usize| *padded[offset..].first_chunk().unwrap_or(&[0; WINDOW]);
        for (index, chunk) in text.chunks(S::WIDTH).enumerate() {
            padded[..chunk.len()].copy_from_slice(chunk);
            let kept = scanner.compute_member_mask(&encoder.keep, text, index * S::WIDTH);
            let (mut escape_mask, mut consumed) = (!kept & u64::MAX >> (WINDOW - chunk.len()), 0);
            while escape_mask != 0 {
                let offset = escape_mask.trailing_zeros() as usize;
                if offset > consumed { output.push(window(&padded, consumed), offset - consumed); }
                encoder.push_byte(padded[offset], output);
                (escape_mask, consumed) = (escape_mask & (escape_mask - 1), offset + 1);
            }
            output.push(window(&padded, consumed), chunk.len() - consumed);
        }
    }
}

/// Encodes each of `delimiters` in `text`, which is otherwise encoded already.
#[inline]
pub(crate) fn encode_delimiters<'a>(text: &'a str, delimiters: &CharSet) -> Cow<'a, str> {
    if delimiters.ascii() == CharSet::EMPTY.ascii() {
        return Cow::Borrowed(text);
    }
    let (mut output, mut rest) = (String::new(), text);
    while let Some(offset) = delimiters.find_first(rest.as_bytes()) {
        let escape = const { &Encoder::keeping(CharSet::EMPTY) }.encode(&rest[offset..=offset]);
        output.extend([&rest[..offset], &escape]);
        rest = &rest[offset + 1..];
    }
    if output.is_empty() { Cow::Borrowed(text) } else { Cow::Owned(output + rest) }
}
