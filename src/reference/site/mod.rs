//! The grammar reference as a static site, which works from disk.

mod filters;
mod model;
mod pages;
mod playground;
mod search;

use std::collections::HashSet;

use urigram_abnf::{Grammar, Rule};

use crate::conformance::library::find_abnf_rule;
pub use pages::SITE_MARK;
use pages::{GUIDE, render_pages};

/// The concatenated text of files in `assets/`.
macro_rules! include_assets {
    ($($path:literal),+ $(,)?) => { concat!($(include_str!(concat!("assets/", $path))),+) };
}

const ASSETS: &[(&str, &str)] = &[
    ("page.js", include_assets!["page.js"]),
    ("search.js", include_assets!["search.js"]),
    ("search-rank.js", include_assets!["search-rank.js"]),
    ("search-suggest.js", include_assets!["search-suggest.js"]),
    (
        "style.css",
        include_assets![
            "styles/base.css",
            "styles/navigation.css",
            "styles/content.css",
            "styles/rules.css"
        ],
    ),
];

/// Returns the name and text of each file of the built-in grammars' site, all for one directory.
///
/// `playground` is the build of the playground: the script that `playground/build` writes to
/// `playground/dist/playground.js`, which holds its WebAssembly. Without it, no page links to one.
///
/// ```
/// let files = urigram::reference::site(None);
/// assert!(files.iter().any(|(name, _)| name == "rfc3986.html"));
/// assert!(files.iter().all(|(name, _)| name != "playground.html"));
/// ```
pub fn site(playground: Option<&[u8]>) -> Vec<(String, String)> {
    let rules: Vec<Rule> = crate::rules::Rule::all().map(find_abnf_rule).collect();
    render_site(&rules, GUIDE, playground)
}

/// Like [`site`], for the rules of a loaded grammar and the rules that they reach.
pub fn render_grammar_site(grammar: &Grammar) -> Vec<(String, String)> {
    let mut reached_names = HashSet::new();
    let mut stack: Vec<Rule> = grammar.iter_rules().collect();
    while let Some(rule) = stack.pop() {
        if reached_names.insert(rule.to_string()) {
            stack.extend(rule.find_referenced_rules());
        }
    }
    // Removal keeps only the local rule where a library rule has the same qualified name.
    let rules: Vec<Rule> =
        grammar.iter_all_rules().filter(|rule| reached_names.remove(rule.get_name())).collect();
    render_site(&rules, &[], None)
}

fn render_site(
    rules: &[Rule],
    guide: &[(&str, &str)],
    playground: Option<&[u8]>,
) -> Vec<(String, String)> {
    let grammars = model::group_by_page(rules);
    let mut files = render_pages(&grammars, guide, playground.is_some())
        .expect("the site's templates are valid");
    let search_index = search::render_index(&grammars, guide, &files);
    let playground = playground.map(String::from_utf8_lossy);

    let mut assets = [ASSETS, &[("search-index.js", &search_index)]].concat();
    if let Some(script) = &playground {
        assets.extend(playground::ASSETS);
        assets.push(("playground.js", script));
    }
    files.extend(
        assets.into_iter().map(|(name, text)| (name.into(), format!("/* {SITE_MARK} */\n{text}"))),
    );
    files
}
