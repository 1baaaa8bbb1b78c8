//! The methods of a typed URI whose scheme requires a host.

/// Implements them for `$name`, whose builder starts with the scheme `$scheme`.
macro_rules! impl_server_methods {
    ($name:ident, $scheme:literal) => {
        impl $name<alloc::string::String> {
            #[doc = concat!("A builder whose scheme is `", $scheme, "`, and whose result has this type. It needs a host.")]
            #[inline]
            pub fn builder() -> $crate::uri::build::builder::Builder<Self> {
                $crate::uri::identifier::Uri::builder().scheme($scheme).cast()
            }
        }

        impl<'i, 'o, S: borrow_or_share::BorrowOrShare<'i, 'o, str>> $name<S> {
            /// The [host](crate::Identifier::host), which this scheme requires.
            pub fn server_host(&'i self) -> $crate::uri::host::Host<'o> {
                $crate::uri::host::Host::classify(self.server_host_str())
            }

            /// The [host as written](crate::Identifier::host_str), which is never empty.
            pub fn server_host_str(&'i self) -> &'o str {
                &self.uri.as_str()[self.uri.get_host_range()]
            }
        }
    };
}

pub(crate) use impl_server_methods;
