//! What code scanning reads from `urigram lint --format sarif`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::lint::{create_directory, run_lint};

fn list_results(directory: impl AsRef<Path>, arguments: &str) -> Vec<Value> {
    let stdout = run_lint(&directory, &format!("--format sarif {arguments}")).stdout;
    let log: Value = serde_json::from_str(&stdout).unwrap();
    log["runs"][0]["results"].as_array().unwrap().clone()
}

#[test]
fn paths_start_at_the_root_of_the_repository() {
    let directory = create_directory(&[("r/.git/HEAD", ""), ("r/docs/a b.md", "[a](%)")]);
    let absolute = directory.path().join("r/docs");
    for (working_directory, path) in [
        ("r", "docs"),
        ("r/docs", "."),
        ("r/docs", ".."),
        ("", "r"),
        ("", absolute.to_str().unwrap()),
    ] {
        let results = list_results(directory.path().join(working_directory), path);
        assert_eq!(
            results[0]["locations"][0]["physicalLocation"]["artifactLocation"],
            json!({ "uri": "docs/a%20b.md", "uriBaseId": "%SRCROOT%" })
        );
    }
}

#[test]
fn fingerprints_are_distinct_and_survive_a_move() {
    let list_fingerprints = |text| -> Vec<Value> {
        let results = list_results(create_directory(&[("a.md", text)]), "");
        let get_hash =
            |result: &Value| result["partialFingerprints"]["primaryLocationLineHash"].clone();
        results.iter().map(get_hash).collect()
    };
    let fingerprints = list_fingerprints("[a](%) [b](%)");
    assert_ne!(fingerprints[0], fingerprints[1]);
    assert_eq!(list_fingerprints("# Title\n\n[c](%)\n\n[d](%)"), fingerprints);
}

#[test]
fn fixes_are_the_edits_of_fix() {
    let original = "🙂 <a href='é b.c?d&amp;e'> <a href='100%'> [f](www.example.com/g)";
    let directory = create_directory(&[("a.md", original)]);
    let results = list_results(&directory, "");
    let summary: Vec<_> = results
        .iter()
        .map(|result| json!([result["level"], result.get("fixes").is_some()]))
        .collect();
    assert_eq!(json!(summary), json!([["error", true], ["error", false], ["warning", false]]));
    assert!(results[1]["message"]["text"].as_str().unwrap().ends_with("Suggestion: \"100%25\""));

    let replacement = &results[0]["fixes"][0]["artifactChanges"][0]["replacements"][0];
    let [start, end] = ["startColumn", "endColumn"]
        .map(|key| replacement["deletedRegion"][key].as_u64().unwrap() as usize - 1);
    let mut characters: Vec<_> = original.chars().collect();
    characters.splice(start..end, replacement["insertedContent"]["text"].as_str().unwrap().chars());
    run_lint(&directory, "--fix");
    let fixed = fs::read_to_string(directory.path().join("a.md")).unwrap();
    assert_eq!(String::from_iter(characters), fixed);
}

#[test]
fn link_with_a_secret_has_no_fix() {
    let directory = create_directory(&[("a.html", "<a href='http://a/b c.d?token=SECRET'>")]);
    let results = list_results(&directory, "");
    assert!(results.len() == 1 && !results[0].to_string().contains("SECRET"), "{results:?}");
}
