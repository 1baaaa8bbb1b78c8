//! URI templates: RFC 6570, to level 4.
//!
//! A template is text with *expressions* in braces. Expansion replaces each expression with the
//! percent-encoded values of its variables, and matching finds those values in a URI.
//!
//! ```
//! use urigram::template::{Template, Variables};
//!
//! let template = Template::parse("https://example.com{/path*}{?q,page}")?;
//! let variables = Variables::new().with("path", ["a", "b/c"]).with("q", "café au lait");
//! assert_eq!(template.expand(&variables)?, "https://example.com/a/b%2Fc?q=caf%C3%A9%20au%20lait");
//! assert_eq!(template.match_uri("https://example.com/a/b%2Fc?q=caf%C3%A9%20au%20lait"), Some(variables));
//!
//! let error = Template::parse("/users/{user-id}").unwrap_err();
//! assert_eq!((error.offset(), error.code()), (12, "bad-template"));
//! # Ok::<(), urigram::Error>(())
//! ```

// Functions here are generic or inline, so that only a program that uses templates compiles them.

#[cfg(feature = "serde")]
mod deserialize;
mod expand;
mod item;
mod matching;
mod parse;
#[cfg(feature = "serde")]
mod serialize;
mod variables;

pub use parse::Template;
pub use variables::{Value, Variables};
