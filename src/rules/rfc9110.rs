//! RFC 9110: http and https.
//!
//! The two URI schemes of HTTP, and the rules for its paths and its Host field.

use super::parts::UriPart::{Path, Scheme};

urigram_engine::grammar! {
    "rfc9110";
    use crate::rules::rfc3986::{authority, host, port, path_abempty, segment, query, relative_part};
    =>

    /// Section 4.2.1: `http-URI = "http" "://" authority path-abempty [ "?" query ]`
    rule http_uri "http-URI" = (
        (capture(Scheme, lit("http")), lit("://")),
        (authority, path_abempty, opt((lit("?"), query))),
    );

    /// Section 4.2.2: `https-URI = "https" "://" authority path-abempty [ "?" query ]`
    rule https_uri "https-URI" = (
        (capture(Scheme, lit("https")), lit("://")),
        (authority, path_abempty, opt((lit("?"), query))),
    );

    /// Section 4.1: `uri-host = ( <rfc3986:host> )`
    rule uri_host "uri-host" = host;

    /// Section 4.1: `absolute-path = 1*( "/" segment )`
    rule absolute_path "absolute-path" as Path = (lit("/"), segment, repeat_segments(segment));

    /// Section 4.1: `partial-URI = relative-part [ "?" query ]`
    rule partial_uri "partial-URI" = (relative_part, opt((lit("?"), query)));

    /// Section 7.2: `Host = uri-host [ ":" port ]`
    rule host_field "Host" = (uri_host, opt((lit(":"), port)));
}
