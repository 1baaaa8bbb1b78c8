//! What a user would write instead of the command: a buffered loop around fluent-uri.
//! `baseline check FILE` counts, and `baseline json FILE` prints what `urigram parse --format json` does.

use std::env;
use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

use fluent_uri::Uri;
use serde::Serialize;

#[derive(Serialize, Default)]
struct Row<'a> {
    input: &'a str,
    file: &'a str,
    line: u64,
    valid: bool,
    scheme: Option<&'a str>,
    userinfo: Option<&'a str>,
    host: Option<&'a str>,
    port: Option<&'a str>,
    path: Option<&'a str>,
    query: Option<&'a str>,
    fragment: Option<&'a str>,
}

fn create_row(uri: Uri<&str>) -> Row<'_> {
    let authority = uri.authority();
    Row {
        valid: true,
        scheme: Some(uri.scheme().as_str()),
        userinfo: authority.and_then(|authority| Some(authority.userinfo()?.as_str())),
        host: authority.map(|authority| authority.host()),
        port: authority.and_then(|authority| Some(authority.port()?.as_str())),
        path: Some(uri.path().as_str()),
        query: uri.query().map(|query| query.as_str()),
        fragment: uri.fragment().map(|fragment| fragment.as_str()),
        ..Row::default()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, job, file] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("baseline check|json FILE".into());
    };
    let mut reader = BufReader::with_capacity(128 << 10, File::open(file)?);
    let mut output = BufWriter::with_capacity(128 << 10, io::stdout().lock());
    let (mut text, mut line, is_json) = (String::new(), 0, job == "json");
    while reader.read_line(&mut text)? > 0 {
        let input = text.trim_end_matches(['\r', '\n']);
        line += 1;
        match Uri::parse(input) {
            parsed if is_json => {
                serde_json::to_writer(
                    &mut output,
                    &Row { input, file, line, ..parsed.map(create_row).unwrap_or_default() },
                )?;
                writeln!(output)?;
            }
            Err(error) => writeln!(output, "{file}:{line}: {error}")?,
            Ok(_) => {}
        }
        text.clear();
    }
    Ok(output.flush()?)
}
