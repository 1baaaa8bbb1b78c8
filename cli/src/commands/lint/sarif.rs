//! A SARIF 2.1.0 log. Results are streamed, so the rules and the invocation follow them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use urigram::encoding::{Component, encode};
use urigram_lint::Severity;

use super::baseline::canonicalize_parent;
use super::codes::find_description;
use super::event::Finding;
use super::fingerprint::compute_fingerprint;
use super::skipped::SkipReason;
use crate::display::{display_masked, display_text, mask_file_name};
use crate::output::Output;
use crate::output::json::write_json;

const HEADER: &str = r#"{"$schema":"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json","version":"2.1.0","runs":[{"columnKind":"unicodeCodePoints","newlineSequences":["\r\n","\n","\r"],"results":["#;
const MAX_QUOTED_LENGTH: usize = 200;

pub struct SarifWriter {
    /// The codes of the results so far.
    rules: BTreeMap<&'static str, Severity>,
    notifications: Vec<Value>,
    /// The Git repository that contains the working directory.
    repository: Option<PathBuf>,
    /// The file of the latest result.
    artifact: Option<Artifact>,
}

struct Artifact {
    path: PathBuf,
    location: Value,
    /// The number of results with each fingerprint.
    occurrence_counts: HashMap<String, u64>,
}

impl SarifWriter {
    pub fn start_log(output: &mut Output) -> Self {
        output.print_text(HEADER);
        let directory = Path::new(".").canonicalize().ok();
        let repository = directory.as_deref().and_then(find_repository).map(PathBuf::from);
        Self { rules: BTreeMap::new(), notifications: Vec::new(), repository, artifact: None }
    }

    pub fn write_result(&mut self, path: &Path, finding: &Finding, output: &mut Output) {
        let Finding { position: start, end_position: end, error, .. } = finding;
        self.artifact.take_if(|artifact| artifact.path != path);
        let artifact = self.artifact.get_or_insert_with(|| Artifact {
            path: path.into(),
            location: locate_artifact(path, self.repository.as_deref()),
            occurrence_counts: HashMap::new(),
        });
        let fingerprint = compute_fingerprint(finding);
        let occurrence_count = artifact.occurrence_counts.entry(fingerprint.clone()).or_default();
        *occurrence_count += 1;
        let region = json!({
            "startLine": start.line, "startColumn": start.column,
            "endLine": end.line, "endColumn": end.column,
        });
        let mut result = json!({
            "ruleId": error.code,
            "level": error.severity.name(),
            "message": create_message(&describe_finding(finding)),
            "locations": [{
                "physicalLocation": { "artifactLocation": artifact.location, "region": region },
            }],
            "partialFingerprints": {
                "maskedLinkHash/v1": fingerprint,
                // The only fingerprint that GitHub reads.
                "primaryLocationLineHash": format!("{fingerprint}:{occurrence_count}"),
            },
        });
        // A fix cannot be masked.
        if let Some(source) = &finding.fixed_source
            && finding.secret_ranges.is_empty()
        {
            let replacement =
                json!({ "deletedRegion": region, "insertedContent": { "text": source } });
            result["fixes"] = json!([{
                "description": { "text": "Trim or percent-encode the invalid characters" },
                "artifactChanges": [{ "artifactLocation": artifact.location, "replacements": [replacement] }],
            }]);
        }
        output.print_text(if self.rules.is_empty() { "\n" } else { ",\n" });
        write_json(output.get_stdout(), &result);
        self.rules.insert(error.code, error.severity);
    }

    /// Records that a file was not checked completely.
    pub fn add_notification(&mut self, error: &anyhow::Error) {
        let message = create_message(&format!("{error:#}"));
        self.notifications.push(json!({ "level": "error", "message": message }));
    }

    pub fn add_skipped_paths(&mut self, reason: SkipReason, paths: &[PathBuf]) {
        let create_location = |path: &PathBuf| {
            let location = locate_artifact(path, self.repository.as_deref());
            json!({ "physicalLocation": { "artifactLocation": location } })
        };
        self.notifications.push(json!({
            "level": "note",
            "descriptor": { "id": reason.get_code() },
            "message": create_message(&reason.describe_paths(paths)),
            "locations": paths.iter().map(create_location).collect::<Value>(),
        }));
    }

    pub fn end_log(self, output: &mut Output) {
        let rules: Value = self.rules.into_iter().map(create_rule).collect();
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

fn describe_finding(Finding { text, error, secret_ranges, .. }: &Finding) -> String {
    let quote_link = |link: &str| {
        let end = link.floor_char_boundary(MAX_QUOTED_LENGTH);
        format!("\"{}{}\"", &link[..end], if end < link.len() { "..." } else { "" })
    };
    let message =
        format!("{}: {}", error.message, quote_link(&display_masked(text, secret_ranges)));
    match error.compute_fix(text).filter(|_| secret_ranges.is_empty()) {
        Some(fix) => format!("{message}. Suggestion: {}", quote_link(&display_text(&fix))),
        None => message,
    }
}

fn create_rule((code, severity): (&str, Severity)) -> Value {
    let description = find_description(code).unwrap_or(code);
    let help = format!(
        "{description}\n\nTo accept one link, put a `urigram-ignore` comment before it. To accept all, \
         add \"{code}\" to `ignore-code` in urigram.toml."
    );
    json!({
        "id": code,
        "shortDescription": create_message(description),
        "fullDescription": create_message(description),
        "help": create_message(&help),
        "defaultConfiguration": { "level": severity.name() },
    })
}

/// In a SARIF message, braces are placeholders (section 3.11.5) and brackets are links (3.11.6).
fn create_message(text: &str) -> Value {
    let escaped =
        text.replace('{', "{{").replace('}', "}}").replace('[', "\\[").replace(']', "\\]");
    json!({ "text": escaped })
}

fn find_repository(directory: &Path) -> Option<&Path> {
    directory.ancestors().find(|ancestor| ancestor.join(".git").exists())
}

/// Locates `path` from `repository` if it is inside it, or else from the root of its own repository.
fn locate_artifact(path: &Path, repository: Option<&Path>) -> Value {
    let find_relative_path = || {
        let directory = canonicalize_parent(path).ok().filter(|_| path.exists())?;
        let root = repository.filter(|root| directory.starts_with(root));
        let prefix = directory.strip_prefix(root.or_else(|| find_repository(&directory))?).ok()?;
        Some(prefix.join(path.file_name()?))
    };
    match find_relative_path() {
        Some(relative) => json!({ "uri": encode_path(&relative, false), "uriBaseId": "%SRCROOT%" }),
        None => json!({ "uri": encode_path(path, !path.exists()) }),
    }
}

/// Returns a `file` URI for an absolute `path`, and a relative reference for any other.
fn encode_path(path: &Path, may_have_secret: bool) -> String {
    let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let masked = if may_have_secret { mask_file_name(&text) } else { text.as_str().into() };
    let encoded = encode(&masked, Component::Path);
    match path.is_absolute() {
        true => format!("file:///{}", encoded.trim_start_matches('/')),
        false => encoded.replace(':', "%3A"),
    }
}
