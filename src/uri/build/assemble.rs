//! Checking the edits, and joining the components.

use alloc::borrow::Cow;
use alloc::string::String;
use core::mem;

use urigram_engine::{HasCharSet, Syntax};

use super::builder::{BuildTarget, Builder, Draft};
use super::error::BuildError;
use crate::encoding::{encode_delimiters, iter_decoded_bytes};
use crate::rules::Components;
use crate::rules::rfc3986::syntax::{reg_name, scheme};
use crate::scheme_properties::SchemeProperties;
use crate::text::credentials::is_password_name;
use crate::text::pairs::iter_pair_values;
use crate::text::userinfo::Userinfo;
use crate::uri::identifier::{Identifier, IriRef, Reference};
use crate::uri::kind::Kind;

impl<T: BuildTarget> Builder<T> {
    /// Joins the components. The result of editing a typed URI meets its scheme's specification. Any
    /// other meets the generic syntax; to check its scheme too, use `build_validated`.
    ///
    /// A path that would be misread gets a prefix that keeps it a path: `/` after a host, `/.`
    /// before `//`, or `./` before a first segment with a colon.
    ///
    /// # Errors
    ///
    /// If an edit could not be done as it was asked for. [`BuildError`] lists the causes.
    #[inline]
    pub fn build(self) -> Result<T::Output, BuildError> {
        T::finish(self)
    }
}

impl<K: Kind> BuildTarget for K {
    type Output = Identifier<K, String>;
    type WithUserinfo = K;

    #[inline]
    fn finish(builder: Builder<K>) -> Result<Self::Output, BuildError> {
        let mut draft = builder.draft;
        draft.validate_edits(K::NEEDS_SCHEME)?;
        let built = draft.join_components().cast::<K>();
        if !K::INTERNATIONAL && draft.has_encoded_text {
            validate_ascii(built.reference())?;
        }
        draft.validate_removals(built.reference())?;
        Ok(built)
    }
}

impl Draft {
    #[inline]
    fn validate_edits(&self, needs_scheme: bool) -> Result<(), BuildError> {
        let head = &self.head;
        let requires_host =
            |known: &SchemeProperties| known.has_rule && known.default_port.is_some();
        let is_server = self.is_server_edited && requires_host(self.scheme_properties());
        let is_delimiter = |byte: u8| byte.is_ascii() && !reg_name::CHAR_SET.contains_byte(byte);
        Err(match (head.get_scheme(), head.get_host()) {
            _ if let Some(error) = self.error => error,
            (Some(name), _) if self.is_server_edited && !scheme::matches(name) => {
                BuildError::BadScheme
            }
            (None, _) if needs_scheme => BuildError::MissingScheme,
            (_, None) if head.get_userinfo().is_some() || head.has_port() => {
                BuildError::MissingHost
            }
            (_, None | Some("")) if is_server => BuildError::MissingHost,
            (_, Some(host))
                if is_server
                    && !host.starts_with('[')
                    && reg_name::CHAR_SET.find_ascii_run_length(host.as_bytes()) < host.len()
                    && iter_decoded_bytes(host.as_bytes()).any(is_delimiter) =>
            {
                BuildError::BadHost
            }
            _ if self.has_dot_segment => BuildError::DotSegment,
            _ => return Ok(()),
        })
    }

    /// Fails if a part that was removed may still be in `built`, as text inside another component.
    #[inline]
    fn validate_removals(&self, built: Reference<'_>) -> Result<(), BuildError> {
        let has_nested_authority = !built.has_authority() && built.path().contains("://");
        let is_removed = self.is_userinfo_removed || self.is_password_removed;
        if self.is_authority_part_removed && has_nested_authority
            || is_removed && self.may_have_userinfo_elsewhere(built)
        {
            return Err(BuildError::NotRemovable);
        }
        let mut passwords = iter_pair_values(built.as_str().as_bytes(), 0, is_password_name);
        match self.is_password_removed && passwords.next().is_some() {
            true => Err(BuildError::PasswordInPair),
            false => Ok(()),
        }
    }

    /// Whether text outside the authority of `built` could be the userinfo or password to remove.
    #[inline]
    fn may_have_userinfo_elsewhere(&self, built: Reference<'_>) -> bool {
        // What follows a password is ambiguous in more cases, so an empty one stands in for it.
        let prefix = &built.as_str()[..built.offsets.hier_part_start()];
        let text: Cow<'_, str> = match self.had_password && built.has_authority() {
            true => [prefix, "//:@", &built.as_str()[built.offsets.host_start..]].concat().into(),
            false => built.as_str().into(),
        };
        let path_end = text.len() - built.query_and_fragment().len();
        let [_, other_range] = Userinfo::find(text.as_bytes()).ranges;
        // Another URI inside the query or the fragment is a value, but its password is still one.
        other_range.is_some_and(|range| {
            let has_colon = !built.has_authority() || text[prefix.len()..range.end].contains(':');
            let is_nested = range.start > path_end && text[..range.start].ends_with("://");
            match is_nested {
                true => self.is_password_removed && text[range].contains(':'),
                false => self.is_userinfo_removed || has_colon,
            }
        })
    }

    /// Takes the head, and appends the other components. Each is valid, so the result needs no parse.
    #[inline]
    fn join_components(&mut self) -> IriRef<String> {
        self.encode_pushed_delimiters();
        self.head.guard_path();
        let (mut text, mut offsets) = mem::take(&mut self.head).into_parts();
        if let Some(query) = &self.query {
            text = text + "?" + query;
            offsets.query_end = text.len();
        }
        if let Some(fragment) = &self.fragment {
            text = text + "#" + fragment;
        }
        Identifier::from_computed_offsets(text, offsets)
    }

    /// Encodes the scheme's own delimiters in the pushed segments.
    #[inline]
    fn encode_pushed_delimiters(&mut self) {
        let Some(start) = self.pushed_start else { return };
        let delimiters = self.scheme_properties().segment_delimiters;
        if let Cow::Owned(segments) = encode_delimiters(&self.head.get_path()[start..], delimiters)
        {
            self.head.truncate_path(start);
            self.head.append_to_path(&segments);
        }
    }
}

/// The `encoded_` setters take the characters of an IRI, which a URI cannot hold.
#[inline]
fn validate_ascii(built: Reference<'_>) -> Result<(), BuildError> {
    if built.as_str().is_ascii() {
        return Ok(());
    }
    Components::from(built).iter().try_for_each(|(name, text)| match text {
        Some(text) if !text.is_ascii() => Err(BuildError::BadEncoding(name)),
        _ => Ok(()),
    })
}
