//! Normalising keeps validity, equivalence and the meaning for the scheme.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use urigram::{AnyUri, Uri, UriRef};

use crate::sampling::scale_count;

fn generate_uri() -> impl Strategy<Value = String> {
    let heads = [
        "HTTP://A.b:80/",
        "ws://%61/",
        "ftp://h/",
        "file:/",
        "file:///C:/",
        "file://LocalHost/",
        "file://h/",
        "mailto:A%2e",
        "mailto:a@B.c?",
        "MAILTO:?to=a@B&body=",
        "tel:+1-2;x=",
        "tel:1%23;phone-context=A;",
        "data:,",
        "DATA:%74ext/Plain;a=b,",
        "data:;base64,QUJD",
        "urn:Ab:c",
        "urn:ab:c?+d",
        "x:",
        "x:/",
    ];
    let pieces = [
        "a", "B", "/", "/", "/", ".", "..", "%2e", "%2F", "%41", "%c3%a9", "%28", "@D", "=", ";",
        ",", "?", "#", "C:",
    ];
    (select(heads.to_vec()), prop::collection::vec(select(pieces.to_vec()), 0..7))
        .prop_map(|(head, pieces)| head.to_owned() + &pieces.concat())
}

/// What a client of the scheme would act on.
fn describe_meaning(uri: AnyUri<&str>) -> String {
    match uri {
        AnyUri::Http(uri) => uri.origin().to_string(),
        AnyUri::Ws(uri) => uri.origin().to_string(),
        AnyUri::Ftp(uri) => format!("{} {:?}", uri.effective_port(), uri.transfer_type()),
        AnyUri::File(uri) => format!("{}", uri.is_local()),
        AnyUri::Mailto(uri) => {
            let lower_domain = |address: &str| {
                address
                    .rsplit_once('@')
                    .map(|(name, domain)| format!("{name}@{}", domain.to_lowercase()))
            };
            format!(
                "{:?} {:?}",
                uri.to().map(|address| lower_domain(&address)).collect::<Vec<_>>(),
                uri.headers().collect::<Vec<_>>()
            )
        }
        AnyUri::Tel(uri) => format!("{:?}", AnyUri::from(uri).details()).to_lowercase(),
        AnyUri::Data(uri) => format!("{:?} {:?}", AnyUri::from(uri).details(), uri.decode()),
        AnyUri::Urn(uri) => format!("{}:{}", uri.nid(), uri.nss()).to_lowercase(),
        _ => String::new(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: scale_count(30_000) as u32, rng_seed: RngSeed::Fixed(3986), failure_persistence: None, ..Default::default() })]

    #[test]
    fn keeps_validity_equivalence_and_meaning(text in generate_uri()) {
        let Some(uri) = Uri::try_parse(&text) else { return Ok(()) };
        for normal in [uri.normalize(), uri.normalize_by_scheme()] {
            prop_assert!(normal.is_equivalent(&uri), "{} became {}", uri, normal);
            if let Ok(typed) = urigram::parse(&text) {
                prop_assert_eq!(urigram::parse(normal.as_str()).map(describe_meaning), Ok(describe_meaning(typed)), "{}", normal);
            }
            prop_assert!(!text.starts_with("file:///C:/") || normal.as_str().starts_with("file:///C:/"), "{}", normal);
        }
    }
}

#[test]
fn leaves_data_in_a_path_alone() {
    let base = Uri::parse("https://example.com/").unwrap();
    for text in [
        "data:text/plain,a/../b",
        "mailto:a/./b@example.com",
        "urn:example:%41/../b",
        "tel:+1;x=a/../b",
    ] {
        let reference = UriRef::parse(text).unwrap();
        assert_eq!([reference.normalize().as_str(), base.resolve(&reference).as_str()], [text; 2]);
    }
    // Resolving follows the RFC for a scheme that it does not know.
    let script = UriRef::parse("javascript:a=b/./c").unwrap();
    assert_eq!(
        [script.normalize().as_str(), base.resolve(&script).as_str()],
        ["javascript:a=b/./c", "javascript:a=b/c"]
    );
}

#[test]
fn keeps_a_drive_letter_and_a_valid_file_path() {
    for (text, expected) in [
        ("file:///C:/../x", "file:///C:/x"),
        ("file:/c%3a/a/../..", "file:/c%3A/"),
        ("file:///a/C:/../x", "file:///a/x"),
        ("file://h/a/..//b", "file://h/.//b"),
        ("x:///C:/../x", "x:///x"),
    ] {
        assert_eq!(Uri::parse(text).unwrap().normalize(), expected);
    }
}
