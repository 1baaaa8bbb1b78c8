//! RFC 4246: ISANs.
//!
//! What follows "urn:isan:", converted to ABNF. The RFC writes exact counts as "3*", which its
//! examples and ISO 15706 show to mean exactly three. Urn verifies the check characters.

urigram_engine::grammar! {
    "rfc4246";
    use crate::rules::rfc5234::{alpha, digit, hexdig};
    =>

    /// Section 3: `ISAN-NSS = root episode [ version ]`
    rule isan_nss "ISAN-NSS" = (root, episode, opt(version));

    /// Section 3: `root = 3( hexnum "-" )`
    rule root "root" = repeat(3..=3, (hexnum, lit("-")));

    /// Section 3: `episode = hexnum "-" check`
    rule episode "episode" = (hexnum, lit("-"), check);

    /// Section 3: `version = 2( "-" hexnum ) "-" check`
    rule version "version" = (repeat(2..=2, (lit("-"), hexnum)), lit("-"), check);

    /// Section 3: `hexnum = 4HEXDIG`
    rule hexnum "hexnum" = repeat(4..=4, hexdig);

    /// Section 3: `check = ALPHA / DIGIT`
    class check "check" = one_of![alpha, digit];
}
