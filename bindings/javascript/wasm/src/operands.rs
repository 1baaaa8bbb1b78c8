//! The operands of an operation, as `Instance.runOperation` in `src/instance.ts` writes them.
//!
//! The input buffer has every string operand in one text, since each call of an encoder has a
//! fixed cost. One 32-bit word for each operand follows: an integer, a boolean, the length of a
//! string in UTF-16 code units, or -1 for `null`. A list is its length, and then its items.

use serde::de::DeserializeOwned;
use urigram_bindings::input::{IndexUnit, Input};
use urigram_bindings::pairs::Pairs;

use crate::exception::Exception;

const NULL: u32 = u32::MAX;

/// Returns the argument `text` of the parameter `name`, with JavaScript's string indexes.
#[inline]
pub fn create_input<'a>(name: &'static str, text: &'a str) -> Input<'a> {
    Input { name, text, unit: IndexUnit::Utf16 }
}

/// Reads operands in order. It panics if JavaScript wrote other types.
pub struct Operands<'a> {
    text: &'a str,
    words: &'a [u8],
    is_ascii: bool,
}

impl<'a> Operands<'a> {
    pub(crate) fn new(text: &'a str, words: &'a [u8], is_ascii: bool) -> Self {
        Self { text, words, is_ascii }
    }

    /// The length in bytes of the strings that have not been read.
    pub fn count_text_bytes(&self) -> usize {
        self.text.len()
    }

    /// Reads an integer.
    pub fn read_integer(&mut self) -> u32 {
        let (word, later_words) = self.words.split_first_chunk().expect("an operand has a word");
        self.words = later_words;
        u32::from_le_bytes(*word)
    }

    /// Reads an integer or `null`.
    pub fn read_optional_integer(&mut self) -> Option<u32> {
        Some(self.read_integer()).filter(|&word| word != NULL)
    }

    /// Reads a boolean.
    pub fn read_boolean(&mut self) -> bool {
        self.read_integer() != 0
    }

    /// Reads a string or `null`.
    pub fn read_optional_text(&mut self) -> Option<&'a str> {
        let unit_count = self.read_optional_integer()? as usize;
        let length = if self.is_ascii { unit_count } else { count_bytes(self.text, unit_count) };
        let text;
        (text, self.text) = self.text.split_at(length);
        Some(text)
    }

    /// Reads a string.
    pub fn read_text(&mut self) -> &'a str {
        self.read_optional_text().expect("the operand is a string")
    }

    /// Reads a string, which is the argument of the parameter `name`.
    pub fn read_input(&mut self, name: &'static str) -> Input<'a> {
        create_input(name, self.read_text())
    }

    /// Reads a list of strings.
    pub fn read_texts(&mut self) -> Vec<&'a str> {
        (0..self.read_integer()).map(|_| self.read_text()).collect()
    }

    /// Reads a list in which names and values alternate. A value may be `null`.
    pub fn read_pairs(&mut self) -> Pairs<'a> {
        let indexes = 0..self.read_integer() / 2;
        Pairs(indexes.map(|_| (self.read_text(), self.read_optional_text())).collect())
    }

    /// Reads a string of JSON, which is for nested values in calls that need not be fast.
    ///
    /// # Errors
    ///
    /// If the JSON is not that of a `T`.
    pub fn read_json<T: DeserializeOwned>(&mut self) -> Result<T, Exception> {
        serde_json::from_str(self.read_text())
            .map_err(|error| Exception::RangeError(format!("invalid argument: {error}")))
    }
}

/// Returns the byte count of the first `unit_count` UTF-16 code units of `text`.
fn count_bytes(text: &str, mut unit_count: usize) -> usize {
    let mut characters = text.chars();
    while unit_count > 0
        && let Some(character) = characters.next()
    {
        unit_count -= character.len_utf16();
    }
    text.len() - characters.as_str().len()
}
