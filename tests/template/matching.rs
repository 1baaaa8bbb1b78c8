//! Matching, the inverse of expansion.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use urigram::IriRef;
use urigram::template::{Template, Value, Variables};

use crate::invariants::assert_template_invariants;
use crate::sampling::scale_count;

/// Each row has a template, a text, and the variables as JSON, where `null` is no match.
fn assert_matches(table: &str) {
    for row in table.lines().map(str::trim).filter(|row| !row.is_empty()) {
        let (template, rest) = row.split_once(' ').unwrap();
        let (text, expected) = rest.trim_start().split_once(' ').unwrap();
        let expected: serde_json::Value = serde_json::from_str(expected).unwrap();
        assert_eq!(json!(Template::parse(template).unwrap().match_uri(text)), expected, "{row}");
    }
}

#[test]
fn matches_each_operator_with_each_type_of_value() {
    assert_matches(
        r##"
        /{a}        /x%2Fy%20%C3%A9   {"a": "x/y é"}
        /{a}        /x,,y%2C          {"a": ["x", "", "y,"]}
        /{a*}       /k=1,j            {"a": {"k": "1", "j": ""}}
        {a,b}       ,2                {"a": "", "b": "2"}
        {+a}        /x,y?z            {"a": "/x,y?z"}
        {#a*}       #x/y,z=1          {"a": ["x/y", "z=1"]}
        x{.a*}      x.tar.gz          {"a": ["tar", "gz"]}
        {.a*}       .k=.5.j           {"a": {"k": ".5", "j": ""}}
        {/a*}       /x//y             {"a": ["x", "", "y"]}
        {/a}        /                 {"a": ""}
        {;a,b,c}    ;b;a=1,2          {"a": ["1", "2"], "b": ""}
        {;a}        ;a=               {"a": [""]}
        {?a,b}      ?b=&a=x%26        {"a": "x&", "b": ""}
        {?a*,b}     ?a=1&b=2&a=3      {"a": ["1", "3"], "b": "2"}
        ?x=1{&a*}   ?x=1&k=2&a=3      {"a": {"k": "2", "a": "3"}}
        {?a%2Db}    ?a-b=1            {"a%2Db": "1"}
        {a:2}{b}    %C3%A9yz          {"a": "éy", "b": "z"}
        /a{?q}      /a                {}
        "##,
    );
}

#[test]
fn accepts_equivalent_spellings() {
    assert_matches(
        r#"
        /é~/{a}     /%c3%a9%7E/%41    {"a": "A"}
        /%C3%A9/{a} /é/ü              {"a": "ü"}
        /a%2F{b}    /a/x              null
        /A/{b}      /a/x              null
        "#,
    );
}

#[test]
fn rejects_text_that_is_no_expansion() {
    assert_matches(
        "
        /{a}        /x/y              null
        /{a}        /x@y              null
        /{a}        /%FF              null
        /{+a}       /5%               null
        /{+a}       /<                null
        /{a:2}      /xyz              null
        /{a:3}      /x,y              null
        {/a*}       /k=               null
        {?a}        ?                 null
        {?a}        ?a                null
        {?a}        ?b=1              null
        {?a}        &a=1              null
        {?a,b}      ?a=1?b=2          null
        {?a}        ?a=1&             null
        {?a}        ?a=1&a=2          null
        {?a:1}      ?a=12             null
        {?a*}       ?a=1,2            null
        ",
    );
}

#[test]
fn reserved_value_keeps_escapes_that_expansion_would_not_restore() {
    assert_matches(
        r#"
        {+a}        a%20b%2fc         {"a": "a b%2Fc"}
        {+a}        50%25,%2541%FF    {"a": "50%,%2541%FF"}
        {+a}        %25%34%31         {"a": "%2541"}
        "#,
    );
}

#[test]
fn resolves_ambiguity_as_documented() {
    assert_matches(
        r#"
        {/a,b}      /x                {"a": "x"}
        /{a}        /                 {}
        {a}{.b}     x.tar.gz          {"a": "x", "b": "tar.gz"}
        {+a}{?b}    /x?b=1            {"a": "/x", "b": "1"}
        {+a}/{b}    x/y/z             {"a": "x/y", "b": "z"}
        {/a}{+b}    /x/y              {"a": "x", "b": "/y"}
        {a}{?b}{+c} x?b=12/y          {"a": "x", "b": "12", "c": "/y"}
        {/a*,b}     /x/y/z            {"a": ["x", "y"], "b": "z"}
        {a,b}       1,2,3             {"a": "1", "b": ["2", "3"]}
        {?a*,b*}    ?k=1&a=2          {"a": ["2"], "b": {"k": "1"}}
        {?a,b}{&c*} ?a=1&b=2&a=3      {"a": "1", "b": "2", "c": {"a": "3"}}
        {?a*}{&b*}  ?a=1&a=2&b=3      {"a": ["1", "2"], "b": ["3"]}
        "#,
    );
}

#[test]
fn repeated_variable_must_agree() {
    assert_matches(
        r#"
        {a}/{a}     x/x               {"a": "x"}
        {a}/{a}     x/y               null
        {a}{a}      xx                null
        {a}{/a}     x                 null
        {a}{?a}     ?a=               {"a": ""}
        {a:2}/{a}   xy/xyz            {"a": "xyz"}
        {a:2}/{a}   xz/xyz            null
        {+a}/{a}    A/%2541           {"a": "%41"}
        {a}{?a*}    k,1?k=1           {"a": {"k": "1"}}
        "#,
    );
}

/// A search with backtracking would not finish.
#[test]
fn rejects_long_text_with_many_partial_matches() {
    let template = Template::parse("{a}{b:9999}{+c}{/d*}{&e*}{&f,g}{+h}!{i}").unwrap();
    for unit in ["x", "/", "&f=1"] {
        let text = unit.repeat(20_000);
        assert_eq!(template.match_uri(&format!("{text}!x/")), None);
        assert_eq!(template.match_uri(&format!("{text}!x")).unwrap().get("i"), Some(&"x".into()));
    }
}

/// The normal form of `text`. With `sorts_pairs`, the pairs between two slashes are sorted.
fn normalize_text(text: &str, sorts_pairs: bool) -> Vec<Vec<String>> {
    let query = format!("?{}", text.replace('#', "(hash)"));
    let normal = IriRef::parse(&query).unwrap().to_uri().normalize().into_string();
    let split_pairs = |segment: &str| match sorts_pairs {
        true => {
            let mut pairs: Vec<_> = segment.split(['?', '&', ';']).map(String::from).collect();
            pairs.sort();
            pairs
        }
        false => vec![segment.into()],
    };
    normal.split('/').map(split_pairs).collect()
}

/// Asserts that the variables that `text` matches expand to an equivalent text.
fn assert_round_trip(template: &Template<&str>, text: &str, variables: &Variables) {
    let sorts_pairs = template.as_str().contains("}/!");
    let expansion = template.expand(variables).unwrap();
    let [actual, expected] = [&expansion, text].map(|text| normalize_text(text, sorts_pairs));
    assert_eq!(actual, expected, "{template} on {text}");
}

/// Each variable is named `v`. `/!` follows each expression that can reorder its pairs.
fn generate_template() -> impl Strategy<Value = String> {
    let variable = r"v(:[1-3]|\*)?";
    let expression = format!(
        r"\{{[+#./]?{variable}(,{variable}){{0,2}}\}}|\{{[;?&]{variable}(\}}|(,{variable}){{1,2}}\}}/!)"
    );
    proptest::string::string_regex(&format!("({expression}|[x/.,?&=é]){{0,5}}")).unwrap()
}

fn generate_value() -> impl Strategy<Value = Value> {
    let text = "(%2F|%41|%FF|[x1/.,;?&=#% é]){0,3}";
    prop_oneof![
        3 => text.prop_map(Value::String),
        1 => prop::collection::vec(text, 0..3).prop_map(Value::List),
        1 => prop::collection::vec((text, text), 0..3).prop_map(Value::Map),
    ]
}

/// Gives each `v` in `template` the next of `indices` as a suffix.
fn number_variables(template: &str, mut indices: impl Iterator<Item = usize>) -> String {
    let number_part = |part: &str| match part.ends_with('v') {
        true => format!("{part}{:x}", indices.next().unwrap()),
        false => part.into(),
    };
    template.split_inclusive('v').map(number_part).collect()
}

fn name_values(values: Vec<Value>) -> Variables {
    values.into_iter().enumerate().map(|(index, value)| (format!("v{index:x}"), value)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: scale_count(2000) as u32,
        rng_seed: RngSeed::Fixed(6570),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_expansion_matches_and_expands_again(
        template in generate_template(),
        values in prop::collection::vec(generate_value(), 0..8),
    ) {
        let template = number_variables(&template, 0..);
        let template = Template::parse(&template).unwrap();
        if let Ok(text) = template.expand(&name_values(values)) {
            let variables = template.match_uri(&text);
            prop_assert!(variables.is_some(), "{} on {}", template, text);
            assert_round_trip(&template, &text, &variables.unwrap());
        }
    }

    #[test]
    fn every_match_expands_again_with_repeated_names_and_edited_text(
        template in generate_template(),
        indices in prop::collection::vec(0..4usize, 15),
        values in prop::collection::vec(generate_value(), 0..4),
        insertion in "(v0|%2f|%78|[x/.,;?&=é]){0,2}",
        position: prop::sample::Index,
    ) {
        let template = number_variables(&template, indices.into_iter());
        let template = Template::parse(&template).unwrap();
        let mut text = template.expand(&name_values(values)).unwrap_or_default();
        text.insert_str(position.index(text.len() + 1), &insertion);
        assert_template_invariants(template.as_str(), &text);
        if let Some(variables) = template.match_uri(&text) {
            assert_round_trip(&template, &text, &variables);
        }
    }
}
