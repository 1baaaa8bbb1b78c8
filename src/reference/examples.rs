//! Realistic examples of a rule, assembled from typical values of its parts.

use urigram_abnf::{Generator, GrammarError, Matcher, Rule};

use crate::conformance::annotations::Annotations;

/// Typical values for the rules with these names, in any grammar. A rule uses those that it matches.
const TYPICAL_VALUES: &[(&[&str], &[&str])] = &[
    (&["scheme"], &["https", "ftp", "svn+ssh"]),
    (&["uri", "absoluteurl"], &["https://www.example.com/docs/index.html"]),
    (&["relative-ref", "relativeurl"], &["../images/logo.png"]),
    (&["hier-part"], &["//anna@www.example.com:8042/docs/index.html"]),
    (&["relative-part"], &["../images/logo.png"]),
    (&["authority", "net-loc", "login"], &["www.example.com:8042", "anna@example.org"]),
    (&["userinfo"], &["anna", "anna@", "john.doe", "john.doe@"]),
    (&["user", "userpart", "local-part", "nodeid", "ftp-user"], &["anna", "john.doe"]),
    (&["host", "hostport"], &["www.example.com", "example.org", "192.0.2.1", "[2001:db8::7]"]),
    (
        &["hostname", "domainname", "domain", "dnsname", "descriptor"],
        &["example.com", "example.org"],
    ),
    (&["ip-literal", "ipv6reference"], &["[2001:db8::7]", "[::1]"]),
    (&["ipv4address", "hostnumber"], &["192.0.2.1", "198.51.100.42"]),
    (&["dec-octet"], &["192", "168", "1", "42", "10", "255"]),
    (&["h16"], &["2001", "db8", "85a3", "0", "8a2e", "370", "7334", "1"]),
    (&["port"], &["8080", "443", "8042"]),
    (
        &["path", "path-abempty", "path-absolute", "absolute-path", "abs-path"],
        &["/docs/index.html", "/photos/summer%202024/", "docs/index.html"],
    ),
    (&["path-rootless", "path-noscheme", "hpath"], &["docs/index.html", "images/logo.png"]),
    (
        &["segment", "segment-nz", "segment-nz-nc", "fsegment", "hsegment", "ftp-segment"],
        &["docs", "api", "v2", "index.html", "my%20notes"],
    ),
    (&["query"], &["q=ferret&page=2", "lang=en", "name=caf%C3%A9"]),
    (&["fragment", "f-component"], &["section-3", "top"]),
    (&["ihier-part"], &["//zoë@büro.example:8042/menü/café.html"]),
    (
        &["ipath-abempty", "ipath-absolute", "ipath-rootless"],
        &["/menü/café.html", "menü/café.html"],
    ),
    (&["iquery"], &["q=crème&page=2", "城市=東京"]),
    (&["to", "addr-spec", "encoded822addr"], &["anna@example.com", "john.doe@example.org"]),
    (&["hfields"], &["?subject=Hello%20there"]),
    (&["hfield"], &["cc=bob@example.net", "body=See%20you%20soon"]),
    (&["hfname", "hname"], &["subject", "body"]),
    (&["hfvalue", "hvalue"], &["Hello%20there", "Thanks"]),
    (
        &["telephone-subscriber", "global-number-digits", "sms-hier-part"],
        &["+1-201-555-0123", "+44-20-7946-0958"],
    ),
    (&["sms-fields"], &["body=Hello%20there"]),
    (&["assigned-name"], &["urn:example:weather", "urn:isbn:0-395-36341-1"]),
    (&["rq-components"], &["?+cc=uk?=lat=39.56"]),
    (&["nid"], &["example"]),
    (&["nss"], &["animal:ferret:nose", "weather/today"]),
    (&["mediatype"], &["text/plain;charset=utf-8", "text/csv"]),
    (&["data"], &["SGVsbG8=", "Hello%20world"]),
    (&["geo-scheme"], &["geo"]),
    (&["file-scheme"], &["file"]),
    (&["file-hier-part"], &["///home/anna/notes.txt"]),
    (&["geo-path"], &["48.2010,16.3695,183;crs=wgs84;u=40"]),
    (&["coordinates"], &["48.2010,16.3695"]),
    (&["gopher-path"], &["0docs/about.txt"]),
    (&["dn"], &["ou=People,dc=example,dc=com"]),
    (&["scope"], &["sub", "one"]),
    (&["method-specific-id"], &["example.com", "example.com:users:anna"]),
    (&["year", "fullyear"], &["2024", "1999"]),
    (&["month"], &["09", "12"]),
    (&["day", "mday", "hour"], &["15", "08"]),
    (&["minute", "second"], &["30", "05"]),
];

/// Returns up to `count` different examples of the rule of `matcher`, for people to read.
///
/// Each part has a typical value, such as `example.com` for a host, or an example from the comment
/// above its rule. If `is_valid` is `false`, each example has one character changed, so that the
/// rule rejects it. The same `seed` gives the same examples.
///
/// ```
/// use urigram::{Rule, conformance::find_abnf_rule, reference::generate_examples};
///
/// let authority = find_abnf_rule(Rule::find("rfc3986:authority")?).compile()?;
/// assert_eq!(generate_examples(&authority, 1, 0, true)?, ["anna@www.example.com:8080"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the rule reaches a prose value, or matches no text.
pub fn generate_examples(
    matcher: &Matcher,
    count: usize,
    seed: u64,
    is_valid: bool,
) -> Result<Vec<String>, GrammarError> {
    Ok(Generator::new(matcher, seed)?.generate_examples(count, is_valid, &find_samples))
}

/// Returns the candidate values of `rule` from the first source that has any.
pub(super) fn find_samples(rule: &Rule) -> Vec<String> {
    let name = rule.get_short_name();
    let written_examples = list_written_examples(rule);
    // The author of a loaded grammar knows best, but the built-in examples are often corner cases.
    if rule.is_local() && !written_examples.is_empty() {
        return written_examples;
    }
    // `time-hour` is an `hour`.
    let last_word = name.rsplit('-').next().filter(|_| written_examples.is_empty());
    find_typical_values(name)
        .or_else(|| find_typical_values(last_word?))
        .unwrap_or(written_examples)
}

fn find_typical_values(name: &str) -> Option<Vec<String>> {
    let has_name = |names: &[&str]| names.iter().any(|each| each.eq_ignore_ascii_case(name));
    let (_, values) = TYPICAL_VALUES.iter().find(|(names, _)| has_name(names))?;
    Some(values.iter().map(|&value| value.into()).collect())
}

/// The empty string is omitted, because it would hide the part.
fn list_written_examples(rule: &Rule) -> Vec<String> {
    if rule.get_comments().is_empty() {
        return Vec::new();
    }
    let examples = Annotations::parse(rule).valid_examples;
    examples.into_iter().filter(|example| !example.is_empty()).collect()
}
