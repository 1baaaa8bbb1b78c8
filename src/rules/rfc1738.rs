//! RFC 1738: URLs of 1994.
//!
//! The grammar of section 5 with erratum 5118, converted to ABNF. Literals are case-sensitive,
//! except scheme names. The rules alpha and digit shadow the core rules, and gopher+_string is
//! spelled gopher-string.

use super::parts::UriPart::{Host, Path, Port, Query, Scheme, Userinfo};

urigram_engine::grammar! {
    "rfc1738";
    =>

    /// Section 2.1: `genericurl = scheme ":" schemepart`
    rule genericurl "genericurl" = (scheme, lit(":"), schemepart);

    /// Section 5:
    /// ```abnf
    /// url = httpurl / ftpurl / newsurl
    ///     / nntpurl / telneturl / gopherurl
    ///     / waisurl / mailtourl / fileurl
    ///     / prosperourl / otherurl
    /// ```
    // `otherurl` matches every URL, so the named schemes only refine the tree.
    rule url "url" = prefer_specific(
        alt((
            httpurl, ftpurl, newsurl, nntpurl, telneturl,
            gopherurl, waisurl, mailtourl, fileurl, prosperourl,
        )),
        otherurl,
    );

    /// Section 5: `otherurl = genericurl`
    rule otherurl "otherurl" = genericurl;

    /// Section 2.1: `scheme = 1*( lowalpha / hialpha / digit / "+" / "-" / "." )`
    rule scheme "scheme" as Scheme = take_while1(one_of![lowalpha, hialpha, digit, chars("+-.")]);

    /// Section 2.1: `schemepart = *xchar / ip-schemepart`
    rule schemepart "schemepart" =
        prefer_specific(ip_schemepart, capture(Path, take_while0(xchar)));

    /// Section 3.1: `ip-schemepart = "//" login [ "/" urlpath ]`
    rule ip_schemepart "ip-schemepart" =
        (lit("//"), login, capture(Path, opt((lit("/"), urlpath))));

    /// Section 3.1: `login = [ user [ ":" password ] "@" ] hostport`
    rule login "login" = alt((
        (capture(Userinfo, (user, opt((lit(":"), password)))), lit("@"), hostport),
        hostport,
    ));

    /// Section 3.1: `hostport = host [ ":" port ]`
    rule hostport "hostport" = (host, opt((lit(":"), port)));

    /// Section 3.1: `host = hostname / hostnumber`
    rule host "host" as Host = alt((hostname, hostnumber));

    /// Section 3.1: `hostname = *( domainlabel "." ) toplabel`
    rule hostname "hostname" = repeat_then(usize::MAX, (domainlabel, lit(".")), toplabel);

    /// Section 3.1: `domainlabel = alphadigit / alphadigit *( alphadigit / "-" ) alphadigit`
    rule domainlabel "domainlabel" =
        (alphadigit, opt(take_while_then(usize::MAX, one_of![alphadigit, chars("-")], alphadigit)));

    /// Section 3.1: `toplabel = alpha / alpha *( alphadigit / "-" ) alphadigit`
    rule toplabel "toplabel" =
        (alpha, opt(take_while_then(usize::MAX, one_of![alphadigit, chars("-")], alphadigit)));

    /// Section 5: `alphadigit = alpha / digit`
    class alphadigit "alphadigit" = one_of![alpha, digit];

    /// Section 3.1: `hostnumber = digits "." digits "." digits "." digits`
    rule hostnumber "hostnumber" = (digits, lit("."), digits, lit("."), digits, lit("."), digits);

    /// Section 3.1: `port = digits`
    rule port "port" as Port = digits;

    /// Section 3.1: `user = *( uchar / ";" / "?" / "&" / "=" )`
    run user "user" = take_while0(one_of![uchar, chars(";?&=")]);

    /// Section 3.1: `password = *( uchar / ";" / "?" / "&" / "=" )`
    run password "password" = take_while0(one_of![uchar, chars(";?&=")]);

    /// Section 3.1: `urlpath = *xchar`
    run urlpath "urlpath" = take_while0(xchar);

    /// Section 3.2: `ftpurl = "ftp://" login [ "/" fpath [ %s";type=" ftptype ] ]`
    rule ftpurl "ftpurl" = (
        (capture(Scheme, lit("ftp")), lit("://")),
        login,
        capture(Path, opt((lit("/"), fpath, opt((exact(";type="), ftptype))))),
    );

    /// Section 3.2.2: `fpath = fsegment *( "/" fsegment )`
    rule fpath "fpath" = (fsegment, repeat_segments(fsegment));

    /// Section 3.2.2: `fsegment = *( uchar / "?" / ":" / "@" / "&" / "=" )`
    run fsegment "fsegment" = take_while0(one_of![uchar, chars("?:@&=")]);

    /// Section 3.2.2: `ftptype = %s"A" / %s"I" / %s"D" / %s"a" / %s"i" / %s"d"`
    class ftptype "ftptype" = one_of![chars("AIDaid")];

    /// Section 3.10: `fileurl = "file://" [ host / %s"localhost" ] "/" fpath`
    // `host` matches "localhost" too.
    rule fileurl "fileurl" = (
        (capture(Scheme, lit("file")), lit("://")),
        opt(host),
        capture(Path, (lit("/"), fpath)),
    );

    /// Section 3.3: `httpurl = "http://" hostport [ "/" hpath [ "?" search ] ]`
    rule httpurl "httpurl" = (
        (capture(Scheme, lit("http")), lit("://")),
        hostport,
        alt((
            (capture(Path, (lit("/"), hpath)), opt((lit("?"), capture(Query, search)))),
            capture(Path, lit("")),
        )),
    );

    /// Section 3.3: `hpath = hsegment *( "/" hsegment )`
    rule hpath "hpath" = (hsegment, repeat_segments(hsegment));

    /// Section 3.3: `hsegment = *( uchar / ";" / ":" / "@" / "&" / "=" )`
    run hsegment "hsegment" = take_while0(one_of![uchar, chars(";:@&=")]);

    /// Section 3.3: `search = *( uchar / ";" / ":" / "@" / "&" / "=" )`
    run search "search" = take_while0(one_of![uchar, chars(";:@&=")]);

    /// Section 3.4.1:
    /// ```abnf
    /// gopherurl = "gopher://" hostport [ "/" [ gtype [ selector
    ///             [ "%09" search [ "%09" gopher-string ] ] ] ] ]
    /// ```
    // A `selector` can swallow all that follows it, but section 3.4.1 ends it at "%09".
    rule gopherurl "gopherurl" = (
        (capture(Scheme, lit("gopher")), lit("://")),
        hostport,
        capture(Path, opt((lit("/"), opt((gtype, prefer_specific(
            (
                match_until(lit("%09"), selector),
                (lit("%09"), match_until(lit("%09"), search)),
                opt((lit("%09"), gopher_string)),
            ),
            selector,
        )))))),
    );

    /// Section 3.4.1: `gtype = xchar`
    class gtype "gtype" = one_of![xchar];

    /// Section 3.4.1: `selector = *xchar`
    run selector "selector" = take_while0(xchar);

    /// Section 3.4.3: `gopher-string = *xchar`
    run gopher_string "gopher-string" = take_while0(xchar);

    /// Section 3.5: `mailtourl = "mailto:" encoded822addr`
    rule mailtourl "mailtourl" =
        (capture(Scheme, lit("mailto")), lit(":"), capture(Path, encoded822addr));

    /// Section 3.5: `encoded822addr = 1*xchar`
    run encoded822addr "encoded822addr" = take_while1(xchar);

    /// Section 3.6: `newsurl = "news:" grouppart`
    rule newsurl "newsurl" = (capture(Scheme, lit("news")), lit(":"), capture(Path, grouppart));

    /// Section 3.6: `grouppart = "*" / group / article`
    // The other two can each be the start of an `article`.
    rule grouppart "grouppart" = alt((article, lit("*"), group));

    /// Section 3.6: `group = alpha *( alpha / digit / "-" / "." / "+" / "_" )`
    rule group "group" = (alpha, take_while0(one_of![alpha, digit, chars("-.+_")]));

    /// Section 3.6: `article = 1*( uchar / ";" / "/" / "?" / ":" / "&" / "=" ) "@" host`
    rule article "article" =
        (take_while1(one_of![uchar, chars(";/?:&=")]), lit("@"), discard_captures(host));

    /// Section 3.7: `nntpurl = "nntp://" hostport "/" group [ "/" digits ]`
    rule nntpurl "nntpurl" = (
        (capture(Scheme, lit("nntp")), lit("://")),
        hostport,
        capture(Path, (lit("/"), group, opt((lit("/"), digits)))),
    );

    /// Section 3.8: `telneturl = "telnet://" login [ "/" ]`
    rule telneturl "telneturl" = (
        (capture(Scheme, lit("telnet")), lit("://")),
        login,
        capture(Path, opt(lit("/"))),
    );

    /// Section 3.9: `waisurl = waisdatabase / waisindex / waisdoc`
    // `waisdatabase` is a prefix of the other two.
    rule waisurl "waisurl" = alt((waisindex, waisdoc, waisdatabase));

    /// Section 3.9: `waisdatabase = "wais://" hostport "/" database`
    rule waisdatabase "waisdatabase" = (
        (capture(Scheme, lit("wais")), lit("://")),
        hostport,
        capture(Path, (lit("/"), database)),
    );

    /// Section 3.9: `waisindex = "wais://" hostport "/" database "?" search`
    rule waisindex "waisindex" = (
        (capture(Scheme, lit("wais")), lit("://")),
        hostport,
        capture(Path, (lit("/"), database)),
        (lit("?"), capture(Query, search)),
    );

    /// Section 3.9: `waisdoc = "wais://" hostport "/" database "/" wtype "/" wpath`
    rule waisdoc "waisdoc" = (
        (capture(Scheme, lit("wais")), lit("://")),
        hostport,
        capture(Path, (lit("/"), database, lit("/"), wtype, lit("/"), wpath)),
    );

    /// Section 3.9: `database = *uchar`
    run database "database" = take_while0(uchar);

    /// Section 3.9: `wtype = *uchar`
    run wtype "wtype" = take_while0(uchar);

    /// Section 3.9: `wpath = *uchar`
    run wpath "wpath" = take_while0(uchar);

    /// Section 3.11: `prosperourl = "prospero://" hostport "/" ppath *fieldspec`
    rule prosperourl "prosperourl" = (
        (capture(Scheme, lit("prospero")), lit("://")),
        hostport,
        capture(Path, (lit("/"), ppath, repeat(ANY, fieldspec))),
    );

    /// Section 3.11: `ppath = psegment *( "/" psegment )`
    rule ppath "ppath" = (psegment, repeat_segments(psegment));

    /// Section 3.11: `psegment = *( uchar / "?" / ":" / "@" / "&" / "=" )`
    run psegment "psegment" = take_while0(one_of![uchar, chars("?:@&=")]);

    /// Section 3.11: `fieldspec = ";" fieldname "=" fieldvalue`
    rule fieldspec "fieldspec" = (lit(";"), fieldname, lit("="), fieldvalue);

    /// Section 3.11: `fieldname = *( uchar / "?" / ":" / "@" / "&" )`
    run fieldname "fieldname" = take_while0(one_of![uchar, chars("?:@&")]);

    /// Section 3.11: `fieldvalue = *( uchar / "?" / ":" / "@" / "&" )`
    run fieldvalue "fieldvalue" = take_while0(one_of![uchar, chars("?:@&")]);

    /// Section 5: `lowalpha = %x61-7A`
    class lowalpha "lowalpha" = one_of![range(b'a', b'z')];

    /// Section 5: `hialpha = %x41-5A`
    class hialpha "hialpha" = one_of![range(b'A', b'Z')];

    /// Section 5: `alpha = lowalpha / hialpha`
    class alpha "alpha" = one_of![lowalpha, hialpha];

    /// Section 5: `digit = %x30-39`
    class digit "digit" = one_of![range(b'0', b'9')];

    /// Section 2.2: `safe = "$" / "-" / "_" / "." / "+"`
    class safe "safe" = one_of![chars("$-_.+")];

    /// Section 2.2: `extra = "!" / "*" / "'" / "(" / ")" / ","`
    class extra "extra" = one_of![chars("!*'(),")];

    /// Section 2.2:
    /// ```abnf
    /// national = "{" / "}" / "|" / "\" / "^" / "~" / "[" / "]" / "`"
    /// ```
    class national "national" = one_of![chars("{}|\\^~[]`")];

    /// Section 2.2: `punctuation = "<" / ">" / "#" / "%" / %x22`
    class punctuation "punctuation" = one_of![chars("<>#%\"")];

    /// Section 2.2: `reserved = ";" / "/" / "?" / ":" / "@" / "&" / "="`
    class reserved "reserved" = one_of![chars(";/?:@&=")];

    /// Section 2.2: `hex = digit / "A" / "B" / "C" / "D" / "E" / "F"`
    class hex "hex" = one_of![digit, chars("ABCDEFabcdef")];

    /// Section 2.2: `escape = "%" hex hex`
    escape escape "escape" = (lit("%"), hex, hex);

    /// Section 2.2: `unreserved = alpha / digit / safe / extra`
    class unreserved "unreserved" = one_of![alpha, digit, safe, extra];

    /// Section 5: `uchar = unreserved / escape`
    class uchar "uchar" = one_of![unreserved, escape];

    /// Section 5: `xchar = unreserved / reserved / escape`
    class xchar "xchar" = one_of![unreserved, reserved, escape];

    /// Section 5: `digits = 1*digit`
    run digits "digits" = take_while1(digit);
}
