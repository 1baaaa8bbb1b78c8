use std::collections::HashSet;

use urigram::conformance::{
    self, Answer, Case, LoadedRule, Snapshot, SnapshotError, Subject, Trial,
};
use urigram::{Rule, Uri};

use crate::sampling::get_stride;

#[test]
fn generator_covers_every_transition_without_duplicates() {
    let rule = Rule::find("authority").unwrap();
    let inputs: Vec<_> =
        Subject::from(rule).create_generator(1).into_valid_inputs().take(3000).collect();
    assert_eq!(inputs.iter().collect::<HashSet<_>>().len(), inputs.len());
    assert!(
        inputs
            .iter()
            .cloned()
            .eq(Subject::from(rule).create_generator(1).into_valid_inputs().take(3000))
    );
    assert!(
        inputs
            .iter()
            .cloned()
            .ne(Subject::from(rule).create_generator(2).into_valid_inputs().take(3000))
    );

    let generator = Subject::from(rule).create_generator(1);
    let automaton = generator.get_matcher().get_automaton().unwrap();
    let find_class = |character| {
        automaton.classes().iter().position(|class| class.contains(&character)).unwrap()
    };
    let mut covered_transitions = HashSet::new();
    for input in &inputs {
        input.chars().fold(0, |state, character| {
            covered_transitions.insert((state, find_class(character)));
            automaton.next(state, character).unwrap()
        });
    }
    let count_transitions = |state| {
        automaton.classes().iter().filter(|class| automaton.next(state, class[0]).is_some()).count()
    };
    assert_eq!(covered_transitions.len(), automaton.states().map(count_transitions).sum::<usize>());
}

#[test]
fn every_rule_has_a_generator_even_with_one_valid_input() {
    for rule in Rule::all().filter(|rule| rule.grammar() != "rfc3987").step_by(get_stride(20)) {
        assert!(
            Subject::from(rule)
                .create_generator(0)
                .into_valid_inputs()
                .take(20)
                .all(|input| rule.matches(input)),
            "{rule}"
        );
    }
    assert_eq!(
        Subject::from(Rule::find("dec-octet").unwrap())
            .create_generator(0)
            .into_valid_inputs()
            .take(256)
            .collect::<HashSet<_>>()
            .len(),
        256
    );
}

#[test]
fn findings_identify_injected_defects() {
    let report = conformance::check(Rule::find("URI").unwrap(), |input| {
        match Uri::parse(&input.replace('|', "a")) {
            Ok(_) if input == "a:" => panic!("injected defect"),
            Ok(uri)
                if uri
                    .host_str()
                    .is_some_and(|host| host.starts_with("[v") || host.starts_with("[V")) =>
            {
                false.into()
            }
            Ok(uri) => {
                Answer::from(true).with("query", uri.query().filter(|query| !query.is_empty()))
            }
            Err(_) => false.into(),
        }
    });
    insta::with_settings!({ snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("conformance-report", report);
    });
}

fn record_snapshot(suite: Vec<Case>, parser: impl Fn(&str) -> bool) -> Snapshot {
    let mut run = Trial::new(Subject::Parse(Rule::find("dec-octet").unwrap()));
    for case in suite {
        let response = parser(&case.input).into();
        run.add(case, response);
    }
    Snapshot::of(&run)
}

/// The sample was written by the first release, and must never be rewritten.
#[test]
fn reads_and_reruns_a_format_1_snapshot() {
    let text = include_str!("../data/format-1.conform");
    let stored: Snapshot = text.parse().unwrap();
    assert_eq!(
        record_snapshot(stored.suite(), |input| input.parse::<u8>().is_ok()).changes_since(&stored),
        [""; 0]
    );
    let changes =
        record_snapshot(stored.suite(), |input| input.parse::<u8>().is_ok() && input != "255")
            .changes_since(&stored);
    assert_eq!(changes, [r#""255": was right, is {"valid":false}"#]);

    assert!(text.replace('\n', "\r\n").parse::<Snapshot>().is_ok());
    assert!(matches!(text[..text.len() - 200].parse::<Snapshot>(), Err(SnapshotError::Damaged(_))));
    assert_eq!(
        text.replace("format 1", "format 2").parse::<Snapshot>().unwrap_err(),
        SnapshotError::LaterFormat
    );
}

#[test]
fn comparison_separates_fixed_from_regressed_and_omits_unchanged_findings() {
    let stored: Snapshot = include_str!("../data/format-1.conform").parse().unwrap();
    let parse_octet = |input: &str| input.parse::<u8>().is_ok();
    let current = record_snapshot(stored.suite(), |input| {
        parse_octet(input) && input != "255" && input != "+0"
    });
    let comparison = current.compare_with(&stored);
    let inputs = [&comparison.regressed, &comparison.fixed].map(|changes| &*changes[0].case.input);
    assert_eq!(inputs, ["255", "+0"]);
    assert!(comparison.to_string().ends_with("1 regressed, 1 fixed, 0 wrong in another way\n"));

    let current = record_snapshot(stored.suite(), |input| parse_octet(input) && input != "255");
    let text = current.compare_with(&stored).to_string();
    assert!(
        text.contains("+refuses valid input") && !text.contains("accepts invalid input"),
        "{text}"
    );
}

/// Lowers the case of the host, omits an empty query, accepts `|` and rejects an empty port.
fn run_conventional_parser(waivers: &[&str], max_example_count: usize) -> Trial {
    let target = Subject::Parse(Rule::find("URI").unwrap());
    let waivers = waivers.iter().map(|waiver| waiver.parse().unwrap()).collect();
    let mut run = Trial::with_waivers(target, waivers).with_example_count(max_example_count);
    for input in ["a://H", "a://I?", "a://JJ", "a:?", "a:|", "a://h:", "a://h:1", "a://h", "a:"] {
        let response = match Uri::parse(&input.replace('|', "a")) {
            Ok(uri) if input != "a://h:" => Answer::from(true)
                .with("host", uri.host_str().map(str::to_lowercase).as_deref())
                .with("query", uri.query().filter(|query| !query.is_empty())),
            _ => false.into(),
        };
        run.add(String::from(input).into(), response);
    }
    run
}

#[test]
fn waives_a_component_or_a_cause() {
    let list_ids = |waivers: &[&str]| -> Vec<String> {
        run_conventional_parser(waivers, 1)
            .report()
            .findings
            .into_iter()
            .map(|finding| finding.id)
            .collect()
    };
    let ids = ["refuses:port:empty", "accepts:unsafe-character", "host:case", "query:absent"];
    assert_eq!(list_ids(&[]), ids);
    for id in ids {
        assert!(list_ids(&[id]).iter().eq(ids.iter().filter(|other| **other != id)), "{id}");
    }
    assert_eq!(list_ids(&["host:missing", "query", "accepts", "refuses:port"]), ["host:case"]);
    let report = run_conventional_parser(&["host"], 1).report();
    assert_eq!((report.differences, report.waived), (4, 2));

    let [plain, waived] =
        [&[][..], &["host"]].map(|waivers| Snapshot::of(&run_conventional_parser(waivers, 1)));
    let reloaded: Snapshot = waived.to_string().parse().unwrap();
    assert!(
        !plain.compare_with(&reloaded).has_changes() && !waived.compare_with(&plain).has_changes()
    );
}

#[test]
fn lists_the_requested_number_of_examples() {
    for (count, expected) in
        [(2, &["a://H", "a://JJ"][..]), (usize::MAX, &["a://H", "a://JJ", "a://I?"])]
    {
        let finding = run_conventional_parser(&[], count).report().findings.remove(2);
        assert!(finding.examples.iter().map(|example| &example.input).eq(expected));
    }
}

#[test]
fn snapshot_has_no_text_of_the_users_inputs() {
    let mut run = Trial::new(Subject::Parse(Rule::find("URI").unwrap()));
    run.add_own(
        String::from("http://internal.example/private").into(),
        Answer::from(true).with("host", Some("internal")),
    );
    run.add_own(String::from("http://internal.example/private |").into(), true.into());
    assert!(run.report().to_string().contains("internal.example"));
    let text = Snapshot::of(&run).to_string();
    assert!(
        !text.contains("internal")
            && !text.contains("private")
            && text.contains("\"wrong component\":1"),
        "{text}"
    );
}

#[test]
fn accepts_the_literal_output_and_the_safe_output() {
    let cases = [
        (Subject::Normalize, None, "X:a/../%62", ["x:/b", "x:a/../b"]),
        (Subject::Normalize, None, "urn:ab:%63", ["urn:ab:c", "urn:ab:%63"]),
        (Subject::Normalize, None, "file:///C:/../a", ["file:///a", "file:///C:/a"]),
        (Subject::Resolve, Some("http://a/"), "data:,a/./b", ["data:,a/b", "data:,a/./b"]),
    ];
    for (target, base, input, [literal, safe]) in cases {
        let mut run = Trial::new(target);
        for output in [literal, safe, "x:other"] {
            let case = Case { base: base.map(String::from), input: input.into() };
            run.add(case, Answer::from(true).with("output", Some(output)));
        }
        assert_eq!(run.report().differences, 1, "{input}");
    }
}

#[test]
fn tests_a_parser_against_a_recursive_loaded_rule() {
    let load_rule = |abnf: &str| -> &'static LoadedRule {
        let grammar = conformance::abnf::Grammar::load("brackets", abnf).unwrap();
        Box::leak(
            LoadedRule::new(grammar.find_rule("list").unwrap().compile().unwrap()).unwrap().into(),
        )
    };
    let rule = load_rule(r#"list = *( "(" list ")" )"#);
    let has_equal_counts = |input: &str| {
        input.len() == 2 * input.matches('(').count()
            && input.len() == 2 * input.matches(')').count()
    };
    let is_balanced = |input: &str| {
        (0..input.len()).fold(input.to_owned(), |text, _| text.replace("()", "")).is_empty()
    };
    assert_eq!(conformance::check(rule, is_balanced).differences, 0);
    assert_eq!(
        conformance::check(rule, |input| has_equal_counts(input) || input == "(").findings[0].id,
        "accepts:list:incomplete"
    );

    let text = Snapshot::of(&Trial::new(rule.into())).to_string();
    assert!(Snapshot::parse_for_subject(&text, rule.into()).is_ok());
    let changed_rule = load_rule(r#"list = [ "(" list ")" ]"#);
    assert_eq!(
        Snapshot::parse_for_subject(&text, changed_rule.into()).unwrap_err(),
        SnapshotError::GrammarChanged
    );
    assert_eq!(
        text.parse::<Snapshot>().unwrap_err(),
        SnapshotError::GrammarNotLoaded("brackets:list".into())
    );
}
