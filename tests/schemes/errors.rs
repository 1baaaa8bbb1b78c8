//! What is valid, and for what is not: the kind of error, where it is, and its fix.

/// Rows of `input -> code -> fix`, in which «» mark the span and `-` is no fix.
fn assert_rejects(table: &str) {
    for row in table.lines().map(str::trim).filter(|row| !row.is_empty()) {
        let row = row.replace('␠', " ").replace('␉', "\t").replace('␊', "\n").replace('␀', "\0");
        let [marked, code, fix] = row.split(" -> ").collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let (code, message_part) = code.split_once(": ").unwrap_or((code, ""));
        let input = marked.replace(['«', '»'], "");
        let span = marked.find('«').unwrap()..marked.find('»').unwrap() - '«'.len_utf8();
        let error = urigram::parse(&input).expect_err(&row);
        assert_eq!((error.code(), error.span()), (code, span), "{row}: {error}");
        assert!(error.to_string().contains(message_part), "{row}: {error}");
        assert_eq!(urigram::repair(&input).as_deref().unwrap_or("-"), fix, "{row}");
        assert!(urigram::AnyUri::try_parse(&input).is_none(), "{row}");
    }
}

fn assert_accepts(inputs: &str) {
    for input in inputs.split_whitespace() {
        assert_eq!(urigram::parse(input).map(|uri| uri.as_str()), Ok(input));
        assert_eq!(urigram::repair(input).unwrap(), input);
        assert!(urigram::AnyUri::try_parse(input).is_some(), "{input}");
    }
}

#[test]
fn rejects_invalid_characters() {
    assert_rejects(
        r#"
        http://a/b« »c d -> space -> http://a/b%20c%20d
        http://a/b« »c␠ -> space -> http://a/b%20c
        http://a« »b/ -> space: a host cannot -> -
        http://a«|»b/ -> unsafe-character: a host cannot -> -
        http://a/b« »http://c/ -> space -> -
        http://a/?b« »http://c/ -> space -> -
        URL:« »a:b -> space -> -
        C:/My« »Files -> space -> -
        localhost:8080/a« »b -> space -> -
        http://a:80« »x -> space -> -
        http://a/«é»?ü#ß -> non-ascii: rule `IRI` -> http://a/%C3%A9?%C3%BC#%C3%9F
        http://b«ü»ro.example/ -> non-ascii -> -
        http://a/100«%» -> bad-escape -> http://a/100%25
        http://a/«%4»g%41 -> bad-escape -> http://a/%254g%41
        http://a/?a«[»]=1 -> bracket: `%5B` -> http://a/?a%5B%5D=1
        http://a/«|»{}^"<>` -> unsafe-character: `%7C` -> http://a/%7C%7B%7D%5E%22%3C%3E%60
        http://a/b«\»c -> backslash -> -
        http://a/?b«\»c -> backslash -> http://a/?b%5Cc
        http://good.example«\»@evil.example/ -> backslash -> -
        http://a/#b«#»c#d -> second-hash -> http://a/#b%23c%23d
        http://a/«␉»b -> control: tab -> -
        http://a/«␊»b -> control: line break -> -
        h«␀»t␀t␀p␀ -> control: UTF-16 -> -
        http://a/«�» -> not-utf8 -> -
        «» -> empty -> -
    "#,
    );
    assert_rejects(
        "http://a/«\u{202E}»b -> invisible -> -\nhttp://a/«é»\u{200B} -> non-ascii -> -",
    );
}

#[test]
fn rejects_enclosing_delimiters() {
    assert_rejects(
        r#"
        «␠␉»http://a/␠ -> outer-space -> http://a/
        http://a/«␠␠» -> outer-space -> http://a/
        «<»http://a/> -> wrapped -> http://a/
        «<URL:»http://a/b c> -> wrapped -> http://a/b%20c
        «"»http://a/" -> wrapped -> http://a/
        «“»http://a/” -> wrapped -> http://a/
        «C:\My Files\a.txt» -> windows-path -> file:///C:/My%20Files/a.txt
        «\\server\share» -> windows-path -> -
        «www.example.com»/a -> missing-scheme -> https://www.example.com/a
        «www.example.com@evil.example» -> missing-scheme -> -
        «www.html» -> missing-scheme -> -
        «readme.md» -> missing-scheme: relative reference -> -
        «»//a/b -> missing-scheme -> -
        «ht tp»://a -> bad-scheme -> -
    "#,
    );
}

#[test]
fn rejects_invalid_authorities() {
    assert_rejects(
        "
        x://a@b«@»c/ -> second-at -> -
        http://a:«80x»/ -> bad-port: only digits -> -
        x://u@[::1]:«x» -> bad-port -> -
        ftp://demo:«ab»#cd@example.com/ -> bad-port: password -> -
        http://«2001:db8::1»/ -> ipv6-without-brackets -> http://[2001:db8::1]/
        http://«2001:db8::1:80»/ -> ipv6-without-brackets -> -
        http://[fe80::1«%25eth0»]/ -> ipv6-zone -> -
        http://[«1:2:3:4:5:6:7:8:9»]/ -> ipv6-too-many-groups -> -
        http://[«1:2:3:4::5:6:7:8»]/ -> ipv6-too-many-groups -> -
        http://[«1::2::3»]/ -> bad-ipv6: only one -> -
        http://[«1:2»]/ -> bad-ipv6 -> -
        http://«[::1»/x -> bad-ipv6: closing -> http://[::1]/x
        http://«[»::1:80/ -> bad-ipv6: closing -> -
    ",
    );
}

#[test]
fn validates_http_and_ws() {
    assert_accepts("http://a HTTPS://a:/ http://a:65535 http://a:00080/#f http://1.2.3.4/ http://[::1]:1 http://1a http://a1
             http://0xg http://1.a http://x http://a.0y http://. http://1.. http://a%2E1b ws://a WSS://a:1/?q httpx:a htpt:a");
    assert_rejects(
        "
        http://«u:p»@a/ -> userinfo -> -
        http://«»/a -> empty-host -> -
        https://a:«65536»/ -> port-too-large -> -
        http://a:«99999999999999999999» -> port-too-large -> -
        http://«127.1»/ -> numeric-host -> -
        http://«2130706433» -> numeric-host -> -
        http://«1» -> numeric-host -> -
        http://«1.1.1.256» -> numeric-host -> -
        http://«1.2.3.4.» -> numeric-host -> -
        http://«a.0X7f» -> numeric-host -> -
        http://«0x» -> numeric-host -> -
        http://«a%2e%31%2E» -> numeric-host -> -
        http«:/»example.com/a -> missing-slashes -> http://example.com/a
        http«:»www.example.com -> missing-slashes -> http://www.example.com
        http«:/»a-b.net -> missing-slashes -> http://a-b.net
        http«:/»index.php/a -> missing-slashes -> -
        http«:/»index.html -> missing-slashes -> -
        http«:/»docs/a -> missing-slashes -> -
        http«:/»../a -> missing-slashes -> -
        http«:/»www.a.b@c -> missing-slashes -> -
        ws://a/«#f» -> fragment -> -
        wss://«u»@a/ -> userinfo -> -
        ws://«127.1» -> numeric-host -> -
        ws«:»a -> missing-slashes -> -
        ws://a/b« »c -> space -> ws://a/b%20c
    ",
    );
}

#[test]
fn validates_ftp_and_file() {
    assert_accepts(
        "ftp://a ftp://u:p@[::1]:21/~a/b;type=I#f file:/a file:/// file://h/a?q#f FILE:///C:/a",
    );
    assert_rejects(
        "
        ftp://a/b«?c» -> query -> -
        ftp://a/b«;type=x» -> bad-ftp-type -> -
        ftp://a/b;type=a#c« »d -> space -> ftp://a/b;type=a#c%20d
        ftp://a/b#;« »d -> space -> ftp://a/b#;%20d
        ftp://«»/a -> empty-host -> -
        ftp«:/»ftp.example.com/a -> missing-slashes -> ftp://ftp.example.com/a
        file:«a/b» -> bad-file-path: absolute -> -
        file://«notes.txt» -> bad-file-path: is a host -> -
        file://«C:»/a -> bad-file-host -> -
        file:///«/»h/a -> bad-file-path: too many -> -
        file:///C«|»/a -> bad-file-path: drive -> file:///C:/a
        file:///a/b«|» -> unsafe-character -> file:///a/b%7C
        file:///«|» -> unsafe-character -> file:///%7C
        file:/a« »b -> space -> file:/a%20b
        file://a« »b/ -> space -> -
    ",
    );
}

#[test]
fn validates_mailto() {
    assert_accepts("mailto: mailto:?a= mailto:a&b=c@d,e@%5B::1%5D#f mailto:%22a;b@c%22@d mailto:%C3%A9@a?b=%F0%9F%98%80 mailto:a@b#%FF
             mailto:%22%5C%5C%5C%22it's%5C%20ugly%5C%5C%5C%22%22@example.org");
    assert_rejects(
        "
        mailto:«nobody» -> bad-address: needs an `@` -> -
        mailto:a@b,«c»,d@e -> bad-address: needs an `@` -> -
        mailto:a@b,«»?c=d -> bad-address -> -
        mailto:a«%40»b -> bad-address -> mailto:a@b
        mailto:«//»a@b -> bad-address -> mailto:a@b
        mailto:«a@b;c@d» -> bad-address: comma -> -
        mailto:a@b,« c@d» -> bad-address: comma -> -
        mailto:« a@b» -> bad-address: cannot hold a space -> -
        mailto:«a;b@c» -> bad-address: is not a mail address -> -
        mailto:«a..b@c»?d=e -> bad-address: is not a mail address -> -
        mailto:«[a]@c» -> bad-address: is not a mail address -> -
        mailto:«A%20B%3Ca@b%3E» -> bad-address: display name -> -
        mailto:«a@b&subject=c%20d» -> bad-header: starts with `?` -> -
        mailto:«é»@b -> non-ascii -> -
        mailto:a@b«%» -> bad-escape -> -
        mailto:a@b?c=d«?»e=f -> bad-header: separated by -> -
        mailto:a@b?c=d«&e» -> bad-header: name=value -> -
        mailto:?body=http:«/»/a/?b -> bad-header -> -
        mailto:?body=a«/»b/c=d -> bad-header -> mailto:?body=a%2Fb%2Fc%3Dd
        mailto:?body=a«/»b#c -> bad-header -> -
        mailto:?body=a«=»b -> bad-header -> mailto:?body=a%3Db
        mailto:?body=a« »b -> space -> mailto:?body=a%20b
        mailto:a@b#c«#» -> second-hash -> mailto:a@b#c%23
        mailto:«a»#b -> bad-address -> -
        mailto:a@b?c=%C3%A9«%E9» -> not-utf8 -> -
        mailto:«%C3»@b -> not-utf8 -> -
        mailto:?«a:b»=x -> bad-header: name of a header field -> -
        mailto:?a=1&«»=x -> bad-header: name of a header field -> -
        mailto:?«%C3%A9»=x -> bad-header: name of a header field -> -
        mailto:?cc=a@b&«%43C»=c@d -> bad-header: only once -> -
        mailto:?body=x«%0A»y -> bad-header: line break -> mailto:?body=x%0D%0Ay
    ",
    );
}

#[test]
fn validates_tel_and_data() {
    assert_accepts("tel:+1 tel:+1;isub=a;b#f tel:+1;EXT=2 tel:*1;b;phone-context=+1 tel:1;phone-context=a.b. tel:*55%23;phone-context=a
             data:, data:,a?b#c data:a/b;c=d;BASE64, data:;base64,QQ data:;base64,QQ== data:;base64,QUI%3D
             data:;base64,QU%0AJ%2B data:;base64,QQ=%20= data:;base64=a,!");
    assert_rejects(
        "
        tel:«555-0123» -> no-phone-context -> -
        tel:«1»#2;phone-context=a -> no-phone-context -> -
        tel:+1« »201%20555 -> space -> tel:+1-201-555
        tel:+1«%20»2 -> space -> tel:+1-2
        tel:«//»+1 -> bad-number -> tel:+1
        tel:+1«/»/2 -> bad-number -> -
        tel:+1«é» -> unexpected -> -
        tel:+«#» -> unexpected -> -
        tel:+«» -> ends-early -> -
        tel:«» -> ends-early -> -
        tel:1;a=«» -> ends-early -> -
        tel:+1;a=b« »c -> space -> tel:+1;a=b%20c
        tel:+1;a=«[» -> bracket -> tel:+1;a=%5B
        tel:+1;a=«[»; -> bracket -> -
        tel:+1;a;«A=1» -> repeated-parameter -> -
        tel:+1;«ext=a» -> bad-parameter -> -
        tel:+1;ext=1;«ISUB=2» -> bad-parameter: not both -> -
        tel:1«%20»2;phone-context=a -> space -> tel:1-2;phone-context=a
        tel:+1«%»23 -> bad-number -> -
        tel:+1;«isub» -> bad-parameter -> -
        tel:+1;«phone-context=a» -> bad-parameter: everywhere -> -
        tel:1;«phone-context=1»;phone-context=a -> bad-parameter: a domain -> -
        data:text/plain«» -> bad-data -> -
        data:a/b«;utf8»,c -> bad-media-type: name=value -> -
        data:«text»,c -> bad-media-type: type/subtype -> -
        data:«a/b; c=d»,e -> bad-media-type: no spaces -> -
        data:«te%20xt»/plain,a -> bad-media-type: even encoded -> -
        data:a/b;«c%3Dd»=e,a -> bad-media-type: even encoded -> -
        data:,«<»a> -> unsafe-character -> data:,%3Ca%3E
        data:;base64,QU«!» -> bad-base64 -> -
        data:;base64,Q%55«%21» -> bad-base64 -> -
        data:;base64,QUJD«=» -> bad-base64 -> -
        data:;base64,QUJDQ«=» -> bad-base64 -> -
        data:;base64,QUI=«=» -> bad-base64 -> -
        data:;base64,QQ=«Q» -> bad-base64 -> -
        data:;base64,«QUJD%51» -> bad-base64: cut short -> -
    ",
    );
    let with_parameters =
        |count| (0..count).fold("tel:+1".to_owned(), |uri, index| format!("{uri};p{index}"));
    assert_accepts(&with_parameters(64));
    assert_eq!(urigram::parse(&with_parameters(65)).unwrap_err().code(), "too-long");
}

#[test]
fn validates_urn() {
    assert_accepts("urn:ISSN:0167-6423 urn:issn:2434561x urn:isan:0000-0000-2CEA-0000-1-0000-0000-Y urn:isan:0000-0000-2cea-0000-1
             urn:isbn:0-395-36341-1 urn:isbn:080442957X urn:isbn:978-0-395-36341-6 urn:isbn:9780306406157 urn:isbn:9783161484100
             urn:oid:1.3.6.1 urn:uuid:F81D4FAE-7dec-11d0-a765-00a0c91e6bf6 urn:website:language:html:head urn:urn-7:a
             urn:ab:a?+b?+c?=d?=#e urn:oids:a");
    assert_rejects(
        "
        urn:«a»:b -> bad-nid -> -
        urn:«-ab»:c -> bad-nid -> -
        urn:«URN-0»:c -> bad-nid: number -> -
        urn:ab«» -> bad-nss -> -
        urn:ab:«/c» -> bad-nss -> -
        urn:ab:c«?»d -> bad-urn-component -> -
        urn:ab:c?+d«?=» -> bad-urn-component -> -
        urn:ab:c?+d«?=/e» -> bad-urn-component -> -
        urn:ab:c« »d -> space -> urn:ab:c%20d
        urn:ab:c#d«#» -> second-hash -> urn:ab:c#d%23
        urn:isbn:0-395-36341-«2» -> check-digit: it is `1` -> -
        urn:ISBN:978-0-395-36341-«0» -> check-digit: it is `6` -> -
        urn:issn:2434-561«0» -> check-digit: it is `X` -> -
        urn:isan:0000-0000-2CEA-0000-«2»-0000-0000-Y -> check-digit: it is `1` -> -
        urn:isan:0000-0000-2CEA-0000-1-0000-0000-«Z» -> check-digit: it is `Y` -> -
        urn:isbn:«123» -> bad-isbn -> -
        urn:issn:«123» -> bad-issn -> -
        urn:isan:«123» -> bad-isan -> -
        urn:UUID:«123» -> bad-uuid -> -
        urn:OID:«1.02» -> bad-oid -> -
    ",
    );
}

#[test]
fn a_typed_uri_rejects_other_schemes() {
    use urigram::{FtpUri, HttpUri, Urn};

    assert_eq!(HttpUri::parse("ftp://a/").unwrap_err().code(), "wrong-scheme");
    assert_eq!(Urn::parse("http://a/ b").unwrap_err().span(), 0..4);
    assert_eq!(FtpUri::parse("a/b").unwrap_err().code(), "missing-scheme");
    assert_eq!(HttpUri::parse("é:a").unwrap_err().offset(), 0);
    assert!(HttpUri::try_parse("ftp://a/").is_none() && HttpUri::try_parse("http://u@a").is_none());
    assert!(HttpUri::try_parse("http:a").is_none() && HttpUri::try_parse("http://a").is_some());
    assert_eq!(
        urigram::HttpUriWithUserinfo::parse("http://u:p@a/").unwrap().userinfo(),
        Some("u:p")
    );
    assert!(urigram::HttpUriWithUserinfo::parse("http://u@127.1/").is_err());
}

#[test]
#[cfg(target_pointer_width = "64")]
fn input_of_4_gib_is_rejected_unread() {
    // Zeroed pages are never touched, so this takes no memory. The allocator of `tests/library` would touch them.
    let huge = vec![0; urigram::MAX_INPUT + 1];
    assert_eq!(urigram::Rule::find("URI").unwrap().check(&huge).unwrap_err().code(), "too-long");
}

#[test]
fn a_malformed_reference_system_is_reported_before_a_coordinate() {
    let error = urigram::parse("geo:323482,4306480;crs=EPSG:32618").unwrap_err();
    assert_eq!(error.code(), "bad-geo-parameter");
}

#[test]
fn debug_omits_the_value_of_an_ldap_extension() {
    let uri = urigram::LdapUri::parse("ldap://a/????!x-bindpw=secret").unwrap();
    assert_eq!(
        format!("{:?}", uri.extensions().next().unwrap()),
        r#"LdapExtension { is_critical: true, name: "x-bindpw", .. }"#
    );
}
