//! What a finding of the conformance kit says.

use std::convert::Infallible;

use urigram::conformance::{Answer, Case, DifferentialRun, Report, Subject, Trial, check};
use urigram::{Rule, Uri, UriRef};

fn find_target(rule_name: &str) -> Subject {
    Subject::Parse(Rule::find(rule_name).unwrap())
}

fn create_case(input: &str) -> Case {
    String::from(input).into()
}

fn run_and_shrink(inputs: &[&str], is_user_input: bool, parser: fn(&str) -> Answer) -> Report {
    let mut run = Trial::new(find_target("URI-reference"));
    for input in inputs {
        let add = if is_user_input { Trial::add_own } else { Trial::add };
        add(&mut run, create_case(input), parser(input));
    }
    let run_parser = |cases: &[Case]| Ok(cases.iter().map(|case| parser(&case.input)).collect());
    let Ok(()) = run.shrink_examples::<Infallible>(run_parser);
    run.report()
}

fn accept_space_in_query(input: &str) -> Answer {
    let (before, query) = input.split_once('?').unwrap_or((input, ""));
    UriRef::parse(&format!("{before}?{}", query.replace(' ', "a"))).is_ok().into()
}

#[test]
fn shrinks_an_example_and_keeps_its_cause() {
    let report = run_and_shrink(&["st.:.=:.?%A7%AA :#:/@"], false, accept_space_in_query);
    let finding = &report.findings[0];
    assert_eq!((&*finding.id, &*finding.example), ("accepts:space", "? a"));
    assert_eq!((report.inputs, finding.count), (1, 1));
}

#[test]
fn shrinks_a_wrong_component_with_its_values() {
    let report = run_and_shrink(&["http://www.Example.com/a/b?c"], false, |input| {
        let host = UriRef::try_parse(input).and_then(|uri| uri.host_str().map(str::to_lowercase));
        Answer::from(true).with("host", host.as_deref())
    });
    let finding = &report.findings[0];
    assert_eq!(finding.example, "//E");
    assert_eq!(finding.expected_and_actual, Some([Some("E".into()), Some("e".into())]));
}

#[test]
fn shrinking_and_crash_messages_reveal_no_secret() {
    // Without its `@`, the password would no longer be recognised.
    let report = run_and_shrink(&["http://u:SECRET@h/"], true, |input| {
        if input.contains("SECRET") { Answer::from_crash_message(input) } else { true.into() }
    });
    assert!(report.differences == 1 && !format!("{report} {report:?}").contains("SECRET"));
}

#[test]
fn title_and_rule_hold_for_every_input() {
    let mut run = Trial::new(find_target("URI")).with_example_count(usize::MAX);
    for input in ["a://[", "a://[::g]", "a://[1::2::3]", "a:/b|", "a:?b|"] {
        run.add(create_case(input), true.into());
    }
    let findings = run.report().findings;
    assert_eq!((&*findings[0].cause, findings[0].count), ("an IP address is malformed", 3));
    assert!(findings[0].examples[0].reason.as_ref().unwrap().contains("no closing `]`"));
    assert_eq!((&*findings[1].rule, findings[1].count), ("rfc3986:URI", 2));
}

#[test]
fn report_quotes_inputs_as_json() {
    for input in ["\u{7F}", "\u{85}\u{202E}", "\u{E0041}\"\\\n"] {
        let mut run = Trial::new(find_target("h16"));
        run.add(create_case(input), true.into());
        let report = run.report().to_string();
        let json = report.lines().find_map(|line| line.strip_prefix("  example  ")).unwrap();
        assert!(json.bytes().all(|byte| byte.is_ascii_graphic()));
        assert_eq!(serde_json::from_str::<String>(json).unwrap(), input);
    }
}

#[test]
fn rejection_that_the_scheme_requires_is_a_note() {
    let rule = Rule::find("http-URI").unwrap();
    let report = check(rule, |input| rule.matches(input) && urigram::parse(input).is_ok());
    assert_eq!(report.differences, 0);
    let note =
        report.notes.iter().find(|note| note.example.eq_ignore_ascii_case("http://")).unwrap();
    assert!(note.section.starts_with("RFC 9110") && report.to_string().contains(&note.section));

    let mut run = Trial::new(rule.into());
    run.add(create_case("http://a"), false.into());
    assert_eq!(run.report().differences, 1);
}

#[test]
fn lists_the_fields_that_are_never_compared() {
    let mut run = Trial::new(Subject::Check(None));
    let line =
        r#"{"valid":true,"hots":"a","output":"","details":{"nid":"ab","name":1},"input":""}"#;
    for input in ["a:", "urn:ab:c", "b:"] {
        run.add(create_case(input), Answer::from_json(line).unwrap());
    }
    assert_eq!(run.list_ignored_fields(), ["details:name", "hots", "output"]);
}

#[test]
fn differential_run_reports_only_what_is_in_dispute() {
    let respond = |host: &str| Answer::from(true).with("host", Some(host));
    let mut run = DifferentialRun::new(find_target("URI"), Vec::new(), 1);
    for (input, responses) in [
        ("a://H", [respond("h").with("path", Some("wrong")), respond("H")]),
        ("a://I", [respond("i"), respond("j")]),
        ("a://J", [respond("j"), false.into()]),
        ("a://K", [respond("k"), respond("k")]),
        ("a://l", [respond("l"), true.into()]),
    ] {
        assert!(Uri::parse(input).is_ok());
        run.add_responses(create_case(input), responses, false);
    }
    let report = run.create_report(["first", "second"]);
    assert_eq!(
        (report.disagreements, report.neither_supported, report.shared_differences),
        (3, 1, 1)
    );
    assert_eq!(report.parsers.each_ref().map(|parser| parser.supported), [1, 1]);
    let findings = report.parsers[0].findings.iter();
    assert!(findings.map(|finding| (&*finding.id, finding.count)).eq([("host:case", 2)]));
}
