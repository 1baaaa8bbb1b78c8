//! The default validation for IRIs, and hosts in Punycode.

use urigram::{Uri, parse_iri};

#[test]
fn applies_the_checks_of_each_scheme() {
    for text in [
        "https://例え.example/Käse?é#ü",
        "mailto:é@bücher.example?subject=é",
        "urn:ab:é",
        "data:,é",
        "x:é",
        "a:b",
    ] {
        assert_eq!(parse_iri(text).unwrap(), text);
    }
    for (text, code, span) in [
        ("http:///é", "empty-host", ""),
        ("http://é:99999/é", "port-too-large", "99999"),
        ("http://é@ü/", "userinfo", "é"),
        ("ftp://é/ü?é", "query", "?é"),
        ("mailto:é?a=b", "bad-address", "é"),
        ("data:;base64,é", "bad-base64", "é"),
        ("http://a/é\u{202E}b", "invisible", "\u{202E}"),
        ("x:\u{200F}", "invisible", "\u{200F}"),
        ("http://a/é b", "space", " "),
        ("é/a", "missing-scheme", "é"),
    ] {
        let error = parse_iri(text).unwrap_err();
        assert_eq!((error.code(), &text[error.span()]), (code, span), "{text}");
    }
    assert_eq!(urigram::repair_iri("<http://é/ü b>").unwrap(), "http://é/ü%20b");
}

#[test]
#[cfg(feature = "idna")]
fn converts_hosts_to_and_from_punycode() {
    let to_ascii = |host: &str| {
        urigram::Iri::parse(&format!("http://{host}/"))
            .unwrap()
            .to_uri_with_punycode()
            .map(String::from)
    };
    assert_eq!(to_ascii("r3---é.example.").unwrap(), "http://xn--r3----fsa.example./");
    for host in [
        "-é.example",
        "é-.example",
        "é..example",
        &format!("é{}.example", "a".repeat(60)),
        &"é.".repeat(40),
    ] {
        assert_eq!(to_ascii(host).unwrap_err().code(), "bad-domain", "{host}");
    }
    let to_unicode = |text| Uri::parse(text).unwrap().to_iri_with_unicode_host().map(String::from);
    assert_eq!(
        to_unicode("http://u@XN--BCHER-KVA.example:1/xn--a").unwrap(),
        "http://u@bücher.example:1/xn--a"
    );
    assert_eq!(to_unicode("http://A_b/").unwrap(), "http://A_b/");
    assert_eq!(to_unicode("http://xn--a/").unwrap_err().code(), "bad-domain");
}

#[test]
#[cfg(feature = "idna")]
fn a_converted_host_moves_the_later_components() {
    let uri = Uri::parse("x://u@xn--bcher-kva.example:1/a?b#c").unwrap();
    let iri = uri.to_iri_with_unicode_host().unwrap();
    assert_eq!(
        (iri.host_str(), iri.port(), iri.path(), iri.query(), iri.fragment()),
        (Some("bücher.example"), Some("1"), "/a", Some("b"), Some("c"))
    );
    let urn = Uri::parse("urn://xn--bcher-kva").unwrap();
    assert_eq!(urn.to_iri_with_unicode_host().unwrap(), "urn://b%C3%BCcher");
}

#[test]
fn to_iri_keeps_invisible_characters_and_urns_encoded() {
    for text in [
        "a:%E3%85%A4",
        "a:%CD%8F",
        "a:%EF%B8%8F",
        "a:%E1%A0%8E",
        "a:%F0%9D%85%B3",
        "URN:ab:%41%C3%A9",
    ] {
        assert_eq!(Uri::parse(text).unwrap().to_iri(), text);
    }
}
