//! Parsing into components and details.

use std::ops::Range;

use serde::ser::{Serialize, SerializeMap, Serializer};
use urigram::{AnyUri, IriRef, UriRef};

use crate::error::Result;
use crate::input::Input;
use crate::validator::Validator;

/// What a text is parsed as.
#[derive(Clone, Copy)]
pub enum Syntax {
    /// A URI that also meets its scheme's specification.
    Uri,
    /// An IRI that also meets its scheme's specification.
    Iri,
    /// RFC 3986's `URI-reference`.
    UriReference,
    /// RFC 3987's `IRI-reference`.
    IriReference,
}

impl Syntax {
    /// Returns the syntax of a reference, which is an IRI reference if `is_iri` is true.
    pub fn select_reference(is_iri: bool) -> Self {
        if is_iri { Self::IriReference } else { Self::UriReference }
    }

    /// Parses `text`, without explaining a failure.
    #[inline]
    pub fn try_parse(self, text: &str) -> Option<IriRef<&str>> {
        match self {
            Self::Uri => AnyUri::try_parse(text).map(|uri| (*uri).into()),
            Self::Iri => urigram::parse_iri(text).ok().map(Into::into),
            Self::UriReference => UriRef::try_parse(text).map(Into::into),
            Self::IriReference => IriRef::try_parse(text),
        }
    }

    /// Parses `input`.
    ///
    /// # Errors
    ///
    /// If `input` is invalid.
    #[inline]
    pub fn parse_input(self, input: Input<'_>) -> Result<IriRef<&str>> {
        self.try_parse(input.text).ok_or_else(|| {
            self.get_validator().validate_input(input).expect_err("`try_parse` rejected the input")
        })
    }

    #[cold]
    fn get_validator(self) -> Validator {
        match self {
            Self::Uri => Validator::Uri,
            Self::Iri => Validator::Iri,
            Self::UriReference => Validator::from_known_rule("URI-reference"),
            Self::IriReference => Validator::from_known_rule("IRI-reference"),
        }
    }
}

/// Returns the byte range of the scheme, userinfo, host, port, path, query and fragment.
#[inline]
pub fn find_component_ranges(reference: IriRef<&str>) -> [Option<Range<usize>>; 7] {
    let find_range =
        |component: Option<&str>| reference.as_str().substr_range(component?).map(Range::from);
    [
        find_range(reference.scheme()),
        find_range(reference.userinfo()),
        find_range(reference.host_str()),
        find_range(reference.port()),
        find_range(Some(reference.path())),
        find_range(reference.query()),
        find_range(reference.fragment()),
    ]
}

/// Serialises as the decoded, scheme-specific parts of a text. The map is empty unless the text is
/// a URI or IRI that meets the specification of a scheme that has details.
pub struct Details<'a>(pub &'a str);

impl Serialize for Details<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let mut result = Ok(());
        if let Some(iri) = IriRef::try_parse(self.0)
            && let Some(uri) = AnyUri::try_parse(iri.to_uri().as_str())
        {
            uri.for_each_lazy_detail(|name, detail| {
                if result.is_ok() {
                    result = map.serialize_entry(name, detail);
                }
            });
        }
        result?;
        map.end()
    }
}
