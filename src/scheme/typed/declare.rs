//! The macro that declares a typed URI.

/// Declares a typed URI: a type whose values are the valid URIs of one scheme.
///
/// ```text
/// typed_uri! {
///     /// Documentation.
///     pub struct NAME {
///         schemes: [RULE => DEFINITION, ...],
///         parts: ENUM,
///         secrets: [ENUM::VARIANT, ...],
///     }
/// }
/// ```
///
/// | Field | Value |
/// |---|---|
/// | `schemes` | For each name, such as `sip` and `sips`, its rule's type from [`grammar!`](crate::engine::grammar) and its [`SchemeDefinition`](crate::scheme::SchemeDefinition). The rule includes the name. |
/// | `parts` (optional) | The [enum of captures](crate::engine::captures) to store. The private method `get_part` reads one. |
/// | `secrets` (optional) | The captures that are masked, beside what is masked in any URI. One that repeats is masked from its first match to its last. |
///
/// A valid URI meets RFC 3986, matches its rule with or without its fragment, and passes the semantic
/// checks of [`Scheme`](crate::scheme::Scheme), which you implement for `NAME<&str>`.
///
/// `NAME<&str>` borrows its text and `NAME<String>` owns it. Both dereference to [`Uri`](crate::Uri),
/// and have `Display`, a masked `Debug`, `Eq`, `Ord`, `Hash`, `edit` and, with the features of this
/// crate, serde and the conversions to `url` and `http`. The owned form has `FromStr`. `NAME::SCHEMES`
/// holds the complete definitions, for [`Validator::add_schemes`](crate::Validator::add_schemes).
///
/// ```
/// use urigram::scheme::{PathKind, Scheme, SchemeDefinition, SchemeError};
///
/// mod rules {
///     urigram::engine::captures! {
///         pub enum DoorPart { Floor, Pin }
///     }
///
///     urigram::engine::grammar! {
///         "door";
///         use urigram::rules::rfc5234::{digit};
///         =>
///         /// `door-URI = "door:" floor "/" pin`
///         rule door_uri "door-URI" = (lit("door:"), floor, lit("/"), pin);
///         /// `floor = 1*DIGIT`
///         run floor "floor" as DoorPart::Floor = take_while1(digit);
///         /// `pin = 1*DIGIT`
///         run pin "pin" as DoorPart::Pin = take_while1(digit);
///     }
/// }
/// use rules::{DoorPart, syntax::door_uri};
///
/// urigram::typed_uri! {
///     /// A door and the code that opens it.
///     pub struct DoorUri {
///         schemes: [door_uri => SchemeDefinition::new("door").with_path_kind(PathKind::Opaque)],
///         parts: DoorPart,
///         secrets: [DoorPart::Pin],
///     }
/// }
///
/// const NO_SUCH_FLOOR: SchemeError = SchemeError::new("bad-floor", "a floor is at most 255");
///
/// impl<'a> Scheme<'a> for DoorUri<&'a str> {
///     fn validate_semantics(&self) -> Result<(), urigram::Error> {
///         let floor = self.get_part(DoorPart::Floor).expect("the rule requires a floor");
///         floor.parse::<u8>().map(drop).map_err(|_| self.create_error(&NO_SUCH_FLOOR, floor))
///     }
/// }
///
/// fn main() {
///     assert_eq!(format!("{:?}", DoorUri::parse("door:3/1234").unwrap()), r#"DoorUri("door:3/***")"#);
///     assert_eq!(DoorUri::parse("door:300/1234").unwrap_err().code(), "bad-floor");
///
///     let validator = urigram::Validator::new().add_schemes(DoorUri::SCHEMES);
///     assert!(!validator.matches("door:x") && validator.matches("https://example.com/"));
/// }
/// ```
// The built-in schemes use four more fields. `grammar` replaces the rules and the fragment, and
// `single_pass` says that it also captures the generic components, and how to inline it.
// `with_userinfo` is the type after an edit sets userinfo. `api: none` omits the public methods and
// traits, which take long to compile, from a type that is not exported.
#[macro_export]
macro_rules! typed_uri {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            schemes: [$($rule:ty => $definition:expr),+ $(,)?]
            $(, parts: $part:ty)?
            $(, secrets: [$($secret:expr),+ $(,)?])?
            $(, grammar: $grammar:ty)?
            $(, single_pass: $inlining:ty)?
            $(, with_userinfo: $with_userinfo:ty)?
            $(, api: $api:ident)?
            $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy)]
        $visibility struct $name<S> {
            uri: $crate::Uri<S>,
            #[allow(dead_code, reason = "a scheme may have no parts")]
            parts: $crate::engine::CaptureRanges<$crate::__private::Part$(<$part>)?>,
        }

        const _: () = {
            use $crate::__private as private;
            use $crate::engine::{self, NamedRule as _};

            /// Each rule starts with its own scheme's name, so at most one matches.
            $visibility enum AnyRule {}

            impl engine::Syntax for AnyRule {
                #[inline(always)]
                fn match_prefix<O: engine::Observer, S: private::Scan>(
                    input: engine::Cursor<'_, O, S>,
                ) -> Option<engine::Cursor<'_, O, S>> {
                    // `or_else` may not be inlined, and the SIMD instructions would then be calls.
                    $(if let end @ Some(_) = <$rule as engine::Syntax>::match_prefix(input) {
                        return end;
                    })+
                    None
                }
            }

            impl<'a> private::TypedUri<'a> for $name<&'a str> {
                type Part = private::Part$(<$part>)?;
                type Grammar = $crate::__select_type!($($grammar,)? private::WithFragment<AnyRule>);
                type Passes = $crate::__select_type!($(private::SinglePass<$inlining>,)? private::TwoPasses);

                const NAMES: &'static [private::SchemeName] = &[$($definition.prepare_name()),+];
                const RULES: &'static [&'static engine::RuleInfo] = &[$(<$rule>::INFO),+];
                const WRONG_SCHEME: &'static $crate::scheme::SchemeError = {
                    const NAMES: &[&str] = &[$($definition.name()),+];
                    const LENGTH: usize = private::format_wrong_scheme::<0>(NAMES).1;
                    const MESSAGE: &[u8] = &private::format_wrong_scheme::<LENGTH>(NAMES).0;
                    &private::describe_wrong_scheme(MESSAGE)
                };

                #[inline(always)]
                fn from_parts(uri: $crate::Uri<&'a str>, parts: engine::CaptureRanges<Self::Part>) -> Self {
                    Self { uri, parts }
                }
            }

            type RawParts = ([usize; 6], <private::Part$(<$part>)? as engine::Capture>::Storage);

            // What a literal of `urigram-macros` expands to, as for `Uri`.
            #[doc(hidden)]
            #[allow(dead_code, reason = "only the public built-in types have literals")]
            impl<'a> $name<&'a str> {
                pub const fn from_raw_parts(text: &'a str, (offsets, parts): RawParts) -> Self {
                    let parts = engine::CaptureRanges::from_storage(parts);
                    Self { uri: $crate::Uri::from_raw_parts(text, offsets), parts }
                }

                pub fn to_raw_parts(self) -> RawParts {
                    (self.uri.to_raw_parts(), self.parts.into_storage())
                }
            }

            impl private::Family for AnyRule {
                type Borrowed<'a> = $name<&'a str>;
            }

            // Not generic, so that a program that reads the definition does not compile it again.
            fn validate_text(text: &str) -> Result<(), $crate::Error> {
                private::validate_uninlined::<$name<&str>>(text)
            }

            const FIND_SECRETS: Option<private::SecretFinder> = [
                $(Some((|text, visit| {
                    type Grammar = <$name<&'static str> as private::TypedUri<'static>>::Grammar;
                    private::find_secrets::<Grammar, _>(text, &[$($secret),+], visit)
                }) as private::SecretFinder),)?
                None,
            ][0];

            impl $name<private::String> {
                /// The definition of each scheme that this type takes.
                pub const SCHEMES: &'static [$crate::scheme::SchemeDefinition] = &[$(
                    $definition.with_typed_uri(
                        <$rule>::INFO,
                        validate_text,
                        &private::Operations::of::<AnyRule>(),
                        FIND_SECRETS,
                    )
                ),+];
            }

            #[allow(dead_code, reason = "a scheme with no API may not read its properties")]
            impl<'i, 'o, S: $crate::BorrowOrShare<'i, 'o, str>> $name<S> {
                /// Unlike `definition`, it does not make a program compile the scheme's operations.
                fn get_properties(&'i self) -> &'static private::SchemeProperties {
                    const PROPERTIES: &[private::SchemeProperties] =
                        &private::collect_properties::<{ $name::SCHEMES.len() }>(&[$name::SCHEMES]);
                    &PROPERTIES[self.find_scheme_index()]
                }

                fn find_scheme_index(&'i self) -> usize {
                    private::find_scheme_index(<$name<&str> as private::TypedUri>::NAMES, self.uri.as_str())
                }
            }

            $(impl<'i, 'o, S: $crate::BorrowOrShare<'i, 'o, str>> $name<S> {
                /// The text of one of the scheme's own captures.
                #[allow(dead_code, reason = "some schemes test only whether a part is present")]
                #[inline]
                fn get_part(&'i self, part: $part) -> Option<&'o str> {
                    self.uri.as_str().get(self.parts.get(part)?)
                }
            })?

            impl<S> ::core::ops::Deref for $name<S> {
                type Target = $crate::Uri<S>;

                #[inline(always)]
                fn deref(&self) -> &$crate::Uri<S> {
                    &self.uri
                }
            }
        };

        $crate::__impl_typed_uri!([$($api)?] $name, $crate::__select_type!($($with_userinfo,)? Self));
    };
}

/// Expands to the first type, where the second is a default.
#[doc(hidden)]
#[macro_export]
macro_rules! __select_type {
    ($selected:ty $(, $default:ty)?) => {
        $selected
    };
}
