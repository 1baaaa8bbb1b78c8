use nom::{IResult, Parser};
use nom_locate::LocatedSpan;
use urigram::request::{Form, HostField, RequestTarget};
use urigram::rules::{LookupError, rfc3986, rfc3987};
use urigram::{Host, Iri, IriRef, Rfc1808Url, Rule, Tree, Uri, UriRef};

#[test]
fn rules_take_any_input_and_error_type() {
    let text: IResult<&str, &str, ()> = rfc3987::isegment("é/ü");
    assert_eq!(text, Ok(("/ü", "é")));
    let bytes: IResult<&[u8], &[u8]> = rfc3986::scheme(b"http:\xFF");
    assert_eq!(bytes, Ok((&b":\xFF"[..], &b"http"[..])));
    let mut second_line =
        nom::sequence::preceded(nom::bytes::tag("\n "), rfc3986::uri::<_, nom::error::Error<_>>);
    let (rest, uri) = second_line.parse(LocatedSpan::new("\n a:b c")).unwrap();
    assert_eq!((*uri, uri.location_line(), uri.get_column(), *rest), ("a:b", 2, 2, " c"));
}

#[test]
fn rules_are_found_by_name() {
    let find = |name| Rule::find(name).map(Rule::name);
    assert_eq!(find("uri-REFERENCE"), Ok("rfc3986:URI-reference"));
    assert_eq!(find("host"), Ok("rfc3986:host"));
    assert_eq!(find("httpurl"), Ok("rfc1738:httpurl"));
    assert_eq!(find("RFC1738:gopher+_string"), Ok("rfc1738:gopher-string"));
    assert_eq!(find("net_loc"), Ok("rfc1808:net-loc"));
    assert_eq!(find("rfc3987:scheme"), Ok("rfc3986:scheme"));
    assert_eq!(find("url"), Err(LookupError::Ambiguous(vec!["rfc1738:url", "rfc1808:URL"])));
    assert_eq!(
        [find("rfc3986:httpurl"), find("rfc0:URI"), find("")],
        [const { Err(LookupError::Unknown) }; 3]
    );
}

#[test]
fn a_rule_gives_the_components_that_it_holds() {
    let present = |rule, text| {
        let components = Rule::find(rule).unwrap().components(text).unwrap();
        components
            .iter()
            .filter_map(|(name, text)| Some(format!("{name}={}", text?)))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(present("authority", "a:80"), "host=a port=80");
    assert_eq!(present("ihier-part", "//u@é/b"), "userinfo=u host=é path=/b");
    assert_eq!(present("namestring", "urn:ab:c?=d"), "scheme=urn path=ab:c query==d");
    assert_eq!(
        present("ftpurl", "ftp://a?b:p@c:1/d"),
        "scheme=ftp userinfo=a?b:p host=c port=1 path=/d"
    );
    assert_eq!(present("rfc1738:url", "http://a/b?c"), "scheme=http host=a path=/b query=c");
    assert_eq!(present("newsurl", "news:a@b"), "scheme=news path=a@b");
    assert_eq!(present("fileurl", "file:///a"), "scheme=file path=/a");
    assert_eq!(present("origin-form", "/a/b?q"), "path=/a/b query=q");
    assert_eq!(present("rfc1808:URL", "http://a?b/c;p"), "scheme=http host=a?b path=/c");
    assert_eq!(present("dec-octet", "1"), "");
}

#[test]
fn components_come_in_order_and_debug_masks_userinfo() {
    let components = Rule::find("URI").unwrap().components("a://u:p@h/b#").unwrap();
    let texts = [Some("a"), Some("u:p"), Some("h"), None, Some("/b"), None, Some("")];
    assert_eq!(components.texts(), texts);
    let debug = format!("{components:?}");
    assert!(debug.contains(r#""userinfo": Some("***"), "host": Some("h")"#), "{debug}");
}

#[test]
fn a_rule_is_known_by_its_full_name() {
    let rule = |name| Rule::find(name).unwrap();
    assert_eq!(rule("URI"), rule("rfc3986:URI"));
    assert_ne!(rule("rfc1738:host"), rule("rfc3986:host"));
    assert_eq!(format!("{0} {0:?}", rule("URI")), r#"rfc3986:URI Rule("rfc3986:URI")"#);
}

#[test]
fn hosts_are_typed() {
    let host = |text| UriRef::parse(text).unwrap().host().unwrap();
    assert_eq!(host("//[::ffff:1.2.3.4]"), Host::Ipv6("::ffff:102:304".parse().unwrap()));
    assert_eq!(
        [host("//[v1.a]"), host("//01.2.3.4"), host("//")],
        [Host::IpvFuture("v1.a"), Host::Name("01.2.3.4"), Host::Name("")]
    );
}

#[test]
fn a_tree_can_be_pruned_and_has_a_limit() {
    let rule = Rule::find("URI").unwrap();
    let tree = rule.tree("a://b").unwrap();
    assert_eq!(
        tree.root().pruned(1).descendants().map(|node| node.text()).collect::<Vec<_>>(),
        ["a://b", "a", "//b"]
    );
    assert_eq!(
        serde_json::to_string(&tree.root().pruned(0)).unwrap(),
        r#"{"rule":"rfc3986:URI","start":0,"end":5,"children":[]}"#
    );
    let longest = format!("a:{}", "b".repeat(Tree::MAX_INPUT - 2));
    assert!(rule.tree(&longest).is_ok());
    assert_eq!(rule.tree(&(longest + "b")).unwrap_err().code(), "too-long");
}

#[test]
fn an_error_names_the_rule_and_what_was_expected() {
    let error = Uri::parse("http://a/b c").unwrap_err();
    assert_eq!(
        (error.offset(), error.rule(), error.citation()),
        (10, "rfc3986:segment", Some("RFC 3986 section 2"))
    );
    assert_eq!(Uri::parse("http://a b").unwrap_err().rule(), "rfc3986:reg-name");
    assert_eq!(
        Rule::find("scheme").unwrap().check("a_").unwrap_err().expected().to_string(),
        r#"a letter, a digit, "+", "-", "." or the end of the input"#
    );
    let error = Iri::parse("a:é\u{E000}").unwrap_err();
    assert_eq!((error.offset(), error.code()), (4, "not-in-iri"));
    assert_eq!(Rule::find("IRI").unwrap().repair("a:é\u{E000}é b").unwrap(), "a:é%EE%80%80é%20b");
    assert_eq!(UriRef::parse("1a:b").unwrap_err().code(), "colon-in-first-segment");
}

#[test]
fn a_path_never_becomes_a_host_or_a_scheme() {
    let base = Uri::parse("a:/b").unwrap();
    assert_eq!(base.resolve(&UriRef::parse("..//g").unwrap()), "a:/.//g");
    assert_eq!(UriRef::parse("/a/%2e%2E//g").unwrap().normalize(), "/.//g");
    assert_eq!(UriRef::parse("./a:b").unwrap().normalize(), "./a:b");
    assert_eq!(base.relativize(&Uri::parse("a:/c:d").unwrap()).unwrap(), "/c:d");
    assert!(base.relativize(&Uri::parse("a:/c/../d").unwrap()).is_err());
    let old = |text| Rfc1808Url::parse(text).unwrap();
    assert_eq!(old("a:/b").resolve(&old("./c/../;x")).unwrap(), "a:/;x");
    assert_eq!(old("http://a").resolve(&old("g")).unwrap(), "http://a/g");
    assert_eq!(old("file:///a/b").resolve(&old("c")).unwrap(), "file:///a/c");
    assert!(old("b").resolve(&old("c")).is_err());
}

#[test]
fn iris_share_the_operations() {
    let base = Iri::parse("http://É/ü/a").unwrap();
    assert_eq!(base.resolve(&IriRef::parse("../ß").unwrap()), "http://É/ß");
    assert_eq!(base.resolve(&UriRef::parse("b").unwrap()), "http://É/ü/b");
    let punycode = |text| {
        Iri::parse(text)
            .unwrap()
            .to_uri_with_punycode()
            .map(String::from)
            .map_err(|error| error.code())
    };
    assert_eq!(
        punycode("http://u@B%C3%BCcher.example:1/"),
        Ok("http://u@xn--bcher-kva.example:1/".into())
    );
    assert_eq!(punycode("http://a／b.example/"), Err("bad-domain"));
}

#[test]
fn parses_request_targets() {
    let host = HostField::parse("www.example.org:8080").unwrap();
    assert_eq!((host.host(), host.port()), (Host::Name("www.example.org"), Some(8080)));
    for (method, text, form, path, uri) in [
        ("GET", "//a/b?c", Form::Origin, "//a/b", "http://www.example.org:8080//a/b?c"),
        ("GET", "https://a/b?c", Form::Absolute, "/b", "https://a/b?c"),
        ("CONNECT", "example.com:443", Form::Authority, "", "http://example.com:443"),
        ("OPTIONS", "*", Form::Asterisk, "", "http://www.example.org:8080"),
    ] {
        let target = RequestTarget::parse_for(method, text).unwrap().into_owned();
        assert_eq!(
            (target.form(), target.path(), target.to_uri(false, &host).as_str()),
            (form, path, uri)
        );
    }
    for (method, text) in [
        ("GET", "a:443"),
        ("CONNECT", "/"),
        ("CONNECT", "a:"),
        ("CONNECT", "a:65536"),
        ("GET", "/#f"),
        ("GET", "http://u@a/"),
        ("GET", ""),
    ] {
        assert!(RequestTarget::parse_for(method, text).is_err(), "{method} {text}");
    }
    assert!(
        HostField::parse("").is_ok()
            && HostField::parse("u@a").is_err()
            && HostField::parse(":80").is_err()
    );
}

#[test]
fn every_escape_is_normalized_at_every_offset_of_a_window() {
    for (byte, padding_length) in
        (0..=u8::MAX).flat_map(|byte| (24..70).map(move |length| (byte, length)))
    {
        let prefix = format!("?{}", "z".repeat(padding_length));
        let is_unreserved = byte.is_ascii_alphanumeric() || b"-._~".contains(&byte);
        let expected = match is_unreserved {
            true => format!("{prefix}{}", char::from(byte)),
            false => format!("{prefix}%{byte:02X}"),
        };
        for text in [format!("{prefix}%{byte:02X}"), format!("{prefix}%{byte:02x}")] {
            assert_eq!(UriRef::parse(&text).unwrap().normalize(), expected);
        }
    }
}
