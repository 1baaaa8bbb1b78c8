//! Decoding of a byte stream to UTF-8.

use std::borrow::Cow;
use std::io::{self, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_rw::{DecodingReader, MalformedError};

/// Returns the content of `reader` as UTF-8. A byte order mark selects the encoding and is removed.
///
/// The result is not validated: undecodable input reads as invalid UTF-8, so that the caller can
/// reject one line and continue.
///
/// # Errors
///
/// Returns the error of `reader` if the first bytes cannot be read.
pub fn decode_stream<'r>(reader: impl Read + 'r) -> io::Result<Box<dyn Read + 'r>> {
    let (encoding, _, content) = split_bom(reader)?;
    if encoding == UTF_8 {
        return Ok(Box::new(content));
    }
    let decoder = encoding.new_decoder_without_bom_handling();
    Ok(Box::new(Utf16Reader(DecodingReader::new(BufReader::new(content), decoder))))
}

/// Returns the encoding of `reader`, its byte order mark (which may be empty) and the other bytes.
pub(crate) fn split_bom(
    mut reader: impl Read,
) -> io::Result<(&'static Encoding, Vec<u8>, impl Read)> {
    let mut prefix = Vec::new();
    reader.by_ref().take(3).read_to_end(&mut prefix)?;
    let (encoding, bom_length) = Encoding::for_bom(&prefix).unwrap_or((UTF_8, 0));
    let content = Cursor::new(prefix.split_off(bom_length)).chain(reader);
    Ok((encoding, prefix, content))
}

/// DEL is invalid in a link, and is the only control character that ends none in Markdown or prose.
pub(crate) const SUBSTITUTE: char = '\u{7F}';

/// Replaces each invalid byte with [`SUBSTITUTE`], which keeps every offset, unlike U+FFFD.
pub(crate) fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    let replace_invalid_bytes = |chunk: std::str::Utf8Chunk<'_>| {
        String::from(chunk.valid()) + &String::from(SUBSTITUTE).repeat(chunk.invalid().len())
    };
    match simdutf8::basic::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => bytes.utf8_chunks().map(replace_invalid_bytes).collect(),
    }
}

/// Writes each [`SUBSTITUTE`] as U+FFFD, which validation reports as undecodable.
#[inline]
pub(crate) fn restore_replacement_characters(text: &str) -> Cow<'_, str> {
    if memchr::memchr(SUBSTITUTE as u8, text.as_bytes()).is_some() {
        text.replace(SUBSTITUTE, "\u{FFFD}").into()
    } else {
        text.into()
    }
}

/// Yields the byte 0xFF, which is never valid UTF-8, for each malformed sequence.
struct Utf16Reader<R>(DecodingReader<BufReader<R>>);

impl<R: Read> Read for Utf16Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer) {
            Err(error) if MalformedError::wrapped_in(&error).is_some() => {
                [0xFF].as_slice().read(buffer)
            }
            result => result,
        }
    }
}
