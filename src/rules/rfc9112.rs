//! RFC 9112: HTTP request targets.
//!
//! What stands between the method and the version in an HTTP/1.1 request line.

urigram_engine::grammar! {
    "rfc9112";
    use crate::rules::rfc3986::{absolute_uri, port, query};
    use crate::rules::rfc9110::{absolute_path, uri_host};
    =>

    /// Section 3.2: `request-target = origin-form / absolute-form / authority-form / asterisk-form`
    // "example.com:443" fits two forms. Only the method can decide, and a tree shows the likelier one.
    rule request_target "request-target" =
        longest((origin_form, authority_form, absolute_form, asterisk_form));

    /// Section 3.2.1: `origin-form = absolute-path [ "?" query ]`
    rule origin_form "origin-form" = (absolute_path, opt((lit("?"), query)));

    /// Section 3.2.2: `absolute-form = absolute-URI`
    rule absolute_form "absolute-form" = absolute_uri;

    /// Section 3.2.3: `authority-form = uri-host ":" port`
    rule authority_form "authority-form" = (uri_host, lit(":"), port);

    /// Section 3.2.4: `asterisk-form = "*"`
    rule asterisk_form "asterisk-form" = lit("*");
}
