//! The values that expansion reads and matching finds.

use alloc::collections::{BTreeMap, btree_map};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

/// The value of a variable (RFC 6570 section 2.3). Its text is data, which expansion encodes.
///
/// Strings, integers and booleans convert to [`String`](Self::String), and arrays and vectors to
/// [`List`](Self::List). An empty list or map counts as undefined, and `None` converts to an
/// empty list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// One string, which may be empty.
    String(String),
    /// Strings in order.
    List(Vec<String>),
    /// Names and values in order: the RFC's associative array.
    Map(Vec<(String, String)>),
}

impl Value {
    /// A [`Map`](Self::Map) of `pairs`, in their order.
    ///
    /// ```
    /// use urigram::template::{Template, Value, Variables};
    ///
    /// let filter = Value::from_pairs([("state", "open"), ("label", "a&b")]);
    /// let uri = Template::parse("/issues{?filter*}")?.expand(&Variables::new().with("filter", filter))?;
    /// assert_eq!(uri, "/issues?state=open&label=a%26b");
    /// # Ok::<(), urigram::Error>(())
    /// ```
    pub fn from_pairs(pairs: impl IntoIterator<Item = (impl ToString, impl ToString)>) -> Self {
        let pairs = pairs.into_iter().map(|(name, value)| (name.to_string(), value.to_string()));
        Self::Map(pairs.collect())
    }

    /// The text, if this is a [`String`](Self::String).
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            Self::List(_) | Self::Map(_) => None,
        }
    }

    #[inline]
    pub(super) fn is_defined(&self) -> bool {
        match self {
            Self::String(_) => true,
            Self::List(members) => !members.is_empty(),
            Self::Map(pairs) => !pairs.is_empty(),
        }
    }
}

impl From<String> for Value {
    #[inline]
    fn from(text: String) -> Self {
        Self::String(text)
    }
}

macro_rules! impl_from_scalar {
    ($($scalar:ty),+) => {$(
        impl From<$scalar> for Value {
            #[inline]
            fn from(scalar: $scalar) -> Self {
                Self::String(scalar.to_string())
            }
        }
    )+};
}

impl_from_scalar!(&str, &String, bool, i32, i64, u16, u32, u64, usize);

/// `None` is undefined.
///
/// ```
/// use urigram::template::{Template, Variables};
///
/// let variables = Variables::new().with("q", Some("a")).with("page", None::<u32>);
/// assert_eq!(Template::parse("{?q,page}")?.expand(&variables)?, "?q=a");
/// # Ok::<(), urigram::Error>(())
/// ```
impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::List(Vec::new()), T::into)
    }
}

impl<T: ToString> From<Vec<T>> for Value {
    fn from(members: Vec<T>) -> Self {
        members.as_slice().into()
    }
}

impl<T: ToString, const N: usize> From<[T; N]> for Value {
    fn from(members: [T; N]) -> Self {
        members.as_slice().into()
    }
}

impl<T: ToString> From<&[T]> for Value {
    fn from(members: &[T]) -> Self {
        Self::List(members.iter().map(T::to_string).collect())
    }
}

/// The variables of an expansion, by name.
///
/// A name is case-sensitive, and is matched as the template writes it, with its escapes. With the
/// `serde` feature, this converts to and from a map such as a JSON object. `Debug` shows only the names,
/// since a value may be a secret.
///
/// ```
/// use urigram::template::{Value, Variables};
///
/// let mut variables: Variables = [("owner", "anna"), ("page", "1")].into_iter().collect();
/// variables.insert("page", 2);
/// assert_eq!(variables.get("page"), Some(&Value::from("2")));
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Variables(BTreeMap<String, Value>);

impl Variables {
    /// No variables.
    #[inline]
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// These variables, with `name` set to `value`.
    #[must_use]
    pub fn with(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.insert(name, value);
        self
    }

    /// Sets `name` to `value`, and returns its previous value.
    pub fn insert(&mut self, name: impl Into<String>, value: impl Into<Value>) -> Option<Value> {
        self.0.insert(name.into(), value.into())
    }

    /// The value of `name`, if it is set.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// The names and values, sorted by name.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> + Clone {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// The number of variables that are set.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether no variable is set.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl IntoIterator for Variables {
    type Item = (String, Value);
    type IntoIter = btree_map::IntoIter<String, Value>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<N: Into<String>, V: Into<Value>> Extend<(N, V)> for Variables {
    fn extend<I: IntoIterator<Item = (N, V)>>(&mut self, pairs: I) {
        self.0.extend(pairs.into_iter().map(|(name, value)| (name.into(), value.into())));
    }
}

impl<N: Into<String>, V: Into<Value>> FromIterator<(N, V)> for Variables {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Self {
        let mut variables = Self::new();
        variables.extend(pairs);
        variables
    }
}

impl fmt::Debug for Variables {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Variables").field(&self.0.keys()).finish()
    }
}
