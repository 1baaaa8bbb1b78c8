//! The anchors of a document.

use std::ops::ControlFlow;

use urigram_lint::DocumentFormat::{self, Html, Markdown, Mdx};
use urigram_lint::{Outline, ReadOptions, read_links_with_outline};

use crate::create_variants;

/// `present` and `absent` are fragments, separated by spaces.
#[track_caller]
fn assert_anchors(format: DocumentFormat, document: &str, present: &str, absent: &str) {
    for variant in create_variants(document) {
        let outline = Outline::read(&variant[..], format).unwrap();
        for fragment in present.split_whitespace() {
            assert!(outline.may_have_anchor(fragment), "{document:?} lacks {fragment}");
        }
        for fragment in absent.split_whitespace() {
            assert!(!outline.may_have_anchor(fragment), "{document:?} has {fragment}");
        }
    }
}

#[test]
fn heading_has_the_slug_of_each_generator() {
    for (heading, present, absent) in [
        ("Set up", "set-up Set-Up user-content-set-up", "setup set_up set set-up-1 -set-up"),
        ("A & B", "a--b a-b a-&-b", "ab a---b"),
        ("1.2 `a_b()` *c*", "12-a_b-c ab-c a_b-c _1-2-a-b-c 1.2-a_b-c", "12 a_b"),
        ("Café à Paris", "café-à-paris cafe-a-paris", "cafe-paris"),
        ("🚀 Start", "-start start 🚀-start", "rocket-start"),
        (":rocket: Start", "rocket-start start", "rocket"),
        ("安装：步骤", "安装步骤 安装-步骤 _1", "安装 _2"),
        ("[A](b.md) <small>c</small>", "a-c", "abmd-c"),
        ("A {#b}", "b a-b", "a"),
        ("A { .b }", "a", "b"),
    ] {
        assert_anchors(Markdown, &format!("## {heading}\n"), present, absent);
    }
}

#[test]
fn repeated_heading_has_a_number() {
    assert_anchors(Markdown, "# A\nA\n-\n# B\n", "a a-1 a_1 a-2", "a-0 a-3 b-1");
}

#[test]
fn other_syntax_gives_anchors() {
    for (document, present, absent) in [
        ("<a name=a></a> <b ID = 'c&amp;d'>\n", "a c&d", "b"),
        ("`<a id=a>`\n```\n# b\n<a id=c>\n```\n", "", "a b c"),
        ("a\n{: .b #c }\n\n(d)=\n", "c d", "a b"),
        ("<h2 align=center>A <i>b</i></h2>\n<div>\n## C\n</div>\n", "a-b c", "a"),
        ("---\ntitle: \"A b\"\n# c\n---\nText\n", "a-b", "c"),
        ("# A\n\n=== \"B c\"\n\n    ## D\n", "b-c a-b-c d", "b"),
        ("A b\n: c\n", "a-b", "c"),
        ("a[^1]\n\n[^1]: b\n", "fn:1 fnref-1 user-content-fn-1", "1"),
        ("a\n", "top readme L10 L1-L5 :~:text=a /route method.new", "fn:1 L a:~:text=a 10"),
    ] {
        assert_anchors(Markdown, document, present, absent);
    }
    assert_anchors(Mdx, "<Tabs>\n    ## A {/* #b */}\n\n    ## C\n</Tabs>\n", "b c", "d");
}

#[test]
fn generated_content_may_have_any_anchor() {
    let sources = "--8<-- \"b.md\"|{{#include b.md}}|{% include b.md %}|{{< api >}}|::: a.b|<Api />|\
                   <!--@include: b.md-->|<!-- md:option a -->|# {{ title }}|{{ table() }}";
    for source in sources.split('|') {
        assert_anchors(Markdown, &format!("{source}\n"), "any", "");
        assert_anchors(Markdown, &format!("```\n{source}\n```\n"), "", "any");
    }
    assert_anchors(Markdown, "```{include} b.md\n```\n", "any", "");
    assert_anchors(Markdown, "{{% alert %}}a{{% /alert %}}\n\n::: tip\na\n:::\n", "", "any");
}

#[test]
fn html_has_only_its_ids_unless_a_script_renders_it() {
    assert_anchors(Html, "<h1 id=a>B</h1><a name='c'>", "a c top", "A b 1-2 readme");
    assert_anchors(Html, "<h1>A</h1><script></script>", "1-2 !/a a=b", "a");
    assert_anchors(Html, "<div id=app></div><script src=a.js></script>", "any", "");
    assert_anchors(Html, "<meta http-equiv=\"refresh\" content=\"0;b.html\">", "any", "");
}

#[test]
fn link_has_the_outline_of_its_whole_document() {
    let document = "[a](#b)\n\n# US$5 `c`\n\n```\n# d {#e}\n```\n\nTerm\n:   f {#g}\n\n[h]: #i\n";
    let (mut unused_flags, options) = (Vec::new(), ReadOptions::default());
    read_links_with_outline(document.as_bytes(), Markdown, &options, |item| {
        let link = item.unwrap();
        let outline = link.compute_outline().unwrap();
        let results = ["us5-c", "term", "g", "d", "e"].map(|name| outline.may_have_anchor(name));
        assert_eq!(results, [true, true, true, false, false]);
        unused_flags.push(outline.is_unused_definition(&link));
        ControlFlow::Continue(())
    });
    assert_eq!(unused_flags, [false, true]);
    assert_anchors(Markdown, document, "us5-c term g", "d e");
}
