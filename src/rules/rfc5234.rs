//! RFC 5234: core rules.
//!
//! The core rules of ABNF that the other grammars use. Every grammar may name them without
//! importing them.

urigram_engine::grammar! {
    "rfc5234";
    =>

    /// Section B.1: `ALPHA = %x41-5A / %x61-7A`
    class alpha "ALPHA" = one_of![range(b'A', b'Z'), range(b'a', b'z')];

    /// Section B.1: `DIGIT = %x30-39`
    class digit "DIGIT" = one_of![range(b'0', b'9')];

    /// Section B.1: `HEXDIG = DIGIT / "A" / "B" / "C" / "D" / "E" / "F"`
    class hexdig "HEXDIG" = one_of![digit, chars("ABCDEFabcdef")];
}
