//! RFC 8254: ISBNs and ISSNs.
//!
//! What follows "urn:isbn:" and "urn:issn:". The RFC names these forms and leaves their syntax to
//! ISO 2108 and ISO 3297, so the ABNF is this project's. Urn verifies the check digits.

urigram_engine::grammar! {
    "rfc8254";
    use crate::rules::rfc5234::{digit};
    =>

    /// Section 2.1: `ISBN = ISBN-13 / ISBN-10`
    rule isbn "ISBN" = alt((isbn_13, isbn_10));

    /// Section 2.1: `ISBN-13 = "97" ( "8" / "9" ) 10( [ "-" ] DIGIT )`
    rule isbn_13 "ISBN-13" =
        (lit("97"), const { chars("89") }, repeat(10..=10, (opt(lit("-")), digit)));

    /// Section 2.1: `ISBN-10 = 9( DIGIT [ "-" ] ) ( DIGIT / "X" )`
    rule isbn_10 "ISBN-10" = (repeat(9..=9, (digit, opt(lit("-")))), alt((digit, lit("X"))));

    /// Section 2.2: `ISSN = 4DIGIT [ "-" ] 3DIGIT ( DIGIT / "X" )`
    rule issn "ISSN" =
        (repeat(4..=4, digit), opt(lit("-")), repeat(3..=3, digit), alt((digit, lit("X"))));
}
