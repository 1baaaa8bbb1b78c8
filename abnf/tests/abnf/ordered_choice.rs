//! The `ordered-choice` warning against a PEG interpreter that tries every short input.

use fastrand::Rng;
use urigram_abnf::{Expression, Grammar, Loader, Recognizer, Source};

use crate::random_grammars::{RULE_COUNT, format_grammar, generate_term};
use crate::sampling::scale_count;

/// Returns the text that remains after `expression` has matched as a PEG.
fn match_peg<'t>(grammar: &Grammar, expression: &Expression, text: &'t str) -> Option<&'t str> {
    match expression {
        Expression::Choice(children) => {
            children.iter().find_map(|child| match_peg(grammar, child, text))
        }
        Expression::Sequence(children) => {
            children.iter().try_fold(text, |rest, child| match_peg(grammar, child, rest))
        }
        Expression::Repeat(min, max, item) => {
            let (mut rest, mut count) = (text, 0);
            // An item that matches the empty string would repeat without end.
            while count < max.unwrap_or(min + text.len() + 1)
                && let Some(next) = match_peg(grammar, item, rest)
            {
                (rest, count) = (next, count + 1);
            }
            (count >= *min).then_some(rest)
        }
        Expression::Rule(name) => {
            match_peg(grammar, &grammar.find_rule(name).unwrap().to_expression(), text)
        }
        Expression::Literal(literal, _) => text.strip_prefix(literal),
        Expression::Range(range) => text.strip_prefix(|character| range.contains(&character)),
    }
}

#[test]
fn warns_exactly_where_a_peg_rejects_a_valid_input() {
    let mut inputs = vec![String::new()];
    for index in 0..121 {
        let prefix = inputs[index].clone();
        inputs.extend(['a', 'b', 'c'].map(|character| format!("{prefix}{character}")));
    }
    let (mut rng, mut counts) = (Rng::with_seed(3261), [0, 0]);
    for _ in 0..scale_count(400) {
        let terms: Vec<_> =
            (1..=RULE_COUNT).map(|index| generate_term(&mut rng, 3, index)).collect();
        let abnf = format_grammar(&terms);
        let loader = Loader::new().add_source(Source::new("test", &abnf));
        let (grammar, diagnostics) = (loader.load().unwrap(), loader.check());
        // Each rule uses only later ones. Once one has a warning, the others see it as fixed.
        let mut has_fixed_rule = false;
        for rule in grammar.iter_rules().collect::<Vec<_>>().iter().rev() {
            let (matcher, expression) = (rule.compile().unwrap(), rule.to_expression());
            let is_counterexample = |input: &&String| {
                matcher.is_match(input.as_bytes()).unwrap()
                    && match_peg(&grammar, &expression, input) != Some("")
            };
            let warning =
                diagnostics.iter().find(|one| one.location.as_ref() == Some(rule.get_location()));
            let example = warning.map(|warning| warning.example.as_ref().unwrap());
            assert!(example.as_ref().is_none_or(is_counterexample), "{abnf}{example:?}");
            if !has_fixed_rule && let Some(shortest) = inputs.iter().find(is_counterexample) {
                assert_eq!(example.map(String::len), Some(shortest.len()), "{abnf}{shortest:?}");
            }
            has_fixed_rule |= example.is_some();
            counts[usize::from(example.is_some())] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > scale_count(100)), "{counts:?}");
}

#[test]
fn finds_a_hazard_that_needs_a_long_input() {
    let cases =
        [(r#"m = "phone" / 1*ALPHA"#, "phonea".into()), (r#"m = 70"x" / 1*"x""#, "x".repeat(71))];
    for (abnf, expected) in cases {
        let diagnostics = Loader::new().add_source(Source::new("test", abnf)).check();
        assert_eq!(diagnostics[0].example, Some::<String>(expected));
    }
}

#[test]
fn says_when_a_rule_is_too_large_to_decide() {
    let source = Source::new("test", r#"a = "d" 20000"x""#);
    let codes: Vec<_> =
        Loader::new().add_source(source).check().iter().map(|one| one.kind.get_code()).collect();
    assert_eq!(codes, ["not-analyzed"]);
}
