//! Random ambiguous grammars against matchers that share no code or algorithm with the crate.

use std::collections::BTreeSet;

use fastrand::Rng;
use urigram_abnf::{Generator, MatchError, Recognizer, tree};

use crate::compile;
use crate::sampling::scale_count;

pub const RULE_COUNT: usize = 3;
const ALPHABET: [u8; 3] = *b"abc";

pub enum Term {
    Text(&'static str),
    Rule(usize),
    Choice(Box<[Term; 2]>),
    Sequence(Box<[Term; 2]>),
    Repeat(usize, Option<usize>, Box<Term>),
}

/// Returns a term that can refer to the rules from `first_rule` on.
pub fn generate_term(rng: &mut Rng, depth: u32, first_rule: usize) -> Term {
    let generate_child = |rng: &mut Rng| generate_term(rng, depth - 1, first_rule);
    match rng.u8(..if depth == 0 { 2 } else { 7 }) {
        1 if first_rule < RULE_COUNT => {
            Term::Rule(rng.u8(first_rule as u8..RULE_COUNT as u8).into())
        }
        0 | 1 => Term::Text(["a", "a", "b", "c", "ab", ""][usize::from(rng.u8(..6))]),
        2 | 3 => Term::Choice([generate_child(rng), generate_child(rng)].into()),
        4 | 5 => Term::Sequence([generate_child(rng), generate_child(rng)].into()),
        _ => {
            let min = usize::from(rng.u8(..3));
            Term::Repeat(
                min,
                rng.bool().then(|| min + usize::from(rng.u8(..3))),
                generate_child(rng).into(),
            )
        }
    }
}

fn format_term(term: &Term) -> String {
    match term {
        Term::Text(text) => format!("%s{text:?}"),
        Term::Rule(index) => format!("r{index}"),
        Term::Choice(pair) => format!("({} / {})", format_term(&pair[0]), format_term(&pair[1])),
        Term::Sequence(pair) => format!("({} {})", format_term(&pair[0]), format_term(&pair[1])),
        Term::Repeat(min, max, item) => {
            format!(
                "{min}*{}({})",
                max.map_or(String::new(), |max| max.to_string()),
                format_term(item)
            )
        }
    }
}

pub fn format_grammar(rules: &[Term]) -> String {
    rules
        .iter()
        .enumerate()
        .map(|(index, term)| format!("r{index} = {}\n", format_term(term)))
        .collect()
}

/// The least fixed point of the offsets at which each rule can end, from each offset, as bit sets.
struct Chart<'c> {
    input: &'c [u8],
    /// Whether any text can follow the input. A match is then a prefix of a valid input.
    is_prefix: bool,
    ends: Vec<Vec<u32>>,
}

impl<'c> Chart<'c> {
    fn compute(rules: &[Term], input: &'c [u8], is_prefix: bool) -> Self {
        let mut chart = Self { input, is_prefix, ends: vec![vec![0; input.len() + 1]; RULE_COUNT] };
        loop {
            let compute_row =
                |term| (0..=input.len()).map(|start| chart.find_ends(term, 1 << start)).collect();
            let ends: Vec<Vec<u32>> = rules.iter().map(compute_row).collect();
            if ends == chart.ends {
                return chart;
            }
            chart.ends = ends;
        }
    }

    fn is_match(&self, rule: usize, start: usize, end: usize) -> bool {
        self.ends[rule][start] >> end & 1 == 1
    }

    fn find_ends(&self, term: &Term, starts: u32) -> u32 {
        let offsets = (0..=self.input.len()).filter(|start| starts >> start & 1 == 1);
        match term {
            Term::Text(text) => offsets.fold(0, |ends, start| match &self.input[start..] {
                rest if rest.starts_with(text.as_bytes()) => ends | 1 << (start + text.len()),
                rest if self.is_prefix && text.as_bytes().starts_with(rest) => {
                    ends | 1 << self.input.len()
                }
                _ => ends,
            }),
            Term::Rule(index) => offsets.fold(0, |ends, start| ends | self.ends[*index][start]),
            Term::Choice(pair) => {
                self.find_ends(&pair[0], starts) | self.find_ends(&pair[1], starts)
            }
            Term::Sequence(pair) => self.find_ends(&pair[1], self.find_ends(&pair[0], starts)),
            Term::Repeat(min, max, item) => {
                let required = (0..*min).fold(starts, |starts, _| self.find_ends(item, starts));
                let optional_count = max.map_or(self.input.len(), |max| max - min);
                (0..optional_count).fold(required, |ends, _| ends | self.find_ends(item, ends))
            }
        }
    }
}

fn is_accepted(rules: &[Term], input: &[u8], is_prefix: bool) -> bool {
    Chart::compute(rules, input, is_prefix).is_match(0, 0, input.len())
}

fn get_rule_index(node: tree::Node<'_, &str>) -> usize {
    node.rule()["test:r".len()..].parse().unwrap()
}

/// Returns whether the children and literals of `node` spell its rule's right-hand side.
fn follows_rule(rules: &[Term], node: tree::Node<'_, &str>) -> bool {
    let spell = |piece| match piece {
        tree::Piece::Node(child) => vec![get_rule_index(child) as u8],
        tree::Piece::Literal(text) => text.into(),
    };
    let input: Vec<u8> = node.pieces().flat_map(spell).collect();
    let create_row = |rule| {
        (0..=input.len())
            .map(|index| u32::from(input.get(index) == Some(&rule)) << (index + 1))
            .collect()
    };
    input.len() > 30 || {
        let chart = Chart {
            input: &input,
            is_prefix: false,
            ends: (0..RULE_COUNT as u8).map(create_row).collect(),
        };
        chart.find_ends(&rules[get_rule_index(node)], 1) >> input.len() & 1 == 1
    }
}

#[test]
fn results_offsets_expected_sets_and_trees_agree_with_a_fixed_point_matcher() {
    let mut rng = Rng::with_seed(5234);
    let mut outcomes = BTreeSet::new();
    for grammar_index in 0..scale_count(600) {
        let allows_recursion = grammar_index % 3 != 0;
        let rules: Vec<Term> = (0..RULE_COUNT)
            .map(|index| generate_term(&mut rng, 3, if allows_recursion { 0 } else { index + 1 }))
            .collect();
        let abnf = format_grammar(&rules);
        let matcher = compile(&abnf);
        let mut inputs: Vec<String> = (0..12)
            .map(|_| {
                (0..rng.u8(..6)).map(|_| char::from(ALPHABET[usize::from(rng.u8(..3))])).collect()
            })
            .collect();
        let generator = Generator::new(&matcher, 0);
        assert_eq!(generator.is_ok(), is_accepted(&rules, b"", true), "{abnf}");
        let derived = generator
            .into_iter()
            .flat_map(|mut generator| [(); 8].map(|()| generator.derive_random(2)));
        for input in derived.filter(|input| input.len() <= 10) {
            assert!(is_accepted(&rules, input.as_bytes(), false), "{abnf}{input:?}");
            inputs.extend([format!("{input}a"), input]);
        }

        for input in &inputs {
            let bytes = input.as_bytes();
            let result = matcher.validate(bytes);
            assert_eq!(result.is_ok(), is_accepted(&rules, bytes, false), "{abnf}{input:?}");
            outcomes.insert((matcher.get_automaton().is_some(), result.is_ok()));
            match matcher.build_tree(input) {
                Ok(tree) => {
                    assert!(result.is_ok() && tree.root().text() == input, "{abnf}{input:?}");
                    assert!(
                        tree.root().descendants().all(|node| follows_rule(&rules, node)),
                        "{abnf}{tree}"
                    );
                }
                Err(error) => assert_eq!(result, Err(error), "{abnf}{input:?}"),
            }
            let Err(MatchError::Syntax(error)) = result else { continue };
            let offset = (0..=bytes.len())
                .rfind(|&end| is_accepted(&rules, &bytes[..end], true))
                .unwrap_or(0);
            assert_eq!(error.offset, offset, "{abnf}{input:?}");
            assert_eq!(
                error.expected.allows_end(),
                is_accepted(&rules, &bytes[..offset], false),
                "{abnf}{input:?}"
            );
            for next in ALPHABET {
                let is_viable = is_accepted(&rules, &[&bytes[..offset], &[next]].concat(), true);
                assert_eq!(error.expected.contains(next.into()), is_viable, "{abnf}{input:?}");
            }
        }
    }
    assert_eq!(outcomes.len(), 4, "both algorithms must both accept and reject");
}
