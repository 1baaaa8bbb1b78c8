//! The test cases of each test target.

use std::collections::HashSet;

use fastrand::Rng;
use urigram_abnf::{Generator, Recognizer};

use super::annotations::Annotations;
use super::expansion::generate_templates;
use super::response::Case;
use super::scheme_suite::generate_semantic_inputs;
use super::schemes::{create_scheme_generator, iter_schemes_with_rules, set_scheme};
use super::target::Subject;
use crate::scheme::SchemeDefinition;
use crate::uri::identifier::{Uri, UriRef};

impl Subject {
    /// Returns the suite for this target, shortest first and without duplicates.
    pub fn suite(self, seed: u64) -> Vec<Case> {
        let inputs = match self {
            Self::Parse(_) | Self::Loaded(_) => generate_parse_inputs(self.create_generator(seed)),
            Self::Resolve => return sort_cases(generate_resolve_cases()),
            Self::Normalize => generate_normalize_inputs(&mut Rng::with_seed(seed)),
            Self::Check(scheme @ Some(_)) => {
                generate_check_inputs(scheme, seed, generate_parse_inputs)
            }
            // The whole suites of all schemes would be over 100,000 cases.
            Self::Check(None) => iter_schemes_with_rules()
                .flat_map(|scheme| generate_check_inputs(scheme, seed, generate_sample_inputs))
                .collect(),
            Self::Expand => {
                [generate_templates(), generate_parse_inputs(self.create_generator(seed))].concat()
            }
        };
        sort_cases(inputs.into_iter().map(Case::from).collect())
    }
}

/// Removes duplicates, and sorts the rest by length.
fn sort_cases(mut cases: Vec<Case>) -> Vec<Case> {
    let mut previous_cases = HashSet::new();
    cases.retain(|case| previous_cases.insert(case.clone()));
    cases.sort_by_key(|case| case.input.len());
    cases
}

fn generate_check_inputs(
    scheme: Option<&SchemeDefinition>,
    seed: u64,
    generate_rule_inputs: fn(Generator) -> Vec<String>,
) -> Vec<String> {
    let inputs = generate_rule_inputs(create_scheme_generator(scheme, seed)).into_iter();
    let inputs = inputs.filter_map(|input| set_scheme(input, scheme));
    inputs.chain(scheme.into_iter().flat_map(generate_semantic_inputs)).collect()
}

/// Returns inputs that use every alternative, and a few random ones with their mutations.
fn generate_sample_inputs(mut generator: Generator) -> Vec<String> {
    const DERIVATION_COUNT: usize = 40;
    let mut inputs = generator.cover_alternatives();
    inputs.extend(derive_with_mutations(&mut generator, DERIVATION_COUNT));
    inputs
}

fn derive_with_mutations(generator: &mut Generator, derivation_count: usize) -> Vec<String> {
    let derive_pair = |_| {
        let valid = generator.derive_random(4);
        [generator.mutate_input(&valid), valid]
    };
    (0..derivation_count).flat_map(derive_pair).collect()
}

fn generate_parse_inputs(mut generator: Generator) -> Vec<String> {
    // In a URI, the states nearest to the start are the components; most others count IPv6 groups.
    const EXHAUSTIVE_STATE_COUNT: usize = 24;
    const DERIVATION_COUNT: usize = 300;
    const MUTATION_COUNT: usize = 8;

    let matcher = generator.get_matcher().clone();
    let mut inputs = generator.cover_alternatives();
    if let Some(automaton) = matcher.get_automaton() {
        for state in automaton.states().take(EXHAUSTIVE_STATE_COUNT) {
            let characters = (' '..='~').chain(['\0', '\t', '\n', '\r', '\x7F', 'é']);
            inputs.extend(
                characters
                    .clone()
                    .map(|character| automaton.generate_transition_input(state, character)),
            );
            let access = automaton.access(state);
            // Unlike a URI, a loaded rule often has fixed-width fields. A parser rejects an inserted
            // character there by the length alone, so a character is also replaced.
            let mut completion = automaton.completion(state).chars();
            if matcher.get_rule().is_local() && completion.next().is_some() {
                inputs.extend(
                    characters
                        .map(|character| format!("{access}{character}{}", completion.as_str())),
                );
            }
            inputs.extend(
                automaton.iter_representatives().map(|character| format!("{access}{character}")),
            );
        }
    } else {
        // Without transitions to cover, mutations of short inputs find the boundary of the language.
        for valid in generator.cover_alternatives() {
            inputs.extend((0..MUTATION_COUNT).map(|_| generator.mutate_input(&valid)));
        }
    }
    inputs.extend(derive_with_mutations(&mut generator, DERIVATION_COUNT));
    // Many parsers have a separate code path for http.
    let suffixes = inputs.iter().filter_map(|input| input.strip_prefix("a://"));
    inputs.extend(suffixes.map(|suffix| format!("http://{suffix}")).collect::<Vec<_>>());
    inputs.extend(generator.cover_incomplete_inputs());
    inputs.extend(
        [true, false].into_iter().flat_map(|is_valid| generator.cover_transitions(is_valid)),
    );
    let annotations = Annotations::parse(matcher.get_rule());
    inputs.extend(annotations.valid_examples.into_iter().chain(annotations.invalid_examples));
    // An input that exceeds a limit has no expected response.
    inputs.retain(|input| matcher.is_match(input.as_bytes()).is_ok());
    inputs
}

/// Returns every path of up to three of `segments`, both rootless and absolute.
fn generate_paths(segments: &[&str]) -> Vec<String> {
    let mut level: Vec<String> = segments.iter().map(|&segment| segment.into()).collect();
    let mut paths = level.clone();
    for _ in 1..3 {
        level = level
            .iter()
            .flat_map(|path| segments.iter().map(move |last| format!("{path}/{last}")))
            .collect();
        paths.extend(level.iter().cloned());
    }
    paths.iter().flat_map(|path| [path.clone(), format!("/{path}")]).collect()
}

fn select_random<'t>(texts: &[&'t str], rng: &mut Rng) -> &'t str {
    // A 32-bit range gives the same sequence on every platform.
    texts[rng.u32(..texts.len() as u32) as usize]
}

fn generate_resolve_cases() -> Vec<Case> {
    let bases = [
        "http://a/b/c/d;p?q",
        "http://a/b/c/",
        "http://a",
        "http://a/b//c?q#f",
        "http://a/b/../c/d",
        "x://a/b/c",
        "x:/b/c",
        "x:b/c",
    ];
    let relative_references = [
        "?y",
        "?",
        "#s",
        "#",
        "g?y/../x",
        "g#s/../x",
        ";x",
        "g;x=1/../y",
        "./g:h",
        "%2E%2E/g",
        ".g",
        "g..",
        "../../../../g",
    ];
    let absolute_references =
        ["//g", "//g/../h", "//g?y", "g:h", "g:/a/../b", "http:g", "http://g/./h"];
    let mut references = generate_paths(&["g", ".", "..", ""]);
    references.extend(relative_references.into_iter().chain(absolute_references).map(String::from));
    references.retain(|reference| UriRef::try_parse(reference).is_some());
    let create_cases = |base: &'static str| {
        references.iter().map(move |input| Case { base: Some(base.into()), input: input.clone() })
    };
    bases.into_iter().flat_map(create_cases).collect()
}

fn generate_normalize_inputs(rng: &mut Rng) -> Vec<String> {
    // No default port and no empty http path, so that a scheme-based normaliser can also pass.
    let prefixes = [
        "http://a/",
        "HTTP://a/",
        "http://A.b/",
        "http://%41/",
        "http://U%7e@a:8/",
        "http://[::A]/",
        "x://a/",
        "X:/",
    ];
    let tokens = [
        "a", "B", "/", "/", ".", "..", "%2e", "%2F", "%2f", "%7E", "%25", "%41", "%c3%a9", "?", "#",
    ];
    let mut inputs: Vec<String> = prefixes.map(String::from).into();
    for byte in 0..=u8::MAX {
        inputs.extend(["", "?", "#"].map(|delimiter| format!("http://a/{delimiter}%{byte:02x}")));
    }
    inputs.extend(
        generate_paths(&["g", ".", "..", "", "%2E%2E"])
            .iter()
            .map(|path| format!("http://a/{path}")),
    );
    for _ in 0..500 {
        let prefix = select_random(&prefixes, rng);
        inputs.push(
            (0..rng.u8(1..6))
                .fold(prefix.into(), |input: String, _| input + select_random(&tokens, rng)),
        );
    }
    inputs.retain(|input| Uri::try_parse(input).is_some());
    inputs
}
