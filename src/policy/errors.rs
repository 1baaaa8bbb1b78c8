//! The error for each rule of a policy.

use super::class::HostClass;
use crate::diagnostics::descriptor::{ErrorDescriptor, error_descriptors};

error_descriptors! {
    TOO_LONG TooLong "": "the URI is longer than the policy's length limit";
    SCHEME_NOT_ALLOWED SchemeNotAllowed "": "the scheme is not one of the allowed schemes";

    NO_PUBLIC_HOST HostNotPublic "": "expected a public host, but this URI has no host to connect to";
    LOOPBACK HostNotPublic "": "expected a public host, but this is a loopback host";
    UNSPECIFIED HostNotPublic "":
        "expected a public host, but this is an unspecified address, which can reach the local machine";
    PRIVATE HostNotPublic "": "expected a public host, but this is on a private network";
    SHARED HostNotPublic "":
        "expected a public host, but this is in the shared address space of carrier-grade NAT";
    LINK_LOCAL HostNotPublic "": "expected a public host, but this is a link-local host";
    MULTICAST HostNotPublic "": "expected a public host, but this is a multicast address";
    DOCUMENTATION HostNotPublic "": "expected a public host, but this is reserved for documentation";
    RESERVED HostNotPublic "": "expected a public host, but this is reserved for a special purpose";

    NO_ALLOWED_HOST HostNotAllowed "":
        "the policy allows or denies hosts, but this URI has no host to connect to";
    HOST_DENIED HostNotAllowed "": "the host matches a denied pattern";
    HOST_NOT_LISTED HostNotAllowed "": "the host matches none of the allowed patterns";

    PORT_NOT_ALLOWED PortNotAllowed "": "the port is not one of the allowed ports";
    DEFAULT_PORT_NOT_ALLOWED PortNotAllowed "":
        "there is no port, and the scheme has no default port among the allowed ports";
}

/// The error for a host of this `class` where a public one is required.
#[inline]
pub(super) fn find_class_error(class: HostClass) -> Option<&'static ErrorDescriptor> {
    Some(match class {
        HostClass::Public => return None,
        HostClass::Loopback => &LOOPBACK,
        HostClass::Unspecified => &UNSPECIFIED,
        HostClass::Private => &PRIVATE,
        HostClass::Shared => &SHARED,
        HostClass::LinkLocal => &LINK_LOCAL,
        HostClass::Multicast => &MULTICAST,
        HostClass::Documentation => &DOCUMENTATION,
        HostClass::Reserved => &RESERVED,
    })
}
