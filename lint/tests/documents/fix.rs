//! `FixPlan`.

use urigram_lint::DocumentFormat::{
    self, Csv, Html, Json, JsonLines, Markdown, NQuads, NTriples, Text,
};
use urigram_lint::{FixError, FixPlan, ReadOptions};

use crate::{create_variants, include_code, list_items};

fn fix_document(document: &[u8], format: DocumentFormat) -> Result<Vec<u8>, FixError> {
    let (options, mut fixed) = (ReadOptions::default(), Vec::new());
    let plan = FixPlan::new(document, format, &options, |_| true)?;
    plan.write_fixed(document, &mut fixed).unwrap();
    plan.verify_fixed(&fixed[..]).map(|()| fixed)
}

#[test]
fn changes_only_the_invalid_characters_in_every_encoding() {
    // `§` marks a space that the fix encodes.
    for (format, template) in [
        (Markdown, "🙂 [a](<b§\\_c&amp;d>) `[e](<f g>)`\n\n[h]: <http://i/é§j> 'k l'\n"),
        (Html, "<p>é\n<a href=' b&#39;§c?d&e=&amp;f ' title='g h'>\n"),
        (Csv, "n;url\n🙂;\"http://a/b;§c.pdf\"\n2;http://a/d§e\n"),
        (Json, "{\"a b\":\n\"http:\\/\\/a\\/\\ud83d\\ude42§\\u00e9\"}"),
        (NTriples, "<http://a/\\u00E4§b> <a:c> \"d e\" .\n"),
        (Text, "é <a href=\"http://a/b§c\"> d\n"),
    ] {
        let [originals, expected] =
            [" ", "%20"].map(|text| create_variants(&template.replace('§', text)));
        for (original, expected) in originals.iter().zip(expected) {
            assert_eq!(fix_document(original, format).unwrap(), expected, "{template}");
            assert_eq!(fix_document(&expected, format).unwrap(), expected, "{template}");
        }
    }
}

#[test]
fn leaves_ambiguous_links_and_secrets() {
    let document =
        b"<a href='http://a b/'><a href='http://a/?token=b c'><a href='ftp://u:p/q r@h/'>";
    assert_eq!(fix_document(document, Html).unwrap(), document);
}

#[test]
fn keeps_undecodable_bytes() {
    let fixed = fix_document(b"caf\xE9\xE9 <a href='b c'> \xE9", Html).unwrap();
    assert_eq!(fixed, b"caf\xE9\xE9 <a href='b%20c'> \xE9");
    assert_eq!(
        fix_document(b"\xE9 http://a/100% \xE9", Text).unwrap(),
        b"\xE9 http://a/100%25 \xE9"
    );
}

#[test]
fn rejects_a_malformed_file() {
    assert!(matches!(fix_document(b"[\"http://a/b c\"", Json), Err(FixError::Read(_))));
}

#[test]
fn random_documents_are_read_and_fixed_idempotently() {
    let tokens: Vec<&[u8]> = "http://a/|a:|[|]|](|]: |(|)|<|>|<a href=|<!--|-->|<script>|</script>|\"|'|`|\\|\\u00|&amp;|&|%|,|;|:|{|}|*|_|> |---| |\n|\r|\n\n|é|🙂|b| .|\0"
        .split('|')
        .map(str::as_bytes)
        .chain([&b"\xE9"[..], b"|"])
        .collect();
    let (mut random, mut change_count) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..10_000 {
        let document: Vec<u8> =
            (0..20).flat_map(|_| tokens[random.usize(..tokens.len())]).copied().collect();
        for format in [Text, Markdown, Html, Csv, Json, JsonLines, NQuads] {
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
    assert!(change_count > 500, "{change_count}");
}
