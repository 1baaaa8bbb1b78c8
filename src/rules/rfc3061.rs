//! RFC 3061: object identifiers.
//!
//! The text form of an OID, which follows "urn:oid:". The RFC's DIGIT is the core rule.

urigram_engine::grammar! {
    "rfc3061";
    use crate::rules::rfc5234::{digit};
    =>

    /// Section 2: `oid = number *( DOT number )`
    rule oid "oid" = (number, repeat(ANY, (dot, number)));

    /// Section 2: `number = DIGIT / ( LEADDIGIT 1*DIGIT )`
    rule number "number" = alt(((leaddigit, take_while1(digit)), digit));

    /// Section 2: `LEADDIGIT = %x31-39`
    class leaddigit "LEADDIGIT" = one_of![range(b'1', b'9')];

    /// Section 2: `DOT = %x2E`
    class dot "DOT" = one_of![chars(".")];
}
