//! URI templates. Each web link becomes a template and the variables that give the link back.

use std::fmt::Write;

use iri_string::spec::UriSpec;
use iri_string::template::UriTemplateStr;
use iri_string::template::context::{Context, Visitor};
use iri_string::template::simple_context::{SimpleContext, Value as PeerValue};
use urigram::HttpUri;
use urigram::encoding::decode;
use urigram::template::{Template, Value, Variables};

use super::validation::select_web_links;
use crate::measure::{Times, create_benchmark, measure};

/// The text of a template, and its variables for each library.
struct Case {
    text: String,
    variables: Variables,
    context: SimpleContext,
}

/// Lets iri-string's single-pass expansion, which takes `&mut`, read a shared context.
struct SharedContext<'a>(&'a SimpleContext);

impl Context for SharedContext<'_> {
    fn visit<V: Visitor>(&self, visitor: V) -> V::Result {
        self.0.visit(visitor)
    }
}

/// Even lines get a string for each segment. Odd lines get a list, and all get a map for the query.
fn create_case(line_index: usize, line: &str) -> Option<Case> {
    let uri = HttpUri::try_parse(line)?;
    let segments = uri.segments().map(|segment| decode(segment).map(String::from));
    let segments: Vec<String> = segments.collect::<Result<_, _>>().ok()?;
    let pairs = uri.query_pairs().collect::<Result<Vec<_>, _>>().ok()?;

    let mut text = uri.origin().to_string();
    let mut values = vec![("query".to_string(), Value::from_pairs(pairs))];
    if line_index.is_multiple_of(2) {
        for (index, segment) in segments.into_iter().enumerate() {
            write!(text, "/{{segment{index}}}").ok()?;
            values.push((format!("segment{index}"), segment.into()));
        }
    } else {
        text += "{/path*}";
        values.push(("path".into(), segments.into()));
    }
    text += "{?query*}{#fragment}";
    values.extend(uri.fragment().map(|fragment| ("fragment".into(), fragment.into())));

    let mut context = SimpleContext::new();
    for (name, value) in values.clone() {
        let peer_value = match value {
            Value::String(text) => PeerValue::String(text),
            Value::List(members) => PeerValue::List(members),
            Value::Map(pairs) => PeerValue::Assoc(pairs),
        };
        context.insert(name, peer_value);
    }
    Some(Case { text, variables: values.into_iter().collect(), context })
}

fn create_cases(lines: &[&str]) -> Vec<Case> {
    let links = select_web_links(lines).into_iter().enumerate();
    links.filter_map(|(index, line)| create_case(index, line)).collect()
}

pub fn measure_parsing(lines: &[&str]) -> Option<Times> {
    // The texts are adjacent, as a corpus's lines are. Between their variables, each is a cache miss.
    let text: String = create_cases(lines).into_iter().map(|case| case.text + "\n").collect();
    let templates: &Vec<_> = &text.lines().collect();
    let benchmarks = vec![
        create_benchmark("urigram", templates, |text| Template::parse(text)),
        create_benchmark("iri-string", templates, |text| UriTemplateStr::new(text)),
    ];
    measure(templates.len(), benchmarks)
}

fn expand_with_peer(template: &UriTemplateStr, case: &Case) -> Option<String> {
    let mut output = String::with_capacity(template.len() + 64);
    let mut context = SharedContext(&case.context);
    template.expand_dynamic::<UriSpec, _, _>(&mut output, &mut context).ok().map(|()| output)
}

/// From a parsed template to a new string, which starts with the same capacity for each library.
pub fn measure_expansion(lines: &[&str]) -> Option<Times> {
    let cases = create_cases(lines);
    let inputs: &Vec<_> = &cases
        .iter()
        .filter_map(|case| {
            Some((Template::parse(&case.text).ok()?, UriTemplateStr::new(&case.text).ok()?, case))
        })
        .collect();
    for (template, peer_template, case) in inputs {
        assert_eq!(template.expand(&case.variables).ok(), expand_with_peer(peer_template, case));
    }
    let benchmarks = vec![
        create_benchmark("urigram", inputs, |(template, _, case)| template.expand(&case.variables)),
        create_benchmark("iri-string", inputs, |(_, template, case)| {
            expand_with_peer(template, case)
        }),
    ];
    measure(inputs.len(), benchmarks)
}

/// From a parsed template and its expansion to the variables. No peer matches templates, so the
/// ratio is to iri-string's expansion, the inverse operation.
pub fn measure_matching(lines: &[&str]) -> Option<Times> {
    let cases = create_cases(lines);
    let inputs: &Vec<_> = &cases
        .iter()
        .filter_map(|case| {
            let template = Template::parse(&case.text).ok()?;
            let text = template.expand(&case.variables).ok()?;
            assert!(template.match_uri(&text).is_some(), "{} does not match {text}", case.text);
            Some((template, text, UriTemplateStr::new(&case.text).ok()?, case))
        })
        .collect();
    let benchmarks = vec![
        create_benchmark("urigram", inputs, |(template, text, ..)| template.match_uri(text)),
        create_benchmark("iri-string's expansion", inputs, |(.., template, case)| {
            expand_with_peer(template, case)
        }),
    ];
    measure(inputs.len(), benchmarks)
}
