//! URI literals that are validated at compile time.
//!
//! Each macro takes a string literal, and gives a [`urigram`] type that borrows it. The result is a
//! constant expression: it is not parsed at run time, and needs no `unwrap`.
//!
//! ```
//! use urigram::HttpUri;
//! use urigram_macros::http_uri;
//!
//! const API: HttpUri<&str> = http_uri!("https://api.example.com/v1/");
//! assert_eq!(API.join("users?page=2")?, "https://api.example.com/v1/users?page=2");
//! # Ok::<(), urigram::Error>(())
//! ```
//!
//! A literal that the type's `parse` rejects is a compiler error, with the same code and message:
//!
//! ```compile_fail
//! urigram_macros::http_uri!("https://example.com:80x/");
//! ```
//!
//! ```text
//! error: invalid `HttpUri` [bad-port]: a port may hold only digits
//!          https://example.com:80x/
//!                              ^^^
//!        see RFC 3986 section 3.2.3
//! ```
//!
//! The calling crate must depend on `urigram` under that name.

mod diagnostic;
mod tokens;

use std::fmt::Debug;

use proc_macro::TokenStream;
use urigram::{AnyUri, Error};

use tokens::expand_literal;

/// The source of a constant expression for the `type_name` that has `text` and `raw_parts`.
fn format_constructor(type_name: &str, text: &str, raw_parts: impl Debug) -> String {
    format!("::urigram::{type_name}::from_raw_parts({text:?}, {raw_parts:?})")
}

/// Declares each macro as `NAME: TYPE, "EXAMPLE";`. Where a variant of `AnyUri` holds the type, it
/// follows as `in VARIANT`.
macro_rules! declare_macros {
    ($($name:ident: $type:ident $(in $variant:ident)?, $example:literal;)+) => {
        $(
            #[doc = concat!("A literal of the type [`", stringify!($type), "`](urigram::", stringify!($type), ").")]
            ///
            /// ```
            #[doc = concat!("const URI: urigram::", stringify!($type), "<&str> = urigram_macros::", stringify!($name), "!(", stringify!($example), ");")]
            #[doc = concat!("# let parsed = urigram::", stringify!($type), "::parse(", stringify!($example), ").unwrap();")]
            /// # assert_eq!((URI, URI.to_raw_parts()), (parsed, parsed.to_raw_parts()));
            /// ```
            #[proc_macro]
            pub fn $name(input: TokenStream) -> TokenStream {
                expand_literal(input, stringify!($type), |text| {
                    let raw_parts = urigram::$type::parse(text)?.to_raw_parts();
                    Ok(format_constructor(stringify!($type), text, raw_parts))
                })
            }
        )+

        fn format_any_uri(text: &str) -> Result<String, Error> {
            let (variant, constructor) = match urigram::parse(text)? {
                $($(AnyUri::$variant(uri) => {
                    (stringify!($variant), format_constructor(stringify!($type), text, uri.to_raw_parts()))
                })?)+
                _ => unreachable!("`declare_macros!` lists every variant of `AnyUri`"),
            };
            Ok(format!("::urigram::AnyUri::{variant}({constructor})"))
        }
    };
}

declare_macros! {
    uri: Uri in Other, "redis://anna@cache:6379/0?a#b";
    uri_ref: UriRef, "../a?b#c";
    iri: Iri, "https://example.com/Käse";
    iri_ref: IriRef, "../Käse";
    http_uri: HttpUri in Http, "https://example.com/a?b";
    http_uri_with_userinfo: HttpUriWithUserinfo, "http://anna@proxy.example:3128";
    ws_uri: WsUri in Ws, "wss://example.com/chat";
    ftp_uri: FtpUri in Ftp, "ftp://example.com/pub/a.txt;type=i";
    file_uri: FileUri in File, "file:///etc/hosts";
    mailto_uri: MailtoUri in Mailto, "mailto:anna@example.org?subject=Hi";
    tel_uri: TelUri in Tel, "tel:+1-201-555-0123;ext=4";
    data_uri: DataUri in Data, "data:text/plain;base64,SGk=";
    urn: Urn in Urn, "urn:isbn:0-395-36341-1";
    sip_uri: SipUri in Sip, "sip:anna@example.com;transport=tcp";
    geo_uri: GeoUri in Geo, "geo:48.2,16.37;u=40";
    did_uri: DidUri in Did, "did:web:example.com#key-1";
    ldap_uri: LdapUri in Ldap, "ldap://example.com/dc=example?cn?sub";
}

/// A literal of the type [`AnyUri`]: a URI that meets its scheme's specification, as for
/// [`urigram::parse`].
///
/// ```
/// use urigram::AnyUri;
/// use urigram_macros::any_uri;
///
/// static LINKS: [AnyUri<&str>; 2] = [any_uri!("tel:+1;ext=2"), any_uri!(r"redis://cache")];
/// assert!(matches!(LINKS[0], AnyUri::Tel(number) if number.extension() == Some("2")));
/// assert!(matches!(LINKS[1], AnyUri::Other(uri) if uri.host_str() == Some("cache")));
///
/// // The literal can come from another macro.
/// macro_rules! forward {
///     ($text:expr) => { any_uri!($text) };
/// }
/// assert_eq!(forward!("a:\x62"), "a:b");
/// ```
#[proc_macro]
pub fn any_uri(input: TokenStream) -> TokenStream {
    expand_literal(input, "AnyUri", format_any_uri)
}
