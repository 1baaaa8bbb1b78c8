//! Whole sections of RFCs, with their paragraphs and page breaks. `RFC_DIRECTORY` has the texts.

use urigram_abnf::{Grammar, Loader, Source};

use crate::assert_language;

/// Returns the text from the heading `first` up to the heading `end`.
fn read_sections(number: u32, first: &str, end: &str) -> String {
    let directory = std::env::var("RFC_DIRECTORY").expect("RFC_DIRECTORY must be set");
    let text = std::fs::read_to_string(format!("{directory}/rfc{number}.txt")).unwrap();
    let text = &text[text.find(&format!("\n{first}")).unwrap()..];
    text[..text.find(&format!("\n{end}")).unwrap()].into()
}

#[track_caller]
fn assert_rule(abnf: &str, name: &str, valid: &[&str], invalid: &[&str]) {
    let mut errors = Loader::new().add_source(Source::new("rfc", abnf)).check();
    errors.retain(|diagnostic| diagnostic.kind.is_error());
    assert_eq!(errors, []);
    let matcher = Grammar::load("rfc", abnf).unwrap().find_rule(name).unwrap().compile().unwrap();
    assert_language(&matcher, valid, invalid);
}

#[test]
#[ignore = "needs RFC_DIRECTORY"]
fn loads_geo_uris() {
    let abnf = read_sections(5870, "3.3.  ", "   In case the URI identifies");
    assert_rule(&abnf, "geo-URI", &["geo:48.2010,16.3695,183;u=40;a=[b]"], &["geo:48"]);
}

#[test]
#[ignore = "needs RFC_DIRECTORY"]
fn loads_json() {
    let abnf = read_sections(8259, "2.  JSON Grammar", "8.  ");
    assert_rule(&abnf, "JSON-text", &[r#" {"a": [1.5e3, null, "\u00e9é"]} "#], &["[1,]", "TRUE"]);
}

#[test]
#[ignore = "needs RFC_DIRECTORY"]
fn loads_internet_messages() {
    let abnf = read_sections(5322, "3.2.  Lexical", "5.  Security");
    assert_rule(&abnf, "mailbox", &["Pete(A (nice) chap) <pete@silly.test>"], &["a@b@c", "a(@b"]);
    let message = "From: a@b\r\nDate: Fri, 21 Nov 1997 09:55:06 -0600\r\n\r\nHello.\r\n";
    assert_rule(&abnf, "message", &[message], &["no header"]);
}

#[test]
#[ignore = "needs RFC_DIRECTORY"]
fn loads_uri_templates() {
    let abnf = read_sections(6570, "1.5.  ", "3.  Expansion");
    assert_rule(&abnf, "URI-Template", &["/a{?x,y:3}{/z*}"], &["{x:0}", "{"]);
}

#[test]
#[ignore = "needs RFC_DIRECTORY"]
fn loads_the_definition_of_abnf() {
    let abnf = read_sections(5234, "4.  ABNF Def", "5.  Security");
    assert_rule(&abnf, "rulelist", &["a = 1*( b / \"c\" ) ; d\r\n"], &["a = (\r\n"]);
}
