//! String arguments, and the conversion of byte offsets to the caller's indexes.

use std::ops::Range;

/// What a string index counts in the caller's language.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IndexUnit {
    /// Unicode code points, as in Python.
    CodePoint,
    /// UTF-16 code units, as in JavaScript.
    Utf16,
}

/// A string argument of a call.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// The parameter's name, for errors.
    pub name: &'static str,
    /// The argument.
    pub text: &'a str,
    /// The unit of the offsets in results.
    pub unit: IndexUnit,
}

/// Converts byte offsets to indexes. It continues from the previous offset, so converting offsets
/// in ascending order takes linear time in total.
pub struct IndexConverter<'a> {
    input: Input<'a>,
    offset: usize,
    index: usize,
}

impl<'a> IndexConverter<'a> {
    /// Creates a converter for offsets in `input`.
    pub fn new(input: Input<'a>) -> Self {
        Self { input, offset: 0, index: 0 }
    }

    /// Returns the index of the character at the byte `offset`, which is at most the text's length.
    pub fn convert_offset(&mut self, offset: usize) -> usize {
        if offset >= self.offset {
            self.index += self.count_units(self.offset..offset);
        } else {
            self.index -= self.count_units(offset..self.offset);
        }
        self.offset = offset;
        self.index
    }

    /// Returns the start and end index of the bytes in `range`.
    pub fn convert_range(&mut self, range: Range<usize>) -> (usize, usize) {
        (self.convert_offset(range.start), self.convert_offset(range.end))
    }

    fn count_units(&self, range: Range<usize>) -> usize {
        let count_byte_units = |byte: &u8| match byte {
            0x80..=0xBF => 0,
            0xF0.. if self.input.unit == IndexUnit::Utf16 => 2,
            _ => 1,
        };
        self.input.text.as_bytes()[range].iter().map(count_byte_units).sum()
    }
}
