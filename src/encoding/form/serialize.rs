//! From a Rust value to the pairs of a form.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::ser::{Impossible, SerializeMap, SerializeSeq, SerializeStruct, SerializeTuple};
use serde::{Serialize, Serializer};

use super::error::FormError;

/// The names and values of a struct, a map, or a sequence of pairs, not yet encoded.
///
/// Pass them to [`encode_pairs`](super::encode_pairs) or to
/// [`Builder::append_pairs`](crate::Builder::append_pairs). A field that is `None` gives no pair, and
/// a sequence gives one for each member. [`deserialize`](super::deserialize) is the inverse.
///
/// ```
/// use urigram::encoding::form;
///
/// #[derive(serde::Serialize)]
/// struct Search {
///     tag: [&'static str; 2],
///     page: Option<u32>,
/// }
///
/// let pairs = form::serialize_pairs(&Search { tag: ["a b", "c"], page: None })?;
/// assert_eq!(form::encode_pairs(pairs), "tag=a+b&tag=c");
/// assert!(form::serialize_pairs("text").is_err());
/// # Ok::<(), form::FormError>(())
/// ```
///
/// # Errors
///
/// If `value` has another shape, such as a nested struct, for which a form has no syntax.
pub fn serialize_pairs(
    value: &(impl Serialize + ?Sized),
) -> Result<Vec<(String, String)>, FormError> {
    flatten_form(value.serialize(NodeSerializer)?)
}

/// A serialised value. A struct or a map is a list of entries, which are lists of two.
enum Node {
    Absent,
    Text(String),
    List(Vec<Node>),
}

#[inline]
fn create_shape_error() -> FormError {
    FormError::new(
        "expected a struct, a map or a sequence of pairs, whose values are strings, numbers, \
         booleans, unit variants, or options or sequences of these",
    )
}

#[inline]
fn flatten_form(form: Node) -> Result<Vec<(String, String)>, FormError> {
    let Node::List(entries) = form else { return Err(create_shape_error()) };
    let mut pairs = Vec::new();
    for entry in entries {
        let Node::List(entry) = entry else { return Err(create_shape_error()) };
        let Ok([Node::Text(name), value]) = <[Node; 2]>::try_from(entry) else {
            return Err(create_shape_error());
        };
        let members = match value {
            Node::List(members) => members,
            scalar => Vec::from([scalar]),
        };
        for member in members {
            match member {
                Node::Absent => {}
                Node::Text(text) => pairs.push((name.clone(), text)),
                Node::List(_) => return Err(create_shape_error()),
            }
        }
    }
    Ok(pairs)
}

struct NodeSerializer;

/// Declares methods of `Serializer` as `NAME(PARAMETERS) -> OUTPUT = RESULT;`.
macro_rules! declare_methods {
    ($($method:ident($($name:tt: $type:ty),*) -> $output:ty = $result:expr;)+) => {$(
        #[inline]
        fn $method(self, $($name: $type),*) -> Result<$output, FormError> {
            $result
        }
    )+};
}

macro_rules! serialize_scalars {
    ($($method:ident: $scalar:ty),+) => {
        declare_methods! { $($method(scalar: $scalar) -> Node = Ok(Node::Text(scalar.to_string()));)+ }
    };
}

type Unsupported = Impossible<Node, FormError>;

impl Serializer for NodeSerializer {
    type Ok = Node;
    type Error = FormError;
    type SerializeSeq = ListSerializer;
    type SerializeTuple = ListSerializer;
    type SerializeMap = ListSerializer;
    type SerializeStruct = ListSerializer;
    type SerializeTupleStruct = Unsupported;
    type SerializeTupleVariant = Unsupported;
    type SerializeStructVariant = Unsupported;

    serialize_scalars! {
        serialize_str: &str, serialize_char: char, serialize_bool: bool, serialize_f32: f32, serialize_f64: f64,
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128,
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_u128: u128
    }

    declare_methods! {
        serialize_none() -> Node = Ok(Node::Absent);
        serialize_unit() -> Node = Ok(Node::List(Vec::new()));
        serialize_unit_struct(_: &str) -> Node = Ok(Node::List(Vec::new()));
        serialize_unit_variant(_: &str, _: u32, variant: &str) -> Node = Ok(Node::Text(variant.into()));
        serialize_seq(_: Option<usize>) -> ListSerializer = Ok(ListSerializer::default());
        serialize_tuple(_: usize) -> ListSerializer = Ok(ListSerializer::default());
        serialize_map(_: Option<usize>) -> ListSerializer = Ok(ListSerializer::default());
        serialize_struct(_: &str, _: usize) -> ListSerializer = Ok(ListSerializer::default());
        serialize_bytes(_: &[u8]) -> Node = Err(create_shape_error());
        serialize_tuple_struct(_: &str, _: usize) -> Unsupported = Err(create_shape_error());
        serialize_tuple_variant(_: &str, _: u32, _: &str, _: usize) -> Unsupported = Err(create_shape_error());
        serialize_struct_variant(_: &str, _: u32, _: &str, _: usize) -> Unsupported = Err(create_shape_error());
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Node, FormError> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &str,
        value: &T,
    ) -> Result<Node, FormError> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        _: &str,
        _: &T,
    ) -> Result<Node, FormError> {
        Err(create_shape_error())
    }
}

#[derive(Default)]
struct ListSerializer(Vec<Node>);

/// Implements one of serde's traits for a compound value, given all methods but `end`.
macro_rules! impl_compound {
    ($trait:ident { $($method:item)+ }) => {
        impl $trait for ListSerializer {
            type Ok = Node;
            type Error = FormError;

            $($method)+

            #[inline]
            fn end(self) -> Result<Node, FormError> {
                Ok(Node::List(self.0))
            }
        }
    };
}

impl_compound!(SerializeSeq {
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), FormError> {
        self.0.push(value.serialize(NodeSerializer)?);
        Ok(())
    }
});

impl_compound!(SerializeTuple {
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), FormError> {
        SerializeSeq::serialize_element(self, value)
    }
});

impl_compound!(SerializeStruct {
    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Result<(), FormError> {
        self.serialize_entry(name, value)
    }
});

impl_compound!(SerializeMap {
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), FormError> {
        SerializeSeq::serialize_element(self, key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), FormError> {
        let key = self.0.pop().expect("serde writes a key before its value");
        self.0.push(Node::List(Vec::from([key, value.serialize(NodeSerializer)?])));
        Ok(())
    }
});
