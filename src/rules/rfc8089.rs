//! RFC 8089: file.
//!
//! The syntax of section 2. The nonstandard variations of appendix E are not part of it.

use super::parts::UriPart::{Host, Scheme};

urigram_engine::grammar! {
    "rfc8089";
    use crate::rules::rfc3986::{host, path_absolute};
    =>

    /// Section 2: `file-URI = file-scheme ":" file-hier-part`
    rule file_uri "file-URI" = (file_scheme, lit(":"), file_hier_part);

    /// Section 2: `file-scheme = "file"`
    rule file_scheme "file-scheme" as Scheme = lit("file");

    /// Section 2: `file-hier-part = ( "//" auth-path ) / local-path`
    rule file_hier_part "file-hier-part" = alt(((lit("//"), auth_path), local_path));

    /// Section 2: `auth-path = [ file-auth ] path-absolute`
    rule auth_path "auth-path" = (opt(file_auth), path_absolute);

    /// Section 2: `local-path = path-absolute`
    rule local_path "local-path" = path_absolute;

    /// Section 2: `file-auth = "localhost" / host`
    rule file_auth "file-auth" as Host = prefer_specific(lit("localhost"), host);
}
