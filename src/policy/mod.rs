//! Deciding which URIs a program accepts, as a webhook or an OAuth redirect must.
//!
//! Build a [`Policy`] once, and check many URIs with it. It compares each host in its
//! [canonical form](CanonicalHost), so no other spelling of a host gets a different result.
//!
//! ```
//! use urigram::policy::Policy;
//!
//! let policy = Policy::new().allow_schemes(["https"]).require_public_host();
//! assert!(policy.parse("https://hooks.example.com/in").is_ok());
//! assert_eq!(policy.parse("https://%6cocalhost./").unwrap_err().code(), "host-not-public");
//! ```
//!
//! A policy reads only the text, and never resolves a name. A public name can resolve to a private
//! address, so a program that connects must also pass each resolved address to
//! [`Policy::allows_address`], and check each redirect.

// Functions here are generic or inline, so that only a program that uses a policy compiles them.

mod address;
mod check;
mod class;
mod errors;
mod host;
mod pattern;

pub use check::Policy;
pub use class::HostClass;
pub use host::CanonicalHost;
pub use pattern::HostPattern;
