//! The seven components, as any rule captures them.

use urigram_engine::Captures;

use super::parts::UriPart;

/// The raw text of each component that an input has. `Debug` masks secrets.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Components<'a>(pub(crate) [Option<&'a str>; 7]);

impl<'a> Components<'a> {
    /// The names of the components, in the order in which a URI has them.
    pub const NAMES: [&'static str; 7] =
        ["scheme", "userinfo", "host", "port", "path", "query", "fragment"];

    /// The text of each component, in the order of [`NAMES`](Self::NAMES).
    #[inline]
    pub fn texts(&self) -> [Option<&'a str>; 7] {
        self.0
    }

    /// Each name with its text, or `None` if the component is absent.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Option<&'a str>)> + use<'a> {
        Self::NAMES.into_iter().zip(self.0)
    }
}

impl<'a> From<Captures<'a, UriPart>> for Components<'a> {
    #[inline]
    fn from(captures: Captures<'a, UriPart>) -> Self {
        use UriPart::{Fragment, Host, Path, Port, Query, Scheme, Userinfo};

        Self([Scheme, Userinfo, Host, Port, Path, Query, Fragment].map(|part| captures.get(part)))
    }
}
