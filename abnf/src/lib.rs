//! ABNF grammars ([RFC 5234] and [RFC 7405]) as data. Load one at run time, then validate inputs,
//! build parse trees and generate test inputs.
//!
//! ```
//! use urigram_abnf::{Grammar, Recognizer};
//!
//! let grammar = Grammar::load("list", r#"
//!     list = "(" [ item *( "," item ) ] ")"
//!     item = 1*DIGIT / list
//! "#)?;
//! let list = grammar.find_rule("list").expect("`list` is defined").compile()?;
//!
//! assert!(list.is_match(b"(1,(2,3))")?);
//! let error = list.validate(b"(1,)").unwrap_err();
//! assert_eq!(error.to_string(), r#"expected a digit or "(" to start <list:item> (at byte 3)"#);
//! assert_eq!(list.build_tree("(1,2)")?.root().children().count(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | load ABNF or a whole RFC, with imports from other grammars | [`Grammar::load`], [`Loader`] |
//! | find the errors and hazards in a grammar | [`Loader::check`] |
//! | validate an input, or build its tree | [`Rule::compile`], then [`Recognizer`] |
//! | generate valid and invalid inputs | [`Generator`] |
//! | generate Rust combinators, as in a build script | [`Compiler`] |
//! | test hand-written combinators against their ABNF | [`assert_equivalent`] |
//!
//! An input matches a rule if any derivation of the rule gives it. A numeric value is a byte,
//! unless the grammar has one above `%xFF`; see [`Alphabet`]. Work and memory are bounded by the
//! [`limits`].
//!
//! [RFC 5234]: https://www.rfc-editor.org/rfc/rfc5234
//! [RFC 7405]: https://www.rfc-editor.org/rfc/rfc7405

// A module imports only from the groups before its own.
pub mod limits;
mod source;

mod diagnostic;
mod expression;
mod node;

mod analysis;
mod values;

mod grammar;

mod fingerprint;
mod nfa;
mod unresolved;

mod alphabet;

mod automaton;

mod matching;

mod generate;

mod regular;

mod compile;
mod lint;

mod load;

mod equivalence;

pub use automaton::{Automaton, State, Walk};
pub use compile::Compiler;
pub use diagnostic::{Diagnostic, DiagnosticKind, GrammarError};
pub use equivalence::{Mismatch, Oracle, assert_equivalent};
pub use expression::Expression;
pub use generate::Generator;
pub use grammar::{Grammar, Rule};
pub use limits::LimitError;
pub use load::Loader;
pub use matching::{MatchError, Matcher, ProseValueError, Recognizer, SyntaxError};
pub use source::{Location, Source};
pub use urigram_engine::{Expected, tree};
pub use values::Alphabet;
