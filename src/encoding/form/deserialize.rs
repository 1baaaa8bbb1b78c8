//! From the pairs of a form to a Rust value.

use alloc::borrow::Cow;
use alloc::collections::{BTreeMap, btree_map};
use alloc::vec;
use alloc::vec::Vec;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeSeed, Error as _, IntoDeserializer, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};

use super::error::FormError;
use super::pairs;

/// Reads the pairs of `text` into a struct, a map, or a sequence of names and values.
///
/// A field can be a string, a number, a boolean, a unit variant of an enum, or an `Option` or a
/// sequence of these. A sequence takes each pair of its name, and needs `#[serde(default)]` if there
/// may be none. An `Option` is `None` only if there is no pair.
///
/// ```
/// use urigram::encoding::form;
///
/// #[derive(Debug, serde::Deserialize)]
/// struct Search {
///     tag: Vec<String>,
///     page: Option<u32>,
/// }
///
/// let search: Search = form::deserialize("tag=a+b&page=2&tag=c")?;
/// assert_eq!((search.tag, search.page), (vec!["a b".into(), "c".into()], Some(2)));
/// assert_eq!(form::deserialize::<Search>("tag=a&page=x").unwrap_err().field(), Some("page"));
/// # Ok::<(), form::FormError>(())
/// ```
///
/// # Errors
///
/// If a pair cannot be decoded, a field is missing, a value does not fit its type, or a name is
/// repeated where one value is expected.
pub fn deserialize<'de, T: Deserialize<'de>>(text: &'de str) -> Result<T, FormError> {
    T::deserialize(Form(pairs(text).collect::<Result<_, _>>().map_err(FormError::new)?))
}

struct Form<'de>(Vec<(Cow<'de, str>, Cow<'de, str>)>);

impl<'de> Deserializer<'de> for Form<'de> {
    type Error = FormError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormError> {
        self.deserialize_struct("", &[], visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, FormError> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        self.0.into_iter().for_each(|(name, value)| groups.entry(name).or_default().push(value));
        visitor.visit_map(Groups { groups: groups.into_iter(), fields, pending: None })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormError> {
        let pairs =
            self.0.into_iter().map(|(name, value)| (Values::from(name), Values::from(value)));
        MapDeserializer::new(pairs).deserialize_seq(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, FormError> {
        visitor.visit_newtype_struct(self)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct tuple tuple_struct map enum identifier ignored_any
    }
}

/// Each name of a form, with its values.
struct Groups<'de> {
    groups: btree_map::IntoIter<Cow<'de, str>, Vec<Cow<'de, str>>>,
    fields: &'static [&'static str],
    /// The values of the last name, and the field that it is.
    pending: Option<(Values<'de>, Option<&'static str>)>,
}

impl<'de> MapAccess<'de> for Groups<'de> {
    type Error = FormError;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, FormError> {
        let Some((name, values)) = self.groups.next() else { return Ok(None) };
        let field = self.fields.iter().copied().find(|field| *field == name);
        self.pending = Some((Values(values), field));
        seed.deserialize(Values::from(name)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, FormError> {
        let (values, field) = self.pending.take().expect("serde reads a key before its value");
        seed.deserialize(values).map_err(|error| error.with_field(field))
    }
}

/// The one or more values of a name, or a name itself.
struct Values<'de>(Vec<Cow<'de, str>>);

impl<'de> From<Cow<'de, str>> for Values<'de> {
    #[inline]
    fn from(text: Cow<'de, str>) -> Self {
        Self(vec![text])
    }
}

impl<'de> Values<'de> {
    #[inline]
    fn into_single(self) -> Result<Cow<'de, str>, FormError> {
        let [text] = self.0.try_into().map_err(|_| FormError::new("a name is repeated"))?;
        Ok(text)
    }
}

impl<'de> IntoDeserializer<'de, FormError> for Values<'de> {
    type Deserializer = Self;

    #[inline]
    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! parse_scalars {
    ($($method:ident => $visit:ident),+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormError> {
            match self.into_single()?.parse() {
                Ok(scalar) => visitor.$visit(scalar),
                Err(_) => Err(FormError::invalid_value(Unexpected::Other("text"), &visitor)),
            }
        }
    )+};
}

impl<'de> Deserializer<'de> for Values<'de> {
    type Error = FormError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormError> {
        if self.0.len() == 1 {
            self.deserialize_str(visitor)
        } else {
            self.deserialize_seq(visitor)
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormError> {
        match self.into_single()? {
            Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
            Cow::Owned(text) => visitor.visit_string(text),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormError> {
        self.deserialize_str(visitor)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormError> {
        SeqDeserializer::new(self.0.into_iter().map(Self::from)).deserialize_any(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, FormError> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormError> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, FormError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, FormError> {
        visitor.visit_enum(self.into_single()?.into_deserializer())
    }

    parse_scalars! {
        deserialize_bool => visit_bool, deserialize_char => visit_char,
        deserialize_i8 => visit_i8, deserialize_i16 => visit_i16, deserialize_i32 => visit_i32,
        deserialize_i64 => visit_i64, deserialize_i128 => visit_i128,
        deserialize_u8 => visit_u8, deserialize_u16 => visit_u16, deserialize_u32 => visit_u32,
        deserialize_u64 => visit_u64, deserialize_u128 => visit_u128,
        deserialize_f32 => visit_f32, deserialize_f64 => visit_f64
    }

    forward_to_deserialize_any! {
        bytes byte_buf unit unit_struct tuple_struct map struct identifier ignored_any
    }
}
