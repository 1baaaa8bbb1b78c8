use urigram::conformance::Definition;
use urigram::{Iri, Rule, UriRef};

use crate::sampling::get_stride;

#[test]
fn parsing_never_allocates() {
    let mut inputs: Vec<&str> = Definition::all()
        .flat_map(|rule| rule.accepts.iter().chain(&rule.refuses))
        .map(|text| &**text)
        .step_by(get_stride(20))
        .collect();
    inputs.extend([
        "urn:isbn:0-395-36341-2",
        "data:;base64,QQ%3D%3D",
        "mailto:%C3@a",
        "http://0x%31/",
        " <URL:a:b>",
    ]);
    let rules: Vec<_> = Rule::all().collect();
    let mut accepted = 0;
    let used = allocation_counter::measure(|| {
        for input in &inputs {
            accepted += usize::from(urigram::parse(input).is_ok());
            accepted += usize::from(UriRef::parse(input).is_ok_and(|uri| uri.host().is_some()));
            accepted += usize::from(Iri::parse(input).is_ok());
            accepted += rules.iter().filter(|rule| rule.check(input).is_ok()).count();
        }
    });
    assert_eq!(used.count_total, 0);
    assert!(accepted > inputs.len());
    assert_eq!(
        allocation_counter::measure(|| drop(std::hint::black_box(
            UriRef::parse("a").unwrap().into_owned()
        )))
        .count_total,
        1
    );
}

#[test]
fn a_reused_buffer_and_a_normal_uri_need_no_allocation() {
    let (base, reference) =
        (urigram::Uri::parse("http://a/b/%2F").unwrap(), UriRef::parse("../d").unwrap());
    let mut buffer = String::with_capacity(64);
    let used = allocation_counter::measure(|| {
        assert_eq!(base.resolve_into(&reference, &mut buffer), "http://a/d");
        assert_eq!(base.normalize(), base);
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn an_edit_allocates_only_the_builder_and_the_result() {
    let uri = urigram::HttpUri::parse("http://a:81/b/c").unwrap();
    let used = allocation_counter::measure(|| {
        let builder = uri.edit().host("d").port(8080).pop_segment().push_segment("e");
        assert_eq!(builder.build().unwrap(), "http://d:8080/b/e");
    });
    assert_eq!(used.count_total, 2);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn an_error_is_no_larger_than_a_uri() {
    assert_eq!((size_of::<urigram::Error>(), size_of::<UriRef<&str>>()), (56, 64));
}
