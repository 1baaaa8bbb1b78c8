//! RFC 6455: ws and wss.
//!
//! The two URI schemes of WebSocket. The RFC's path is RFC 3986's path-abempty.

use super::parts::UriPart::Scheme;

urigram_engine::grammar! {
    "rfc6455";
    use crate::rules::rfc3986::{host, port, path_abempty, query};
    =>

    /// Section 3: `ws-URI = "ws:" "//" host [ ":" port ] path-abempty [ "?" query ]`
    rule ws_uri "ws-URI" = (
        (capture(Scheme, lit("ws")), lit("://")),
        (host, opt((lit(":"), port)), path_abempty, opt((lit("?"), query))),
    );

    /// Section 3: `wss-URI = "wss:" "//" host [ ":" port ] path-abempty [ "?" query ]`
    rule wss_uri "wss-URI" = (
        (capture(Scheme, lit("wss")), lit("://")),
        (host, opt((lit(":"), port)), path_abempty, opt((lit("?"), query))),
    );
}
