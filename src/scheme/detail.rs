//! Values for showing a typed URI's parts without knowing its type.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::encoding::Encoded;

/// One value of [`AnyUri::details`](crate::AnyUri::details). With `serde`, it serialises as plain data.
#[derive(Clone, PartialEq, Eq)]
// A full-width tag keeps the fields aligned, so that moving a value does not stall.
#[repr(u64)]
pub enum Detail<'a> {
    /// The URI does not have this part.
    Absent,
    /// A boolean.
    Flag(bool),
    /// A port or a size.
    Number(u64),
    /// Decoded text, or the text as written where its bytes are not UTF-8.
    Text(Cow<'a, str>),
    /// Several values.
    List(Vec<Detail<'a>>),
}

macro_rules! impl_conversions {
    ($($type:ty: |$value:ident| $detail:expr;)+) => {$(
        impl<'a> From<$type> for Detail<'a> {
            #[inline]
            fn from($value: $type) -> Self {
                $detail
            }
        }
    )+};
}

impl_conversions! {
    bool: |flag| Self::Flag(flag);
    u16: |number| Self::Number(number.into());
    &'a str: |text| Self::Text(text.into());
    String: |text| Self::Text(text.into());
    Cow<'a, str>: |text| Self::Text(text);
    Encoded<'a>: |text| Self::Text(text.decode_or_raw());
}

impl<'a, T: Into<Detail<'a>>> From<Option<T>> for Detail<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Absent, Into::into)
    }
}

impl<'a, N: Into<Detail<'a>>, V: Into<Detail<'a>>> From<(N, V)> for Detail<'a> {
    fn from((name, value): (N, V)) -> Self {
        Self::List(alloc::vec![name.into(), value.into()])
    }
}

impl<'a, T: Into<Detail<'a>>> FromIterator<T> for Detail<'a> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self::List(values.into_iter().map(Into::into).collect())
    }
}

/// Text is quoted and escaped, so that it is safe to show on a terminal.
impl fmt::Debug for Detail<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Absent => f.write_str("none"),
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::List(values) => values.fmt(f),
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Detail<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Absent => serializer.serialize_none(),
            Self::Flag(flag) => serializer.serialize_bool(*flag),
            Self::Number(number) => serializer.serialize_u64(*number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(values) => serializer.collect_seq(values),
        }
    }
}

/// A [`Detail`] whose list is decoded item by item when it is printed or serialised, so that a very
/// long list needs no memory of its own. It prints and serialises as the `Detail` does.
pub struct LazyDetail<'a>(Source<'a>);

type Items<'a> = Box<dyn Iterator<Item = Detail<'a>> + 'a>;

enum Source<'a> {
    Value(Detail<'a>),
    /// Encoded text, and the function that decodes its items.
    List(&'a str, fn(&'a str) -> Items<'a>),
}

impl<'a> LazyDetail<'a> {
    #[inline]
    pub(super) fn from_list(text: &'a str, iter_items: fn(&'a str) -> Items<'a>) -> Self {
        Self(Source::List(text, iter_items))
    }

    /// The value, unless it is a list.
    #[inline]
    pub fn as_scalar(&self) -> Option<&Detail<'a>> {
        match &self.0 {
            Source::Value(detail) => Some(detail),
            Source::List(..) => None,
        }
    }

    /// The value, with any list collected.
    #[inline]
    pub fn to_detail(&self) -> Cow<'_, Detail<'a>> {
        match &self.0 {
            Source::Value(detail) => Cow::Borrowed(detail),
            Source::List(text, iter_items) => Cow::Owned(iter_items(text).collect()),
        }
    }
}

impl<'a, T: Into<Detail<'a>>> From<T> for LazyDetail<'a> {
    #[inline(always)]
    fn from(value: T) -> Self {
        Self(Source::Value(value.into()))
    }
}

impl fmt::Debug for LazyDetail<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Source::Value(detail) => detail.fmt(f),
            Source::List(text, iter_items) => f.debug_list().entries(iter_items(text)).finish(),
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for LazyDetail<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Source::Value(detail) => detail.serialize(serializer),
            Source::List(text, iter_items) => serializer.collect_seq(iter_items(text)),
        }
    }
}
