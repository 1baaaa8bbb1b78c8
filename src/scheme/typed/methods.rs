//! The methods and traits that every typed URI has.

#[doc(hidden)]
#[macro_export]
macro_rules! __impl_typed_uri {
    ([none] $($unused:tt)+) => {};
    ([] $name:ident, $with_userinfo:ty) => {
        #[allow(dead_code, reason = "a private typed URI need not use every method")]
        const _: () = {
            use $crate::__private::{self as private, Cow, String};
            use $crate::scheme::SchemeDefinition;
            use $crate::{BorrowOrShare, Bos, Builder, Error, Identifier, Uri, kind::Kind};

            impl<'a> $name<&'a str> {
                /// Parses all of `text`. It does not allocate.
                ///
                /// # Errors
                ///
                /// If `text` is not a URI, has another scheme, or does not meet this scheme's
                /// specification.
                #[inline]
                pub fn parse(text: &'a str) -> Result<Self, Error> {
                    private::parse_inlined(text, Ok, |text| {
                        Err(private::explain_failure::<Self>(text))
                    })
                }

                /// Like [`parse`](Self::parse), but faster on invalid text, which it does not explain.
                #[inline(always)]
                pub fn try_parse(text: &'a str) -> Option<Self> {
                    private::parse_inlined(text, Some, |_| None)
                }
            }

            impl<S> $name<S> {
                #[inline(always)]
                pub(crate) fn map_storage<T>(self, convert: impl FnOnce(S) -> T) -> $name<T> {
                    $name { uri: private::map_storage(self.uri, convert), parts: self.parts }
                }
            }

            impl<S: Into<String>> $name<S> {
                /// The owned form. It copies the text only if it was borrowed.
                pub fn into_owned(self) -> $name<String> {
                    self.map_storage(Into::into)
                }
            }

            impl<'i, 'o, S: BorrowOrShare<'i, 'o, str>> $name<S> {
                /// The borrowed form.
                #[inline]
                pub fn borrowed(&'i self) -> $name<&'o str> {
                    $name { uri: self.uri.borrowed(), parts: self.parts }
                }

                /// This URI without its fragment, and borrowed.
                #[inline]
                pub fn without_fragment(&'i self) -> $name<&'o str> {
                    $name { uri: self.uri.without_fragment(), parts: self.parts }
                }

                /// The definition of this URI's scheme.
                pub fn definition(&'i self) -> &'static SchemeDefinition {
                    &$name::SCHEMES[self.find_scheme_index()]
                }

                /// A builder that starts with this URI's components, and whose result has this type.
                pub fn edit(&'i self) -> Builder<$name<String>> {
                    private::start_edit(self.uri.borrowed(), self.get_properties())
                }

                /// The normal form by the scheme's own rules (RFC 3986 section 6.2.3). It borrows if
                /// nothing changes.
                pub fn normalize_by_scheme(&'i self) -> Uri<Cow<'o, str>> {
                    private::normalize_by_scheme(&self.uri, self.definition())
                }

                /// Whether the two identify the same resource by the scheme's own rules.
                pub fn is_equivalent(
                    &'i self,
                    other: &Identifier<impl Kind, impl Bos<str>>,
                ) -> bool {
                    private::is_equivalent(self.uri.borrowed(), other, self.definition())
                }

                /// A value that is equal for exactly the [equivalent](Self::is_equivalent) URIs.
                pub fn compute_equivalence_key(&'i self) -> $crate::EquivalenceKey {
                    private::compute_equivalence_key(self.uri.borrowed(), self.definition())
                }

                /// The text for a log: with its secrets, its userinfo and every query value masked.
                pub fn redacted(&'i self) -> String {
                    private::redact(self.uri.borrowed(), self.get_properties())
                }
            }

            /// Checks the scheme's specification.
            impl<S: Bos<str>> TryFrom<Uri<S>> for $name<S> {
                type Error = Error;

                #[inline]
                fn try_from(uri: Uri<S>) -> Result<Self, Error> {
                    match private::validate_uri(uri.borrowed()) {
                        Some($name { parts, .. }) => Ok(Self { uri, parts }),
                        None => Err(private::explain_failure::<$name<&str>>(uri.as_str())),
                    }
                }
            }

            impl<S> From<$name<S>> for Uri<S> {
                fn from(typed: $name<S>) -> Self {
                    typed.uri
                }
            }

            impl $crate::BuildTarget for $name<String> {
                type Output = Self;
                type WithUserinfo = $with_userinfo;

                #[inline]
                fn finish(builder: Builder<Self>) -> Result<Self, $crate::BuildError> {
                    private::build_uri(builder)?.try_into().map_err($crate::BuildError::Invalid)
                }
            }

            /// Masks secrets.
            impl<S: Bos<str>> ::core::fmt::Debug for $name<S> {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    let masked = private::mask_secrets(self.uri.borrowed(), self.get_properties());
                    f.debug_tuple(stringify!($name)).field(&masked).finish()
                }
            }
        };

        $crate::__impl_text_traits!($name);
        $crate::__impl_typed_operations!($name);
        $crate::__impl_conversions!($name);
    };
}

/// Gives a type that dereferences to a `Uri` the operations whose result has that type.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_typed_operations {
    ($name:ident) => {
        #[allow(dead_code, reason = "a private typed URI need not use every method")]
        impl<'i, 'o, S: $crate::BorrowOrShare<'i, 'o, str>> $name<S> {
            /// Like `Uri::join`, but the target has this type. `reference` is text or a parsed reference.
            ///
            /// # Errors
            ///
            /// If `reference` is not a URI reference, or its target is not of this type. The offsets
            /// are in `reference`.
            pub fn join(
                &'i self,
                reference: impl AsRef<str>,
            ) -> Result<$name<$crate::__private::String>, $crate::Error> {
                $crate::__private::join(*self.borrowed(), reference.as_ref())
            }

            /// Like `normalize_by_scheme`, but the result has this type. It borrows if nothing changes.
            ///
            /// A URI whose normal form its scheme would reject stays as it is.
            pub fn to_normalized(&'i self) -> $name<$crate::__private::Cow<'o, str>> {
                let original = self.borrowed().map_storage($crate::__private::Cow::Borrowed);
                $crate::__private::convert_normal_form(
                    original,
                    self.borrowed().normalize_by_scheme(),
                )
            }
        }
    };
}

/// Gives a type that dereferences to a `Uri` its conversions to the types of other crates.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_conversions {
    ($name:ident) => {
        $crate::__if_url!($crate::__impl_conversions!($name, $crate::__private::url::Url););
        $crate::__if_http!($crate::__impl_conversions!($name, $crate::__private::http::Uri););
    };
    ($name:ident, $target:ty) => {
        /// As the conversion of a `Uri`.
        impl<S: $crate::Bos<str>> TryFrom<&$name<S>> for $target {
            type Error = $crate::ConversionError;

            fn try_from(uri: &$name<S>) -> Result<Self, Self::Error> {
                Self::try_from(&**uri)
            }
        }

        /// As the conversion of a `Uri`.
        impl<S: $crate::Bos<str>> TryFrom<$name<S>> for $target {
            type Error = $crate::ConversionError;

            fn try_from(uri: $name<S>) -> Result<Self, Self::Error> {
                Self::try_from(&*uri)
            }
        }
    };
}
