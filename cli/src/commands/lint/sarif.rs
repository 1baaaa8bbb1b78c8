//! A SARIF 2.1.0 log. Results are streamed, so the rules and the invocation follow them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use urigram::encoding::{Component, encode};
use urigram_lint::Position;

use super::file_check::Finding;
use super::fingerprint::compute_fingerprint;
use super::skipped::SkipReason;
use crate::display::{display_masked, mask_file_name};
use crate::output::Output;
use crate::output::json::write_json;

const HEADER: &str = r#"{"$schema":"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json","version":"2.1.0","runs":[{"columnKind":"unicodeCodePoints","newlineSequences":["\r\n","\n","\r"],"results":["#;
const MAX_QUOTED_LENGTH: usize = 200;

pub struct SarifWriter {
    /// The codes of the results so far.
    rule_ids: BTreeSet<&'static str>,
    notifications: Vec<Value>,
}

impl SarifWriter {
    pub fn start_log(output: &mut Output) -> Self {
        output.print_text(HEADER);
        Self { rule_ids: BTreeSet::new(), notifications: Vec::new() }
    }

    pub fn write_result(&mut self, path: &Path, finding: &Finding, output: &mut Output) {
        let Finding { text, position: Position { line, column, .. }, error, secret_ranges, .. } =
            finding;
        let link = display_masked(text, secret_ranges);
        let end = link.floor_char_boundary(MAX_QUOTED_LENGTH);
        let (quoted, ellipsis) = (&link[..end], if end < link.len() { "..." } else { "" });
        let message = format!("{}: \"{quoted}{ellipsis}\"", error.message);
        let result = json!({
            "ruleId": error.code,
            "level": error.severity.name(),
            "message": create_message(&message),
            "locations": [{ "physicalLocation": {
                "artifactLocation": { "uri": convert_path_to_uri(path) },
                "region": { "startLine": line, "startColumn": column },
            }}],
            "partialFingerprints": { "maskedLinkHash/v1": compute_fingerprint(finding) },
        });
        output.print_text(if self.rule_ids.is_empty() { "\n" } else { ",\n" });
        write_json(output.get_stdout(), &result);
        self.rule_ids.insert(error.code);
    }

    /// Records that a file was not checked completely.
    pub fn add_notification(&mut self, error: &anyhow::Error) {
        let message = create_message(&format!("{error:#}"));
        self.notifications.push(json!({ "level": "error", "message": message }));
    }

    pub fn add_skipped_paths(&mut self, reason: SkipReason, paths: &[PathBuf]) {
        let create_location = |path: &PathBuf| json!({ "physicalLocation": { "artifactLocation": { "uri": convert_path_to_uri(path) } } });
        self.notifications.push(json!({
            "level": "note",
            "descriptor": { "id": reason.get_code() },
            "message": create_message(&reason.describe_paths(paths)),
            "locations": paths.iter().map(create_location).collect::<Value>(),
        }));
    }

    pub fn end_log(self, output: &mut Output) {
        let rules: Vec<Value> = self.rule_ids.iter().map(|id| json!({ "id": id })).collect();
        let driver =
            json!({ "name": "urigram", "version": env!("CARGO_PKG_VERSION"), "rules": rules });
        let invocation = json!({
            "executionSuccessful": self.notifications.iter().all(|entry| entry["level"] == "note"),
            "toolExecutionNotifications": self.notifications,
        });
        output.print_text("\n],\"tool\":");
        write_json(output.get_stdout(), &json!({ "driver": driver }));
        output.print_text(",\"invocations\":");
        write_json(output.get_stdout(), &[invocation]);
        output.print_text("}]}\n");
    }
}

/// In a SARIF message, braces are placeholders (section 3.11.5) and brackets are links (3.11.6).
fn create_message(text: &str) -> Value {
    let escaped =
        text.replace('{', "{{").replace('}', "}}").replace('[', "\\[").replace(']', "\\]");
    json!({ "text": escaped })
}

/// Returns a `file` URI for an absolute `path`, and a relative reference for any other.
fn convert_path_to_uri(path: &Path) -> String {
    let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let masked = if path.exists() { text.as_str().into() } else { mask_file_name(&text) };
    let encoded = encode(&masked, Component::Path);
    match path.is_absolute() {
        true => format!("file:///{}", encoded.trim_start_matches('/')),
        false => encoded.replace(':', "%3A"),
    }
}
