//! Adapters for four crates, which live here because only this package depends on peers:
//! `urigram conform --rule URI -- target/release/adapter fluent-uri`.

use std::error::Error;
use std::{env, io, panic};

use serde_json::{Value, json};

fn parse_with_fluent_uri(input: &str) -> Option<Value> {
    let uri = fluent_uri::Uri::parse(input).ok()?;
    let host = uri.authority().map(|authority| authority.host());
    Some(
        json!({ "valid": true, "scheme": uri.scheme().as_str(), "host": host, "path": uri.path().as_str() }),
    )
}

fn parse_with_url(input: &str) -> Option<Value> {
    let url = url::Url::parse(input).ok()?;
    Some(json!({ "valid": true, "scheme": url.scheme(), "path": url.path(), "query": url.query() }))
}

fn parse_with_http(input: &str) -> Option<Value> {
    let uri = http::Uri::try_from(input).ok()?;
    Some(
        json!({ "valid": true, "scheme": uri.scheme_str(), "host": uri.host(), "query": uri.query() }),
    )
}

fn parse_with_uriparse(input: &str) -> Option<Value> {
    let uri = uriparse::URI::try_from(input).ok()?;
    Some(json!({ "valid": true, "scheme": uri.scheme().as_str(), "path": uri.path().to_string() }))
}

fn main() -> Result<(), Box<dyn Error>> {
    let parser = match env::args().nth(1).as_deref() {
        Some("fluent-uri") => parse_with_fluent_uri,
        Some("url") => parse_with_url,
        Some("http") => parse_with_http,
        Some("uriparse") => parse_with_uriparse,
        _ => return Err("name one of fluent-uri, url, http and uriparse".into()),
    };
    panic::set_hook(Box::new(|_| {}));
    for line in io::stdin().lines() {
        let input: String = serde_json::from_str(&line?)?;
        match panic::catch_unwind(|| parser(&input)) {
            Ok(response) => println!("{}", response.unwrap_or(json!({ "valid": false }))),
            Err(payload) => {
                let message = payload.downcast_ref::<String>().map(String::as_str);
                let message = message.or_else(|| payload.downcast_ref::<&str>().copied());
                println!("{}", json!({ "valid": false, "crashed": true, "message": message }));
            }
        }
    }
    Ok(())
}
