//! A Markdown document that is large enough to be parsed in sections.

use urigram_lint::{DocumentFormat, ReadOptions};

use crate::list_items;

#[test]
fn large_document_has_the_links_of_its_parts() {
    // Each part has one link. Its other text would be a link if a section started inside it.
    let padding = "a".repeat(2000);
    let parts = [
        format!("```\n{padding}\n\n- [a](code)\n```\n[a](b)\n\n"),
        format!("<!--\n{padding}\n\n[a](comment)\n-->\n[a](b)\n\n"),
        format!("`{padding}\nhttp://code` [http://label][last] [a](b)\n\n"),
        format!("- {padding}\n\n    [a](b)\n"),
        format!("> ```\n> {padding}\n>\n> http://code\n> ```\n> [a](b)\n\n"),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let body: String = (0..1200).map(|_| random.choice(&parts).unwrap().as_str()).collect();
    let document = body + "\n[last]: b\n";
    let items = list_items(&document, DocumentFormat::Markdown, &ReadOptions::default());
    assert!(document.len() > 2 << 20);
    assert_eq!(items.iter().filter(|item| !item.ends_with(" b")).collect::<Vec<_>>(), [""; 0]);
    assert_eq!(items.len(), 1201);
}
