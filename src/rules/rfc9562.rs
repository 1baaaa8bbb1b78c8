//! RFC 9562: UUIDs.
//!
//! The text form of a UUID, which follows "urn:uuid:".

urigram_engine::grammar! {
    "rfc9562";
    use crate::rules::rfc5234::{hexdig};
    =>

    /// Section 4: `UUID = 4hexOctet "-" 2hexOctet "-" 2hexOctet "-" 2hexOctet "-" 6hexOctet`
    rule uuid "UUID" = (
        repeat(4..=4, hex_octet),
        lit("-"),
        repeat(3..=3, (hex_octet, hex_octet, lit("-"))),
        repeat(6..=6, hex_octet),
    );

    /// Section 4: `hexOctet = HEXDIG HEXDIG`
    rule hex_octet "hexOctet" = (hexdig, hexdig);
}
