//! What the exported macros expand to. It is not part of the API.

pub use alloc::borrow::Cow;
pub use alloc::boxed::Box;
pub use alloc::string::String;
#[cfg(target_has_atomic = "ptr")]
pub use alloc::sync::Arc;

#[cfg(feature = "http")]
pub use http;
#[cfg(feature = "serde")]
pub use serde;
pub use urigram_engine::scan::Scan;
#[cfg(feature = "url")]
pub use url;

pub use crate::scheme::matching::{
    WithFragment, explain_failure, parse_inlined, validate_uninlined, validate_uri,
};
pub use crate::scheme::passes::{SinglePass, TwoPasses};
pub use crate::scheme::registry::collect_properties;
pub use crate::scheme::typed::conversion::{convert_normal_form, join};
pub use crate::scheme::typed::support::*;
pub use crate::scheme::typed::traits::TypedUri;
pub use crate::scheme_properties::name::SchemeName;
pub use crate::scheme_properties::{SchemeProperties, SecretFinder};

// A `cfg` in a macro's expansion would test the features of the crate that calls it.

#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde { ($($item:item)*) => { $($item)* }; }

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ($($item:item)*) => {};
}

#[cfg(feature = "url")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_url { ($($item:item)*) => { $($item)* }; }

#[cfg(not(feature = "url"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_url {
    ($($item:item)*) => {};
}

#[cfg(feature = "http")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_http { ($($item:item)*) => { $($item)* }; }

#[cfg(not(feature = "http"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_http {
    ($($item:item)*) => {};
}
