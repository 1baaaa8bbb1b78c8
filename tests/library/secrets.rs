use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use urigram::reference::{explain_masked, explain_resolution_masked};
use urigram::rules::Components;
use urigram::text::{mask_secrets, redact};
use urigram::{Iri, IriRef, Rule, Uri};

use crate::sampling::scale_count;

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
        assert!(!mask_secrets(text).contains("SECRET"), "{text}");
        assert!(mask_secrets(text).contains("@h"), "{text}");
    }
    assert_eq!(mask_secrets("http://u:SECRET%40h/"), "http://***%40h/");
    for text in [
        "mailto:a@b",
        "https://a.example/@b c",
        "http://localhost:8080/?a=b@c",
        "http://[::1]:1/@a",
        "a/b@c",
    ] {
        assert_eq!(mask_secrets(text), text);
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
    assert!(format!("{:?}", Components::from(uri)).contains("token=***"));
}

#[test]
fn masks_a_named_value_in_any_list() {
    for (text, expected) in [
        ("password=S", "password=***"),
        ("/100%?token=S", "/100%?token=***"),
        ("host=db password=S;S user=a", "host=db password=*** user=a"),
        (r"host=db password = 'S\' a=S' user=a", "host=db password =*** user=a"),
        ("Password=S S=S;Server=db", "Password=***;Server=db"),
        ("Server=db; Pwd=S&S#S S;User Id=a", "Server=db; Pwd=***;User Id=a"),
        ("DSN=a;PWD={S}};a=S};UID=a", "DSN=a;PWD=***;UID=a"),
        (r#"a=1;password="S;S""#, "a=1;password=***"),
        ("jdbc:db2://db:1/app:password=S;user=a;", "jdbc:db2://db:1/app:password=***;user=a;"),
        ("x://db;password=S@S", "x://***"),
        ("https://a.example/?q=a,token=S&page=2", "https://a.example/?q=a,token=***&page=2"),
        ("https://auth.example/page=2", "https://auth.example/page=2"),
    ] {
        assert_eq!(mask_secrets(text), expected);
    }
}

#[test]
fn shows_the_scheme_and_the_dotted_host_of_a_valid_uri() {
    for (text, expected) in [
        ("git+ssh://git@example.org/a.git@v1", "git+ssh://***@example.org/a.git@v1"),
        ("https://u:S@example.org/S@v1", "https://***@example.org/***@v1"),
        ("https://token=S@example.org/a", "https://***@example.org/a"),
        ("http://a.example/?b=x://u:p@c", "http://a.example/?b=x://***@c"),
        ("anna:S@db", "anna:***@db"),
        ("http://registry:4873/@scope/pkg", "http://registry:4873/@scope/pkg"),
        ("file:///a%20b/c@d", "file:///a%20b/c@d"),
    ] {
        assert_eq!(mask_secrets(text), expected);
    }
}

#[test]
fn masks_up_to_the_at_sign_after_a_one_label_host() {
    for (text, expected) in [
        ("https://ab/S@example.com/a.git", "https://ab/***@example.com/a.git"),
        ("http://anna:1?a=S@db", "http://anna:1?a=***@db"),
        ("postgres://u:S@S/S@db/app", "postgres://***@db/app"),
        ("ssh://git@server/a.git@v1", "ssh://***@server/***@v1"),
    ] {
        assert_eq!(mask_secrets(text), expected);
    }
    // The mask hides the "?", but the values after it are still in the query.
    assert_eq!(redact("http://a/b?c@e&f=S"), "http://a/***&f=***");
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

/// All that the library shows people about `text`.
fn collect_shown_text(text: &str) -> String {
    let mut shown = format!("{} {} {}", mask_secrets(text), redact(text), explain_masked(text));
    if let Err(error) = urigram::parse(text) {
        shown += &format!("{} {:?}", error.message(), error.edits(text));
    }
    if let Some(reference) = IriRef::try_parse(text) {
        let components = Components::from(reference);
        shown += &format!("{reference:?} {} {components:?}", reference.redacted());
        shown += &explain_resolution_masked(&Iri::parse("a://b/c").unwrap(), &reference);
    }
    if let Some(base) = Iri::try_parse(text) {
        shown += &explain_resolution_masked(&base, &IriRef::parse("./a").unwrap());
    }
    shown
}

// `Q` and `Z` occur only in the secret.
proptest! {
    #![proptest_config(ProptestConfig { cases: scale_count(3000) as u32, rng_seed: RngSeed::Fixed(3986), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_text_for_people_shows_part_of_a_password(
        head in "(https://|postgres://|jdbc:mysql://|<ftp://|http:/|ws:\\\\\\\\|//|)(admin|first\\.last|)",
        password in "([ -~]{0,3}|[0-9]{0,2}[/?#])Q[ -~]{0,6}Z[ -~]{0,3}",
        tail in "(db|h\\.example:1)(|/app|/a b|/a@b\\^)",
    ) {
        let text = format!("{head}:{password}@{tail}");
        // A valid URI shows its host if that has a dot, and `a.b:1?c=d@e` has no password.
        let reference = IriRef::try_parse(&text);
        let host = reference.and_then(|iri| iri.host_str()).filter(|_| text.matches('@').count() > 1 || reference.unwrap().userinfo().is_none());
        if host.is_some_and(|host| host.contains('.') && (host != "first.last" || password.contains('=') || password.ends_with('/'))) {
            return Ok(());
        }
        let is_query_value = password.split_once('?').is_some_and(|(_, query)| query.contains('='));
        if is_query_value && reference.is_some_and(|iri| iri.has_authority() && iri.userinfo().is_none()) {
            return Ok(());
        }
        let shown = collect_shown_text(&text);
        prop_assert!(!shown.contains(['Q', 'Z']), "{}", shown);
    }

    #[test]
    fn no_text_for_people_shows_part_of_a_named_value(
        text in prop_oneof![
            "(|host=db |--|a:|a=1,)(password|PWD|db_pass)=[a-z]Q[!-:<-~]{0,6}Z(| user=a)",
            "(|Server=db;|a=1; |jdbc:x://db;|x://db/a;|jdbc:x://db/a:)Password=[a-z]Q[ -:<-~]{0,6}Z;User=a",
            "(|a=1 |a=1;|x:/a\\?)secret=('Q[ -&(-\\[]{0,6}Z'|\\{Q[ -\\[]{0,6}Z\\})(| a=1|;a=1|&a=1)",
            "(http://a\\.example/|ftp://a/|data:,|urn:ab:c)(|a/|\\?a=1,)token=Q[a-z/.]{0,6}Z",
        ],
    ) {
        let shown = collect_shown_text(&text);
        prop_assert!(!shown.contains(['Q', 'Z']), "{}", shown);
    }

    #[test]
    fn debug_shows_the_same_text_as_mask_secrets(text in "(a:|http:|)(//|)[a1:@/?#.;=]{0,12}(key=a|)") {
        if let Some(reference) = IriRef::try_parse(&text) {
            prop_assert_eq!(format!("{reference:?}"), format!("IriRef({:?})", mask_secrets(&text)));
        }
    }
}
