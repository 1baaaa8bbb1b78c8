//! `FixPlan`.

use urigram_lint::DocumentFormat::{
    self, Csv, Html, Json, JsonLines, Markdown, Mdx, NQuads, NTriples, Text,
};
use urigram_lint::{FixError, FixPlan, ReadOptions};

use crate::sampling::scale_count;
use crate::{create_variants, include_code, list_items, select_column, select_pointer};

fn fix_document(document: &[u8], format: DocumentFormat) -> Result<Vec<u8>, FixError> {
    fix_with_options(document, format, &ReadOptions::default())
}

fn fix_with_options(
    document: &[u8],
    format: DocumentFormat,
    options: &ReadOptions,
) -> Result<Vec<u8>, FixError> {
    let (plan, mut fixed) = (FixPlan::new(document, format, options, |_| true)?, Vec::new());
    plan.write_fixed(document, &mut fixed).unwrap();
    plan.verify_fixed(&fixed[..]).map(|()| fixed)
}

#[test]
fn changes_only_the_invalid_characters_in_every_encoding() {
    // `§` marks a space that the fix encodes, and `¶` one that it removes.
    for (format, options, template) in [
        (
            Markdown,
            include_code(),
            "🙂 [a](<¶b§\\_c&amp;d.e>) `[e](< f g>)`\n\n[h]: <http://i/é§j¶> 'k l'\n",
        ),
        (Mdx, include_code(), "<img\n  alt='a b' src='é§c.d' />\n"),
        (Html, include_code(), "<p>é\n<a href=' b&#39;c§d?e&f=&amp;g ' title='http://h/i j.k'>\n"),
        (Csv, select_column("url"), "n;url\n🙂;\"¶http://a/b;c\"\n2;http://a/d¶\n"),
        (Json, select_pointer("/a b"), "{\"a b\":\n\"http:\\/\\/a\\/\\ud83d\\ude42\\u00e9¶\"}"),
        (NTriples, include_code(), "<¶http://a/\\u00E4> <a:c> \"d e\" .\n"),
    ] {
        let [originals, expected] = [(" ", " "), ("%20", "")].map(|(inner, outer)| {
            create_variants(&template.replace('§', inner).replace('¶', outer))
        });
        for (original, expected) in originals.iter().zip(expected) {
            assert_eq!(
                fix_with_options(original, format, &options).unwrap(),
                expected,
                "{template}"
            );
            assert_eq!(
                fix_with_options(&expected, format, &options).unwrap(),
                expected,
                "{template}"
            );
        }
    }
}

#[test]
fn encodes_brackets_only_in_the_query_of_an_http_link() {
    let fixed = fix_document(b"[a](HTTP://b/?c[]=d|e^f#g)", Markdown).unwrap();
    assert_eq!(fixed, b"[a](HTTP://b/?c%5B%5D=d%7Ce%5Ef#g)");
    let document =
        b"[a](http://b/c[0]) [a](http://b/#c|d) [a](ftp://b/?c[]) [a](?c[]) [a](http://b/?c[]=%)";
    assert_eq!(fix_document(document, Markdown).unwrap(), document);
}

#[test]
fn leaves_ambiguous_links_code_and_secrets() {
    for link in [
        "http://a b/",
        "http://a/?token=b c",
        "ftp://u:p/q r@h/",
        "http://a/b http://c/d",
        "##a",
        "a%",
        "a\\b",
        "javascript:f(a, b)",
        "' + a + '",
        "@Url.Action(a, b)",
        "$(a b)",
        "{a b}",
    ] {
        let document = format!("<a href=\"{link}\">");
        assert_eq!(fix_document(document.as_bytes(), Html).unwrap(), document.as_bytes(), "{link}");
    }
}

#[test]
fn leaves_every_link_that_is_only_detected() {
    for (format, document) in [
        (Text, "<a href=\"http://a/b c\"> http://a/?b[]"),
        (Markdown, "http://a/?b[] `http://a/?b[]` {{ '<a href=\"b c\">' }}"),
        (Mdx, "<Card href=\"http://a/?b[]\" />"),
        (Html, "<meta content=\"http://a/?b[]\">"),
        (Csv, "n,url\n1,http://a/?b[] \n"),
        (Json, "[\" http://a/\"]"),
    ] {
        let fixed = fix_with_options(document.as_bytes(), format, &include_code()).unwrap();
        assert_eq!(fixed, document.as_bytes(), "{document}");
    }
}

#[test]
fn keeps_undecodable_bytes() {
    let fixed = fix_document(b"caf\xE9\xE9 <a href='b c.d'> \xE9", Html).unwrap();
    assert_eq!(fixed, b"caf\xE9\xE9 <a href='b%20c.d'> \xE9");
}

#[test]
fn rejects_a_malformed_file() {
    assert!(matches!(fix_document(b"[\"http://a/b c\"", Json), Err(FixError::Read(_))));
}

#[test]
fn random_documents_are_read_and_fixed_idempotently() {
    let tokens: Vec<&[u8]> = "<a href='c d.e'>|www.a|$|{{|}}|/*|!!! a|- |```|import |http://a/|a:|[|]|](|]: |(|)|<|>|<a href=|<!--|-->|<script>|</script>|\"|'|`|\\|\\u00|&amp;|&|%|,|;|:|{|}|*|_|> |---| |\n|\r|\n\n|é|🙂|b| .|\0"
        .split('|')
        .map(str::as_bytes)
        .chain([&b"\xE9"[..], b"|"])
        .collect();
    let (mut random, mut change_count) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..scale_count(10_000) {
        let document: Vec<u8> =
            (0..20).flat_map(|_| tokens[random.usize(..tokens.len())]).copied().collect();
        for format in [Text, Markdown, Mdx, Html, Csv, Json, JsonLines, NQuads] {
            let count_items =
                |document| list_items(document, format, &ReadOptions::default()).len();
            assert!(
                list_items(&document, format, &include_code()).len()
                    >= count_items(&document).min(1)
            );
            if let Ok(fixed) = fix_document(&document, format) {
                assert_eq!(fix_document(&fixed, format).unwrap(), fixed);
                change_count += usize::from(fixed != document);
            }
        }
    }
    assert!(change_count > scale_count(500), "{change_count}");
}
