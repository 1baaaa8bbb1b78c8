//! The constructor that a literal of `urigram-macros` expands to. It is not part of the API.

use super::identifier::Identifier;
use super::offsets::Offsets;

impl<'a, K> Identifier<K, &'a str> {
    /// Takes the result of `to_raw_parts` for `text`.
    ///
    /// Other `parts` can cause a wrong result or a panic, but no undefined behaviour: every use of an
    /// offset is checked.
    #[doc(hidden)]
    pub const fn from_raw_parts(text: &'a str, parts: [usize; 6]) -> Self {
        let [scheme_end, host_start, host_end, path_start, path_end, query_end] = parts;
        Self::new(
            text,
            Offsets { scheme_end, host_start, host_end, path_start, path_end, query_end },
        )
    }

    #[doc(hidden)]
    pub fn to_raw_parts(self) -> [usize; 6] {
        let Offsets { scheme_end, host_start, host_end, path_start, path_end, query_end } =
            self.offsets;
        [scheme_end, host_start, host_end, path_start, path_end, query_end]
    }
}
