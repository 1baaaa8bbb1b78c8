//! The generated site. The browser tests in playground/test cover its behaviour.

use std::collections::HashMap;

use urigram::reference::{SITE_MARK, render_grammar_site, site};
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
        assert!(assert_consistent(&files) > urigram::Rule::all().count());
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
    assert!(page.contains("<code>&lt;img&gt;é</code>"));
    assert_eq!(page.matches("id=\"query\"").count(), 1);
}
