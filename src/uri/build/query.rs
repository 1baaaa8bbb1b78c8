//! The setters for the query and its pairs.

use alloc::borrow::Cow;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::buffer::Field;
use super::builder::{Builder, Draft};
use super::error::BuildError;
use super::pairs::{Name, join_pairs, split_name, split_pairs};
#[cfg(feature = "serde")]
use crate::encoding::form;
use crate::encoding::{Component, encode_delimiters};
use crate::scheme_properties::SchemeProperties;

/// Enough pairs for most queries to be sorted without a reallocation.
const INITIAL_PAIR_CAPACITY: usize = 16;

impl<K> Builder<K> {
    /// Sets all of the query, in which `&`, `=` and `+` keep their meaning. For text that is
    /// already encoded, use [`encoded_query`](Self::encoded_query).
    pub fn query<'a>(mut self, query: impl Into<Option<&'a str>>) -> Self {
        let query = query.into();
        if self.draft.properties.has_header_fields {
            let mut fields = query.into_iter().flat_map(split_pairs);
            if fields.any(|field| field.contains(['\r', '\n']) && !is_body(split_name(field))) {
                self.draft.record_error(BuildError::LineBreak);
            }
        }
        self.draft.buffer.set_data(Field::Query, query, Component::Query);
        self
    }

    /// Adds a pair to the end of the query.
    ///
    /// In a `mailto` URI, a pair is a header field: its name matches in any case, and only `body`
    /// may have line breaks, which are written as CRLF.
    pub fn append_pair(mut self, name: &str, value: &str) -> Self {
        self.draft.append_pair(name, value);
        self
    }

    /// Adds each of `pairs`, as [`append_pair`](Self::append_pair) does. A value is anything that
    /// can be displayed.
    ///
    /// ```
    /// let uri = urigram::Uri::parse("https://example.com/?page=1")?;
    /// let edited = uri.edit().append_pairs([("x", 1.5), ("y", -2.0)]).set_pairs([("page", 2)]);
    /// assert_eq!(edited.build()?, "https://example.com/?page=2&x=1.5&y=-2");
    /// # Ok::<(), urigram::Error>(())
    /// ```
    pub fn append_pairs(
        self,
        pairs: impl IntoIterator<Item = (impl AsRef<str>, impl Display)>,
    ) -> Self {
        pairs.into_iter().fold(self, |builder, (name, value)| {
            builder.append_pair(name.as_ref(), &value.to_string())
        })
    }

    /// Sets each of `pairs` in turn, as [`set_pair`](Self::set_pair) does. A value is anything that
    /// can be displayed.
    pub fn set_pairs(
        self,
        pairs: impl IntoIterator<Item = (impl AsRef<str>, impl Display)>,
    ) -> Self {
        pairs.into_iter().fold(self, |builder, (name, value)| {
            builder.set_pair(name.as_ref(), &value.to_string())
        })
    }

    /// Replaces the query with the [pairs](form::serialize_pairs) of a struct or a map. If there are
    /// none, it removes the query.
    ///
    /// # Errors
    ///
    /// As [`form::serialize_pairs`].
    #[cfg(feature = "serde")]
    pub fn serialize_query(
        self,
        value: &(impl serde::Serialize + ?Sized),
    ) -> Result<Self, form::FormError> {
        Ok(self.query(None).append_pairs(form::serialize_pairs(value)?))
    }

    /// Gives the first pair of this name a new value and removes the others, or else adds one.
    pub fn set_pair(mut self, name: &str, value: &str) -> Self {
        let mut pair = String::new();
        if let Err(error) = append_encoded_pair(self.draft.properties, name, value, &mut pair) {
            self.draft.record_error(error);
        }
        let is_selected = |other: Name<'_>, ignores_case| other.equals(name, ignores_case);
        match self.draft.replace_pairs(is_selected, Some(&pair)) {
            true => self,
            false => self.append_pair(name, value),
        }
    }

    /// Removes every pair of this name, and the query if nothing is left.
    pub fn remove_pair(mut self, name: &str) -> Self {
        self.draft.replace_pairs(|other, ignores_case| other.equals(name, ignores_case), None);
        self
    }

    /// Removes every pair whose decoded name matches `pattern`, in which `*` matches any text and
    /// `?` any one character.
    ///
    /// ```
    /// let uri = urigram::Uri::parse("https://example.com/?utm_source=a&id=7").unwrap();
    /// assert_eq!(uri.edit().remove_pairs_matching("utm_*").build()?, "https://example.com/?id=7");
    /// # Ok::<(), urigram::BuildError>(())
    /// ```
    pub fn remove_pairs_matching(mut self, pattern: &str) -> Self {
        self.draft.replace_pairs(|name, ignores_case| name.matches(pattern, ignores_case), None);
        self
    }

    /// Sorts the pairs by their decoded names. Pairs of one name keep their order, and every pair
    /// keeps its bytes.
    pub fn sort_query(mut self) -> Self {
        if memchr::memchr(b'&', self.draft.buffer.get_bytes(Field::Query)).is_some() {
            self.draft.sort_pairs();
        }
        self
    }
}

impl Draft {
    #[inline]
    fn append_pair(&mut self, name: &str, value: &str) {
        let query = self.buffer.get_bytes(Field::Query);
        let separator = match query {
            [] => Some('?'),
            [b'?'] | [.., b'&'] => None,
            _ => Some('&'),
        };
        self.buffer.rewrite(Field::Query, query.len(), |output| {
            if let Some(separator) = separator {
                output.push(separator);
            }
            if let Err(error) = append_encoded_pair(self.properties, name, value, output) {
                self.error.get_or_insert(error);
            }
        });
    }

    #[inline]
    fn sort_pairs(&mut self) {
        let has_header_fields = self.properties.has_header_fields;
        let Some(query) = self.buffer.get_value(Field::Query) else { return };
        let mut pairs = Vec::with_capacity(INITIAL_PAIR_CAPACITY);
        for pair in split_pairs(query) {
            pairs.push((Name::from_pair(pair, has_header_fields), pair));
        }
        if !pairs.is_sorted_by_key(|(name, _)| name.as_bytes()) {
            pairs.sort_by(|(left, _), (right, _)| left.as_bytes().cmp(right.as_bytes()));
            let sorted = join_pairs(pairs.into_iter().map(|(_, pair)| pair), query.len());
            self.buffer.set_encoded(Field::Query, sorted.as_deref());
        }
    }

    /// Replaces the first pair whose name is selected with `replacement`, and removes the others.
    /// The second argument of `is_selected` is whether names match in any case. Returns whether any
    /// pair was selected.
    fn replace_pairs(
        &mut self,
        is_selected: impl Fn(Name<'_>, bool) -> bool,
        replacement: Option<&str>,
    ) -> bool {
        let has_header_fields = self.properties.has_header_fields;
        let is_kept = |pair: &&str| {
            pair.is_empty()
                || !is_selected(Name::from_pair(pair, has_header_fields), has_header_fields)
        };
        let query = self.buffer.get_value(Field::Query).unwrap_or("");
        let mut pairs = split_pairs(query);
        let Some(selected) = pairs.find(|pair| !is_kept(pair)) else { return false };
        let start = query.substr_range(selected).expect("a pair is a slice of `query`").start;
        let earlier_pairs = query[..start].strip_suffix('&');
        let pairs = earlier_pairs.into_iter().chain(replacement).chain(pairs.filter(is_kept));
        let edited = join_pairs(pairs, query.len());
        self.buffer.set_encoded(Field::Query, edited.as_deref());
        true
    }
}

#[inline]
fn append_encoded_pair(
    scheme: &SchemeProperties,
    name: &str,
    value: &str,
    output: &mut String,
) -> Result<(), BuildError> {
    let mut value = Cow::Borrowed(value);
    if scheme.has_header_fields && [name, &value].iter().any(|text| text.contains(['\r', '\n'])) {
        if !is_body(name) {
            return Err(BuildError::LineBreak);
        }
        value = Cow::Owned(convert_to_crlf(&value));
    }
    let (start, encoder) = (output.len(), Component::QueryValue.encoder());
    encoder.append(name, output);
    output.push('=');
    encoder.append(&value, output);
    if let Cow::Owned(pair) = encode_delimiters(&output[start..], scheme.pair_delimiters) {
        output.truncate(start);
        output.push_str(&pair);
    }
    Ok(())
}

#[inline]
fn is_body(name: &str) -> bool {
    name.eq_ignore_ascii_case("body")
}

/// `text` with each LF, CR or CRLF as CRLF.
#[inline]
pub(crate) fn convert_to_crlf(text: &str) -> String {
    text.replace("\r\n", "\n").replace(['\r', '\n'], "\r\n")
}
