//! Hosts are validated as a WHATWG client reads them.

use urigram::encoding::{Component, encode};
use urigram::request::HostField;
use urigram::{ErrorKind, HttpUri};
use url::{Host, ParseError, Url};

use crate::sampling::{get_stride, scale_count};

fn parse_host(name: &str) -> Result<(), ErrorKind> {
    let text = format!("http://{}/", encode(name, Component::Host));
    HttpUri::parse(&text).map(drop).map_err(|error| error.kind())
}

/// Returns whether the `url` crate reads `name` as an address, or fails to.
fn assert_agrees_with_url(name: &str) -> bool {
    let (actual, expected) = (parse_host(name), Host::parse(&encode(name, Component::Host)));
    let is_numeric = matches!(expected, Ok(Host::Ipv4(_)) | Err(ParseError::InvalidIpv4Address));
    match expected {
        Ok(Host::Ipv4(address)) if address.to_string() == name => assert_eq!(actual, Ok(())),
        _ if is_numeric => assert!(actual.is_err(), "{name:?}"),
        // The `url` crate also allows these four, which RFC 3986 does not.
        Ok(Host::Domain(domain)) if domain.contains(['"', '`', '{', '}']) => {
            assert_eq!(actual, Err(ErrorKind::BadHost))
        }
        Ok(_) => assert_eq!(actual, Ok(()), "{name:?}"),
        Err(_) => {}
    }
    is_numeric
}

#[test]
fn no_code_point_disguises_an_address_or_a_delimiter() {
    let (uts46, mut numeric_count) = (idna::uts46::Uts46::new(), 0);
    for character in ('\0'..'\u{100}').chain(('\u{100}'..=char::MAX).step_by(get_stride(211))) {
        let name = format!("a{character}a");
        let (mapped, _) = uts46.to_unicode(
            name.as_bytes(),
            idna::AsciiDenyList::EMPTY,
            idna::uts46::Hyphens::Allow,
        );
        let has_delimiter = mapped.contains(|mapped: char| {
            mapped.is_ascii_control() || " #%/:<>?@[\\]^|".contains(mapped)
        });
        assert!(!has_delimiter || parse_host(&name) == Err(ErrorKind::BadHost), "{name:?}");

        // Only a character that maps to ASCII can be part of a number.
        let patterns: &[_] = if mapped.is_ascii() {
            &["1_", "_", "0x_", "0_1", "_x1", "a_1", "1.2.3.4_", "1._"]
        } else {
            &["1_"]
        };
        for pattern in patterns {
            numeric_count += usize::from(assert_agrees_with_url(
                &pattern.replace('_', character.encode_utf8(&mut [0; 4])),
            ));
        }
    }
    assert!(numeric_count > scale_count(2000), "{numeric_count}");
}

#[test]
fn every_server_host_has_the_same_validation() {
    for (host, kind) in [
        ("127%E3%80%820%E3%80%820%E3%80%821", ErrorKind::NumericHost),
        ("2130706433%C2%AD", ErrorKind::NumericHost),
        ("%C2%AD", ErrorKind::EmptyHost),
        ("a%00b.example.org", ErrorKind::BadHost),
        ("a.example%3A8080", ErrorKind::BadHost),
        ("a%EF%BC%8F.b.example.org", ErrorKind::BadHost),
        ("a%2541.org", ErrorKind::BadHost),
        ("%FF.org", ErrorKind::BadHost),
    ] {
        for scheme in ["http", "https", "ws", "wss", "ftp"] {
            assert_eq!(
                urigram::parse(&format!("{scheme}://{host}/")).unwrap_err().kind(),
                kind,
                "{scheme} {host}"
            );
        }
        assert_eq!(HostField::parse(host).unwrap_err().kind(), kind, "{host}");
    }
    assert_eq!(
        urigram::parse_iri("http://１２７.0.0.１/").unwrap_err().kind(),
        ErrorKind::NumericHost
    );
    assert_eq!(Url::parse("http://１２７.0.0.１/").unwrap().host_str(), Some("127.0.0.1"));
    assert_eq!(parse_host("bücher.example"), Ok(()));
}

/// The quick test of a plain host reads its last three characters.
#[test]
fn no_ending_of_a_plain_name_disguises_a_number() {
    const CHARACTERS: [&str; 10] = ["", "0", "9", "x", "X", "a", "F", "g", ".", "-"];

    let mut numeric_count = 0;
    for number in 0..CHARACTERS.len().pow(4) {
        let ending = [1, 10, 100, 1000].map(|unit| CHARACTERS[number / unit % 10]).concat();
        for start in ["a.", "0x", "a.0x1"] {
            numeric_count += usize::from(assert_agrees_with_url(&format!("{start}{ending}")));
        }
    }
    assert!(numeric_count > 1000, "{numeric_count}");
}
