//! Trees as data.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Node, Tree};

impl<N: Copy + AsRef<str>> Serialize for Tree<'_, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.root().serialize(serializer)
    }
}

impl<N: Copy + AsRef<str>> Serialize for Node<'_, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut node = serializer.serialize_struct("Node", 4)?;
        node.serialize_field("rule", self.rule().as_ref())?;
        node.serialize_field("start", &self.span().start)?;
        node.serialize_field("end", &self.span().end)?;
        // Some formats need the length of a sequence first.
        node.serialize_field("children", &self.children().collect::<alloc::vec::Vec<_>>())?;
        node.end()
    }
}
