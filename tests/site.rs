//! The generated site. The browser tests in playground/test cover its behaviour.

use std::collections::HashMap;

use urigram::Rule;
use urigram::conformance::find_abnf_rule;
use urigram::reference::{
    RuleDescription, SITE_MARK, generate_examples, render_grammar_site, site,
};
use urigram_abnf::Grammar;

/// Asserts that each file has the mark and each local link a target. Returns the link count.
fn assert_consistent(files: &HashMap<String, String>) -> usize {
    let mut link_count = 0;
    for (name, text) in files {
        assert!(text.lines().take(2).any(|line| line.contains(SITE_MARK)), "{name}");
        if !name.ends_with(".html") {
            continue;
        }
        let attributes =
            ["href=\"", "src=\"", "action=\""].iter().flat_map(|start| text.split(start).skip(1));
        let links = attributes.map(|rest| rest.split('"').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:") && *link != "data:,") {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = files.get(if file.is_empty() { name.as_str() } else { file });
            let is_state = file == "playground.html";
            let has_anchor = |target: &String| {
                anchor.is_empty() || is_state || target.contains(&format!("id=\"{anchor}\""))
            };
            assert!(target.is_some_and(has_anchor), "{link} in {name}");
            link_count += 1;
        }
    }
    link_count
}

#[test]
fn every_link_has_a_target() {
    for playground in [None, Some(&b"// script"[..])] {
        let files: HashMap<_, _> = site(playground).into_iter().collect();
        let has_link = files.values().any(|text| text.contains("playground.html"));
        assert_eq!(has_link, playground.is_some());
        assert!(assert_consistent(&files) > Rule::all().count());
    }
}

#[test]
fn loaded_grammar_stays_text() {
    let abnf = "; <img src=x>\n; Refuses: \"<img>é\"\nquery = \"<img>\" DIGIT\n";
    let grammar = Grammar::load("search", abnf).unwrap();
    let files: HashMap<_, _> = render_grammar_site(&grammar).into_iter().collect();
    assert_consistent(&files);
    let page = &files["search-grammar.html"];
    assert!(!page.contains("<img"));
    assert!(page.contains("<code>&lt;img&gt;<mark>é</mark></code>"));
    assert_eq!(page.matches("id=\"query\"").count(), 1);
}

#[test]
fn examples_have_the_requested_result() {
    for name in ["rfc3986:host", "rfc3986:query", "IRI", "gopher-URI", "did:did", "URI-Template"] {
        let rule = Rule::find(name).unwrap();
        let matcher = find_abnf_rule(rule).compile().unwrap();
        for is_valid in [true, false] {
            let examples = generate_examples(&matcher, 5, 1, is_valid).unwrap();
            assert_eq!(examples.len(), 5, "{name}");
            for example in examples {
                assert_eq!(rule.matches(&example), is_valid, "{example:?} as {name}");
            }
        }
    }
}

#[test]
fn first_example_is_realistic_and_has_each_part() {
    for (name, expected) in [
        ("URI", "https://anna@www.example.com:8042/docs/index.html?q=ferret&page=2#section-3"),
        ("mailtoURI", "mailto:anna@example.com?subject=Hello%20there"),
        ("IPv4address", "192.168.1.42"),
        ("rfc3986:query", "q=ferret&page=2"),
    ] {
        let matcher = find_abnf_rule(Rule::find(name).unwrap()).compile().unwrap();
        assert_eq!(generate_examples(&matcher, 1, 0, true).unwrap(), [expected]);
    }
}

#[test]
fn examples_of_a_loaded_rule_use_comments_and_then_names() {
    let abnf =
        "a = host \":\" my-port\n; Accepts: \"printer\"\nhost = 1*%x21-7E\nmy-port = 1*DIGIT";
    let rule = Grammar::load("test", abnf).unwrap().find_rule("a").unwrap();
    assert_eq!(RuleDescription::new(&rule).accepts[0], "printer:8080");
}
