use std::assert_matches;

use urigram::rules::Components;
use urigram::{AnyUri, BuildError, HttpUri, HttpUriWithUserinfo, Uri, UriRef};

use crate::sampling::scale_count;

fn edit(text: &str) -> urigram::Builder<urigram::kind::UriRef> {
    UriRef::parse(text).unwrap().edit()
}

#[test]
fn data_stays_data() {
    assert_eq!(edit("x://h").host("a@b/c:1").build().unwrap(), "x://a%40b%2Fc%3A1");
    assert_eq!(
        edit("x://h").host("::1").user("a:b").password("c@d").build().unwrap(),
        "x://a%3Ab:c%40d@[::1]"
    );
    assert_eq!(
        edit("x://h/a/").push_segment("../x").push_segment("%2e%2e").build().unwrap(),
        "x://h/a/..%2Fx/%252e%252e"
    );
    assert_eq!(
        edit("").path("a?b#c").query("d#e").fragment("f#").build().unwrap(),
        "a%3Fb%23c?d%23e#f%23"
    );
    assert_eq!(edit("x://h").push_segment("..").build(), Err(BuildError::DotSegment));
    assert_eq!(edit("").scheme("a://b").build(), Err(BuildError::BadScheme));
}

#[test]
fn a_path_stays_a_path() {
    assert_eq!(edit("x://h").path("@evil").build().unwrap(), "x://h/@evil");
    assert_eq!(edit("x://h//a").host(None).build().unwrap(), "x:/.//a");
    assert_eq!(edit("x:a:b").scheme(None).build().unwrap(), "./a:b");
    assert_eq!(edit("x://u@h").host(None).build(), Err(BuildError::MissingHost));
    assert_eq!(edit("http://a/b").host("").build(), Err(BuildError::MissingHost));
    assert_eq!(Uri::builder().host("a").build(), Err(BuildError::MissingScheme));
}

#[test]
fn what_is_not_edited_stays_as_written() {
    let text = "HTTP://u:p@A:/%7e?a+b=1&&c=%2f&a%20b=2&d#";
    assert_eq!(
        edit(text).set_pair("a b", "+").build().unwrap(),
        "HTTP://u:p@A:/%7e?a%20b=%2B&&c=%2f&d#"
    );
    assert_eq!(
        edit(text).remove_pair("d").password(None).build().unwrap(),
        "HTTP://u@A:/%7e?a+b=1&&c=%2f&a%20b=2#"
    );
    assert_eq!(edit("?a=1").remove_pair("a").build().unwrap(), "");
    assert_eq!(
        edit("?a=1").set_pair("b", "").append_pair("a", "2").build().unwrap(),
        "?a=1&b=&a=2"
    );
}

#[test]
fn a_host_has_no_port_or_delimiter() {
    for (uri, host) in [
        ("x://h", "a.example:8080"),
        ("x://h", "[::1]:80"),
        ("http://h", "a/b"),
        ("ws://h", "http://a"),
    ] {
        assert_eq!(edit(uri).host(host).build(), Err(BuildError::BadHost), "{host}");
    }
    assert_eq!(edit("postgres://h").host("/var/run").build().unwrap(), "postgres://%2Fvar%2Frun");
    assert_eq!(edit("/example.org/a").scheme("https").build(), Err(BuildError::MissingHost));
}

#[test]
fn data_never_becomes_a_delimiter_of_the_scheme() {
    assert_eq!(edit("ftp://h/").push_segment("a;type=d").build().unwrap(), "ftp://h/a%3Btype=d");
    assert_eq!(
        edit("//h/a;b").push_segment("c;d").scheme("ftp").build().unwrap(),
        "ftp://h/a;b/c%3Bd"
    );
    assert_eq!(edit("http://h/").push_segment("a;b").build().unwrap(), "http://h/a;b");
    assert_eq!(edit("tel:+1;a=b").push_segment(";ext=1").build().unwrap(), "tel:+1;a=b/%3Bext%3D1");
    assert_eq!(edit("urn:ab:c?+d").append_pair("e?", "f").build().unwrap(), "urn:ab:c?+d&e%3F=f");
}

#[test]
fn the_pairs_of_a_mailto_uri_are_header_fields() {
    let mailto = || edit("mailto:a@b?BCC=c@d&x+y=1");
    assert_eq!(mailto().remove_pair("bcc").remove_pair("x y").build().unwrap(), "mailto:a@b?x+y=1");
    assert_eq!(
        mailto().query(None).set_pair("body", "a/b?\nc").build().unwrap(),
        "mailto:a@b?body=a%2Fb%3F%0D%0Ac"
    );
    assert_eq!(mailto().set_pair("subject", "a\r\nBcc: x@y").build(), Err(BuildError::LineBreak));
    assert_eq!(mailto().query("subject=a\nb").build(), Err(BuildError::LineBreak));
}

#[test]
fn a_removal_that_cannot_be_done_is_an_error() {
    for text in ["jdbc:postgresql://u:p@db/app", "user:password@host", "x://u:/password@h"] {
        assert_eq!(edit(text).password(None).build(), Err(BuildError::NotRemovable), "{text}");
        assert_eq!(edit(text).userinfo(None).build(), Err(BuildError::NotRemovable), "{text}");
    }
    assert_eq!(edit("jdbc:x://db:1/a").port(None).build(), Err(BuildError::NotRemovable));
    assert_eq!(edit("jdbc:x://db:1/a").host(None).build(), Err(BuildError::NotRemovable));
    for text in ["mailto:a@b", "http://a/@b", "http://u@a/", "http://u@a/@b?c=d@e"] {
        assert_eq!(edit(text).password(None).port(None).build().unwrap(), text);
    }
}

#[test]
fn removing_a_password_leaves_none() {
    for text in ["x://u:p@ss/word@db", "x://u:p@s.s/word@db", "x://u:1?a=b@db"] {
        assert_eq!(edit(text).password(None).build(), Err(BuildError::NotRemovable), "{text}");
    }
    for text in ["x://u:p@db/?password=p", "jdbc:x://db;PWD=p", "x://db/a:password=p;"] {
        assert_eq!(edit(text).password(None).build(), Err(BuildError::PasswordInPair), "{text}");
    }
    let builder = edit("x://u:p@example.com/a@v1?password=p&token=t").password(None);
    assert_eq!(builder.remove_pair("password").build().unwrap(), "x://u@example.com/a@v1?token=t");
}

#[test]
fn keeps_empty_segments() {
    for (text, segments, expected) in [
        ("x://h/", &["a", "", "b"][..], "x://h/a//b"),
        ("x://h", &["", "a"], "x://h//a"),
        ("x://h/a/", &["", ""], "x://h/a//"),
        ("x://h/a", &[""], "x://h/a/"),
    ] {
        assert_eq!(edit(text).push_segments(segments).build().unwrap(), expected);
    }
    assert_eq!(edit("x://h/a//b").pop_segment().push_segment("c").build().unwrap(), "x://h/a//c");
    assert_eq!(edit("x:").push_segments(["", "a"]).build(), Err(BuildError::EmptyFirstSegment));
}

#[test]
fn a_typed_uri_keeps_its_type_or_gives_an_error() {
    let uri = HttpUri::parse("https://example.com/a").unwrap();
    let edited: HttpUri<String> = uri.edit().port(8443).build().unwrap();
    assert_eq!(edited.borrowed().effective_port(), 8443);
    assert_matches!(uri.edit().host("127.1").build(), Err(BuildError::Invalid(error)) if error.code() == "numeric-host");
    let with_user: HttpUriWithUserinfo<String> = uri.edit().user("anna").build().unwrap();
    assert_eq!(with_user, "https://anna@example.com/a");

    let any = urigram::parse("ws://a/").unwrap();
    assert_matches!(any.edit().scheme("http").build(), Ok(AnyUri::Http(_)));
    assert_matches!(any.edit().fragment("f").build(), Err(BuildError::Invalid(_)));
    assert_matches!(any.edit().user("u").build(), Err(BuildError::Invalid(_)));
    assert_matches!(edit("ftp://a/").query("b").build_validated(), Err(BuildError::Invalid(_)));
}

#[test]
fn encoded_setters_change_no_character() {
    let uri = UriRef::parse("x://u%3A:p@h%41/a%20b?c%26#d%23").unwrap();
    let copy = edit("x:")
        .encoded_userinfo(uri.userinfo())
        .encoded_host(uri.host_str())
        .encoded_path(uri.path())
        .encoded_query(uri.query())
        .encoded_fragment(uri.fragment());
    assert_eq!(copy.build().unwrap(), uri);
    for path in ["/a?b", "/100%", "/é"] {
        assert_eq!(edit("x:").encoded_path(path).build(), Err(BuildError::BadEncoding("path")));
    }
    assert_eq!(edit("x:").encoded_host("a:1").build(), Err(BuildError::BadEncoding("host")));
    assert_eq!(
        urigram::Iri::parse("x:").unwrap().edit().encoded_path("/é").build().unwrap(),
        "x:/é"
    );
}

/// Applies the edits that `seed` selects to one of `uris`.
fn apply_random_edits(uris: &[&str], seed: u64) -> Result<UriRef<String>, BuildError> {
    const VALUES: [&str; 10] = ["", "a", "/", "//a", "a:b", "@", "::1", "ftp", "a;b", "a=1&b"];
    let mut random = fastrand::Rng::with_seed(seed);
    let mut builder = edit(random.choice(uris).unwrap());
    for _ in 0..random.usize(..6) {
        let value = random.choice(VALUES).unwrap();
        let optional = random.bool().then_some(value);
        builder = match random.u8(..15) {
            0 => builder.scheme(optional),
            1 => builder.userinfo(optional),
            2 => builder.password(optional),
            3 => builder.host(optional),
            4 => builder.port(optional.map(|_| random.u16(..))),
            5 => builder.path(value),
            6 => builder.encoded_path(value),
            7 => builder.push_segment(value),
            8 => builder.pop_segment(),
            9 => builder.query(optional),
            10 => builder.remove_pair(value),
            11 => builder.append_pair(value, "é"),
            12 => builder.set_pair(value, "2"),
            13 => builder.sort_query(),
            _ => builder.fragment(optional),
        };
    }
    let built = builder.build()?;
    let expected = Components::from(UriRef::parse(built.as_str()).unwrap());
    assert_eq!(Components::from(built.borrowed()), expected, "{built}");
    Ok(built)
}

/// The builder computes the offsets of its result, where other operations parse theirs.
#[test]
fn the_components_of_a_result_are_those_of_its_text() {
    const URIS: [&str; 8] =
        ["", "x:", "a/b:c", "//h", "x:////a", "x://:@:?#", "ftp://u:p@h:1/a?b#c", "ws://[::1]"];
    let built_count = (0..scale_count(20_000) as u64)
        .filter(|&seed| apply_random_edits(&URIS, seed).is_ok())
        .count();
    assert!(built_count > scale_count(10_000), "{built_count}");
}

/// The builder moves a long query and fragment out of its buffer.
#[test]
fn a_long_component_is_edited_as_a_short_one_is() {
    const URIS: [&str; 5] = ["x://h/a?b=Z&a#c", "x://h/Z?a#", "?#Z", "x:Z", "x://u@h:1?Z&a=Z#Z"];
    let lengthen = |text: &str| text.replace('Z', &"Z".repeat(1500));
    let long_uris = URIS.map(lengthen);
    for seed in 0..scale_count(3000) as u64 {
        let expected = apply_random_edits(&URIS, seed).map(|built| lengthen(built.as_str()));
        let actual = apply_random_edits(&long_uris.each_ref().map(String::as_str), seed);
        assert_eq!(actual.map(String::from), expected, "seed {seed}");
    }
}

#[test]
fn pops_and_pushes_segments() {
    for (text, expected) in [("/a/b/", "/a/b"), ("/a", "/"), ("/", "/"), ("a", ""), ("//h", "//h")]
    {
        assert_eq!(edit(text).pop_segment().build().unwrap(), expected);
    }
    assert_eq!(
        edit("ftp://h/a")
            .push_segments(["b;", "c"])
            .pop_segment()
            .pop_segment()
            .push_segment("d;")
            .build()
            .unwrap(),
        "ftp://h/a/d%3B"
    );
}

#[test]
fn sorts_and_removes_pairs_by_their_decoded_names() {
    assert_eq!(
        edit("?b=2&%61=%7e&b=1&a+=3").sort_query().build().unwrap(),
        "?%61=%7e&a+=3&b=2&b=1"
    );
    for (pattern, expected) in [
        ("utm_*", "?id=7&a_utm_b&é"),
        ("*utm*b", "?utm_a=1&id=7&utm%5F=2&é"),
        ("?", "?utm_a=1&id=7&utm%5F=2&a_utm_b"),
        ("ID", "?utm_a=1&id=7&utm%5F=2&a_utm_b&é"),
        ("*", ""),
    ] {
        let iri = urigram::IriRef::parse("?utm_a=1&id=7&utm%5F=2&a_utm_b&é").unwrap();
        assert_eq!(
            iri.edit().remove_pairs_matching(pattern).build().unwrap(),
            expected,
            "{pattern}"
        );
    }
}
