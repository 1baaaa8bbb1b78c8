//! A strict and fast URI parser, in which every ABNF rule is a [nom] combinator.
//!
//! ```
//! use urigram::AnyUri;
//!
//! let AnyUri::Http(link) = urigram::parse("https://example.com/docs?page=2")? else {
//!     panic!("not a web link");
//! };
//! assert_eq!(link.host_str(), Some("example.com"));
//! assert_eq!(link.effective_port(), 443);
//!
//! let error = urigram::parse("https://example.com/my docs").unwrap_err();
//! assert_eq!((error.offset(), error.code()), (22, "space"));
//! assert_eq!(urigram::repair("https://example.com/my docs")?, "https://example.com/my%20docs");
//! # Ok::<(), urigram::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | validate a URI and its scheme's specification | [`parse`], or a typed URI such as [`HttpUri`] |
//! | validate an IRI in the same way | [`parse_iri`] |
//! | validate the generic syntax alone | [`Uri`], [`UriRef`], [`Iri`], [`IriRef`] |
//! | check a literal at compile time | the crate `urigram-macros` |
//! | choose the rule, schemes, policy and base at run time, and get a report with a fix | [`Validator`] |
//! | add a scheme of your own | [`typed_uri!`], and [`scheme::SchemeDefinition`] |
//! | resolve, normalise, compare or edit | the methods of [`Identifier`] |
//! | restrict the scheme, host and port, as for a webhook | `policy`, with the `idna` feature |
//! | expand or match a URI template | [`template`] |
//! | encode and decode | [`encoding`] |
//! | find links in text | [`extract()`] |
//! | read an HTTP request line | [`request`] |
//! | use one rule in a nom parser | [`rules`] |
//! | write a grammar of your own | [`engine`] |
//! | see a parse tree | [`Rule::tree`] |
//!
//! Input is kept as written: nothing is trimmed, decoded or repaired unless you ask. Parsing a URI
//! never allocates or panics, takes linear time, and rejects input above [`MAX_INPUT`].
//!
//! # Features
//!
//! A feature adds API and never changes a validation result.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | the choice of vector instructions at run time, and `Path` conversions. Without it, the crate needs only `alloc`. |
//! | `serde` | `Serialize` and `Deserialize`, and queries as structs |
//! | `url`, `http` | `TryFrom` to and from `url::Url` and `http::Uri` |
//! | `idna` | Punycode hosts, and the `policy` module |
//! | `conformance` | the grammar files, their automata, and a kit that tests other parsers |
//! | `reference` | explanations for learners, and the grammar as a web site |

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

// A module imports only from those in the groups above its own.
pub mod rules;

pub mod encoding;
mod scheme_properties;

pub mod text;

mod diagnostics;

mod uri;

pub mod scheme;

mod extract;
#[cfg(any(feature = "url", feature = "http"))]
mod interop;
#[cfg(feature = "idna")]
pub mod policy;
mod repair;
pub mod request;
mod rfc1808;
pub mod template;

#[cfg(target_has_atomic = "ptr")]
mod validator;

#[cfg(feature = "conformance")]
pub mod conformance;

#[cfg(feature = "reference")]
pub mod reference;

#[doc(hidden)]
#[path = "macro_support.rs"]
pub mod __private;

#[doc(no_inline)]
pub use borrow_or_share::{BorrowOrShare, Bos};
pub use diagnostics::error::{Error, MAX_INPUT};
pub use diagnostics::expected::Expected;
pub use diagnostics::kind::ErrorKind;
pub use extract::{Extract, Found, extract};
#[cfg(any(feature = "url", feature = "http"))]
pub use interop::ConversionError;
pub use repair::{Edit, repair, repair_iri};
pub use rfc1808::Rfc1808Url;
#[doc(inline)]
pub use rules::Rule;
pub use scheme::any::parse;
pub use scheme::equivalence_key::EquivalenceKey;
pub use scheme::iri::parse_iri;
#[doc(inline)]
pub use scheme::{
    AnyUri, DataUri, DidUri, FileUri, FtpUri, GeoUri, HttpUri, HttpUriWithUserinfo, LdapUri,
    MailtoUri, SipUri, TelUri, Urn, WsUri,
};
pub use uri::build::builder::{BuildTarget, Builder};
pub use uri::build::error::BuildError;
pub use uri::host::Host;
pub use uri::identifier::{Identifier, Iri, IriRef, Uri, UriRef};
pub use uri::kind;
pub use uri::relativize::RelativizeError;
pub use urigram_engine as engine;
#[doc(inline)]
pub use urigram_engine::{scan::Scanner, tree, tree::Tree};
#[cfg(target_has_atomic = "ptr")]
pub use validator::{Parsed, Report, Validator};

/// Runs the examples in the README and the manual.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;

    #[doc = include_str!("../docs/library.md")]
    struct Library;

    #[doc = include_str!("../docs/validation.md")]
    #[cfg(feature = "idna")]
    struct Validation;

    #[doc = include_str!("../docs/schemes.md")]
    struct Schemes;

    #[doc = include_str!("../docs/templates.md")]
    struct Templates;

    #[doc = include_str!("../docs/migration.md")]
    #[cfg(all(feature = "url", feature = "http"))]
    struct Migration;

    #[doc = include_str!("../docs/abnf.md")]
    #[cfg(feature = "conformance")]
    struct Abnf;

    #[doc = include_str!("../docs/conformance.md")]
    #[cfg(feature = "conformance")]
    struct Conformance;

    #[doc = include_str!("../docs/grammars.md")]
    struct Grammars;
}
