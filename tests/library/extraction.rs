//! `urigram::extract`. In the test texts, «» enclose a valid URI and ‹› an invalid one.

use crate::sampling::scale_count;

#[track_caller]
fn assert_links(annotated_texts: &[&str]) {
    for &expected in annotated_texts {
        let text = expected.replace(['«', '»', '‹', '›'], "");
        let mut actual = text.clone();
        for found in urigram::extract(&text).collect::<Vec<_>>().iter().rev() {
            let (open, close) = if found.is_valid() { ('«', '»') } else { ('‹', '›') };
            actual.replace_range(found.span(), &format!("{open}{}{close}", found.as_str()));
        }
        assert_eq!(actual, expected);
    }
}

#[test]
fn excludes_punctuation_and_markup() {
    assert_links(&[
        "See «https://a.example/b». Or «http://a.example/?c=d», («ftp://a.example/e»)!",
        "[text](«https://a.example/b_(c)») and [«https://a.example»](«https://b.example»), **«https://c.example/d»**",
        "|«https://a.example»|x| see.«https://a.example» 1.«git+ssh://a.example/b» _«https://a.example/d»_",
        "«http://a.example/b»,«http://c.example/d,e;f»;«http://g.example/?h,http://i» «http://a.example»'s «http://a.example»(b)",
        "**«http://a.example/b»**s «http://a.example/b»[^1] «http://a.example/b».[1] <!--«http://a.example/b»-->",
        "~~see «https://a.example/x»~~. «https://a.example/~b/c~~d» «https://a.example»,Anna;«https://a.example:8»;x",
        "Write to «mailto:a@b.example», call «tel:+1-201», or cite «urn:isbn:0-395-36341-1».",
        "«https://a.example/b/»<br> «https://a.example/b/»</a> «mongodb://a,b/c»",
    ]);
}

#[test]
fn ignores_labels_that_resemble_schemes() {
    assert_links(&[
        r"note:this, 12:30, std::vec, data:important, file:line, mailto: nobody, urn:, http:// and C:\dir",
        r#""http://" + host, <http://>, https://<host>/ and https:\/\/a.example"#,
    ]);
}

#[test]
fn explicit_delimiters_take_precedence() {
    assert_links(&[
        "[a](‹https://zh.example/wiki/C语言›) [b](«https://a.example/Yahoo!») [c](«https://a.example/b.» \"title\")",
        "[a](‹https://a.example/my docs/z.html›) [b](<‹https://a.example/b c.pdf›>) [c](«https://a.example/b», unclosed",
        "[a](‹https://a.example/?text=b https://c›) href=\"‹data:a/b,c xmlns='http://d'›\"",
        "<a href=\"‹https://a.example/my docs›\"> <img SRC='‹https://a.example/中文›'> href=\"«https://a.example/it's»\"",
        r#"{"html":"<a href=\"‹https://a.example/b c›\">","url":"‹https://a.example/my docs/z.html›"}"#,
        "`«https://a.example/b.»` '«https://a.example/c»' '«https://a.example/it's»' “«https://a.example»”",
        "<«https://a.example/b.»> <URL:«news:comp.misc»> <‹https://a.example/b c›> <«https://a.example» and more>",
        "msg=\"«https://a.example/b» is down\" \"«https://a.example/b» HTTP/1.1\" srcset=\"«http://a/b» 1x, «http://a/c» 2x\"",
        "<«https://a.example/x»\n«https://b.example/y»> [a](«http://localhost:3000»),anna@example.com",
    ]);
}

#[test]
fn excludes_color_codes_escapes_and_entities() {
    assert_links(&[
        "\x1b[32m«https://a.example/b»\x1b[0m \x1b[1;4m«redis://a»\x1b[K«http://a»\x1b(B«http://b» \"«http://a/b»\x1b[0m\"",
        r"\033[32m«https://a.example/b»\033[0m \e[1m«http://a»\e[0m \u001b[4m«http://a»\u001b[0m",
        r#"{"log":"a\n«https://a.example/x»\nnext\t«https://a.example/y»\" \u003c«http://a/b»\u003e"}"#,
        "&quot;«https://a.example/x»&quot; &lt;«http://a.example/b»&gt; &#39;«http://a/b»&#39; «http://a/b»&nbsp;c",
        "«http://a.example/?b&amp;c» %20«http://a» ?u%3D«http://a»",
    ]);
}

#[test]
fn finds_an_iri_whole() {
    assert_links(&[
        "‹https://a.example/A–B› ‹https://a.example/Rock_’n’_Roll› «https://a.example/b»– ‘«https://a.example/b»’",
        "‹https://a.example/£/x› ‹https://a.example/5€› ‹https://a.example/a×b› ‹https://a.example/tag/🙂› «http://a.example/b»🙂",
        "see ‹https://www.例え.example/a›, ‹http://例子.example› and ‹http://example.みんな/a› or ‹http://例え.テスト›",
        "‹https://zh.example/wiki/中文›。‹https://de.example/Dürst›, ‹https://a.example/?q=中文›",
        "see ‹https://zh.example/wiki/C语言› and ‹https://zh.example/wiki/埃尔娜·索尔伯格_(2020年)›.",
        "请访问«https://a.example/b»了解更多，或«https://a.example/»获取。«https://b.example»。",
        "请访问 «https://a.example/b»了解更多 或«https://a.example»和‹https://a.example/中文/x›，",
    ]);
}

#[test]
fn finds_an_invalid_link_whole() {
    assert_links(&[
        "‹https://a.example/?a[]=1› ‹https://a.example/100%› ‹https://a.example/{id}/a|b›.",
        r#"‹https://a.example/docs\readme.md› ‹http:\\a.example› ‹https://a.example/users/<id>/x› ‹https://a.example/?q="x"›"#,
        r#"‹https://a.example/?q=%7B"b":"c"%7D›"#,
        "«postgres://u:a)b@h/db» ‹ftp://u:a\"b@h› («http://[::1]:80»)a@b ‹postgres://u:a£。x@h› «ftp://u:a,b@h»",
    ]);
}

#[test]
fn does_not_cut_a_link_to_a_valid_prefix() {
    assert_links(&[
        "‹https://col·legi.example/a› ‹https://i❤.example› ‹https://☃.example/a› ‹https://a–é.example/›",
        "‹https://a。example/b› ‹https://a.example/b—c.html› ‹https://a.example/b\u{200B}c›",
        r#"‹https://a.example/?ids=["a","b/c"]› ‹https://a.example/?q={"a":["b"]}› took 3 ms"#,
        r#""GET ‹https://a.example/?ids=["a"]› HTTP/1.1" "see ‹https://a.example/?ids=[\"a\"]›""#,
        r#"‹https://a.example/?q="a b"&c› ‹https://a.example/?q=`a`› ‹https://a.example/?q=in("a")›"#,
        "‹https://a.example/?q=a>1› ‹https://a.example/?q=a<=1› ‹https://a.example/{{ id }}/b›",
    ]);
    // Here the same characters are not part of the link.
    assert_links(&[
        "«https://a.example»’s «https://a.example»→next «https://a.example/b»—and «https://a.example»。Next",
        r#"f("see «https://a.example/?q=»"+q()+"b") <a href=«https://a.example/?p=2»>2</a>"#,
        "«https://a.example/?b»<br> «https://a.example/b»\u{200B}«https://a.example/c»",
    ]);
}

#[test]
fn keeps_paired_apostrophes() {
    assert_links(&[
        "«https://a.example/o?$filter=name%20eq%20'x'» 'see «https://a.example/it's»' «https://a.example/b»'",
    ]);
}

#[test]
fn joins_lines_in_angle_brackets_and_counts_characters() {
    let text = "é <URL:ftp://info.cern.ch/pub/www/doc;\r\n   type=d> é a://b\n\r<http://a/b-\r  c> <URL:\n http://d/ e>";
    let actual: Vec<_> = urigram::extract(text)
        .map(|found| (found.as_str().to_owned(), found.line(), found.column()))
        .collect();
    let expected = [
        ("ftp://info.cern.ch/pub/www/doc;type=d", 1, 8),
        ("a://b", 2, 14),
        ("http://a/b-c", 4, 2),
        ("http://d/e", 6, 2),
    ];
    assert_eq!(actual, expected.map(|(uri, line, column)| (uri.to_owned(), line, column)));
}

#[test]
fn positions_match_the_spans_in_random_text() {
    let tokens = [
        "http://", "a://b", "data:", "<URL:", "](", "href=", "\"", "'", "`", "<", ">", "(", ")",
        "[", "\\", "n", "u", ":", "@", "/", ".", ",", ";", "&gt", "--", "~", "=", "_", " ", "\n",
        "\r", "é", "豆", "。", "–", "\x1b[", "1", "%",
    ];
    let (mut state, mut link_count) = (1_u64, 0);
    for _ in 0..scale_count(20_000) {
        let pick_token = |_| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            tokens[(state >> 33) as usize % tokens.len()]
        };
        let text: String = (0..24).map(pick_token).collect();
        let mut previous_end = 0;
        for found in urigram::extract(&text) {
            let prefix = text[..found.span().start].replace("\r\n", "\n");
            let lines: Vec<_> = prefix.split(['\n', '\r']).collect();
            let column = lines.last().unwrap().chars().count() + 1;
            assert_eq!((found.line(), found.column()), (lines.len(), column), "{text:?}");
            let remove_spaces = |text: &str| text.split_ascii_whitespace().collect::<String>();
            assert_eq!(remove_spaces(&text[found.span()]), remove_spaces(found.as_str()));
            assert!(found.span().start >= previous_end && !found.as_str().contains(['\n', '\r']));
            (previous_end, link_count) = (found.span().end, link_count + 1);
        }
    }
    assert!(link_count > scale_count(10_000));
}
