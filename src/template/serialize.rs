//! Serialising templates and their variables.

use alloc::collections::BTreeSet;
use alloc::string::String;

use borrow_or_share::Bos;
use serde::{Serialize, Serializer};

use super::parse::Template;
use super::variables::{Value, Variables};

impl<S: Bos<str>> Serialize for Template<S> {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// Writes a map from names to values.
impl Serialize for Variables {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        serializer.collect_map(self.iter())
    }
}

/// Writes a string, a sequence or a map in its order. A map in which a key repeats is a sequence of
/// pairs, since most readers would keep only one of its values.
impl Serialize for Value {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        match self {
            Self::String(text) => serializer.serialize_str(text),
            Self::List(members) => serializer.collect_seq(members),
            Self::Map(pairs) if has_repeated_key(pairs) => serializer.collect_seq(pairs),
            Self::Map(pairs) => {
                serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
            }
        }
    }
}

fn has_repeated_key(pairs: &[(String, String)]) -> bool {
    let mut keys = BTreeSet::new();
    !pairs.iter().all(|(key, _)| keys.insert(key))
}
