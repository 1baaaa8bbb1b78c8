//! RFC 6068: mailto.
//!
//! The RFC's addr-spec describes an address after decoding, with rules from RFC 5322. Here it is
//! restated over the encoded text, with erratum 7919: each set of characters lists those that may
//! stand raw, then the escapes of all its members. The "@" and the commas between addresses are
//! always raw. Escapes above %7F must also form UTF-8, which MailtoUri checks.

use urigram_engine::combinators::{CharSet, chars, range};

use super::parts::AddressPart::{DomainLiteral, DomainName, LocalPart};
use super::parts::MailtoPart::Escaped;
use super::parts::PairPart::{Name, Value};
use super::parts::UriPart::{Path, Query, Scheme};

/// RFC 5234's `VCHAR`, from which RFC 5322 derives its sets.
const VISIBLE: CharSet = range(b'!', b'~');

urigram_engine::grammar! {
    "rfc6068";
    use crate::rules::rfc5234::{alpha, digit};
    use crate::rules::rfc3986::{unreserved, pct_encoded};
    =>

    /// Section 2: `mailtoURI = "mailto:" [ to ] [ hfields ]`
    rule mailto_uri "mailtoURI" =
        (capture(Scheme, lit("mailto")), lit(":"), capture(Path, opt(to)), opt(hfields));

    /// Section 2: `to = addr-spec *( "," addr-spec )`
    rule to "to" = repeat_separated(addr_spec, lit(","));

    /// Section 2: `hfields = "?" hfield *( "&" hfield )`
    rule hfields "hfields" = (lit("?"), capture(Query, repeat_separated(hfield, lit("&"))));

    /// Section 2: `hfield = hfname "=" hfvalue`
    rule hfield "hfield" = (hfname, lit("="), hfvalue);

    /// Section 2: `hfname = *qchar`
    run hfname "hfname" as Name = take_while0(qchar);

    /// Section 2: `hfvalue = *qchar`
    run hfvalue "hfvalue" as Value = take_while0(qchar);

    /// Section 2: `addr-spec = local-part "@" domain`
    rule addr_spec "addr-spec" = (local_part, lit("@"), domain);

    /// Section 2: `local-part = dot-atom-text / quoted-string`
    rule local_part "local-part" as LocalPart = alt((dot_atom_text, quoted_string));

    /// Section 2: `domain = dot-atom-text / "%5B" *dtext-no-obs "%5D"`
    rule domain "domain" = alt((
        capture(DomainName, dot_atom_text),
        capture(DomainLiteral, (lit("%5B"), repeat(ANY, dtext_no_obs), lit("%5D"))),
    ));

    /// Section 2:
    /// ```abnf
    /// dtext-no-obs = raw-char
    ///              / "%2" ( %x31-39 / %x41-46 / %x61-66 )
    ///              / ( "%3" / "%4" / "%6" ) ( %x30-39 / %x41-46 / %x61-66 )
    ///              / "%5" ( %x30-39 / "A" / "E" / "F" )
    ///              / "%7" ( %x30-39 / %x41-45 / %x61-65 )
    /// ```
    @cold
    rule dtext_no_obs "dtext-no-obs" =
        alt((raw_char, const { &escape_of(VISIBLE.difference(chars("[\\]")), false) }));

    /// Section 2: `qchar = unreserved / pct-encoded / some-delims`
    class qchar "qchar" = one_of![unreserved, pct_encoded, some_delims];

    /// Section 2:
    /// ```abnf
    /// some-delims = "!" / "$" / "'" / "(" / ")" / "*"
    ///             / "+" / "," / ";" / ":" / "@"
    /// ```
    class some_delims "some-delims" = one_of![chars("!$'()*+,;:@")];

    /// Section 2: `dot-atom-text = atom-text *( ( "." / "%2E" ) atom-text )`
    rule dot_atom_text "dot-atom-text" = repeat_separated(atom_text, alt((lit("."), lit("%2E"))));

    /// Section 2:
    /// ```abnf
    /// atom-text = 1*( ALPHA / DIGIT / "!" / "$" / "&" / "'" / "*" / "+" / "-" / "=" / "_" / "~"
    ///               / "%2" ( "1" / %x33-37 / "A" / "B" / "D" / "F" )
    ///               / "%3" ( %x30-39 / "D" / "F" )
    ///               / "%4" ( %x31-39 / %x41-46 / %x61-66 )
    ///               / "%5" ( %x30-39 / "A" / "E" / "F" )
    ///               / "%7" ( %x30-39 / %x41-45 / %x61-65 )
    ///               / "%" ( "6" / %x38-39 / %x41-46 / %x61-66 ) ( %x30-39 / %x41-46 / %x61-66 ) )
    /// ```
    rule atom_text "atom-text" = repeat(1..=usize::MAX, alt((
        take_while1(one_of![alpha, digit, chars("!$&'*+-=_~")]),
        capture(Escaped, const { &escape_of(VISIBLE.difference(chars("()<>[]:;@\\,.\"")), true) }),
    )));

    /// Section 2: `quoted-string = "%22" *( qtext / quoted-pair ) "%22"`
    @cold
    rule quoted_string "quoted-string" as Escaped =
        (lit("%22"), repeat(ANY, alt((qtext, quoted_pair))), lit("%22"));

    /// Section 2:
    /// ```abnf
    /// qtext = raw-char
    ///       / "%2" ( "1" / %x33-39 / %x41-46 / %x61-66 )
    ///       / "%5" ( %x30-39 / "A" / "B" / "D" / "E" / "F" )
    ///       / "%7" ( %x30-39 / %x41-45 / %x61-65 )
    ///       / "%" ( "3" / "4" / "6" / %x38-39 / %x41-46 / %x61-66 ) ( %x30-39 / %x41-46 / %x61-66 )
    /// ```
    rule qtext "qtext" = alt((raw_char, const { &escape_of(VISIBLE.difference(chars("\"\\")), true) }));

    /// Section 2:
    /// ```abnf
    /// quoted-pair = "%5C" ( raw-char / "%09"
    ///                     / "%" %x32-36 ( %x30-39 / %x41-46 / %x61-66 )
    ///                     / "%7" ( %x30-39 / %x41-45 / %x61-65 ) )
    /// ```
    rule quoted_pair "quoted-pair" =
        (lit("%5C"), alt((raw_char, const { &escape_of(VISIBLE.union(chars(" \t")), false) })));

    /// Section 2:
    /// ```abnf
    /// raw-char = unreserved / "!" / "$" / "&" / "'" / "(" / ")" / "*" / "+" / ";" / "=" / ":" / "@"
    /// ```
    class raw_char "raw-char" = one_of![unreserved, chars("!$&'()*+;=:@")];
}
