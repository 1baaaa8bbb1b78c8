//! The operations that keep the type of a typed URI.

use std::borrow::Cow;

use urigram::encoding::DecodeError;
use urigram::{AnyUri, BuildError, Error, FtpUri, Host, HttpUri, Iri, Uri, UriRef, Urn, WsUri};

#[test]
fn join_keeps_type_and_reports_offsets_in_reference() {
    let base = HttpUri::parse("https://example.com/a/b").unwrap();
    let target: HttpUri<String> = base.join(UriRef::parse("../c?d").unwrap()).unwrap();
    assert_eq!(target.request_target(), "/c?d");
    for (reference, code, span) in [
        ("c d", "space", 1..2),
        ("//127.1/x/../y", "numeric-host", 2..7),
        ("http://a:65536/", "port-too-large", 9..14),
        ("mailto:a@b", "wrong-scheme", 0..6),
    ] {
        let error = base.join(reference).unwrap_err();
        assert_eq!((error.code(), error.span()), (code, span), "{reference}");
        assert!(error.offset() <= reference.len());
    }
    let error = WsUri::parse("ws://a/b/c").unwrap().join("../d#e").unwrap_err();
    assert_eq!((error.code(), error.offset()), ("fragment", 4));

    assert!(matches!(AnyUri::from(base).join("mailto:a@b"), Ok(AnyUri::Mailto(_))));
    assert_eq!(Uri::from(base).join("//127.1").unwrap(), "https://127.1");
    assert!(Uri::from(base).join("é").is_err());
    assert_eq!(Iri::parse("a:/b").unwrap().join("é").unwrap(), "a:/é");
}

#[test]
fn normal_form_keeps_type_and_updates_parts() {
    let normal: HttpUri<Cow<str>> =
        HttpUri::parse("HTTP://%41.example:80").unwrap().to_normalized();
    assert_eq!((normal.as_str(), normal.server_host_str()), ("http://a.example/", "a.example"));
    let unchanged = Uri::from(normal.to_normalized());
    assert!(matches!(Cow::from(unchanged), Cow::Borrowed(_)));

    assert_eq!(Urn::parse("URN:EX:a%2f").unwrap().to_normalized().nss(), "a%2F");
    let AnyUri::Ftp(ftp) = urigram::parse("ftp://A:21/b/../%63").unwrap().to_normalized() else {
        panic!("the variant changed");
    };
    assert_eq!(ftp.file_name().unwrap(), "c");
}

#[test]
fn builder_starts_with_scheme_and_checks_result() -> Result<(), Error> {
    let uri =
        HttpUri::builder().host("::1").push_segment("a/b").append_pairs([("n", 1)]).build()?;
    assert_eq!(uri, "https://[::1]/a%2Fb?n=1");
    assert_eq!(uri.server_host(), Host::Ipv6(std::net::Ipv6Addr::LOCALHOST));
    assert_eq!(HttpUri::builder().scheme("http").host("a").user("u").build()?, "http://u@a");
    assert_eq!(WsUri::builder().host("a").build()?, "wss://a");
    assert_eq!(FtpUri::builder().host("a").build()?.server_host(), Host::Name("a"));
    assert_eq!(HttpUri::builder().path("/a").build(), Err(BuildError::MissingHost));
    Ok(())
}

#[test]
fn build_and_decode_errors_convert_to_error() {
    let build = |host| Error::from(HttpUri::builder().host(host).build().unwrap_err());
    assert_eq!(build("127.1").code(), "numeric-host");
    assert_eq!(build("a:80").code(), "bad-edit");
    assert_eq!(build("a:80").to_string(), BuildError::BadHost.to_string());

    let error =
        Uri::parse("a:/b/c%FF").unwrap().decoded_segments().next_back().unwrap().unwrap_err();
    assert_eq!(error, DecodeError::NotUtf8(4));
    assert_eq!((Error::from(error).code(), Error::from(error).offset()), ("not-utf8", 4));
}
