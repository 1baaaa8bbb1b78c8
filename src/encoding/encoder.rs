//! The one percent-encoder, which each public function gives a set of characters to keep.

use alloc::borrow::Cow;
use alloc::string::String;

use super::ascii::{AsciiWriter, Packed, append_ascii};
use urigram_engine::{CharSet, vectorized};

/// The widest window that a scanner has.
const WINDOW: usize = 64;
/// Fewer bytes are encoded before a scan could start.
const MIN_SCANNED_LENGTH: usize = 16;

/// Encodes all but the members of a set. It is meant to be built at compile time.
pub(crate) struct Encoder {
    keep: CharSet,
    /// What each byte becomes, so that encoding needs no branch.
    table: [Packed; 256],
}

impl Encoder {
    /// A `%` in data is encoded even if the set has escapes.
    pub const fn keeping(set: CharSet) -> Self {
        let (digits, mut table, mut byte) = (b"0123456789ABCDEF", [0; 256], 0);
        while byte < 256 {
            table[byte] = Packed::from_le_bytes(match set.contains_byte(byte as u8) {
                true => [byte as u8, 0, 0, 1],
                false => [b'%', digits[byte >> 4], digits[byte & 15], 3],
            });
            byte += 1;
        }
        Self { keep: set.difference(CharSet::ESCAPES), table }
    }

    pub const fn with_space_as_plus(mut self) -> Self {
        self.table[b' ' as usize] = Packed::from_le_bytes([b'+', 0, 0, 1]);
        self
    }

    #[inline]
    pub fn encode<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match self.keep.find_ascii_run_length(text.as_bytes()) == text.len() {
            true => Cow::Borrowed(text),
            false => Cow::Owned(self.encode_bytes(text.as_bytes())),
        }
    }

    /// Appends the encoded `text` to `output`.
    #[inline]
    pub fn append(&self, text: &str, output: &mut String) {
        match text.len() < MIN_SCANNED_LENGTH {
            true => self.append_each_byte(text.as_bytes(), output),
            false => self.append_long_text(text, output),
        }
    }

    #[inline]
    pub fn encode_bytes(&self, bytes: &[u8]) -> String {
        let mut output = String::with_capacity(bytes.len() + 2 * bytes.len().min(128) + WINDOW);
        self.append_bytes(bytes, &mut output);
        output
    }

    #[inline]
    fn append_long_text(&self, text: &str, output: &mut String) {
        let (kept, rest) = text.split_at(self.keep.find_ascii_run_length(text.as_bytes()));
        output.push_str(kept);
        self.append_bytes(rest.as_bytes(), output);
    }

    #[inline]
    fn append_bytes(&self, bytes: &[u8], output: &mut String) {
        match bytes.len() < MIN_SCANNED_LENGTH {
            true => self.append_each_byte(bytes, output),
            false => append_scanned(bytes, self, output),
        }
    }

    #[inline(always)]
    fn append_each_byte(&self, bytes: &[u8], output: &mut String) {
        append_ascii(output, 3 * bytes.len() + 1, |writer| {
            for &byte in bytes {
                self.push_byte(byte, writer);
            }
        });
    }

    #[inline(always)]
    fn push_byte(&self, byte: u8, writer: &mut AsciiWriter<'_>) {
        writer.push_packed(self.table[usize::from(byte)]);
    }
}

vectorized! {
    /// Copies each run of kept characters at once, and encodes the bytes between them.
    fn append_scanned<'a>(text, encoder: &'a Encoder, output: &'a mut String) -> () = |scanner: S| {
        // The padding lets a whole window be read from anywhere in a chunk.
        let mut padded = [0; 2 * WINDOW];
        let window = |padded: &[u8], offset: usize| *padded[offset..].first_chunk().unwrap_or(&[0; WINDOW]);
        for (index, chunk) in text.chunks(S::WIDTH).enumerate() {
            padded[..chunk.len()].copy_from_slice(chunk);
            let kept = scanner.compute_member_mask(&encoder.keep, text, index * S::WIDTH);
            let (mut escape_mask, mut consumed) = (!kept & u64::MAX >> (WINDOW - chunk.len()), 0);
            let capacity = chunk.len() + 2 * escape_mask.count_ones() as usize + WINDOW;
            append_ascii(output, capacity, #[inline(always)] |writer| {
                while escape_mask != 0 {
                    let offset = escape_mask.trailing_zeros() as usize;
                    if offset > consumed { writer.push(window(&padded, consumed), offset - consumed); }
                    encoder.push_byte(padded[offset], writer);
                    (escape_mask, consumed) = (escape_mask & (escape_mask - 1), offset + 1);
                }
                writer.push(window(&padded, consumed), chunk.len() - consumed);
            });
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
