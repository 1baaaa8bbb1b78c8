//! The setters for text that is already percent-encoded.

use urigram_engine::Syntax;

use super::buffer::Field;
use super::builder::{BuildTarget, Builder};
use super::error::BuildError;
use crate::rules::rfc3987::syntax::{ifragment, ihost, ipath, iquery, iuserinfo};

impl<K> Builder<K> {
    /// Sets the host from encoded text, as [`host_str`](crate::Identifier::host_str) returns it.
    pub fn encoded_host<'a>(mut self, host: impl Into<Option<&'a str>>) -> Self {
        let host = self.validate_encoded::<ihost>(host.into(), "host");
        self.draft.replace_host(host);
        self
    }

    /// Sets the path from encoded text, as [`path`](crate::Identifier::path) returns it.
    ///
    /// Like the other `encoded_` setters, it changes no character. If the text is not valid for
    /// the component, [`build`](Self::build) fails.
    ///
    /// ```
    /// let uri = urigram::Uri::parse("https://example.com/").unwrap();
    /// assert_eq!(uri.edit().encoded_path("/x%20y").build()?, "https://example.com/x%20y");
    /// assert!(uri.edit().encoded_path("/x?y").build().is_err());
    /// # Ok::<(), urigram::BuildError>(())
    /// ```
    pub fn encoded_path(mut self, path: &str) -> Self {
        if let Some(path) = self.validate_encoded::<ipath>(Some(path), "path") {
            self.draft.buffer.set_encoded(Field::Path, Some(path));
            self.draft.reset_segments();
        }
        self
    }

    /// Sets the query from encoded text, as [`query`](crate::Identifier::query) returns it.
    pub fn encoded_query<'a>(mut self, query: impl Into<Option<&'a str>>) -> Self {
        let query = self.validate_encoded::<iquery>(query.into(), "query");
        self.draft.buffer.set_encoded(Field::Query, query);
        self
    }

    /// Sets the fragment from encoded text, as [`fragment`](crate::Identifier::fragment) returns it.
    pub fn encoded_fragment<'a>(mut self, fragment: impl Into<Option<&'a str>>) -> Self {
        let fragment = self.validate_encoded::<ifragment>(fragment.into(), "fragment");
        self.draft.buffer.set_encoded(Field::Fragment, fragment);
        self
    }

    /// Returns `text` if it matches `R`, and otherwise records an error for the component `name`.
    fn validate_encoded<'a, R: Syntax>(
        &mut self,
        text: Option<&'a str>,
        name: &'static str,
    ) -> Option<&'a str> {
        self.draft.has_encoded_text = true;
        if text.is_some_and(|text| !R::matches(text)) {
            self.draft.record_error(BuildError::BadEncoding(name));
            return None;
        }
        text
    }
}

impl<K: BuildTarget> Builder<K> {
    /// Sets the userinfo from encoded text, as [`userinfo`](crate::Identifier::userinfo) returns it.
    pub fn encoded_userinfo<'a>(
        mut self,
        userinfo: impl Into<Option<&'a str>>,
    ) -> Builder<K::WithUserinfo> {
        let userinfo = self.validate_encoded::<iuserinfo>(userinfo.into(), "userinfo");
        self.replace_userinfo(userinfo)
    }
}
