//! URI templates. The outside suite runs with
//! `URIGRAM_TEMPLATE_SUITE=DIRECTORY cargo test --test template -- --ignored --nocapture`.

mod invariants;
mod matching;
#[path = "../support/sampling.rs"]
mod sampling;

use std::{env, fs};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use urigram::encoding::decode;
use urigram::template::{Template, Value, Variables};
use urigram::{Rule, UriRef};

use crate::sampling::scale_count;

fn expand_text(template: &str, variables: &Variables) -> Result<String, urigram::Error> {
    Template::parse(template)?.expand(variables)
}

fn assert_expansions(variables: &Variables, cases: &[(&str, &str)]) {
    for (template, expected) in cases {
        assert_eq!(expand_text(template, variables).as_deref(), Ok(*expected), "{template}");
    }
}

#[test]
fn expands_each_operator_with_each_type_of_value() {
    let variables = Variables::new()
        .with("s", "a/b c")
        .with("e", "")
        .with("l", ["x", "", "y,"])
        .with("m", Value::from_pairs([("k&", "1"), ("j", "")]));
    assert_expansions(
        &variables,
        &[
            ("{s,e,l,m}", "a%2Fb%20c,,x,,y%2C,k%26,1,j,"),
            ("{+s,e,l,m}", "a/b%20c,,x,,y,,k&,1,j,"),
            ("{#s,e}", "#a/b%20c,"),
            ("{.s,e,l}", ".a%2Fb%20c..x,,y%2C"),
            ("{/s,e,l*}", "/a%2Fb%20c//x//y%2C"),
            ("{;s,e,l,m}", ";s=a%2Fb%20c;e;l=x,,y%2C;m=k%26,1,j,"),
            ("{;l*,m*}", ";l=x;l;l=y%2C;k%26=1;j"),
            ("{?s*,e,l*,m*}", "?s=a%2Fb%20c&e=&l=x&l=&l=y%2C&k%26=1&j="),
            ("{&e,l}", "&e=&l=x,,y%2C"),
            // Section 3.2.1 omits the `=`, which the non-normative appendix A keeps.
            ("{/m*}", "/k%26=1/j"),
        ],
    );
}

#[test]
fn omits_undefined_variables_and_their_delimiters() {
    let variables = Variables::new()
        .with("a", 1)
        .with("list", Value::List(vec![]))
        .with("map", Value::Map(vec![]));
    assert_expansions(
        &variables,
        &[
            ("x{?u,list,map*}", "x"),
            ("{?u,a,list,a}", "?a=1&a=1"),
            ("{list:1}{A}", ""),
            ("", ""),
            (",{a},{u,a},", ",1,1,"),
        ],
    );
}

#[test]
fn copies_escapes_only_in_literals_and_reserved_expansions() {
    let variables = Variables::new().with("v", "%41 5%%2é%7e%").with("a%2Db", true);
    assert_expansions(
        &variables,
        &[
            ("{v}", "%2541%205%25%252%C3%A9%257e%25"),
            ("{+v}", "%41%205%25%252%C3%A9%7e%25"),
            ("é%7e'\u{E000}{?a%2Db}", "%C3%A9%7e'%EE%80%80?a%2Db=true"),
        ],
    );
}

#[test]
fn prefix_counts_code_points() {
    let variables = Variables::new().with("raw", "é😀x").with("escaped", "%C3%A9%FF%C3%zz");
    assert_expansions(
        &variables,
        &[
            ("{raw:2}", "%C3%A9%F0%9F%98%80"),
            ("{?raw:9999}", "?raw=%C3%A9%F0%9F%98%80x"),
            ("{escaped:2}", "%25C"),
            ("{+escaped:1}", "%C3%A9"),
            ("{+escaped:3}", "%C3%A9%FF%C3"),
            ("{#escaped:5}", "#%C3%A9%FF%C3%25z"),
        ],
    );
}

#[test]
fn rejects_prefix_of_composite_value() {
    for value in [Value::from(["a"]), Value::from_pairs([("a", "b")])] {
        let error = expand_text("/{a,tags:1}", &Variables::new().with("tags", value)).unwrap_err();
        assert_eq!((error.code(), error.span()), ("bad-template-value", 4..8));
    }
}

#[test]
fn strict_expansion_rejects_first_undefined_variable() {
    let variables = Variables::new().with("a", Some("")).with("none", None::<u32>);
    let expand_strict = |template| Template::parse(template).unwrap().expand_strict(&variables);
    assert_eq!(expand_strict("{?a}/x").as_deref(), Ok("?a=/x"));
    for (template, span) in [("{a,unset,none}", 3..8), ("/{none:1}", 2..6)] {
        let error = expand_strict(template).unwrap_err();
        assert_eq!((error.code(), error.span()), ("undefined-template-variable", span));
    }
}

#[test]
fn reports_offset_and_cause() {
    let rule = Rule::find("rfc6570:URI-Template").unwrap();
    for (template, offset, code, message) in [
        ("/a/{b", 5, "bad-template", "no closing brace"),
        ("{a}}", 3, "bad-template", "closes no expression"),
        ("{{a}}", 1, "bad-template", "nested"),
        ("{}", 1, "bad-template", "name is missing"),
        ("{.}", 2, "bad-template", "name is missing"),
        ("{a*,}", 4, "bad-template", "name is missing"),
        ("{a.}", 3, "bad-template", "single dots"),
        ("{a:1,user-id}", 9, "bad-template", "unexpected `-`"),
        ("{é}", 1, "bad-template", "unexpected `é`"),
        ("{a:0}", 3, "bad-template", "from 1 to 9999"),
        ("{a:10000}", 7, "bad-template", "from 1 to 9999"),
        ("{a*:1}", 3, "bad-template", "one modifier"),
        ("{a, b}", 3, "space", "expression"),
        ("https://{host}:{port}/a b", 23, "space", "`%20`"),
        ("a|b{c}", 1, "unsafe-character", "`|`"),
        ("5%{a}", 2, "bad-escape", "`%25`"),
        ("{%2x}", 3, "bad-escape", "`%25`"),
        ("{a\u{1b}}", 2, "control", "control"),
        ("{a\u{202e}}", 2, "invisible", "invisible"),
    ] {
        let error = Template::parse(template).unwrap_err();
        assert_eq!((error.offset(), error.code()), (offset, code), "{template}");
        assert!(error.to_string().contains(message), "{template}: {error}");
        assert_eq!(rule.check(template), Err(error));
        assert_eq!(rule.repair(template), Err(error));
    }
}

#[test]
fn rejects_first_reserved_operator_although_grammar_allows_it() {
    let template = "{a}{=b}{|c}";
    assert!(Rule::find("URI-Template").unwrap().matches(template));
    let error = Template::parse(template).unwrap_err();
    assert_eq!((error.code(), error.span()), ("bad-template", 4..5));
}

#[test]
fn accepts_exactly_the_rule_for_all_short_texts() {
    let rule = Rule::find("URI-Template").unwrap();
    let mut texts = vec![String::new()];
    for _ in 0..=6 {
        for text in &texts {
            let is_syntax_valid =
                Template::parse(text).err().is_none_or(|error| error.expected().is_empty());
            assert_eq!(is_syntax_valid, rule.matches(text), "{text}");
        }
        texts = texts
            .iter()
            .flat_map(|text| "{},1:*+".chars().map(move |next| format!("{text}{next}")))
            .collect();
    }
}

#[test]
fn debug_output_has_no_secret() {
    let template: Template<String> = "https://u:hunter2@example.com/{a}".parse().unwrap();
    let output = format!("{template:?} {:?}", Variables::new().with("a", "hunter2"));
    assert_eq!(output, r#"Template("https://***@example.com/{a}") Variables(["a"])"#);
}

#[test]
fn deserializes_variables_in_order() {
    let json = r#"{"m": {"z": 1, "n": null, "a": -2.5}, "l": [true, null, "x"], "u": null}"#;
    let variables: Variables = serde_json::from_str(json).unwrap();
    assert_expansions(&variables, &[("{?m*,l,u}", "?z=1&a=-2.5&l=true,x")]);

    for (json, message) in [
        (r#"{"a": [[1]]}"#, "cannot be nested"),
        (r#"{"a": [1, [2, 3]]}"#, "cannot be nested"),
        (r#"{"a": {"b": {}}}"#, "cannot be nested"),
        (r#"{"a": 123456789012345678901234567890}"#, "write it as a string"),
        ("[1]", "a map from variable names"),
    ] {
        let error = serde_json::from_str::<Variables>(json).unwrap_err();
        assert!(error.to_string().contains(message), "{json}: {error}");
    }
}

#[test]
fn serializes_template_as_its_text() {
    let template: Template<String> = serde_json::from_value(json!("/{a}")).unwrap();
    assert_eq!(json!(template), json!("/{a}"));
    assert!(serde_json::from_value::<Template<String>>(json!("/{a")).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: scale_count(2000) as u32,
        rng_seed: RngSeed::Fixed(6570),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn value_never_becomes_delimiter(value in "[ -~é😀\n]{0,80}") {
        let variables = Variables::new().with("v", &value);
        let text = expand_text("/a{/v}{?v}", &variables).unwrap();
        let reference = UriRef::parse(&text).unwrap();
        let segments: Vec<_> = reference.segments().map(|segment| decode(segment).unwrap()).collect();
        prop_assert_eq!(segments, ["a", &value]);
        prop_assert_eq!(decode(reference.query().unwrap()).unwrap(), format!("v={value}"));
        prop_assert_eq!(text.matches(['&', '#', '=', '+', ';']).count(), 1);
    }

    #[test]
    fn arbitrary_template_gives_error_or_uri_characters(
        template in r"(\{[+#/;?=]?a(:[1-3]|\*)?(,a)?\}|[{}a.,:*%1é ]){0,8}",
        value in "(%C3|%A9|[%aF é/]){0,8}",
    ) {
        match expand_text(&template, &Variables::new().with("a", value)) {
            Ok(text) => {
                prop_assert!(text.is_ascii());
                prop_assert_eq!(text.find('{'), None);
                prop_assert!(Template::parse(&text).is_ok());
            }
            Err(error) => prop_assert!(template.get(error.span()).is_some()),
        }
    }
}

/// The format is that of <https://github.com/uri-templates/uritemplate-test>.
#[test]
#[ignore = "needs the directory that URIGRAM_TEMPLATE_SUITE names"]
fn passes_outside_suite() {
    let directory = env::var_os("URIGRAM_TEMPLATE_SUITE").expect("URIGRAM_TEMPLATE_SUITE");
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let mut case_count = 0;
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")) {
        let groups: serde_json::Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        for group in groups.as_object().unwrap().values() {
            let variables: Variables = serde_json::from_value(group["variables"].clone()).unwrap();
            for case in group["testcases"].as_array().unwrap() {
                let result = expand_text(case[0].as_str().unwrap(), &variables);
                // `false` stands for an error, and a list gives alternatives.
                let actual = result.map_or(json!(false), |text| json!(text));
                let alternatives = case[1].as_array().cloned().unwrap_or(vec![case[1].clone()]);
                assert!(alternatives.contains(&actual), "{case}: {actual}");
                if let Some(text) = actual.as_str() {
                    let template = Template::parse(case[0].as_str().unwrap()).unwrap();
                    let matched = template.match_uri(text).unwrap_or_else(|| panic!("{case}"));
                    assert_eq!(template.expand(&matched).unwrap(), text, "{case}");
                }
                case_count += 1;
            }
        }
    }
    println!("{case_count} cases passed");
    assert!(case_count > 0);
}

#[test]
fn repeated_keys_survive_json() {
    let template = Template::parse("{?a*}").unwrap();
    let json = serde_json::to_value(template.match_uri("?k=x&k=y").unwrap()).unwrap();
    assert_eq!(json, serde_json::json!({"a": [["k", "x"], ["k", "y"]]}));
    assert_eq!(template.expand(&serde_json::from_value(json).unwrap()).unwrap(), "?k=x&k=y");
}

#[test]
fn negative_zero_has_no_sign() {
    let variables = serde_json::from_str(r#"{"a": -0.0}"#).unwrap();
    assert_eq!(Template::parse("{a}").unwrap().expand(&variables).unwrap(), "0");
}
