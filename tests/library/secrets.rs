use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use urigram::text::{mask_secrets, mask_userinfo, redact};
use urigram::{IriRef, Rule, Uri};

#[test]
fn userinfo_is_masked_in_invalid_text() {
    for text in [
        "ftp://u:SECRET@h/a b",
        "http://SECRET@h",
        "//u:SECRET@h",
        "ftp://u:SECRET#a@h/",
        "ftp://u:1/SECRET@h/ ",
        "ftp://u:/SECRET@h/",
        "http://u:a@SECRET@h",
        "http://u:a@b/SECRET@h",
        "http:/u:SECRET@h",
        r"http:\\u:SECRET@h",
        "u:SECRET@h/",
        " <URL:http://u:SECRET@h>",
        "ht tp://SECRET@h",
        "jdbc:mysql://u:SECRET@h",
        "http://u:a b?SECRET@h",
        "http://a/ http://u:SECRET@h/",
        "mailto:a@b?c=x://SECRET@h",
    ] {
        assert!(!mask_userinfo(text).contains("SECRET"), "{text}");
        assert!(mask_userinfo(text).contains("@h"), "{text}");
    }
    assert_eq!(mask_userinfo("http://u:SECRET%40h/"), "http://***%40h/");
    for text in [
        "mailto:a@b",
        "https://a.example/@b c",
        "http://localhost:8080/?a=b@c",
        "http://[::1]:1/@a",
        "a/b@c",
    ] {
        assert_eq!(mask_userinfo(text), text);
    }
}

#[test]
fn nothing_that_is_logged_holds_a_secret() {
    let text = "x://SECRET@h/p?a=SECRET&SECRET&SECRET==#access_token=SECRET";
    let uri = Uri::parse(text).unwrap();
    assert_eq!(uri.redacted(), "x://***@h/p?a=***&***&***#access_token=***");
    assert_eq!(redact(text), uri.redacted());

    let (text, rule) = ("x://SECRET@h", Rule::find("URI").unwrap());
    let (uri, error) = (Uri::parse(text).unwrap(), Uri::parse("x://SECRET SECRET@h").unwrap_err());
    let found: Vec<_> = urigram::extract(text).collect();
    let debug = format!(
        "{uri:?} {:?} {:?} {:?} {found:?} {error:?} {error}",
        uri.edit(),
        rule.tree(text),
        rule.components(text)
    );
    assert!(!debug.contains("SECRET"), "{debug}");
}

#[test]
fn masks_the_values_of_credentials_only() {
    for (text, expected) in [
        ("https://a.example/b c?page=2&token=S&q=x", "https://a.example/b c?page=2&token=***&q=x"),
        (
            "a:b?apiKey=S&X-Amz-Signature=S&client%5Fsecret=S",
            "a:b?apiKey=***&X-Amz-Signature=***&client%5Fsecret=***",
        ),
        ("a:b?code=S#access_token=S&state=1", "a:b?code=***#access_token=***&state=1"),
        ("a:b?pwd=S#S S&x=1", "a:b?pwd=***&x=1"),
        ("a:b;jsessionid=S", "a:b;jsessionid=***"),
        ("a:b?next=c%3Fx%3D1%26sig%3DS&y=2", "a:b?next=c%3Fx%3D1%26sig%3D***&y=2"),
        (
            "a:b?author=x&keyword=x&design=x&zipcode=1&key=",
            "a:b?author=x&keyword=x&design=x&zipcode=1&key=",
        ),
    ] {
        assert_eq!(mask_secrets(text), expected);
    }
    let uri = Uri::parse("x://u@h/@p?token=S").unwrap();
    assert_eq!(format!("{uri:?}"), r#"Uri("x://***@h/@p?token=***")"#);
    assert!(format!("{:?}", urigram::rules::Components::from(uri)).contains("token=***"));
}

#[test]
fn shows_the_real_host_of_a_valid_uri() {
    for text in [
        "http://app:3000/u?email=a@b.example",
        "http://registry:4873/@scope/pkg",
        "file:///a%20b/c@d",
    ] {
        assert_eq!(mask_secrets(text), text);
    }
    assert_eq!(mask_secrets("http://a/?b=x://u:p@c"), "http://a/?b=x://***@c");
}

#[test]
fn masks_a_password_that_starts_like_a_port() {
    for (text, expected) in [
        ("postgres://anna:2024#Secret@db:5432/app", "postgres://anna:2024#***@db:5432/app"),
        ("redis://:12/Secret@h:6379", "redis://:12/***@h:6379"),
        ("https://first.last:1?Secret@h", "https://first.last:1?***@h"),
        ("https://example.com:8080/logo@2x.png", "https://example.com:8080/logo@2x.png"),
        ("http://127.0.0.1:8080/logo@2x.png", "http://127.0.0.1:8080/logo@2x.png"),
    ] {
        assert_eq!(mask_secrets(text), expected);
    }
}

#[test]
fn shows_and_repairs_a_link_with_a_colon_and_an_at_sign_after_its_host() {
    let text = "https://fonts.example/css?family=Open Sans:wght@400";
    assert_eq!(mask_secrets(text), "https://fonts.example/css?family=Open Sans:***@400");
    assert_eq!(urigram::repair(text).unwrap(), text.replace(' ', "%20"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 30_000, rng_seed: RngSeed::Fixed(3986), failure_persistence: None, ..Default::default() })]

    /// `Q` and `Z` occur only in the password.
    #[test]
    fn no_text_for_people_shows_part_of_a_password(
        head in "(https://|postgres://|jdbc:mysql://|<ftp://|http:/|ws:\\\\\\\\|//|)(admin|first\\.last|)",
        password in "[ -~]{0,3}Q[ -~]{0,6}Z[ -~]{0,3}",
        tail in "(db|h\\.example:1)(|/app|/a b|/a@b\\^)",
    ) {
        let text = format!("{head}:{password}@{tail}");
        // Such text has a real host, which is shown, and no password.
        if IriRef::try_parse(&text).is_some_and(|iri| iri.has_authority() && iri.userinfo().is_none()) {
            return Ok(());
        }
        let mut shown = format!("{} {}", mask_secrets(&text), redact(&text));
        if let Err(error) = urigram::parse(&text) {
            shown += &format!("{} {:?}", error.message(), error.edits(&text)).replace("URI", "");
        }
        prop_assert!(!shown.contains(['Q', 'Z']), "{}", shown);
    }
}
