//! Reading and writing the pairs of a query, also as structs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use urigram::encoding::{DecodeError, form};
use urigram::{BuildError, HttpUri, Uri, UriRef};

#[derive(Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Order {
    #[default]
    Newest,
    Oldest,
}

#[derive(Debug, PartialEq, Deserialize, Serialize)]
struct Id(u64);

#[derive(Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
struct Search {
    q: String,
    page: Option<u8>,
    id: Vec<Id>,
    order: Order,
    exact: bool,
    point: Option<(f64, f64)>,
    next: Option<HttpUri<String>>,
}

#[test]
fn reads_values_by_decoded_name() {
    let uri = UriRef::parse("?a+b=1&&x=%FF&a%20b&A+b=3&a+b=4=+#a+b=5").unwrap();
    assert_eq!(uri.query_values("a b").collect::<Result<Vec<_>, _>>().unwrap(), ["1", "", "4= "]);
    assert_eq!(uri.query_value("x"), Err(DecodeError::NotUtf8(9)));
    assert_eq!(uri.query_value(""), Ok(None));

    let mailto = Uri::parse("mailto:a@b?Subject=c++").unwrap();
    assert_eq!(mailto.query_value("subject").unwrap().unwrap(), "c++");
}

#[test]
fn plus_is_data_in_header_fields() {
    for (text, expected) in [("mailto:?subject=a+b%20c", "a+b c"), ("x:?subject=a+b%20c", "a b c")]
    {
        let pair = urigram::Uri::parse(text).unwrap().query_pairs().next().unwrap().unwrap();
        assert_eq!(pair, ("subject".into(), expected.into()));
    }
}

#[test]
fn struct_round_trips_through_query() {
    let search = Search {
        q: "a&b=c +é".into(),
        page: None,
        id: vec![Id(1), Id(u64::MAX)],
        order: Order::Oldest,
        exact: true,
        point: Some((0.1, -2.0)),
        next: Some("http://a/?b#c".parse().unwrap()),
    };
    let base = HttpUri::parse("https://example.com/?old#top").unwrap();
    let uri = base.edit().serialize_query(&search).unwrap().build().unwrap();
    let expected = "q=a%26b%3Dc%20%2B%C3%A9&id=1&id=18446744073709551615&order=oldest&exact=true\
                    &point=0.1&point=-2&next=http://a/?b%23c";
    assert_eq!((uri.query(), uri.fragment()), (Some(expected), Some("top")));
    assert_eq!(uri.deserialize_query(), Ok(search));

    let empty = base.edit().serialize_query(&()).unwrap().build().unwrap();
    assert_eq!((empty.query(), empty.deserialize_query()), (None, Ok(Search::default())));
}

#[test]
fn converts_maps_and_sequences_of_pairs() {
    let text = "b=1&a=2&b=3";
    let pairs: Vec<(&str, u8)> = form::deserialize(text).unwrap();
    assert_eq!(pairs, [("b", 1), ("a", 2), ("b", 3)]);
    assert_eq!(form::encode_pairs(form::serialize_pairs(&pairs).unwrap()), text);

    let map: BTreeMap<char, Vec<u8>> = form::deserialize(text).unwrap();
    assert_eq!(form::encode_pairs(form::serialize_pairs(&map).unwrap()), "a=2&b=1&b=3");
}

#[test]
fn deserialization_error_names_field_but_no_value() {
    for (text, expected) in [
        ("page=Zq9", "field `page`: expected u8"),
        ("page=", "field `page`: expected u8"),
        ("page=256", "field `page`: expected u8"),
        ("q=Zq9&q=b", "field `q`: a name is repeated"),
        ("order=Zq9", r#"field `order`: expected one of ["newest", "oldest"]"#),
        ("point=1&point=2&point=3", "field `point`: invalid length 3"),
        ("next=http://Zq9@a", "field `next`: an http URI must not have a user"),
        ("Zq9", "the name of a pair is not one of"),
        ("q=%FF", "the escapes do not spell UTF-8 text (at byte 2)"),
    ] {
        let message = form::deserialize::<Search>(text).unwrap_err().to_string();
        assert!(message.starts_with(expected) && !message.contains("Zq9"), "{text}: {message}");
    }
}

#[test]
fn serialization_rejects_nested_values() {
    assert!(form::serialize_pairs(&[("search", Search::default())]).is_err());
    assert!(form::serialize_pairs(&[("a", [[1]])]).is_err());
    assert!(form::serialize_pairs(&[("a", "b", "c")]).is_err());
    assert!(form::serialize_pairs(&[1, 2]).is_err());
}

#[test]
fn appended_pairs_get_the_checks_of_their_scheme() {
    let builder = Uri::parse("mailto:a@b").unwrap().edit();
    assert_eq!(
        builder.append_pairs([("cc", 'a'), ("to", '\n')]).build(),
        Err(BuildError::LineBreak)
    );
}
