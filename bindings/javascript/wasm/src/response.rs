//! The return value of an operation. `src/response.ts` reads it.

use std::borrow::Cow;
use std::cell::Cell;

use serde::Serialize;

/// The result of an operation whose errors are those of the built-in rules.
pub type Result<'a> = std::result::Result<Response<'a>, crate::exception::Exception>;

/// A return value. Only `Json` takes the time of a serialiser and a parser.
pub enum Response<'a> {
    /// `null`.
    Null,
    /// A boolean.
    Boolean(bool),
    /// A number.
    Integer(u32),
    /// A string.
    Text(Cow<'a, str>),
    /// An array of strings: all of its text, and each item's length in UTF-16 code units.
    Texts(String, Vec<u32>),
    /// Any other value.
    Json(String),
    /// A value as JSON, and an `Int32Array`.
    JsonWithWords(String, Vec<u32>),
}

impl<'a> Response<'a> {
    /// Returns the string `text`.
    pub fn from_text(text: impl Into<Cow<'a, str>>) -> Self {
        Self::Text(text.into())
    }

    /// Returns the string `text`, or `null`.
    pub fn from_optional_text(text: Option<impl Into<Cow<'a, str>>>) -> Self {
        text.map_or(Self::Null, Self::from_text)
    }

    /// Returns the array of `items`, whose texts have about `capacity` bytes in total.
    pub fn from_texts<'t>(items: impl Iterator<Item = &'t str>, capacity: usize) -> Self {
        let mut text = String::with_capacity(capacity);
        let append_item = |item: &str| {
            text.push_str(item);
            (if item.is_ascii() { item.len() } else { item.encode_utf16().count() }) as u32
        };
        let lengths = items.map(append_item).collect();
        Self::Texts(text, lengths)
    }

    /// Returns the JSON form of `value`.
    pub fn from_json(value: impl Serialize) -> Self {
        Self::Json(serialize_value(value))
    }
}

pub(crate) fn serialize_value(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("every map in a response has string keys")
}

/// The constants of `src/response.ts`.
#[derive(Clone, Copy)]
#[repr(u32)]
enum Kind {
    Null,
    Boolean,
    Integer,
    Text,
    /// A range of the operands' text, which JavaScript need not decode.
    Slice,
    Texts,
    Json,
    JsonWithWords,
    Exception,
}

/// The kind of a response, and four values. They are the address and length of a text and of an
/// array of words, or else an integer or the two ends of a slice.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Header(Kind, [usize; 4]);

thread_local! {
    static HEADER: Cell<Header> = const { Cell::new(Header(Kind::Null, [0; 4])) };
    /// Owns the memory that the header refers to.
    static BUFFERS: Cell<(String, Vec<u32>)> = const { Cell::new((String::new(), Vec::new())) };
}

/// Frees the last response.
pub(crate) fn clear_response() {
    BUFFERS.take();
}

/// Stores a response, or the JSON of an exception, until the next call. `ascii_input` is the text
/// of the operands if its byte offsets are also its indexes.
pub(crate) fn store_response(
    result: std::result::Result<Response<'_>, String>,
    ascii_input: Option<&str>,
) -> *const Header {
    let store_buffers = |kind, text: String, words: Vec<u32>| {
        let values = [text.as_ptr().addr(), text.len(), words.as_ptr().addr(), words.len()];
        BUFFERS.set((text, words));
        Header(kind, values)
    };
    HEADER.set(match result {
        Ok(Response::Null) => Header(Kind::Null, [0; 4]),
        Ok(Response::Boolean(value)) => Header(Kind::Boolean, [value.into(), 0, 0, 0]),
        Ok(Response::Integer(value)) => Header(Kind::Integer, [value as usize, 0, 0, 0]),
        Ok(Response::Text(Cow::Borrowed(text))) => {
            match ascii_input.and_then(|input| input.substr_range(text)) {
                Some(range) => Header(Kind::Slice, [range.start, range.end, 0, 0]),
                None => Header(Kind::Text, [text.as_ptr().addr(), text.len(), 0, 0]),
            }
        }
        Ok(Response::Text(Cow::Owned(text))) => store_buffers(Kind::Text, text, Vec::new()),
        Ok(Response::Texts(text, lengths)) => store_buffers(Kind::Texts, text, lengths),
        Ok(Response::Json(json)) => store_buffers(Kind::Json, json, Vec::new()),
        Ok(Response::JsonWithWords(json, words)) => store_buffers(Kind::JsonWithWords, json, words),
        Err(json) => store_buffers(Kind::Exception, json, Vec::new()),
    });
    HEADER.with(Cell::as_ptr)
}
