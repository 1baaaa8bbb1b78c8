use std::collections::BTreeSet;

use urigram_abnf::{Generator, Recognizer, Rule};

use crate::compile;

#[test]
fn generates_unique_valid_and_invalid_inputs_reproducibly() {
    for abnf in
        [r#"a = 1*ALPHA [ ":" 1*3DIGIT ] / %x100-200"#, r#"a = "(" *a ")" / a "+" a / 1*DIGIT"#]
    {
        let matcher = compile(abnf);
        let create_generator = |seed| Generator::new(&matcher, seed).unwrap();
        let valid: BTreeSet<_> = create_generator(1).into_valid_inputs().take(300).collect();
        let invalid: BTreeSet<_> = create_generator(1).into_invalid_inputs().take(300).collect();
        assert_eq!((valid.len(), invalid.len()), (300, 300));
        assert!(valid.iter().all(|input| matcher.is_match(input.as_bytes()) == Ok(true)));
        assert!(invalid.iter().all(|input| matcher.is_match(input.as_bytes()) == Ok(false)));
        assert_eq!(valid, create_generator(1).into_valid_inputs().take(300).collect());
        assert_ne!(valid, create_generator(2).into_valid_inputs().take(300).collect());
    }
}

#[test]
fn covers_every_alternative_and_repetition_bound() {
    let generator = Generator::new(&compile(r#"a = ( "x" / "yy" ) 1*3"z""#), 0).unwrap();
    let inputs: BTreeSet<_> = generator.cover_alternatives().into_iter().collect();
    assert_eq!(inputs, ["xz", "xzzz", "yyz"].map(String::from).into());
}

#[test]
fn handles_empty_and_universal_languages() {
    assert!(
        Generator::new(&compile("a = a"), 0).unwrap_err().to_string().contains("matches no input")
    );
    assert_eq!(
        Generator::new(&compile("a = *%x0-10FFFF"), 0).unwrap().into_invalid_inputs().next(),
        None
    );
}

fn generate_examples(abnf: &str, count: usize) -> Vec<String> {
    Generator::new(&compile(abnf), 0).unwrap().generate_examples(count, true, &|_| Vec::new())
}

#[test]
fn examples_start_with_every_option_and_then_add_the_alternatives() {
    let examples = generate_examples(r#"a = ( "x" / "yy" / "zzz" ) [ "?" ] *"!""#, 3);
    assert_eq!(examples[0], "x?!");
    assert!(examples[1].starts_with("yy") && examples[2].starts_with("zzz"), "{examples:?}");
}

#[test]
fn examples_have_words_and_numbers_for_runs() {
    for example in generate_examples(r#"a = ALPHA *( ALPHA / DIGIT / "$" ) ":" 3DIGIT"#, 20) {
        let (word, number) = example.split_once(':').unwrap();
        assert!(word.len() >= 4 && word.chars().all(|each| each.is_ascii_lowercase()), "{word}");
        assert_eq!(number.len(), 3);
    }
}

#[test]
fn examples_omit_control_characters_and_obsolete_syntax_where_they_can() {
    let abnf = "a = [ CRLF ] ( obs-a / HTAB / \"x\" )\nobs-a = \"old\"";
    assert_eq!(generate_examples(abnf, 5), ["x"]);
    assert_eq!(generate_examples("a = CRLF", 5), ["\r\n"]);
}

#[test]
fn examples_have_the_requested_result_in_extreme_grammars() {
    let find_samples =
        |rule: &Rule| Vec::from_iter((rule.get_short_name() == "a").then(|| "é".to_owned()));
    let doubling: String = (0..40).map(|index| format!("r{index} = 1*2r{}\n", index + 1)).collect();
    for abnf in [
        r#"a = "(" *a ")" / a "+" a / 1*DIGIT"#,
        r#"a = a a a / "x""#,
        r#"a = 1000( [ "x" ] ) "y""#,
        "a = 1*%x80-FF",
        &format!("{doubling}r40 = *\"x\" [ r0 ]"),
    ] {
        let matcher = compile(abnf);
        for is_valid in [true, false] {
            let mut generator = Generator::new(&matcher, 1).unwrap();
            let examples = generator.generate_examples(3, is_valid, &find_samples);
            assert!(!examples.is_empty(), "{abnf}");
            for example in examples {
                assert_eq!(matcher.is_match(example.as_bytes()), Ok(is_valid), "{example:?}");
            }
        }
    }
}
