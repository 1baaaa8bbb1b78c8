//! Repair applies a fix only where one reading exists.

use urigram::repair;

#[test]
fn declines_ambiguous_input() {
    for text in [
        // Several links.
        r#""http://a/","http://b/""#,
        "https://example.com/a?x=1 https://b.example/",
        "http://a/b|ftp://c/",
        "http://a/é,http://b/",
        "http://a/ b mailto:c@d",
        "http://a/b www.example.com",
        // Prose.
        "Error: file not found",
        "warning:low disk",
        "note:see a.txt for more",
        "data: 5,6 rows",
        "https://example.com/ is down",
        // A nested authority.
        "jdbc:postgresql://[::1]/db",
        "https://a.example/?next=http://b c.example/",
        // A "#" that may be data.
        r##"data:image/svg+xml,<svg fill="#fff"/>"##,
        "mailto:a@example.com?subject=Issue #12 now",
        "file:///C# notes/a.txt",
        "file:///é#1.txt",
        // A possible secret.
        "postgres://first.last:/pass^@db/app",
        "https://first.last:12?pass@h.example/a b",
        "https://example.com/?token=a b",
    ] {
        assert!(repair(text).is_err(), "{text} became {:?}", repair(text));
    }
}

#[test]
fn fixes_input_that_has_one_reading() {
    for (text, expected) in [
        ("http://[::1/x", "http://[::1]/x"),
        ("https://a.example/My Documents/a b.txt", "https://a.example/My%20Documents/a%20b.txt"),
        ("https://a.example/?u=http://b/c d", "https://a.example/?u=http://b/c%20d"),
        ("https://a.example/@anna/a b", "https://a.example/@anna/a%20b"),
        ("ftp://u:p@h/a b", "ftp://u:p@h/a%20b"),
        ("http://a/b c?token=1#d", "http://a/b%20c?token=1#d"),
        ("jdbc:mysql://db/a b", "jdbc:mysql://db/a%20b"),
        (
            r#"data:image/svg+xml,<svg xmlns="http://a/"/>"#,
            "data:image/svg+xml,%3Csvg%20xmlns=%22http://a/%22/%3E",
        ),
        ("<file:///a#b>", "file:///a#b"),
        (
            "mailto:?subject=a%0Ab&Body=x%0ay%0D%0Az%0D",
            "mailto:?subject=a%0Ab&Body=x%0D%0Ay%0D%0Az%0D%0A",
        ),
    ] {
        assert_eq!(repair(text).as_deref(), Ok(expected));
    }
    assert_eq!(
        repair(&format!("mailto:?body={}", "a%0A".repeat(500))).unwrap().matches("%0D%0A").count(),
        500
    );
}
