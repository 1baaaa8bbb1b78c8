//! Which hosts are public: the special-purpose addresses and names.

use core::net::IpAddr;

use self::HostClass::*;
use super::address::{AddressRange, unwrap_embedded_ipv4};

/// Where a host can be reached from, as far as its address or its name shows.
///
/// ```
/// use urigram::policy::HostClass;
///
/// assert_eq!(HostClass::from_address("::ffff:10.0.0.8".parse()?), HostClass::Private);
/// assert!(HostClass::from_address("1.2.3.4".parse()?).is_public());
/// # Ok::<(), std::net::AddrParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HostClass {
    /// A globally reachable unicast address, or a name that is in no other class.
    Public,
    /// This machine: `127.0.0.0/8`, `::1`, and `localhost` with its subdomains.
    Loopback,
    /// `0.0.0.0/8` and `::`. On many systems, a connection to these reaches this machine.
    Unspecified,
    /// A private network: the ranges of RFC 1918, `fc00::/7`, a name with one label, and names under
    /// `internal`, `home.arpa`, `lan` and the like.
    Private,
    /// The network of a carrier or an overlay: `100.64.0.0/10`.
    Shared,
    /// One link: `169.254.0.0/16`, `fe80::/10`, and names under `local`.
    LinkLocal,
    /// `224.0.0.0/4` and `ff00::/8`.
    Multicast,
    /// The address ranges for examples, and names under `example`.
    Documentation,
    /// Any other special purpose: broadcast, benchmarking, protocol assignments, IPv6 outside
    /// `2000::/3`, and names under `test`, `invalid`, `onion`, `alt` and `arpa`.
    Reserved,
}

/// The first range that contains an address gives its class. Unless another RFC is named, a range is
/// from RFC 6890 section 2.2.
const ADDRESS_CLASSES: &[(AddressRange, HostClass)] = &[
    (AddressRange::from_ipv4([0, 0, 0, 0], 8), Unspecified),
    (AddressRange::from_ipv4([10, 0, 0, 0], 8), Private),
    (AddressRange::from_ipv4([100, 64, 0, 0], 10), Shared),
    (AddressRange::from_ipv4([127, 0, 0, 0], 8), Loopback),
    (AddressRange::from_ipv4([169, 254, 0, 0], 16), LinkLocal),
    (AddressRange::from_ipv4([172, 16, 0, 0], 12), Private),
    (AddressRange::from_ipv4([192, 0, 0, 0], 24), Reserved),
    (AddressRange::from_ipv4([192, 0, 2, 0], 24), Documentation),
    (AddressRange::from_ipv4([192, 88, 99, 0], 24), Reserved), // Deprecated by RFC 7526.
    (AddressRange::from_ipv4([192, 168, 0, 0], 16), Private),
    (AddressRange::from_ipv4([198, 18, 0, 0], 15), Reserved),
    (AddressRange::from_ipv4([198, 51, 100, 0], 24), Documentation),
    (AddressRange::from_ipv4([203, 0, 113, 0], 24), Documentation),
    (AddressRange::from_ipv4([224, 0, 0, 0], 4), Multicast), // RFC 5771
    (AddressRange::from_ipv4([240, 0, 0, 0], 4), Reserved),
    (AddressRange::from_ipv4([0, 0, 0, 0], 0), Public),
    (AddressRange::from_ipv6(&[], 128), Unspecified),
    (AddressRange::from_ipv6(&[0, 0, 0, 0, 0, 0, 0, 1], 128), Loopback),
    (AddressRange::from_ipv6(&[0x64, 0xFF9B, 1], 48), Private), // Local-use NAT64: RFC 8215
    (AddressRange::from_ipv6(&[0x2001], 23), Reserved),
    (AddressRange::from_ipv6(&[0x2001, 0xDB8], 32), Documentation),
    (AddressRange::from_ipv6(&[0x3FFF], 20), Documentation), // RFC 9637
    (AddressRange::from_ipv6(&[0x2000], 3), Public),         // RFC 3587
    (AddressRange::from_ipv6(&[0xFC00], 7), Private),
    (AddressRange::from_ipv6(&[0xFE80], 10), LinkLocal),
    (AddressRange::from_ipv6(&[0xFEC0], 10), Private), // Site-local: RFC 3879
    (AddressRange::from_ipv6(&[0xFF00], 8), Multicast), // RFC 4291
];

impl HostClass {
    /// The class of `address`. An IPv4-mapped, NAT64 or 6to4 address has the class of the IPv4
    /// address inside it.
    #[inline]
    pub fn from_address(address: IpAddr) -> Self {
        let address = unwrap_embedded_ipv4(address);
        let entry = ADDRESS_CLASSES.iter().find(|(range, _)| range.contains(address));
        entry.map_or(Reserved, |&(_, class)| class)
    }

    /// The class of a canonical `name`.
    #[inline]
    pub(super) fn from_name(name: &str) -> Self {
        let mut labels = name.rsplit('.');
        match (labels.next(), labels.next()) {
            // RFC 6761 section 6.3.
            (Some("localhost"), _) => Loopback,
            // A resolver completes a single label with the local search domain.
            (_, None) => Private,
            // RFC 6762 section 3.
            (Some("local"), _) => LinkLocal,
            // RFC 8375.
            (Some("arpa"), Some("home")) => Private,
            // RFC 6762 appendix G, and the default domain of many hosts files.
            (Some("internal" | "intranet" | "private" | "corp" | "home" | "lan"), _)
            | (Some("localdomain"), _) => Private,
            // RFC 6761 section 6.5. `example.com` is in the public DNS, but `example` is not.
            (Some("example"), _) => Documentation,
            // RFC 6761 sections 6.2 and 6.4, and RFCs 7686, 9476 and 3172.
            (Some("test" | "invalid" | "onion" | "alt" | "arpa"), _) => Reserved,
            _ => Public,
        }
    }

    /// Whether this is [`Public`](Self::Public).
    #[inline]
    pub const fn is_public(self) -> bool {
        matches!(self, Public)
    }
}
