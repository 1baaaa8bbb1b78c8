//! Ranges of IP addresses, and IPv4 addresses inside IPv6 ones.

use core::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// The number of bits that precede the IPv4 address in an IPv4-mapped address.
const MAPPED_PREFIX_LENGTH: u32 = Ipv6Addr::BITS - Ipv4Addr::BITS;

/// RFC 6052 section 2.1.
const NAT64: AddressRange = AddressRange::from_ipv6(&[0x64, 0xFF9B], 96);
/// RFC 3056 section 2.
const SIX_TO_FOUR: AddressRange = AddressRange::from_ipv6(&[0x2002], 16);

/// The addresses that share a prefix. An IPv4 address and its IPv4-mapped form are one address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct AddressRange {
    /// An IPv6 address, which is IPv4-mapped for an IPv4 range.
    network: u128,
    prefix_length: u32,
}

impl AddressRange {
    #[inline]
    pub const fn from_ipv4(octets: [u8; 4], prefix_length: u32) -> Self {
        let network = Ipv4Addr::from_octets(octets).to_ipv6_mapped().to_bits();
        Self { network, prefix_length: MAPPED_PREFIX_LENGTH + prefix_length }
    }

    /// The groups after `leading_groups` are zero.
    #[inline]
    pub const fn from_ipv6(leading_groups: &[u16], prefix_length: u32) -> Self {
        let mut groups = [0; 8];
        groups.split_at_mut(leading_groups.len()).0.copy_from_slice(leading_groups);
        Self { network: Ipv6Addr::from_segments(groups).to_bits(), prefix_length }
    }

    /// The range of one address if `prefix_length` is `None`. There is no range if `prefix_length`
    /// exceeds the address, or if `network` has a bit set after it.
    #[inline]
    pub fn new(network: IpAddr, prefix_length: Option<u8>) -> Option<Self> {
        let prefix_length = prefix_length.map(u32::from);
        let range = match network {
            IpAddr::V4(network) => {
                Self::from_ipv4(network.octets(), prefix_length.unwrap_or(Ipv4Addr::BITS))
            }
            IpAddr::V6(network) => {
                Self::from_ipv6(&network.segments(), prefix_length.unwrap_or(Ipv6Addr::BITS))
            }
        };
        let has_host_bits = range.network.unbounded_shl(range.prefix_length) != 0;
        (range.prefix_length <= Ipv6Addr::BITS && !has_host_bits).then_some(range)
    }

    #[inline]
    pub fn contains(&self, address: IpAddr) -> bool {
        let bits = match address.to_canonical() {
            // An IPv6 range such as `::/0` does not take in all of IPv4.
            IpAddr::V4(_) if self.prefix_length < MAPPED_PREFIX_LENGTH => return false,
            IpAddr::V4(address) => address.to_ipv6_mapped().to_bits(),
            IpAddr::V6(address) => address.to_bits(),
        };
        (bits ^ self.network).leading_zeros() >= self.prefix_length
    }
}

/// The IPv4 address inside an IPv4-mapped, NAT64 or 6to4 `address`, or else `address` itself.
#[inline]
pub(super) fn unwrap_embedded_ipv4(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(outer) if NAT64.contains(address) => {
            Ipv4Addr::from_bits(outer.to_bits() as u32).into()
        }
        IpAddr::V6(outer) if SIX_TO_FOUR.contains(address) => {
            Ipv4Addr::from_bits((outer.to_bits() >> 80) as u32).into()
        }
        _ => address.to_canonical(),
    }
}
