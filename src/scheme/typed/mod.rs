//! Typed URIs: the macro that declares one, and the trait that gives it its meaning.

pub(crate) mod conversion;
mod declare;
mod methods;
pub(crate) mod support;
pub(crate) mod traits;
