//! Reading the path and the query as decoded data.

use alloc::borrow::Cow;

use borrow_or_share::BorrowOrShare;

use super::build::pairs::{Name, split_pairs};
use super::identifier::{Identifier, Reference};
use super::kind::Kind;
use crate::encoding::{DecodeError, decode, form};
use crate::scheme_properties::SchemeProperties;

type Decoded<'a> = Result<Cow<'a, str>, DecodeError>;

impl<'i, 'o, K: Kind, S: BorrowOrShare<'i, 'o, str>> Identifier<K, S> {
    /// The [segments](Self::segments) of the path, decoded. One may then hold a `/`, or be `..`.
    ///
    /// A segment that is not UTF-8 is an error, whose offset is in the path.
    ///
    /// ```
    /// let uri = urigram::Uri::parse("http://a/b%2Fc/d+%C3%A9")?;
    /// assert_eq!(uri.decoded_segments().collect::<Result<Vec<_>, _>>()?, ["b/c", "d+é"]);
    /// # Ok::<(), urigram::Error>(())
    /// ```
    pub fn decoded_segments(
        &'i self,
    ) -> impl DoubleEndedIterator<Item = Result<Cow<'o, str>, DecodeError>> + Clone + use<'o, K, S>
    {
        let path = self.path();
        self.segments().map(move |segment| locate_error(decode(segment), segment, path))
    }

    /// The query, decoded as the pairs of a form. In a `mailto` URI, a `+` is not a space.
    pub fn query_pairs(&'i self) -> form::Pairs<'o> {
        let has_header_fields = SchemeProperties::of(self.reference().scheme()).has_header_fields;
        form::pairs(self.query().unwrap_or_default()).with_plus_as_data(has_header_fields)
    }

    /// The first of the [values](Self::query_values) of `name`.
    ///
    /// ```
    /// let uri = urigram::Uri::parse("http://a/?q=a+b%26c&q=d&x=%FF")?;
    /// assert_eq!(uri.query_value("q")?.as_deref(), Some("a b&c"));
    /// assert_eq!(uri.query_value("page")?, None);
    /// assert!(uri.query_value("x").is_err());
    /// # Ok::<(), urigram::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If that value is not UTF-8. The offset is in the query.
    pub fn query_value(&'i self, name: &str) -> Result<Option<Cow<'o, str>>, DecodeError> {
        self.query_values(name).next().transpose()
    }

    /// The decoded value of each pair of the query whose decoded name is `name`.
    ///
    /// A `+` is a space, and a pair with no `=` has an empty value. In a `mailto` URI, a pair is a
    /// header field: its name matches in any case, and a `+` stays.
    pub fn query_values<'n>(
        &'i self,
        name: &'n str,
    ) -> impl Iterator<Item = Result<Cow<'o, str>, DecodeError>> + use<'n, 'o, K, S> {
        iter_query_values(self.reference(), name)
    }

    /// The query as a struct or a map, by [`form::deserialize`]. An absent query has no pairs.
    ///
    /// # Errors
    ///
    /// As that function.
    #[cfg(feature = "serde")]
    pub fn deserialize_query<T: serde::Deserialize<'o>>(&'i self) -> Result<T, form::FormError> {
        form::deserialize(self.query().unwrap_or_default())
    }
}

#[inline]
fn iter_query_values<'a>(uri: Reference<'a>, name: &str) -> impl Iterator<Item = Decoded<'a>> {
    let has_header_fields = SchemeProperties::of(uri.scheme()).has_header_fields;
    let decode_value = if has_header_fields { decode } else { form::decode };
    let query = uri.query().unwrap_or_default();
    let has_name = move |pair: &&str| {
        !pair.is_empty() && Name::from_pair(pair, has_header_fields).equals(name, has_header_fields)
    };
    split_pairs(query).filter(has_name).map(move |pair| {
        let value = pair.split_once('=').map_or("", |(_, value)| value);
        locate_error(decode_value(value), value, query)
    })
}

/// Moves the offset of an error in `part` into `component`, of which it is a slice.
#[inline]
fn locate_error<'a>(result: Decoded<'a>, part: &str, component: &str) -> Decoded<'a> {
    result.map_err(|error| {
        error.shift_offset(component.substr_range(part).expect("a slice of `component`").start)
    })
}
