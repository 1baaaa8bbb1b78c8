//! XML, and the markup that has no parser.

use std::ops::ControlFlow;

use urigram_lint::DocumentFormat::{self, OtherMarkup, Xml, Yaml};
use urigram_lint::{FixPlan, Position, ReadOptions, read_links};

use crate::{assert_items, include_code, list_items, select_pointer};

#[track_caller]
fn assert_links(document: &str, format: DocumentFormat, expected: &[&str]) {
    assert_items(document, format, &ReadOptions::default(), expected);
}

#[test]
fn values_are_decoded_with_exact_positions() {
    let document = "<é b='&#104;ttp://a/?1&amp;2 &quot;http://a/3&quot;'>\n<c>\n  http://a/&#xE9;\n</c>\
                    <d><![CDATA[http://a/?4&amp;]]></d>\n<e>see http://a/5</e>\
                    <f>http://<g/>a/6</f>\n<!-- urigram-ignore --><h i=\"http://a/7\"/></é>";
    let expected = [
        "1:7 http://a/?1&2",
        "1:36 http://a/3",
        "3:3 http://a/é",
        "4:17 http://a/?4&amp;",
        "6:30 ignored: http://a/7",
    ];
    assert_links(document, Xml, &expected);
}

#[test]
fn formats_declare_their_links() {
    let svg =
        "<svg><use x:href='#a b'/><image href='data:;base64,a\nb'/><a href='c'/><a href=''/></svg>";
    assert_links(svg, Xml, &["2:14 c"]);
    assert_links("<urlset><url><loc> a </loc><b>c</b></url></urlset>", Xml, &["1:20 a"]);
    assert_links("<feed><link href='a'/><id>urn:uuid:1</id></feed>", Xml, &["1:19 a"]);
    assert_links("<rss><link>a</link><enclosure url='b'/></rss>", Xml, &["1:12 a", "1:36 b"]);
    assert_links("<other><link href='a'/><loc>b</loc></other>", Xml, &[]);
}

#[test]
fn namespace_names_and_comments_are_code() {
    let document = "<a xmlns='urn:a:b' xmlns:c='urn:a:d' targetNamespace='urn:a:e' f='urn:a:d'>\
                    <!-- http://g/ --><code>http://h/</code></a>";
    assert_links(document, Xml, &[]);
    assert_eq!(list_items(document, Xml, &include_code()).len(), 6);
}

#[test]
fn declared_entities_are_neither_expanded_nor_loaded() {
    let directory = env!("CARGO_MANIFEST_DIR");
    let document = format!(
        "<!DOCTYPE urlset [<!ENTITY a 'http://b/'><!ENTITY c SYSTEM '{directory}/Cargo.toml'>]>\n\
         <urlset d='&a;'><loc>&a;</loc><loc>http://e/&c;</loc>\n<loc>http://f/</loc></urlset>"
    );
    assert_links(&document, Xml, &["3:6 http://f/"]);
}

#[test]
fn legacy_encoding_gives_no_error() {
    let document =
        b"<?xml version='1.0' encoding='ISO-8859-1'?>\n<a b='http://c/\xE9' d='http://e/'/>";
    assert_eq!(list_items(document, Xml, &ReadOptions::default()), ["2:22 http://e/"]);
}

#[test]
fn malformed_document_yields_no_link() {
    for (document, expected) in [
        ("<a b='http://c/'>\n<d>", "2:1 error: malformed XML: the element is not closed"),
        ("<a b='http://c/'>\n</d>", "2:1 error: malformed XML: "),
        ("<a b='http://c/?d&e'/>", "1:7 error: malformed XML: an `&`"),
    ] {
        let items = list_items(document, Xml, &ReadOptions::default());
        assert!(items.len() == 1 && items[0].starts_with(expected), "{items:?}");
    }
}

#[test]
fn other_markup_yields_neither_code_nor_syntax() {
    let document = "`a <http://a/1>`_ and ``curl http://b:port/`` then http://a/2[label]\n\n  \
                    http://c:port/\n----\nhttp://d:port/\n----\n[[http://a/3][e]] \\url{http://f/\\_g}\n\
                    http://{h}/ http://[::1]/\n.. urigram-ignore\nhttp://a/4";
    let expected =
        ["1:5 http://a/1", "1:52 http://a/2", "7:3 http://a/3", "10:1 ignored: http://a/4"];
    assert_links(document, OtherMarkup, &expected);
}

#[test]
fn only_declared_and_selected_links_are_fixed() {
    let (default, pointer) = (ReadOptions::default(), select_pointer("/*"));
    for (format, options, document, expected) in [
        (
            Xml,
            &default,
            "<svg><a href='b c.d?e&amp;f'/></svg>",
            "<svg><a href='b%20c.d?e&amp;f'/></svg>",
        ),
        (Xml, &default, "<urlset><loc>http://a/b c</loc></urlset>", ""),
        (Xml, &default, "<a href='http://a/?b[]'>http://a/?b[]</a>", ""),
        (Yaml, &default, "a: ' http://a/?b[]'", ""),
        (
            Yaml,
            &pointer,
            "a: ' http://a/'''\nb: \"http:\\/\\/b/\\t\"",
            "a: 'http://a/'''\nb: \"http:\\/\\/b/\"",
        ),
        (Yaml, &pointer, "a: http://a/b c\nd: |\n  http://d/\n", ""),
    ] {
        let plan = FixPlan::new(document.as_bytes(), format, options, |_| true).unwrap();
        let mut fixed = Vec::new();
        plan.write_fixed(document.as_bytes(), &mut fixed).unwrap();
        plan.verify_fixed(&fixed[..]).unwrap();
        let expected = if expected.is_empty() { document } else { expected };
        assert_eq!(String::from_utf8(fixed).unwrap(), expected);
    }
}

/// The position of a guessed link must be that of its first character, or of the escape for it.
#[test]
fn random_documents_have_ordered_and_exact_positions() {
    let yaml_tokens =
        "a: |b:|\n|\n  |\r\n|- |? |: |'|''|\"|\\\n|\\t|>|>-\n |[|]|{|}|, | #|&c |*c |!d |---|é| ";
    let xml_tokens = "<a>|</a>|<a b='|'>|'/>|<![CDATA[|]]>|<!--|-->|&amp;|&#233;|&c;|<?d ?>|<!DOCTYPE e>|\n|\r|é| ";
    let mut random = fastrand::Rng::with_seed(1);
    let all_options = [ReadOptions::default(), include_code(), select_pointer("/*")];
    let mut link_count = 0;
    for (format, tokens) in [(Yaml, yaml_tokens), (Xml, xml_tokens), (OtherMarkup, yaml_tokens)] {
        let tokens: Vec<_> =
            tokens.split('|').chain(["http://x/"; 6]).chain(["\u{7F}", "|\n "]).collect();
        for _ in 0..5000 {
            let document: String =
                (0..random.usize(1..10)).map(|_| tokens[random.usize(..tokens.len())]).collect();
            let normalized = document.replace("\r\n", "\n").replace('\r', "\n");
            let options = random.choice(&all_options).unwrap();
            let mut previous = (0, 0);
            read_links(document.as_bytes(), format, options, |item| {
                let Ok(link) = item else { return ControlFlow::Continue(()) };
                let Position { line, column, .. } = link.position;
                assert!(previous <= (line, column), "{document:?}");
                previous = (line, column);
                let text = normalized.split('\n').nth(line as usize - 1).unwrap();
                let character = text.chars().nth(column as usize - 1);
                let is_exact = character == link.text.chars().next();
                assert!(is_exact || !options.pointers.is_empty(), "{document:?}");
                link_count += 1;
                ControlFlow::Continue(())
            });
        }
    }
    assert!(link_count > 1000);
}
