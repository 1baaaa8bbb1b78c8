//! Checking the edits, and joining the components.

use alloc::borrow::Cow;
use alloc::string::String;

use urigram_engine::{HasCharSet, Syntax};

use super::buffer::Field;
use super::builder::{BuildTarget, Builder, Draft};
use super::error::BuildError;
use crate::encoding::iter_decoded_bytes;
use crate::rules::Components;
use crate::rules::rfc3986::syntax::{reg_name, scheme};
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
        let built = draft.take_reference().cast::<K>();
        if !K::INTERNATIONAL && draft.has_encoded_text {
            validate_ascii(built.reference())?;
        }
        if draft.is_authority_part_removed || draft.is_userinfo_removed || draft.is_password_removed
        {
            draft.validate_removals(built.reference())?;
        }
        Ok(built)
    }
}

impl Draft {
    #[inline]
    fn validate_edits(&self, needs_scheme: bool) -> Result<(), BuildError> {
        let (buffer, properties) = (&self.buffer, self.properties);
        let is_server =
            self.is_server_edited && properties.has_rule && properties.default_port.is_some();
        Err(match () {
            _ if let Some(error) = self.error => error,
            _ if self.is_server_edited && !self.has_valid_scheme() => BuildError::BadScheme,
            _ if needs_scheme && !buffer.has(Field::Scheme) => BuildError::MissingScheme,
            _ if !buffer.has_host() && (buffer.has(Field::Userinfo) || buffer.has(Field::Port)) => {
                BuildError::MissingHost
            }
            _ if is_server && !buffer.has(Field::Host) => BuildError::MissingHost,
            _ if is_server
                && !self.has_plain_host
                && has_delimiter(buffer.get_bytes(Field::Host)) =>
            {
                BuildError::BadHost
            }
            _ if self.has_dot_segment => BuildError::DotSegment,
            _ => return Ok(()),
        })
    }

    /// Whether the scheme is absent, known, or else matches its rule.
    #[inline]
    fn has_valid_scheme(&self) -> bool {
        !self.properties.name.is_empty()
            || self.buffer.get_value(Field::Scheme).is_none_or(scheme::matches)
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

    /// Takes the text. Each component is valid, so the result needs no parse.
    #[inline]
    fn take_reference(&mut self) -> IriRef<String> {
        self.encode_pushed_delimiters();
        self.guard_path();
        let (text, offsets) = self.buffer.take_parts();
        Identifier::from_computed_offsets(text, offsets)
    }
}

/// Whether the encoded `host` is a name that has a delimiter once it is decoded.
#[inline]
fn has_delimiter(host: &[u8]) -> bool {
    let is_delimiter = |byte: u8| byte.is_ascii() && !reg_name::CHAR_SET.contains_byte(byte);
    !host.starts_with(b"[")
        && reg_name::CHAR_SET.find_ascii_run_length(host) < host.len()
        && iter_decoded_bytes(host).any(is_delimiter)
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
