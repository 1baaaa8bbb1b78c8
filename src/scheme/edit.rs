//! Edits whose result must meet its scheme's specification, whatever the scheme is.

use alloc::string::String;

use borrow_or_share::Bos;

use super::any::{AnyUri, parse};
use super::http::HttpUriWithUserinfo;
use super::iri::validate_iri;
use super::typed::traits::TypedUri;
use crate::diagnostics::error::Error;
use crate::uri::build::builder::{BuildTarget, Builder};
use crate::uri::build::error::BuildError;
use crate::uri::identifier::{Identifier, Iri, Uri};
use crate::uri::kind::{self, Kind};

impl<K: Kind> Builder<K> {
    /// Like [`build`](Self::build), but a result that has a scheme must also meet that scheme's
    /// specification. An `http` or `https` URI may have userinfo.
    ///
    /// ```
    /// let uri = urigram::Uri::parse("http://example.com/").unwrap();
    /// assert_eq!(uri.edit().user("anna").build_validated()?, "http://anna@example.com/");
    /// assert!(uri.edit().host("127.1").build_validated().is_err());
    /// # Ok::<(), urigram::BuildError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As `build`, and [`BuildError::Invalid`] if the scheme does not allow the result.
    pub fn build_validated(self) -> Result<Identifier<K, String>, BuildError> {
        let built = self.build()?;
        if let Some(iri) = built.reference().into_absolute() {
            validate_built(iri).map_err(BuildError::Invalid)?;
        }
        Ok(built)
    }
}

#[inline]
fn validate_built(iri: Iri<&str>) -> Result<(), Error> {
    // The conversion to an http URI needs no parse.
    match HttpUriWithUserinfo::has_scheme(iri.as_str()) && iri.as_str().is_ascii() {
        true => HttpUriWithUserinfo::try_from(iri.cast::<kind::Uri>()).map(drop),
        false => validate_iri(iri, validate_allowing_userinfo),
    }
}

#[inline]
fn validate_allowing_userinfo(text: &str) -> Result<(), Error> {
    match HttpUriWithUserinfo::has_scheme(text) {
        true => HttpUriWithUserinfo::parse(text).map(drop),
        false => parse(text).map(drop),
    }
}

impl<S: Bos<str>> AnyUri<S> {
    /// A builder that starts with this URI's components, and whose result is an `AnyUri`.
    pub fn edit(&self) -> Builder<AnyUri<String>> {
        Builder::from_reference(self.reference(), None)
    }
}

impl BuildTarget for AnyUri<String> {
    type Output = Self;
    type WithUserinfo = AnyUriWithUserinfo;

    #[inline]
    fn finish(builder: Builder<Self>) -> Result<Self, BuildError> {
        builder.cast::<kind::Uri>().build()?.try_into().map_err(BuildError::Invalid)
    }
}

/// Marks the [`Builder`] of an [`AnyUri`] whose userinfo was edited. Its result is a [`Uri`], because
/// an `AnyUri` cannot hold an `http` URI with userinfo.
#[derive(Debug)]
pub enum AnyUriWithUserinfo {}

impl BuildTarget for AnyUriWithUserinfo {
    type Output = Uri<String>;
    type WithUserinfo = Self;

    #[inline]
    fn finish(builder: Builder<Self>) -> Result<Uri<String>, BuildError> {
        builder.cast::<kind::Uri>().build_validated()
    }
}
