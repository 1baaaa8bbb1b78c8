//! Links and near-links that are probably mistakes.

use std::ops::ControlFlow;

use urigram_lint::{DocumentFormat, ReadOptions, read_links_and_near_links};

use crate::list_items;

/// Returns the code of each warning in the Markdown `document`, followed by its suggestion.
fn list_warnings(document: &str) -> Vec<String> {
    let (mut warnings, options) = (Vec::new(), ReadOptions::default());
    read_links_and_near_links(document.as_bytes(), DocumentFormat::Markdown, &options, |item| {
        if let Some(warning) = item.unwrap().find_warning() {
            let suffix = warning.suggestion.map(|suggestion| format!(" {suggestion}"));
            warnings.push(warning.kind.code().to_owned() + &suffix.unwrap_or_default());
        }
        ControlFlow::Continue(())
    });
    warnings
}

#[test]
fn probable_mistake_has_a_code_and_a_suggestion() {
    for (document, expected) in [
        ("hhttps://example.com/", "misspelled-scheme https://example.com/"),
        ("[a](htp://example.com/)", "misspelled-scheme http://example.com/"),
        ("[a](vhttps://example.com/)", "misspelled-scheme https://example.com/"),
        ("[a](https//example.com/)", "misspelled-scheme https://example.com/"),
        ("[a](malito:a@example.com)", "misspelled-scheme mailto:a@example.com"),
        ("[a](http://https://example.com/)", "doubled-scheme https://example.com/"),
        ("[a](https://https//example.com/)", "doubled-scheme https://example.com/"),
        ("[a](https://example.comhttps://example.com/)", "doubled-scheme"),
        ("[a](www.example.es)", "host-as-path https://www.example.es"),
        ("<a href='example.com/a.md'>", "host-as-path https://example.com/a.md"),
        ("[a](a.b@example.com)", "email-as-path mailto:a.b@example.com"),
        ("https://shop..example.com/", "bad-dns-name"),
        ("[a](https://.example.com/)", "bad-dns-name"),
        ("[a](https://example,com/)", "bad-dns-name"),
        ("[a]( )", "empty-destination"),
        ("![a]()", "empty-destination"),
        ("[a] (https://example.com/)", "unrendered-link [a](https://example.com/)"),
        ("**[`a`] (b.md#c)**", "unrendered-link [`a`](b.md#c)"),
        ("![a](my file.png)", "unrendered-link [a](my%20file.png)"),
        ("[a](#set up)", "unrendered-link"),
        ("See [the\nguide][1].", "undefined-reference"),
        ("[guide][]", "undefined-reference"),
        ("See [the guide][a].\n\n```\n[a]: a.md\n```", "undefined-reference"),
        ("See [this][Guide].\n[guide]: a.md 'A title'", "unparsed-definition"),
        ("See [guide][].\n\n</div>\n[guide]: a.md", "unparsed-definition"),
        ("See [guide][].\n\n[guide]: a.md)", "unparsed-definition"),
    ] {
        assert_eq!(list_warnings(document), [expected], "{document}");
    }
}

#[test]
fn intentional_text_has_no_warning() {
    for document in [
        "shttp://a.example/ httpx://a.example/ hxxps://a.example/ ssh://a.example/ sftp://a.example/",
        "https://.../a https://.example.com/ [a](https://a_b.example./) [b](http://http/)",
        "[a](https://web.example/2020/https://example.com/) [b](https://*.example.com/)",
        "[a](logo@2x.png) [b](pkg@1.2) [c](main.rs) [d](System.IO) [e](./example.com) [f](www.md)",
        "[![a](b.svg)]() [](){#c} <a href=''>d</a>\n\n[//]: <> (comment)",
        "a[i][j] f()[x][y] [1][2] [a-z][0-9] [^a][^b] [i][j] [one][two][three] \\[one][two]",
        "- [Fix][Parser] Accept tabs\n- [x] (https://example.com/)\n- [1] (https://example.com/)",
        "[`A`][crate::A] [`B`][] [the class][pkg.C]",
        "`[one][two]` <code>[one][two]</code> $[one][two]$\n\n    [one][two]",
        "Type [tab][tab] or [Ctrl][C].",
        "[one][Two]\n\n[two]: b.md",
        "[one][two]\n\n{% include links.md %}",
        "[one][two]\n\n[two]: {{ site.url }}/b",
        "[a]({{ site.url }}/b.md) ![c](d.png =10x20) [e](see below) [f] (optional) [g] (Node.js)",
    ] {
        assert_eq!(list_warnings(document), [""; 0], "{document}");
    }
}

#[test]
fn near_links_are_in_document_order_and_only_on_request() {
    let document = "htp://a.example [b][undefined] https://c..example";
    let expected = ["misspelled-scheme http://a.example", "undefined-reference", "bad-dns-name"];
    assert_eq!(list_warnings(document), expected);
    let links = list_items(document, DocumentFormat::Markdown, &ReadOptions::default());
    assert_eq!(links, ["1:1 htp://a.example", "1:32 https://c..example"]);
}
