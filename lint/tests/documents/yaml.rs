//! YAML.

use urigram_lint::DocumentFormat::Yaml;
use urigram_lint::ReadOptions;

use crate::{assert_items, include_code, list_items, select_pointer};

#[test]
fn each_scalar_style_has_exact_positions() {
    let document = r#"é: http://a/1 # é http://comment/
b: 'http://a/it''s http://a/2'
c: "\x68ttp:\/\/a/\u00e9 \"http://a/3\""
d: >- # é
  http://a/4
e: |
  http://a/5 and
    http://a/6
f: "http://a/7\
  \u0038"
g: [&h http://a/9, !!str http://a/10, *h]
http://a/11: 'http://a/12

  and more'
i:
j: ""
---
- see http://prose/
- "😀": http://a/13
"#;
    let expected = [
        "1:4 http://a/1",
        "2:5 http://a/it's",
        "2:20 http://a/2",
        "3:5 http://a/é",
        "3:28 http://a/3",
        "5:3 http://a/4",
        "7:3 http://a/5",
        "8:5 http://a/6",
        "9:5 http://a/78",
        "11:8 http://a/9",
        "11:26 http://a/10",
        "12:1 http://a/11",
        "12:15 http://a/12",
        "19:8 http://a/13",
    ];
    assert_items(document, Yaml, &ReadOptions::default(), &expected);
}

#[test]
fn comments_and_tagged_nodes_are_code() {
    let document = "# http://a/1\nb: !Join [x, 'http://a/2']\nc: |\n  # urigram-ignore\nd:\n  \
                    # urigram-ignore\n  - http://a/3 # http://a/4\n";
    assert_items(document, Yaml, &ReadOptions::default(), &["7:5 ignored: http://a/3"]);
    let expected =
        ["1:3 http://a/1", "2:15 http://a/2", "7:5 ignored: http://a/3", "7:18 http://a/4"];
    assert_items(document, Yaml, &include_code(), &expected);
}

#[test]
fn pointer_selects_values_in_each_document() {
    let document = "home: &home www.a\nl:\n- url: b c\n- {url: *home}\n- url: *home\n- url: [d]\n\
                    - url: !Ref e\n- ? {url: f}\n  : g\n---\nl: {url: h, i: {url: 1}}\n";
    let expected = ["1:13 www.a", "3:8 b c", "6:8 [", "11:22 1"];
    assert_items(document, Yaml, &select_pointer("/l/*/url"), &expected);
    let expected = ["error: the pointer \"/m\" matches nothing in the file"];
    assert_items(document, Yaml, &select_pointer("/m"), &expected);
}

#[test]
fn aliases_are_not_expanded() {
    let mut document = String::from("a0: &a0 [http://a/]\n");
    for level in 1..40 {
        document += &format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1);
    }
    assert_eq!(list_items(document, Yaml, &ReadOptions::default()), ["1:10 http://a/"]);
}

#[test]
fn malformed_document_yields_no_link() {
    let expected = ["2:5 error: malformed YAML: mapping values are not allowed in this context"];
    assert_items("é: http://a/\nb: c: d\n", Yaml, &ReadOptions::default(), &expected);
}

#[test]
fn flow_collection_needs_no_indentation() {
    let document = "a:\n  - é: [\n      http://a/1, # b\n    ]\n    c: {\n  d: 'http://a/2',\n\
                    e: [http://a/3\n]\n}\nf: http://a/4\n";
    let expected = ["3:7 http://a/1", "6:7 http://a/2", "7:5 http://a/3", "10:4 http://a/4"];
    assert_items(document, Yaml, &ReadOptions::default(), &expected);
    let expected = ["3:5 error: malformed YAML: mapping values are not allowed in this context"];
    assert_items("a: [\n]\nb: c: d\n", Yaml, &ReadOptions::default(), &expected);
}

#[test]
fn template_yields_only_whole_values() {
    let document =
        "{{- if .a }}\nb: \"http://a/1\"\n# c: http://a/2\nd: {{ printf \"http://a:%d\" }}\n";
    let error = "error: the file is a template, and does not parse until it is rendered";
    assert_items(document, Yaml, &ReadOptions::default(), &[error, "2:5 http://a/1"]);
    assert_eq!(list_items(document, Yaml, &include_code()).len(), 3);
}

#[test]
fn settings_in_the_syntax_of_a_program_are_code() {
    let document = "- PLAINTEXT://:9092,SSL://:9093\n- file://a\n- app://b/c\n- http://d:e/\n";
    assert_items(document, Yaml, &ReadOptions::default(), &["3:3 app://b/c", "4:3 http://d:e/"]);
}
