//! RFC 3986: generic URI syntax.
//!
//! The syntax that every URI shares, in the order of the RFC's appendix A.

use super::fast;
use super::parts::UriPart::{Fragment, Host, Path, Port, Query, Scheme, Userinfo};

urigram_engine::grammar! {
    "rfc3986";
    use crate::rules::rfc5234::{alpha, digit, hexdig};
    =>

    /// Section 3: `URI = scheme ":" hier-part [ "?" query ] [ "#" fragment ]`
    rule uri "URI" =
        (scheme, lit(":"), hier_part, opt((lit("?"), query)), opt((lit("#"), fragment)));

    /// Section 3:
    /// ```abnf
    /// hier-part = "//" authority path-abempty
    ///           / path-absolute
    ///           / path-rootless
    ///           / path-empty
    /// ```
    rule hier_part "hier-part" =
        alt(((lit("//"), authority, path_abempty), path_absolute, path_rootless, path_empty));

    /// Section 4.1: `URI-reference = URI / relative-ref`
    @fast_path(fast::UriReference)
    rule uri_reference "URI-reference" = alt((uri, relative_ref));

    /// Section 4.3: `absolute-URI = scheme ":" hier-part [ "?" query ]`
    rule absolute_uri "absolute-URI" = (scheme, lit(":"), hier_part, opt((lit("?"), query)));

    /// Section 4.2: `relative-ref = relative-part [ "?" query ] [ "#" fragment ]`
    rule relative_ref "relative-ref" =
        (relative_part, opt((lit("?"), query)), opt((lit("#"), fragment)));

    /// Section 4.2:
    /// ```abnf
    /// relative-part = "//" authority path-abempty
    ///               / path-absolute
    ///               / path-noscheme
    ///               / path-empty
    /// ```
    rule relative_part "relative-part" =
        alt(((lit("//"), authority, path_abempty), path_absolute, path_noscheme, path_empty));

    /// Section 3.1: `scheme = ALPHA *( ALPHA / DIGIT / "+" / "-" / "." )`
    rule scheme "scheme" as Scheme = (alpha, take_while0(one_of![alpha, digit, chars("+-.")]));

    /// Section 3.2: `authority = [ userinfo "@" ] host [ ":" port ]`
    rule authority "authority" = (opt((userinfo, lit("@"))), host, opt((lit(":"), port)));

    /// Section 3.2.1: `userinfo = *( unreserved / pct-encoded / sub-delims / ":" )`
    run userinfo "userinfo" as Userinfo = take_while0(one_of![unreserved, pct_encoded, sub_delims, chars(":")]);

    /// Section 3.2.2: `host = IP-literal / IPv4address / reg-name`
    // Every `IPv4address` is also a `reg-name`, and section 3.2.2 calls it an address.
    rule host "host" as Host = alt((ip_literal, prefer_specific(ipv4address, reg_name)));

    /// Section 3.2.3: `port = *DIGIT`
    run port "port" as Port = take_while0(digit);

    /// Section 3.2.2: `IP-literal = "[" ( IPv6address / IPvFuture ) "]"`
    rule ip_literal "IP-literal" = (lit("["), alt((ipv6address, ipvfuture)), lit("]"));

    /// Section 3.2.2: `IPvFuture = "v" 1*HEXDIG "." 1*( unreserved / sub-delims / ":" )`
    @cold
    rule ipvfuture "IPvFuture" =
        (lit("v"), take_while1(hexdig), lit("."), take_while1(one_of![unreserved, sub_delims, chars(":")]));

    /// Section 3.2.2:
    /// ```abnf
    /// IPv6address =                            6( h16 ":" ) ls32
    ///             /                       "::" 5( h16 ":" ) ls32
    ///             / [               h16 ] "::" 4( h16 ":" ) ls32
    ///             / [ *1( h16 ":" ) h16 ] "::" 3( h16 ":" ) ls32
    ///             / [ *2( h16 ":" ) h16 ] "::" 2( h16 ":" ) ls32
    ///             / [ *3( h16 ":" ) h16 ] "::"    h16 ":"   ls32
    ///             / [ *4( h16 ":" ) h16 ] "::"              ls32
    ///             / [ *5( h16 ":" ) h16 ] "::"              h16
    ///             / [ *6( h16 ":" ) h16 ] "::"
    /// ```
    // The eight forms with "::" say one thing: up to seven groups are written, on either side of it.
    // So the groups before it are read once and counted, and those after it get the room that is left.
    @cold
    rule ipv6address "IPv6address" = alt((
        count_separated(7, h16, lit(":"), |count| (lit("::"), opt(longest((
            only_if(count <= 5, repeat_then(5_usize.saturating_sub(count), (h16, lit(":")), ls32)),
            only_if(count <= 6, h16),
        ))))),
        (repeat(6..=6, (h16, lit(":"))), ls32),
    ));

    /// Section 3.2.2: `h16 = 1*4HEXDIG`
    rule h16 "h16" = repeat(1..=4, hexdig);

    /// Section 3.2.2: `ls32 = ( h16 ":" h16 ) / IPv4address`
    rule ls32 "ls32" = alt(((h16, lit(":"), h16), ipv4address));

    /// Section 3.2.2: `IPv4address = dec-octet "." dec-octet "." dec-octet "." dec-octet`
    @cold
    rule ipv4address "IPv4address" =
        (dec_octet, lit("."), dec_octet, lit("."), dec_octet, lit("."), dec_octet);

    /// Section 3.2.2:
    /// ```abnf
    /// dec-octet = DIGIT               ; 0-9
    ///           / %x31-39 DIGIT       ; 10-99
    ///           / "1" 2DIGIT          ; 100-199
    ///           / "2" %x30-34 DIGIT   ; 200-249
    ///           / "25" %x30-35        ; 250-255
    /// ```
    // Long forms come first, or `DIGIT` would always win.
    rule dec_octet "dec-octet" = alt((
        (lit("25"), const { range(b'0', b'5') }),
        (lit("2"), const { range(b'0', b'4') }, digit),
        (lit("1"), digit, digit),
        (const { range(b'1', b'9') }, digit),
        digit,
    ));

    /// Section 3.2.2: `reg-name = *( unreserved / pct-encoded / sub-delims )`
    run reg_name "reg-name" = take_while0(one_of![unreserved, pct_encoded, sub_delims]);

    /// Section 3.3:
    /// ```abnf
    /// path = path-abempty    ; begins with "/" or is empty
    ///      / path-absolute   ; begins with "/" but not "//"
    ///      / path-noscheme   ; begins with a non-colon segment
    ///      / path-rootless   ; begins with a segment
    ///      / path-empty      ; zero characters
    /// ```
    rule path "path" =
        longest((path_abempty, path_absolute, path_noscheme, path_rootless, path_empty));

    /// Section 3.3: `path-abempty = *( "/" segment )`
    rule path_abempty "path-abempty" as Path = repeat_segments(segment);

    /// Section 3.3: `path-absolute = "/" [ segment-nz *( "/" segment ) ]`
    rule path_absolute "path-absolute" as Path = (lit("/"), opt(repeat_rootless_segments(segment_nz, segment)));

    /// Section 3.3: `path-noscheme = segment-nz-nc *( "/" segment )`
    rule path_noscheme "path-noscheme" as Path = (segment_nz_nc, repeat_segments(segment));

    /// Section 3.3: `path-rootless = segment-nz *( "/" segment )`
    rule path_rootless "path-rootless" as Path = repeat_rootless_segments(segment_nz, segment);

    /// Section 3.3: `path-empty = 0pchar`
    rule path_empty "path-empty" as Path = repeat(0..=0, pchar);

    /// Section 3.3: `segment = *pchar`
    run segment "segment" = take_while0(pchar);

    /// Section 3.3: `segment-nz = 1*pchar`
    run segment_nz "segment-nz" = take_while1(pchar);

    /// Section 3.3: `segment-nz-nc = 1*( unreserved / pct-encoded / sub-delims / "@" )`
    run segment_nz_nc "segment-nz-nc" =
        take_while1(one_of![unreserved, pct_encoded, sub_delims, chars("@")]);

    /// Section 3.3: `pchar = unreserved / pct-encoded / sub-delims / ":" / "@"`
    class pchar "pchar" = one_of![unreserved, pct_encoded, sub_delims, chars(":@")];

    /// Section 3.4: `query = *( pchar / "/" / "?" )`
    run query "query" as Query = take_while0(one_of![pchar, chars("/?")]);

    /// Section 3.5: `fragment = *( pchar / "/" / "?" )`
    run fragment "fragment" as Fragment = take_while0(one_of![pchar, chars("/?")]);

    /// Section 2.1: `pct-encoded = "%" HEXDIG HEXDIG`
    escape pct_encoded "pct-encoded" = (lit("%"), hexdig, hexdig);

    /// Section 2.3: `unreserved = ALPHA / DIGIT / "-" / "." / "_" / "~"`
    class unreserved "unreserved" = one_of![alpha, digit, chars("-._~")];

    /// Section 2.2: `reserved = gen-delims / sub-delims`
    class reserved "reserved" = one_of![gen_delims, sub_delims];

    /// Section 2.2: `gen-delims = ":" / "/" / "?" / "#" / "[" / "]" / "@"`
    class gen_delims "gen-delims" = one_of![chars(":/?#[]@")];

    /// Section 2.2:
    /// ```abnf
    /// sub-delims = "!" / "$" / "&" / "'" / "(" / ")"
    ///            / "*" / "+" / "," / ";" / "="
    /// ```
    class sub_delims "sub-delims" = one_of![chars("!$&'()*+,;=")];
}
