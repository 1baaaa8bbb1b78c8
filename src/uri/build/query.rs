//! The setters for the query and its pairs.

use alloc::borrow::Cow;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::builder::{Builder, encode_optional, replace_text};
use super::error::BuildError;
use super::pairs::{Name, join_pairs, split_name, split_pairs};
#[cfg(feature = "serde")]
use crate::encoding::form;
use crate::encoding::{Component, encode, encode_delimiters};

/// Enough pairs for most queries to be sorted without a reallocation.
const INITIAL_PAIR_CAPACITY: usize = 16;

impl<K> Builder<K> {
    /// Sets all of the query, in which `&`, `=` and `+` keep their meaning. For text that is
    /// already encoded, use [`encoded_query`](Self::encoded_query).
    pub fn query<'a>(mut self, query: impl Into<Option<&'a str>>) -> Self {
        let query = query.into();
        if self.has_header_fields() {
            let mut fields = query.into_iter().flat_map(split_pairs);
            if fields.any(|field| field.contains(['\r', '\n']) && !is_body(split_name(field))) {
                self.draft.record_error(BuildError::LineBreak);
            }
        }
        replace_text(&mut self.draft.query, encode_optional(query, Component::Query).as_deref());
        self
    }

    /// Adds a pair to the end of the query.
    ///
    /// In a `mailto` URI, a pair is a header field: its name matches in any case, and only `body`
    /// may have line breaks, which are written as CRLF.
    pub fn append_pair(mut self, name: &str, value: &str) -> Self {
        let pair = self.encode_pair(name, value);
        let query = self.draft.query.get_or_insert_default();
        if !query.is_empty() && !query.ends_with('&') {
            query.push('&');
        }
        query.push_str(&pair);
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
        let pair = self.encode_pair(name, value);
        let mut replacement = Some(&*pair);
        self.replace_pairs(
            |other, ignores_case| other.equals(name, ignores_case),
            &mut replacement,
        );
        if replacement.is_some() { self.append_pair(name, value) } else { self }
    }

    /// Removes every pair of this name, and the query if nothing is left.
    pub fn remove_pair(mut self, name: &str) -> Self {
        self.replace_pairs(|other, ignores_case| other.equals(name, ignores_case), &mut None);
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
        self.replace_pairs(|name, ignores_case| name.matches(pattern, ignores_case), &mut None);
        self
    }

    /// Sorts the pairs by their decoded names. Pairs of one name keep their order, and every pair
    /// keeps its bytes.
    pub fn sort_query(mut self) -> Self {
        let has_header_fields = self.has_header_fields();
        let Some(query) = self.draft.query.as_ref().filter(|query| query.contains('&')) else {
            return self;
        };
        let mut pairs = Vec::with_capacity(INITIAL_PAIR_CAPACITY);
        pairs.extend(
            split_pairs(query).map(|pair| (Name::from_pair(pair, has_header_fields), pair)),
        );
        pairs.sort_by(|(left, _), (right, _)| left.as_bytes().cmp(right.as_bytes()));
        self.draft.query = join_pairs(pairs.into_iter().map(|(_, pair)| pair), query.len());
        self
    }

    /// Replaces the first pair whose name is selected with `replacement`, and removes the others.
    /// The second argument of `is_selected` is whether names match in any case.
    fn replace_pairs(
        &mut self,
        is_selected: impl Fn(Name<'_>, bool) -> bool,
        replacement: &mut Option<&str>,
    ) {
        let has_header_fields = self.has_header_fields();
        let Some(query) = &self.draft.query else { return };
        let pairs = split_pairs(query).filter_map(|pair| {
            let name = Name::from_pair(pair, has_header_fields);
            match !pair.is_empty() && is_selected(name, has_header_fields) {
                true => replacement.take(),
                false => Some(pair),
            }
        });
        self.draft.query = join_pairs(pairs, query.len());
    }

    fn has_header_fields(&self) -> bool {
        self.draft.scheme_properties().has_header_fields
    }

    fn encode_pair(&mut self, name: &str, value: &str) -> String {
        let (scheme, mut value) = (self.draft.scheme_properties(), Cow::Borrowed(value));
        if scheme.has_header_fields && [name, &value].iter().any(|text| text.contains(['\r', '\n']))
        {
            match is_body(name) {
                true => value = Cow::Owned(convert_to_crlf(&value)),
                false => self.draft.record_error(BuildError::LineBreak),
            }
        }
        let [name, value] = [name, &value].map(|text| encode(text, Component::QueryValue));
        let pair = [&name, "=", &value].concat();
        encode_delimiters(&pair, scheme.pair_delimiters).into()
    }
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
