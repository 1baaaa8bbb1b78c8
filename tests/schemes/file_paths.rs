use urigram::FileUri;
use urigram::scheme::PathError::*;

fn parse_file(text: &str) -> FileUri<&str> {
    FileUri::parse(text).unwrap()
}

#[test]
fn unix_paths_round_trip() {
    for (path, text) in [
        (&b"/"[..], "file:///"),
        (b"/a b/100%/", "file:///a%20b/100%25/"),
        (b"/\xFF?#\\", "file:///%FF%3F%23%5C"),
    ] {
        assert_eq!(FileUri::from_unix_path(path).unwrap(), text);
        assert_eq!(parse_file(text).to_unix_path().unwrap(), path);
    }
    assert_eq!(FileUri::from_unix_path("///a").unwrap(), "file:///a");
    assert_eq!(parse_file("file://LocalHost/a?b#c").to_unix_path().unwrap(), b"/a");
}

#[test]
fn windows_paths_round_trip() {
    for (path, text) in [
        (r"C:\", "file:///C:/"),
        (r"c:\a b\é#", "file:///c:/a%20b/%C3%A9%23"),
        (r"\\host\share\a", "file://host/share/a"),
    ] {
        assert_eq!(FileUri::from_windows_path(path).unwrap(), text);
        assert_eq!(parse_file(text).to_windows_path().unwrap(), path);
    }
    assert_eq!(FileUri::from_windows_path(r"\\?\C:\a").unwrap(), "file:///C:/a");
    assert_eq!(FileUri::from_windows_path(r"\\?\UNC\h\s").unwrap(), "file://h/s");
    assert_eq!(parse_file("file:/c%3A/a").to_windows_path().unwrap(), r"c:\a");
    assert_eq!(parse_file("file:///C:").to_windows_path().unwrap(), r"C:\");
}

#[test]
fn data_never_becomes_structure() {
    for text in ["file:///a%2Fb", "file:///a%00"] {
        assert_eq!(parse_file(text).to_unix_path(), Err(ForbiddenCharacter));
    }
    for text in [
        "file:///C:/a%5Cb",
        "file:///C:/a%2fb",
        "file:///C:/%00",
        "file:///C:/a:b",
        "file://./pipe/a",
        "file://%3F/a",
        "file://a%5Cb/c",
        "file://[::1]/a",
        "file://h/C:/a",
    ] {
        assert_eq!(parse_file(text).to_windows_path(), Err(ForbiddenCharacter), "{text}");
    }
    assert_eq!(FileUri::from_unix_path("/a\0"), Err(ForbiddenCharacter));
    assert_eq!(FileUri::from_windows_path(r"\\.\pipe\a"), Err(ForbiddenCharacter));
}

#[test]
fn paths_that_have_no_counterpart() {
    assert_eq!(FileUri::from_unix_path("a/b"), Err(NotAbsolute));
    for path in [r"a\b", r"\a", "C:a", r"1:\a", r"\\host", r"\\host\", r"\\host\\a", ""] {
        assert_eq!(FileUri::from_windows_path(path), Err(NotAbsolute), "{path}");
    }
    assert_eq!(parse_file("file://h/a").to_unix_path(), Err(Remote));
    assert_eq!(parse_file("file:///a/b").to_windows_path(), Err(NotAbsolute));
    assert_eq!(parse_file("file://localhost/share/x").to_windows_path(), Err(NotAbsolute));
    assert_eq!(FileUri::from_windows_path(r"\\localhost\share\x"), Err(LocalShare));
    assert_eq!(parse_file("file://h/").to_windows_path(), Err(NotAbsolute));
    assert_eq!(parse_file("file:///C:/%FF").to_windows_path(), Err(NotUnicode));
}

#[test]
fn native_paths_round_trip() {
    let path = std::env::temp_dir().join("a b");
    assert_eq!(FileUri::from_path(&path).unwrap().to_path().unwrap(), path);
}
