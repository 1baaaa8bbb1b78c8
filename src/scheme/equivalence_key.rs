//! A value that is equal for exactly the equivalent URIs.

use alloc::string::String;
use core::fmt;

/// A value that is equal for exactly the [equivalent](crate::Identifier::is_equivalent) URIs, for use
/// in a set or a map.
///
/// Its text is opaque, and need not be a URI. It depends on the `idna` feature and may change between
/// releases, so store the URI with any key that you store. It holds the URI's secrets, so `Debug`
/// does not show it.
///
/// ```
/// use std::collections::HashSet;
///
/// let texts = ["urn:isbn:0-395-36341-1", "URN:ISBN:0395363411", "tel:+1-555-0100", "tel:+15550100"];
/// let keys = texts.map(|text| urigram::parse(text).unwrap().compute_equivalence_key());
/// assert_eq!(HashSet::from(keys).len(), 2);
/// ```
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EquivalenceKey(pub(super) String);

impl EquivalenceKey {
    /// The text, which is equal for exactly the equal keys.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same text as [`as_str`](Self::as_str), owned.
    #[inline]
    pub fn into_string(self) -> String {
        self.0
    }
}

impl fmt::Display for EquivalenceKey {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Debug for EquivalenceKey {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EquivalenceKey").finish_non_exhaustive()
    }
}
