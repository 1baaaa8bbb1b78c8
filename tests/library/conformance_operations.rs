//! The conformance kit's expected responses for resolution, expansion and the default validation.

use std::collections::HashSet;

use urigram::UriRef;
use urigram::conformance::{Answer, Case, DifferentialRun, Snapshot, Subject, Trial, check};
use urigram::scheme::SchemeDefinition;
use urigram::template::{Template, Variables};

/// RFC 3986 section 5.2.4, step by step.
fn remove_dot_segments(path: &str) -> String {
    let (mut input, mut output) = (path.to_owned(), String::new());
    while !input.is_empty() {
        let end = input[1..].find('/').map_or(input.len(), |index| index + 1);
        let (segment, rest) = input.split_at(end);
        input = match segment {
            "." | ".." => rest.strip_prefix('/').unwrap_or(rest).into(),
            "/." | "/.." => {
                if segment == "/.." {
                    output.truncate(output.rfind('/').unwrap_or(0));
                }
                if rest.is_empty() { "/" } else { rest }.into()
            }
            _ => {
                output += segment;
                rest.into()
            }
        };
    }
    output
}

/// RFC 3986 sections 5.2.2, 5.2.3 and 5.3, step by step.
fn resolve_literally(base: &str, reference: &str) -> String {
    let [base, reference] = [base, reference].map(|text| UriRef::parse(text).unwrap());
    let (mut authority, mut query) = (reference.authority(), reference.query());
    let mut path = remove_dot_segments(reference.path());
    if reference.scheme().is_none() && authority.is_none() {
        authority = base.authority();
        if reference.path().is_empty() {
            (path, query) = (base.path().into(), query.or(base.query()));
        } else if !reference.path().starts_with('/') {
            let directory = match base.path().rfind('/') {
                Some(index) => &base.path()[..=index],
                None => authority.map_or("", |_| "/"),
            };
            path = remove_dot_segments(&[directory, reference.path()].concat());
        }
    }
    let prefix = |delimiter, text: Option<&str>| text.map(|text| [delimiter, text].concat());
    let scheme = reference.scheme().or(base.scheme()).map(|scheme| format!("{scheme}:"));
    let fragment = prefix("#", reference.fragment());
    [scheme, prefix("//", authority), Some(path), prefix("?", query), fragment]
        .into_iter()
        .flatten()
        .collect()
}

fn respond_with_output(output: Option<&str>) -> Answer {
    output.map_or(false.into(), |output| Answer::from(true).with("output", Some(output)))
}

fn run_resolver(suite: Vec<Case>, resolve: fn(&str, &str) -> Option<String>) -> Trial {
    let mut run = Trial::new(Subject::Resolve);
    for case in suite {
        let output = resolve(case.base.as_ref().unwrap(), &case.input);
        run.add(case, respond_with_output(output.as_deref()));
    }
    run
}

#[test]
fn every_resolver_that_the_rfc_permits_passes() {
    let count_differences =
        |resolve| run_resolver(Subject::Resolve.suite(0), resolve).report().differences;
    assert_eq!(resolve_literally("x:/b/c", "..//g"), "x://g");
    assert_eq!(count_differences(|base, input| Some(resolve_literally(base, input))), 0);
    let normalize_base = |base: &str, input: &str| {
        Some(resolve_literally(UriRef::parse(base).ok()?.normalize_by_scheme().as_str(), input))
    };
    assert_eq!(count_differences(normalize_base), 0);
    let resolve_non_strictly = |base: &str, input: &str| {
        let rest = input.strip_prefix("http:").filter(|_| base.starts_with("http:"));
        Some(resolve_literally(base, rest.unwrap_or(input)))
    };
    assert_eq!(count_differences(resolve_non_strictly), 0);
    let reject_fragment_in_base =
        |base: &str, input: &str| (!base.contains('#')).then(|| resolve_literally(base, input));
    assert_eq!(count_differences(reject_fragment_in_base), 0);

    let merge_slashes =
        |base: &str, input: &str| Some(resolve_literally(base, input).replace("g//", "g/"));
    assert!(count_differences(merge_slashes) > 10);
}

#[test]
fn normalizer_may_omit_the_path_guard_or_follow_the_scheme() {
    let mut run = Trial::new(Subject::Normalize);
    for (input, output) in [("X:/.//g", "x://g"), ("http://a:80", "http://a/"), ("x:/a", "x://a")] {
        run.add(String::from(input).into(), respond_with_output(Some(output)));
    }
    let report = run.report();
    assert_eq!((report.differences, &*report.findings[0].example), (1, "x:/a"));
}

/// Version 0.2.0 recorded the file for a literal resolver, and counted permitted responses as wrong,
/// also for one of the user's two inputs. It must never be rewritten.
#[test]
fn released_snapshot_of_permitted_responses_still_passes() {
    let stored: Snapshot = include_str!("../data/resolve-0.2.0.conform").parse().unwrap();
    let has_changes = |user_response: Answer| {
        let mut run =
            run_resolver(stored.suite(), |base, input| Some(resolve_literally(base, input)));
        for (input, response) in
            [("..//g", respond_with_output(Some("x://g"))), ("g", user_response)]
        {
            let case = Case { base: Some("x:/b/c".into()), input: input.into() };
            run.add_own(case, response);
        }
        Snapshot::of(&run).compare_with(&stored).has_changes()
    };
    assert!(!has_changes(respond_with_output(Some("x:/b/g"))) && has_changes(false.into()));
}

#[test]
fn check_suite_stays_in_its_scheme_and_reaches_the_semantic_checks() {
    let geo_suite = Subject::Check(SchemeDefinition::find("geo")).suite(0);
    assert!(geo_suite.iter().all(|case| case.input.to_lowercase().starts_with("geo:")));

    let suite = Subject::Check(None).suite(0);
    let codes: HashSet<&str> =
        suite.iter().filter_map(|case| Some(urigram::parse(&case.input).err()?.code())).collect();
    let missing_codes: Vec<&str> = SchemeDefinition::all()
        .flat_map(|scheme| scheme.errors().iter().map(|error| error.code()))
        .chain(["check-digit", "numeric-host", "port-too-large", "userinfo", "bad-base64"])
        .filter(|code| !codes.contains(code) && !code.starts_with("too-many"))
        .collect();
    assert_eq!(missing_codes, [""; 0]);
}

#[test]
fn check_compares_details_and_shrinks_inside_the_scheme() {
    let report = check(Subject::Check(SchemeDefinition::find("ws")), |input| {
        assert!(input.to_lowercase().starts_with("ws:"));
        Answer::from(urigram::parse(input).is_ok()).with_detail("effective_port", "80")
    });
    let [finding] = &report.findings[..] else { panic!("{report}") };
    assert_eq!(finding.id, "details:effective_port:other");
    assert!(finding.example.len() == "ws://a:1".len(), "{report}");
}

fn run_expander(waivers: &[&str], edit_output: fn(String) -> String) -> Trial {
    let waivers = waivers.iter().map(|waiver| waiver.parse().unwrap()).collect();
    let mut run = Trial::with_waivers(Subject::Expand, waivers);
    for case in Subject::Expand.suite(0) {
        let request: serde_json::Value = Subject::Expand.format_request(&case).parse().unwrap();
        let variables: Variables = serde_json::from_value(request["variables"].clone()).unwrap();
        let template = Template::parse(request["input"].as_str().unwrap());
        let output = template.and_then(|template| template.expand(&variables)).ok();
        run.add(case, respond_with_output(output.map(edit_output).as_deref()));
    }
    run
}

#[test]
fn expansion_finding_names_the_value_and_can_be_waived() {
    let drop_empty_member = |output: String| output.replace("x,,y", "x,y");
    let findings = run_expander(&[], drop_empty_member).report().findings;
    let [finding] = &findings[..] else { panic!("{findings:?}") };
    assert_eq!(finding.id, "output:other:value:sparse");
    assert!(finding.to_string().contains(r#""{sparse}" with {"sparse":["x","","y"]}"#));
    assert_eq!(run_expander(&[&finding.id], drop_empty_member).report().differences, 0);
}

#[test]
fn expansion_of_a_map_may_have_either_order() {
    let mut run = Trial::new(Subject::Expand);
    for output in ["k=v,l%2Fm=w%2Cx", "l%2Fm=w%2Cx,k=v", "k=v"] {
        run.add(String::from("{map*}").into(), respond_with_output(Some(output)));
    }
    assert_eq!(run.report().differences, 1);
}

/// A snapshot stores templates without their variables.
#[test]
fn variables_of_the_expansion_suite_never_change() {
    let template = "{a,empty,undefined,reserved,unreserved,unsafe,percent,escape,unicode,list,\
                    sparse,empty_list,map,empty_map,other}";
    let request = Subject::Expand.format_request(&String::from(template).into());
    let expected = serde_json::json!({
        "a": "value", "empty": "", "reserved": ":/?#[]@!$&'()*+,;=", "unreserved": "-._~",
        "unsafe": " \"<>\\^`{|}", "percent": "50% %zz", "escape": "abc%2Fd", "unicode": "é😀€ß",
        "list": ["x", "y/z", "a b"], "sparse": ["x", "", "y"], "empty_list": [],
        "map": { "k": "v", "l/m": "w,x" }, "empty_map": {}, "other": "value",
    });
    assert_eq!(request.parse::<serde_json::Value>().unwrap()["variables"], expected);
}

#[test]
fn parsers_that_are_wrong_in_the_same_way_do_not_disagree() {
    let target = Subject::Parse(urigram::Rule::find("URI-reference").unwrap());
    let mut run = DifferentialRun::new(target, Vec::new(), 1);
    for input in ["%\"", "a"] {
        let responses = ["b", "c"].map(|path| Answer::from(true).with("path", Some(path)));
        run.add_responses(String::from(input).into(), responses, false);
    }
    let report = run.create_report(["first", "second"]);
    assert_eq!((report.disagreements, report.shared_differences), (1, 1));
    for parser in &report.parsers {
        let [finding] = &parser.findings[..] else { panic!("{report}") };
        assert_eq!(finding.id, "path:other");
    }
}

#[test]
fn check_example_has_one_error_and_cites_no_rfc_for_a_validation_limit() {
    let report = check(Subject::Check(SchemeDefinition::find("https")), |_| true);
    let find_finding = |code: &str| {
        report.findings.iter().find(|finding| finding.id == format!("accepts:{code}")).unwrap()
    };
    for (code, error_text, replacement) in [
        ("bad-escape", "%", ""),
        ("non-ascii", "é", ""),
        ("backslash", "\\", ""),
        ("userinfo", "@", ""),
        ("missing-slashes", ":", "://"),
    ] {
        let example = &find_finding(code).example;
        let repaired = example.replace(error_text, replacement);
        assert!(urigram::parse(&repaired).is_ok(), "{code}: {example}");
    }
    assert_eq!(find_finding("userinfo").example, "https://@a");
    assert_eq!(find_finding("missing-slashes").example, "https:a");
    for code in ["port-too-large", "numeric-host", "bad-host"] {
        assert!(find_finding(code).section.contains("default validation"), "{code}");
    }
    assert_eq!(find_finding("userinfo").section, "RFC 9110 section 4.2.4");
}

#[test]
fn shrinking_inserts_a_host_to_remove_a_second_error() {
    let mut run = Trial::new(Subject::Check(SchemeDefinition::find("https")));
    run.add(String::from("https:///%").into(), true.into());
    let accept_escape_in_path = |case: &Case| {
        Answer::from(case.input.ends_with("/%") && case.input.matches('/').count() == 3)
    };
    run.shrink_examples::<()>(|cases| Ok(cases.iter().map(accept_escape_in_path).collect()))
        .unwrap();
    assert_eq!(run.report().findings[0].example, "https://a/%");
}

#[test]
fn resolve_finding_prefers_a_base_with_an_authority_and_lists_alternative_outputs() {
    let mut run = Trial::new(Subject::Resolve).with_example_count(2);
    for (base, input, output) in [("x:/b", ".//", "x:/./"), ("http://a/b/c/", "/../", "http://a//")]
    {
        let case = Case { base: Some(base.into()), input: input.into() };
        run.add(case, respond_with_output(Some(output)));
    }
    let report = run.report();
    let [finding] = &report.findings[..] else { panic!("{report}") };
    assert_eq!(finding.base.as_deref(), Some("http://a/b/c/"));
    assert!(finding.examples[0].alternative_outputs.is_empty());
    assert_eq!(finding.examples[1].alternative_outputs, ["x://"]);
    assert!(finding.to_string().contains(r#""x://" is also correct"#));
}

#[test]
fn accepted_invalid_template_shows_its_output_unless_it_has_a_secret() {
    let mut run = Trial::new(Subject::Expand).with_example_count(2);
    run.add(String::from("{a").into(), respond_with_output(Some("value")));
    run.add_own(String::from("http://u:hunter2@a/{a").into(), respond_with_output(Some("hunter2")));
    let text = run.report().to_string();
    assert!(text.contains(r#"actual   "value""#) && !text.contains("hunter2"), "{text}");
    assert!(text.contains("RFC 6570 section 3 says that a processor SHOULD"), "{text}");
}

#[test]
fn wrong_expansion_of_an_empty_list_or_map_cites_section_2_3() {
    for (name, section) in [("empty_list", "2.3"), ("empty_map", "2.3"), ("list", "3")] {
        let mut run = Trial::new(Subject::Expand);
        run.add(String::from("{#a}").into(), respond_with_output(Some("#value")));
        run.add(String::from("{#un_defined}").into(), respond_with_output(Some("#value")));
        run.add(format!("{{#{name}}}").into(), respond_with_output(Some("#")));
        assert_eq!(run.report().findings[0].section, format!("RFC 6570 section {section}"));
    }
}
