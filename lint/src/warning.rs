//! Valid links and near-links that are probably mistakes.

use std::ops::Range;

use urigram::Host;

use crate::link::{Link, LinkKind, parse_reference};
use crate::names::find_file_extension;
use crate::problem::{Problem, ProblemKind};

/// Top-level domains that are not also common file extensions or suffixes of identifiers.
const TOP_LEVEL_DOMAINS: [&str; 16] = [
    "com", "org", "net", "edu", "gov", "io", "dev", "ai", "co", "eu", "uk", "de", "fr", "cn", "jp",
    "gg",
];
/// RFC 1035, section 2.3.4.
const MAX_LABEL_LENGTH: usize = 63;

impl Link<'_> {
    /// Returns the probable mistake in a valid link or a [near-link](LinkKind::NearLink).
    ///
    /// Only the text is examined. A caller that knows that a file `www.example.com` exists, or that
    /// `htps` is a scheme, should discard the warning.
    pub fn find_warning(&self) -> Option<Problem> {
        if let LinkKind::NearLink(kind) = self.kind {
            return Some(describe_near_link(kind, self.text));
        }
        let (text, is_declared) = (self.text, self.kind != LinkKind::Detected);
        let reference = parse_reference(text)?;
        let warning = match (reference.scheme(), reference.host()) {
            (None, None) => check_relative_path(text, reference.path()),
            (Some(scheme), Some(Host::Name(host))) if is_http(scheme) => {
                let span = Range::from(text.substr_range(host)?);
                check_doubled_scheme(text, span.clone())
                    .or_else(|| check_dns_name(host, span, is_declared))
            }
            (Some(scheme), _) => check_scheme(text, scheme, is_declared),
            (None, Some(_)) => None,
        };
        warning.filter(|_| !self.is_template())
    }
}

fn is_http(scheme: &str) -> bool {
    scheme.eq_ignore_ascii_case("https") || scheme.eq_ignore_ascii_case("http")
}

fn describe_near_link(kind: ProblemKind, text: &str) -> Problem {
    let find_suffix = |opener| text.rfind(opener).unwrap_or(0)..text.len();
    match (kind, text.rsplit_once(']')) {
        (ProblemKind::EmptyDestination, _) => {
            Problem::new(kind, "the link has no destination", find_suffix('('))
        }
        (ProblemKind::UnrenderedLink, Some((label, suffix))) if suffix.starts_with(' ') => {
            let message = "a space between `]` and `(` prevents the link from rendering";
            let span = label.len() + 1..text.len() - suffix.trim_start().len();
            Problem::new(kind, message, span).suggest_replacement(text, "")
        }
        (ProblemKind::UnrenderedLink, Some((label, _))) => {
            let message = "a space in the destination prevents the link from rendering";
            let span = label.len() + "](".len()..text.len() - ")".len();
            let destination = text[span.clone()].trim();
            let problem = Problem::new(kind, message, span);
            // Otherwise the last words may be a title without its quotes.
            match find_file_extension(destination.split('#').next().unwrap_or_default()) {
                Some(_) => problem.suggest_replacement(text, &destination.replace(' ', "%20")),
                None => problem,
            }
        }
        _ => {
            let span = if text.ends_with("[]") { 0..text.len() } else { find_suffix('[') };
            let message = match kind {
                ProblemKind::UnparsedDefinition => {
                    "this label's definition is read as text; it needs a blank line before it and a valid destination"
                }
                _ => "this label has no definition, so the link renders as text",
            };
            Problem::new(kind, message, span)
        }
    }
}

fn check_relative_path(text: &str, path: &str) -> Option<Problem> {
    let (segment, suffix) = path.split_at(path.find('/').unwrap_or(path.len()));
    let scheme = segment.trim_end_matches(';');
    if is_http(scheme) && suffix.starts_with("//") {
        let message = "the scheme has no colon, so this is a relative path";
        let problem = Problem::new(ProblemKind::MisspelledScheme, message, 0..segment.len());
        return Some(problem.suggest_replacement(text, &format!("{scheme}:")));
    }
    let (kind, message, prefix) = match segment.split_once('@') {
        None if is_host_name(segment) => (
            ProblemKind::HostAsPath,
            "without a scheme, this host name is a relative path",
            "https://",
        ),
        Some((name, domain)) if !name.is_empty() && suffix.is_empty() && is_domain(domain) => (
            ProblemKind::EmailAsPath,
            "without `mailto:`, this address is a relative path",
            "mailto:",
        ),
        _ => return None,
    };
    let problem = Problem::new(kind, message, 0..segment.len());
    Some(problem.suggest_replacement(text, &[prefix, segment].concat()))
}

/// Whether `text` has the syntax of a domain name, and does not end like a file name or a version.
fn is_domain(text: &str) -> bool {
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    text.rsplit_once('.').is_some_and(|(_, last_label)| {
        last_label.len() > 1 && last_label.bytes().all(|byte| byte.is_ascii_alphabetic())
    }) && text.split('.').all(is_label)
        && find_file_extension(text).is_none()
}

fn is_host_name(segment: &str) -> bool {
    let Some((prefix, last_label)) = segment.rsplit_once('.') else { return false };
    (prefix.starts_with("www.") || TOP_LEVEL_DOMAINS.contains(&last_label)) && is_domain(segment)
}

/// `host_range` is the host of the http link `text`.
fn check_doubled_scheme(text: &str, host_range: Range<usize>) -> Option<Problem> {
    let (host, suffix) = (&text[host_range.clone()], &text[host_range.end..]);
    let scheme = ["https", "http"].into_iter().find(|scheme| host.ends_with(scheme))?;
    let is_whole_host = host == scheme;
    let separator = match suffix.as_bytes() {
        [b':', b'/', b'/', ..] => "",
        [b'/', b'/', ..] if is_whole_host => ":",
        _ => return None,
    };
    let message = "a second scheme is in the position of the host";
    let problem = Problem::new(ProblemKind::DoubledScheme, message, 0..host_range.end);
    Some(match is_whole_host {
        true => problem.suggest_replacement(text, &[scheme, separator].concat()),
        false => problem,
    })
}

/// In prose, a link is often an example such as `https://.../a`, so only `a..b` is reported there.
fn check_dns_name(host: &str, span: Range<usize>, is_declared: bool) -> Option<Problem> {
    let labels = || host.strip_suffix('.').unwrap_or(host).as_bytes().split(|&byte| byte == b'.');
    let has_empty_label = labels().any(<[u8]>::is_empty)
        && !host.contains("...")
        && !host.ends_with("..")
        && (is_declared || !host.starts_with('.'));
    let message = if has_empty_label {
        "the host has an empty label, so it is not a DNS name"
    } else if !is_declared {
        return None;
    } else if host
        .bytes()
        .any(|byte| matches!(byte, b',' | b';' | b'\'' | b'(' | b')' | b'!' | b'+' | b'=' | b'&'))
    {
        "the host has punctuation that a DNS name cannot have"
    } else if labels()
        .any(|label| label.len() > MAX_LABEL_LENGTH && label.is_ascii() && !label.contains(&b'%'))
    {
        "a label of the host is longer than 63 characters, the limit of DNS"
    } else {
        return None;
    };
    Some(Problem::new(ProblemKind::BadDnsName, message, span))
}

fn check_scheme(text: &str, scheme: &str, is_declared: bool) -> Option<Problem> {
    let suffix = &text[scheme.len()..];
    let name = scheme.to_ascii_lowercase();
    let is_near = |expected| strsim::osa_distance(&name, expected) == 1;
    let expected = if suffix.starts_with("://") {
        // `shttp` is registered, and programs define schemes such as `httpx` and `xhttp`.
        let has_only_http_letters = name.bytes().all(|byte| b"htps".contains(&byte));
        let is_possible = has_only_http_letters && !is_http(&name) && !name.starts_with("shttp")
            || is_declared && !name.starts_with("http") && !name.ends_with("http");
        let expected = if name.contains('s') { "https" } else { "http" };
        let is_repeated = name
            .strip_prefix("http")
            .is_some_and(|suffix| is_http(suffix.strip_prefix('s').unwrap_or(suffix)));
        (is_possible && is_near(expected) || is_repeated).then_some(expected)?
    } else {
        let is_misspelled = is_near("mailto") || ["mail", "email"].contains(&&*name);
        (is_misspelled && suffix.contains('@')).then_some("mailto")?
    };
    let message = format!("this scheme is probably a misspelling of `{expected}`");
    let problem = Problem::new(ProblemKind::MisspelledScheme, &message, 0..scheme.len());
    Some(problem.suggest_replacement(text, expected))
}
