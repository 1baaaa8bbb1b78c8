//! The compiler's message for an invalid literal.

use urigram::Error;
use urigram::text::printable;

/// Parses a text as one type, and returns the source of its constant expression.
pub type FormatExpression = fn(&str) -> Result<String, Error>;

/// It underlines the span itself, because a stable compiler can mark only a whole literal.
pub fn format_diagnostic(
    type_name: &str,
    text: &str,
    error: Error,
    format_expression: FormatExpression,
) -> String {
    let [indent, width] =
        [0..error.span().start, error.span()].map(|range| printable(&text[range]).chars().count());
    let mut lines = vec![
        format!("invalid `{type_name}` [{}]: {}", error.code(), error.message()),
        format!("  {}", printable(text)),
        format!("  {}{}", " ".repeat(indent), "^".repeat(width.max(1))),
    ];
    let fixes = [urigram::repair(text), urigram::repair_iri(text)];
    let fix = fixes.into_iter().rev().flatten().find(|fix| format_expression(fix).is_ok());
    lines.extend(fix.map(|fix| format!("help: write {fix:?}")));
    lines.extend(error.citation().map(|citation| format!("see {citation}")));
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn diagnose_http_uri(text: &str) -> String {
        let parse: FormatExpression = |text| urigram::HttpUri::parse(text).map(String::from);
        format_diagnostic("HttpUri", text, parse(text).unwrap_err(), parse)
    }

    #[test]
    fn underlines_span_and_cites_requirement() {
        let expected = [
            "invalid `HttpUri` [bad-port]: a port may hold only digits",
            "  https://example.com:80x/",
            "                      ^^^",
            "see RFC 3986 section 3.2.3",
        ];
        assert_eq!(diagnose_http_uri("https://example.com:80x/"), expected.join("\n"));
    }

    #[test]
    fn offers_only_fix_that_type_accepts() {
        assert!(diagnose_http_uri("http://a/é b").contains(r#"help: write "http://a/%C3%A9%20b""#));
        assert!(!diagnose_http_uri("ftp://a/b c").contains("help"));
    }
}
