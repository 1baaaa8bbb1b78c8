use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use urigram::{Uri, UriRef};

use crate::invariants;
use crate::sampling::scale_count;

fn generate_text() -> impl Strategy<Value = String> {
    let heads = [
        "", "", "http://", "x:", "x://h", "ftp://", "file:", "mailto:", "urn:ab:", "tel:+1",
        "data:", "ws://", "<", "www.a.b",
    ];
    let pieces = [
        "a",
        "B",
        "1",
        "/",
        "/",
        "/",
        ".",
        "..",
        ":",
        "@",
        "?",
        "#",
        "%",
        "%2e",
        "%2F",
        "%c3%a9",
        "%FF",
        "é",
        "豆",
        " ",
        "\n",
        ",",
        ";",
        "=",
        "&",
        "+",
        "[::1]",
        "[",
        ")",
        ">",
        "\\",
        ";base64,",
        "\u{202E}",
        "aaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
    ];
    let pieces = prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..8);
    (prop::sample::select(heads.to_vec()), pieces)
        .prop_map(|(head, pieces)| head.to_owned() + &pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: scale_count(20_000) as u32, rng_seed: RngSeed::Fixed(3986), failure_persistence: None, ..Default::default() })]

    #[test]
    fn invariants_hold_for_arbitrary_input(text in generate_text()) {
        invariants::assert_unary_invariants(&text);
    }

    #[test]
    fn invariants_hold_for_arbitrary_pairs(first in generate_text(), second in generate_text()) {
        invariants::assert_binary_invariants(&first, &second);
    }
}

/// Every text of up to `length` of these characters.
fn enumerate_texts(alphabet: &str, length: usize) -> Vec<String> {
    let mut texts = vec![String::new()];
    for index in 0.. {
        match texts.get(index).filter(|text| text.len() < length).cloned() {
            Some(text) => texts.extend(alphabet.chars().map(|last| format!("{text}{last}"))),
            None => break,
        }
    }
    texts
}

/// RFC 3986 section 5.2.4, literally.
fn remove_dot_segments(path: &str) -> String {
    let (mut input, mut output) = (path.to_owned(), String::new());
    while !input.is_empty() {
        if let Some(rest) = input.strip_prefix("../").or(input.strip_prefix("./")) {
            input = rest.into();
        } else if input.starts_with("/./") || input == "/." {
            input.replace_range(..input.len().min(3), "/");
        } else if input.starts_with("/../") || input == "/.." {
            input.replace_range(..input.len().min(4), "/");
            output.truncate(output.rfind('/').unwrap_or(0));
        } else if input == "." || input == ".." {
            input.clear();
        } else {
            let end = input[1..].find('/').map_or(input.len(), |slash| slash + 1);
            output.extend(input.drain(..end));
        }
    }
    output
}

#[test]
fn resolving_follows_the_rfc_for_every_short_path() {
    let paths =
        |length| enumerate_texts("a./", length).into_iter().filter(|path| !path.starts_with("//"));
    for base in paths(5) {
        let (text, directory) =
            (format!("x:{base}"), &base[..base.rfind('/').map_or(0, |slash| slash + 1)]);
        for path in paths(6).skip(1) {
            let expected = remove_dot_segments(&if path.starts_with('/') {
                path.clone()
            } else {
                format!("{directory}{path}")
            });
            let guard = if expected.starts_with("//") { "/." } else { "" };
            assert_eq!(
                Uri::parse(&text).unwrap().resolve(&UriRef::parse(&path).unwrap()),
                format!("x:{guard}{expected}"),
                "{path} against {text}"
            );
        }
    }
}

#[test]
fn no_reference_is_shorter_than_the_one_that_relativize_gives() {
    let references = enumerate_texts("a./?:", 6);
    for base in
        ["x://a", "x://a/a/a/a?a", "x://a/a//", "x://a/../a", "x:", "x:a/a", "x:/a/", "x:/.//a/"]
            .map(|base| Uri::parse(base).unwrap())
    {
        for reference in references.iter().filter_map(|text| UriRef::try_parse(text)) {
            let target = base.resolve(&reference);
            let shortest = base.relativize(&target).unwrap();
            assert!(
                shortest.as_str().len() <= reference.as_str().len(),
                "{reference} beats {shortest} from {base} to {target}"
            );
            assert_eq!(base.resolve(&shortest), target);
        }
    }
}
