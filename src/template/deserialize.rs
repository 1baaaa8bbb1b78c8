//! Deserialising templates and their variables.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use super::parse::Template;
use super::variables::{Value, Variables};

/// From here on, an `f64` may be a longer integer that lost its last digits.
const MIN_INEXACT_FLOAT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

impl<'de> Deserialize<'de> for Template<String> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.try_into().map_err(de::Error::custom)
    }
}

/// Reads a map whose values are scalars, lists of scalars, or maps of scalars in their order.
///
/// A list of pairs, each a list of a name and a scalar, is a map in which a name can repeat.
///
/// A scalar is a string, a number, a boolean or null. Null is undefined, so it is omitted.
impl<'de> Deserialize<'de> for Variables {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(VariablesVisitor)
    }
}

struct VariablesVisitor;

impl<'de> Visitor<'de> for VariablesVisitor {
    type Value = Variables;

    #[inline]
    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from variable names to values")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Variables, A::Error> {
        let mut variables = Variables::new();
        while let Some(name) = map.next_key::<String>()? {
            variables.extend(map.next_value_seed(ValueVisitor::Any)?.map(|value| (name, value)));
        }
        Ok(variables)
    }
}

/// Reads a value, where `None` is undefined.
#[derive(Clone, Copy, PartialEq)]
enum ValueVisitor {
    Any,
    /// An item of a list: a scalar, or a name and a scalar, which it reads as a list of both.
    Item,
    /// A member of a list or a map, since RFC 6570 has no nested values.
    Scalar,
}

/// The text of a value that [`ValueVisitor::Scalar`] read.
#[inline]
fn unwrap_scalar(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::List(_) | Value::Map(_) => unreachable!("the visitor rejects a nested value"),
    }
}

impl<'de> DeserializeSeed<'de> for ValueVisitor {
    type Value = Option<Value>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident: $scalar:ty),+) => {$(
        fn $method<E: de::Error>(self, scalar: $scalar) -> Result<Self::Value, E> {
            Ok(Some(scalar.to_string().into()))
        }
    )+};
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Option<Value>;

    #[inline]
    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Any => "a string, a number, a boolean, null, or a list or a map of these",
            Self::Item | Self::Scalar => {
                "a string, a number, a boolean or null; template values cannot be nested"
            }
        })
    }

    visit_scalars!(
        visit_str: &str, visit_bool: bool,
        visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128
    );

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self::Value, E> {
        match number.abs() < MIN_INEXACT_FLOAT {
            // Adding zero removes the sign of `-0.0`, which JavaScript does not print.
            true => Ok(Some((number + 0.0).to_string().into())),
            false => Err(E::custom("this number has no exact decimal form; write it as a string")),
        }
    }

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_none<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Self::Value, A::Error> {
        if self == Self::Scalar {
            return Err(de::Error::invalid_type(Unexpected::Seq, &self));
        }
        let item_visitor = if self == Self::Any { Self::Item } else { Self::Scalar };
        let (mut members, mut pairs) = (Vec::new(), Vec::new());
        while let Some(item) = sequence.next_element_seed(item_visitor)? {
            match item {
                Some(Value::List(pair)) => match <[String; 2]>::try_from(pair) {
                    Ok(pair) => pairs.push(pair.into()),
                    Err(_) => return Err(de::Error::invalid_type(Unexpected::Seq, &item_visitor)),
                },
                scalar => members.extend(scalar.map(unwrap_scalar)),
            }
        }
        match (members.is_empty(), pairs.is_empty()) {
            (_, true) => Ok(Some(Value::List(members))),
            (true, false) => Ok(Some(Value::Map(pairs))),
            (false, false) => Err(de::Error::invalid_type(Unexpected::Seq, &item_visitor)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        if self != Self::Any {
            return Err(de::Error::invalid_type(Unexpected::Map, &self));
        }
        let mut pairs = Vec::new();
        while let Some(name) = map.next_key()? {
            let member = map.next_value_seed(Self::Scalar)?;
            pairs.extend(member.map(|member| (name, unwrap_scalar(member))));
        }
        Ok(Some(Value::Map(pairs)))
    }
}
