//! Markdown, HTML and plain text.

use urigram_lint::DocumentFormat::{Html, Markdown, Text};
use urigram_lint::ReadOptions;

use crate::{assert_items, include_code, list_items};

#[test]
fn markdown_yields_each_kind_of_link() {
    let document = r#"é [a](b\_c "title") [![i](<d e.png>)](f&amp;g) []()
<http://h/i> <j@k.example> [l][m] http://n/_o_/p\_q. <img src="r">

> [s](
> t)

| u |
|---|
| [`](`](v) |

[m]:
  <w\>x> 'title'
[unused]: y
"#;
    let expected = [
        "1:7 b_c",
        "1:28 d e.png",
        "1:39 f&g",
        "1:51 ",
        "2:2 http://h/i",
        "2:35 http://n/_o_/p_q",
        "2:64 r",
        "5:3 t",
        "9:10 v",
        "12:4 w>x",
        "13:11 y",
    ];
    assert_items(document, Markdown, &ReadOptions::default(), &expected);
}

#[test]
fn markdown_code_is_read_only_on_request() {
    let document = "---\nk: http://a\n---\n`http://b` <code>http://c</code> [http://d](e)\n\n```\nhttp://f\n```\n\n<!-- http://g -->\n\n    http://h\n\n---\nhttp://i\n---\n";
    assert_items(document, Markdown, &ReadOptions::default(), &["4:45 e", "15:1 http://i"]);
    let expected = [
        "2:4 http://a",
        "4:2 http://b",
        "4:18 http://c",
        "4:35 http://d",
        "4:45 e",
        "7:1 http://f",
        "10:6 http://g",
        "12:5 http://h",
        "15:1 http://i",
    ];
    assert_items(document, Markdown, &include_code(), &expected);
}

#[test]
fn html_yields_each_url_attribute() {
    let document = r#"<!doctype html><A HREF=a ping=" b c"><p title="http://x">
<img src=' d e ' srcset="f,g 1x, h, i 2x"><form action="?j&amp;k&copy=1">
<meta http-equiv=refresh content="0; URL='l'"><meta content="http://m">
<script src=n>"<a href=x>"</script><noscript><object data=o></noscript>
<!-- <a href=x> --><textarea><a href=x></textarea><div data=x><a href="">"#;
    let expected = [
        "1:24 a",
        "1:33 b",
        "1:35 c",
        "2:12 d e",
        "2:26 f,g",
        "2:34 h",
        "2:37 i",
        "2:57 ?j&k&copy=1",
        "3:43 l",
        "3:62 http://m",
        "4:13 n",
        "4:59 o",
        "5:72 ",
    ];
    assert_items(document, Html, &ReadOptions::default(), &expected);
}

#[test]
fn html_text_is_read_only_on_request() {
    let document = "<p title='see http://a'>&lt;http://b?c&amp;d&gt;\n<script>'http://e?f&amp;'</script><!--http://g-->http://h";
    assert_items(document, Html, &ReadOptions::default(), &[]);
    let expected = [
        "1:15 http://a",
        "1:29 http://b?c&d",
        "2:10 http://e?f&amp;",
        "2:39 http://g",
        "2:50 http://h",
    ];
    assert_items(document, Html, &include_code(), &expected);
}

#[test]
fn comment_ignores_only_the_next_link() {
    let options = ReadOptions::default();
    let expected = ["2:9 ignored: a", "2:19 b"];
    assert_items(
        "<!-- urigram-ignore: reason -->\n<a href=a><a href=b>",
        Html,
        &options,
        &expected,
    );
    assert_items("<!--urigram-ignore-->\n[aaaaa](a) [bbbb](b)", Markdown, &options, &expected);
    assert_items("`<!-- urigram-ignore -->` [a](b)", Markdown, &options, &["1:31 b"]);
    let expected = ["1:1 a://urigram-ignore", "2:1 ignored: a://c", "2:7 a://d"];
    assert_items("a://urigram-ignore # urigram-ignore\na://c a://d", Text, &options, &expected);
}

#[test]
fn undecodable_bytes_affect_only_their_link() {
    let items = list_items(b"caf\xE9 [a](b) [c](d\xE9)", Markdown, &ReadOptions::default());
    assert_eq!(items, ["1:10 b", "1:17 d\u{FFFD}"]);
}

#[test]
fn text_keeps_a_wrapped_link_whole_across_batches() {
    for padding_length in (64 << 10) - 24..(64 << 10) {
        let document = "\n".repeat(padding_length) + "<http://a/b-\r\n c>\r\nhttp://d";
        let expected = [
            format!("{}:2 http://a/b-c", padding_length + 1),
            format!("{}:1 http://d", padding_length + 3),
        ];
        assert_eq!(list_items(document, Text, &ReadOptions::default()), expected);
    }
}

#[test]
fn size_limit_skips_a_line_and_rejects_a_document() {
    let document = "a".repeat(urigram_lint::MAX_UNIT_LENGTH + 1) + "\nhttp://a";
    let options = ReadOptions::default();
    let expected = ["1:1 error: the line is longer than the limit of 64 MiB", "2:1 http://a"];
    assert_eq!(list_items(&document, Text, &options), expected);
    assert_eq!(
        list_items(&document, Html, &options),
        ["1:1 error: the document is longer than the limit of 64 MiB"]
    );
}
