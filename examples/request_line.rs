//! Parses an HTTP request line with urigram's rules inside an ordinary nom parser.

use nom::bytes::complete::tag;
use nom::character::complete::{alpha1, char, crlf, one_of};
use nom::combinator::recognize;
use nom::{IResult, Parser};
use urigram::rules::rfc9112::request_target;

#[derive(Debug, PartialEq)]
struct RequestLine<'a> {
    method: &'a str,
    target: &'a str,
    version: &'a str,
}

fn request_line(input: &str) -> IResult<&str, RequestLine<'_>> {
    let digit = || one_of("0123456789");
    let version = recognize((tag("HTTP/"), digit(), char('.'), digit()));
    (alpha1, char(' '), request_target, char(' '), version, crlf)
        .map(|(method, _, target, _, version, _)| RequestLine { method, target, version })
        .parse(input)
}

fn main() {
    let (rest, line) = request_line("GET /where?q=now HTTP/1.1\r\nHost: example.org\r\n").unwrap();
    assert_eq!(line, RequestLine { method: "GET", target: "/where?q=now", version: "HTTP/1.1" });
    println!("{line:?}, and then {rest:?}");

    println!("{}", request_line("GET /a|b HTTP/1.1\r\n").unwrap_err());
}
