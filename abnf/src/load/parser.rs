//! Parsing one rule definition (RFC 5234 section 4).

use std::iter::Peekable;
use std::ops::Range;
use std::sync::Arc;
use std::vec;

use super::layout::{Block, measure_indent};
use super::lexer::{Lexer, ParseError, Token};
use crate::diagnostic::{Diagnostic, DiagnosticKind};
use crate::limits::MAX_GROUP_DEPTH;
use crate::node::{Arena, Node, NodeId};
use crate::source::{Location, Source};

pub(super) struct ParsedRule {
    pub name: Location,
    /// Whether the operator is `=/`.
    pub is_incremental: bool,
    pub body: NodeId,
    pub comments: Vec<String>,
    pub abnf: String,
}

/// Parses `block`. A rule whose body has an error is still returned, so that its name is defined.
pub(super) fn parse_rule(
    source: &Arc<Source>,
    block: &Block,
    arena: &mut Arena,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<ParsedRule> {
    let mut report_error = |ParseError { range, message, help }| {
        let diagnostic =
            Diagnostic::new(DiagnosticKind::Syntax, Location::new(source, range), message);
        diagnostics.push(Diagnostic { help: help.map(String::from), ..diagnostic });
    };
    let mut lexer_error = None;
    let tokens: Vec<(Token, Range<usize>)> = (block.lines.iter())
        .flat_map(|line| Lexer::new(&source.text, line.clone()))
        .map_while(|token| token.map_err(|error| lexer_error = Some(error)).ok())
        .collect();
    let first_node = arena.nodes.len();
    let mut parser =
        Parser { source, arena, tokens: tokens.into_iter().peekable(), previous: 0..0 };
    let (name, is_incremental) = match parser.parse_head() {
        Ok(head) => head,
        Err(error) => {
            report_error(lexer_error.unwrap_or(error));
            return None;
        }
    };
    let body = lexer_error.map_or_else(|| parser.parse_body(), Err).unwrap_or_else(|error| {
        report_error(error);
        arena.nodes.truncate(first_node);
        arena.locations.truncate(first_node);
        arena.add_node(Node::Choice(Vec::new()), name.clone())
    });

    let comments = block.comments.iter().map(|line| {
        source.text[line.clone()].trim().trim_start_matches(';').trim_start().to_owned()
    });
    let lines = block.lines.iter().map(|line| {
        let line = &source.text[line.clone()];
        " ".repeat(measure_indent(line).saturating_sub(block.indent)) + line.trim()
    });
    let abnf = lines.collect::<Vec<_>>().join("\n");
    Some(ParsedRule { name, is_incremental, body, comments: comments.collect(), abnf })
}

struct Parser<'p> {
    source: &'p Arc<Source>,
    arena: &'p mut Arena,
    tokens: Peekable<vec::IntoIter<(Token, Range<usize>)>>,
    /// The range of the last token that was consumed.
    previous: Range<usize>,
}

impl Parser<'_> {
    fn consume_if(&mut self, predicate: impl Fn(&Token) -> bool) -> Option<Token> {
        let (token, range) = self.tokens.next_if(|(token, _)| predicate(token))?;
        self.previous = range;
        Some(token)
    }

    fn consume_operator(&mut self, operator: &'static str) -> bool {
        self.consume_if(|token| *token == Token::Operator(operator)).is_some()
    }

    /// Returns the range of the next token or, at the end of the rule, of the previous one.
    fn get_next_range(&mut self) -> Range<usize> {
        self.tokens.peek().map_or(&self.previous, |(_, range)| range).clone()
    }

    /// Adds a node that extends from `start` to the end of the previous token.
    fn add_node(&mut self, node: Node, start: usize) -> NodeId {
        self.arena.add_node(node, Location::new(self.source, start..self.previous.end))
    }

    /// `rulename defined-as`
    fn parse_head(&mut self) -> Result<(Location, bool), ParseError> {
        let range = self.get_next_range();
        let has_name =
            self.consume_if(|token| matches!(token, Token::Element(Node::Name(_)))).is_some();
        let is_incremental = self.consume_operator("=/");
        if has_name && (is_incremental || self.consume_operator("=")) {
            return Ok((Location::new(self.source, range), is_incremental));
        }
        Err(ParseError::new(range, "expected a rule name and then `=`")
            .with_help("indent a line that continues a rule, and start a comment with `;`"))
    }

    fn parse_body(&mut self) -> Result<NodeId, ParseError> {
        let body = self.parse_alternation(0)?;
        match self.tokens.next() {
            None => Ok(body),
            Some((_, range)) => {
                let message = format!("unexpected `{}`", &self.source.text[range.clone()]);
                Err(ParseError::new(range, message))
            }
        }
    }

    /// `concatenation *( "/" concatenation )`
    fn parse_alternation(&mut self, depth: usize) -> Result<NodeId, ParseError> {
        let start = self.get_next_range().start;
        let mut children = vec![self.parse_concatenation(depth)?];
        while self.consume_operator("/") {
            children.push(self.parse_concatenation(depth)?);
        }
        Ok(if let [only] = children[..] {
            only
        } else {
            self.add_node(Node::Choice(children), start)
        })
    }

    /// `1*repetition`
    fn parse_concatenation(&mut self, depth: usize) -> Result<NodeId, ParseError> {
        let start = self.get_next_range().start;
        let mut children = vec![self.parse_repetition(depth)?];
        while let Some((Token::Element(_) | Token::Repeat { .. } | Token::Operator("(" | "["), _)) =
            self.tokens.peek()
        {
            children.push(self.parse_repetition(depth)?);
        }
        Ok(if let [only] = children[..] {
            only
        } else {
            self.add_node(Node::Sequence(children), start)
        })
    }

    /// `[ repeat ] element`
    fn parse_repetition(&mut self, depth: usize) -> Result<NodeId, ParseError> {
        let start = self.get_next_range().start;
        let repeat = self.consume_if(|token| matches!(token, Token::Repeat { .. }));
        let item = self.parse_element(depth)?;
        Ok(match repeat {
            Some(Token::Repeat { min, max }) => {
                self.add_node(Node::Repeat { min, max, item }, start)
            }
            _ => item,
        })
    }

    /// `rulename / group / option / char-val / num-val / prose-val`
    fn parse_element(&mut self, depth: usize) -> Result<NodeId, ParseError> {
        let range = self.get_next_range();
        if let Some(Token::Element(node)) =
            self.consume_if(|token| matches!(token, Token::Element(_)))
        {
            return Ok(self.add_node(node, range.start));
        }
        let is_option = self.consume_operator("[");
        if !is_option && !self.consume_operator("(") {
            let previous = &self.source.text[self.previous.clone()];
            let message =
                format!("expected a rule name, a string, a value or a group after `{previous}`");
            return Err(ParseError::new(range, message));
        }
        if depth == MAX_GROUP_DEPTH {
            let message = format!("groups are nested deeper than the limit of {MAX_GROUP_DEPTH}");
            return Err(ParseError::new(range, message));
        }
        let item = self.parse_alternation(depth + 1)?;
        let closing_bracket = if is_option { "]" } else { ")" };
        if !self.consume_operator(closing_bracket) {
            return Err(ParseError::new(
                range,
                format!("this bracket has no closing `{closing_bracket}`"),
            ));
        }
        Ok(match is_option {
            true => self.add_node(Node::Repeat { min: 0, max: Some(1), item }, range.start),
            false => item,
        })
    }
}
