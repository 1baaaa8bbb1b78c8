use std::collections::BTreeSet;

use urigram_abnf::{Generator, Recognizer};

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
