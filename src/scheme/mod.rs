//! Schemes: their definitions, and their typed URIs.
//!
//! A [`SchemeDefinition`] holds all that is known about one scheme. A typed URI also meets its
//! scheme's specification. It dereferences to [`Uri`](crate::Uri) for the generic components, and adds
//! what its scheme defines. Like `Uri`, it borrows with `&str` and owns with `String`, and parsing does
//! not allocate. [`typed_uri!`](crate::typed_uri) declares one of your own.

pub(crate) mod any;
pub(crate) mod compare;
pub(crate) mod definition;
pub(crate) mod detail;
mod edit;
pub(crate) mod equivalence_key;
pub(crate) mod iri;
pub(crate) mod matching;
mod other;
pub(crate) mod registry;
mod rule;
pub(crate) mod server;
mod subscriber;
mod text_parts;
pub(crate) mod typed;

// One module for each scheme, which `registry` lists.
mod acct;
mod coap;
mod data;
mod did;
mod explain;
pub(crate) mod file;
mod ftp;
mod generic;
mod geo;
mod gopher;
mod http;
mod ldap;
pub(crate) mod mailto;
mod news;
pub(crate) mod passes;
mod prospero;
mod sip;
mod sms;
mod stun;
mod tag;
mod tel;
mod telnet;
mod urn;
mod wais;
mod ws;
mod xmpp;

pub use any::AnyUri;
pub use definition::SchemeDefinition;
pub use detail::{Detail, LazyDetail};
pub use edit::AnyUriWithUserinfo;
pub use file::PathError;
pub use ftp::TransferType;
pub use http::HttpUriWithUserinfo;
pub use ldap::{LdapExtension, LdapScope};
pub use mailto::MailtoError;
pub use server::Origin;
pub use typed::traits::Scheme;

pub use crate::diagnostics::descriptor::SchemeError;
pub use crate::scheme_properties::{Access, PathKind};

macro_rules! export_typed_uris {
    (typed: [$($variant:ident($module:ident::$typed:ident),)+], $($rest:tt)+) => {
        $(pub use $module::$typed;)+
    };
}

registry::list_schemes!(export_typed_uris);
