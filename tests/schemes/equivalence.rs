use urigram::IriRef;

fn parse_pairs(table: &str) -> impl Iterator<Item = (IriRef<&str>, IriRef<&str>)> {
    let rows = table.lines().filter_map(|row| row.trim().split_once(' '));
    rows.map(|(a, b)| (IriRef::parse(a).unwrap(), IriRef::parse(b.trim()).unwrap()))
}

#[test]
fn normalizes_by_scheme() {
    let table = "
        HTTP://A:80              http://a/
        http://a                 http://a/
        http://a:/%7e?#          http://a/~?#
        https://u@é:0443?q       https://u@é/?q
        http://a:0080/           http://a/
        http://a:00/             http://a:0/
        https://a:080/           https://a:80/
        ftp://a:21               ftp://a/
        WSS://a:443              wss://a/
        x://A:80                 x://a:80
        http:a                   http:a
        URN:Ex:a%2c%41/../B?=%2f urn:ex:a%2C%41/../B?=%2F
        MAILTO:Jo%65@Ex.COM,b@C  mailto:Joe@ex.com,b@c
        mailto:a@%5BIPv6:A%5d    mailto:a@%5BIPv6:A%5D
        mailto:a@%5BIPv6:A%5D    mailto:a@%5BIPv6:A%5D
        DATA:,a/../%41           data:,a/../A
        TEL:+1;EXT=2             tel:+1;ext=2
        file:/a/../b             file:///b
        file://LOCALHOST/a?b     file:///a?b
        file://H/a               file://h/a
        file:/.//a               file:///.//a
        file:/./.a               file:///.a
    ";
    for (uri, normal) in parse_pairs(table) {
        assert_eq!(uri.normalize_by_scheme(), normal);
        assert!(
            matches!(
                std::borrow::Cow::from(normal.normalize_by_scheme()),
                std::borrow::Cow::Borrowed(_)
            ),
            "{normal}"
        );
    }
}

#[test]
fn accepts_equivalent_pairs() {
    let table = "
        http://example.com:80/~smith  http://EXAMPLE.com:/%7esmith
        http://a/é                    http://a/%C3%A9
        urn:example:a123,z456         URN:EXAMPLE:a123,z456?+abc?=xyz#789
        urn:example:a123%2Cz456       URN:EXAMPLE:a123%2cz456
        urn:isbn:0-8044-2957-x        urn:ISBN:080442957X
        tel:+1-(2);b;ext=3-4          tel:+12;EXT=34;B
        tel:1;phone-context=+1-2      tel:1;phone-context=+12
        tel:+1;x=%28                  tel:+1;x=(
        urn:isbn:0-395-36341-2        URN:ISBN:0-395-36341-2
        mailto:a@b,c@d                mailto:?to=a@B,c@d
        mailto:a@b,c@d                mailto:a@b?TO=c@D
        mailto:a@b?Subject=%2B        mailto:a@b?subject=+
        mailto:%22a%5D%22@EXAMPLE.org mailto:%22a%5D%22@example.org
        data:TEXT/Plain,a             data:,a
        data:a/b;C=d;charset=UTF-8,a  data:a/b;charset=utf-8;c=d;base64,YQ==
    ";
    for (a, b) in parse_pairs(table) {
        assert!(a.is_equivalent(&b) && a != b, "{a} {b}");
        assert_eq!(a.compute_equivalence_key().as_str(), b.compute_equivalence_key().as_str());
    }
}

#[test]
fn rejects_different_pairs() {
    let table = "
        http://a/b                    http://a/B
        http://a/                     https://a/
        http://a/?                    http://a/
        http://a/#f                   http://a/
        http://a/b%2Fc                http://a/b/c
        urn:example:a123,z456         urn:example:a123%2Cz456
        urn:example:a                 urn:example:%61
        urn:example:a-b               urn:example:ab
        urn:example:a/../b            urn:example:b
        mailto:A@b                    mailto:a@b
        tel:+1;a                      tel:+1
        tel:+1;a=+1-2                 tel:+1;a=+12
        tel:1;phone-context=a-b       tel:1;phone-context=ab
        urn:a:b/../c                  urn:x:y/../c
        x:a                           x:b
        tag:a.example,2000:x/../y     tag:b.example,2001:z/../y
        file:///C:/../x               file:///D:/../x
        mailto:?to=A@b                mailto:a@b
        mailto:?cc=a@b                mailto:a@b
        mailto:?subject=a             mailto:?subject=A
        data:a/b;c=d,                 data:a/b;c=D,
        data:,a?b                     data:,a
        data:;base64,!                data:;base64,$
        urn:isbn:a-b                  urn:isbn:ab
    ";
    for (a, b) in parse_pairs(table) {
        assert!(!a.is_equivalent(&b), "{a} {b}");
        assert_ne!(a.compute_equivalence_key().as_str(), b.compute_equivalence_key().as_str());
    }
}

#[test]
fn hosts_of_servers_compare_in_canonical_form() {
    for (first, second, expected) in [
        ("http://BÜCHER.example/", "http://bücher.example/", true),
        ("wss://b%C3%9Ccher.example:443", "wss://bücher.example/", true),
        ("ftp://[0:0::1]/", "ftp://[::0.0.0.1]/", true),
        ("http://bücher.example/", "http://xn--bcher-kva.example/", cfg!(feature = "idna")),
        ("http://ｅxample。com/", "http://example.com/", cfg!(feature = "idna")),
        ("http://faß.example/", "http://fass.example/", false),
        ("http://bücher.example./", "http://bücher.example/", false),
        ("http://[::ffff:1.2.3.4]/", "http://1.2.3.4/", false),
        ("http://a／b/", "http://a/b/", false),
        ("x://BÜCHER/", "x://bücher/", false),
    ] {
        let [first, second] = [first, second].map(|text| urigram::Iri::parse(text).unwrap());
        assert_eq!(first.is_equivalent(&second), expected, "{first} and {second}");
    }
    let [upper, lower] = ["http://B%C3%9C.example", "http://b%C3%BC.example:80/a"]
        .map(|text| urigram::HttpUri::parse(text).unwrap().origin());
    assert!(std::collections::HashSet::from([upper]).contains(&lower));
}
