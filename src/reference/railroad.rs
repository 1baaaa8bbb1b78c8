//! Railroad diagrams, whose boxes link to their rules.

use railroad::{
    Choice, Comment, Diagram, Empty, Link, Node, NonTerminal, Optional, Repeat, Sequence,
    SimpleEnd, SimpleStart, Stack, Terminal,
};
use urigram_abnf::{Expression, Rule};

/// A wider sequence is wrapped into rows.
const MAX_WIDTH: i64 = 720;

/// Returns the file name of a grammar's page. It is never a path, or the name of a fixed page.
pub(super) fn format_page_name(grammar: &str) -> String {
    let stem =
        grammar.replace(|character: char| !character.is_alphanumeric() && character != '-', "_");
    let lower_case = stem.to_ascii_lowercase();
    let is_reserved = ["index", "playground", "search"].contains(&&*lower_case)
        || lower_case.starts_with("guide-");
    stem + if is_reserved { "-grammar.html" } else { ".html" }
}

/// Returns the page and the anchor of the rule `qualified_name`.
pub(super) fn format_rule_address(qualified_name: &str) -> String {
    let (grammar, name) = qualified_name.rsplit_once(':').expect("the name is qualified");
    format!("{}#{name}", format_page_name(grammar))
}

/// Returns the railroad diagram of `rule` as SVG, and its width in pixels.
///
/// Each box links to its rule's page in the site. The SVG has no styles of its own. For a built-in
/// rule, pass the result of [`find_abnf_rule`](crate::conformance::find_abnf_rule).
pub fn render_diagram(rule: &Rule) -> (String, i64) {
    let track: Vec<Box<dyn Node>> =
        vec![Box::new(SimpleStart), convert_expression(&rule.to_expression()), Box::new(SimpleEnd)];
    let diagram = Diagram::new(Sequence::new(track));
    (diagram.to_string(), diagram.width())
}

fn get_single_character(expression: &Expression) -> Option<&str> {
    match expression {
        Expression::Literal(text, _) if text.len() == 1 => Some(text),
        _ => None,
    }
}

/// Shows characters that have no glyph, and a space, as ABNF values.
fn format_terminal(text: &str) -> String {
    let format_character =
        |character: char| match character.is_ascii_graphic() || character.is_alphanumeric() {
            true => character.to_string(),
            false => format!("%x{:02X}", u32::from(character)),
        };
    text.chars().map(format_character).collect()
}

fn convert_expression(expression: &Expression) -> Box<dyn Node> {
    let create_terminal = |text: String| Box::new(Terminal::new(text));
    match expression {
        Expression::Choice(parts) if parts.is_empty() => Box::new(Comment::new("no input".into())),
        // One box for many single characters keeps a diagram from growing tall.
        Expression::Choice(parts) if parts.iter().filter_map(get_single_character).count() > 3 => {
            let others = parts.iter().filter(|part| get_single_character(part).is_none());
            let mut branches: Vec<Box<dyn Node>> = others.map(convert_expression).collect();
            let characters: Vec<String> =
                parts.iter().filter_map(get_single_character).map(format_terminal).collect();
            branches.push(create_terminal(format!("one of  {}", characters.join(" "))));
            Box::new(Choice::new(branches))
        }
        Expression::Choice(parts) => {
            Box::new(Choice::new(parts.iter().map(convert_expression).collect()))
        }
        Expression::Sequence(parts) => wrap_into_rows(parts.iter().map(convert_expression)),
        Expression::Repeat(_, Some(0), _) => Box::new(Empty),
        Expression::Repeat(0, Some(1), item) => Box::new(Optional::new(convert_expression(item))),
        Expression::Repeat(min, max, item) => {
            let count_label = match (min, max) {
                (0 | 1, None) => None,
                (_, None) => Some(format!("{min} or more times")),
                (_, Some(max)) if max == min => Some(format!("{max} times")),
                (0 | 1, Some(max)) => Some(format!("up to {max} times")),
                (_, Some(max)) => Some(format!("{min} to {max} times")),
            };
            let label = count_label
                .map_or(Box::new(Empty) as Box<dyn Node>, |text| Box::new(Comment::new(text)));
            let repeated = Repeat::new(convert_expression(item), label);
            if *min == 0 { Box::new(Optional::new(repeated)) } else { Box::new(repeated) }
        }
        Expression::Rule(name) => match name.rsplit_once(':').filter(|_| !name.ends_with('>')) {
            Some((_, short_name)) => {
                Box::new(Link::new(NonTerminal::new(short_name.into()), format_rule_address(name)))
            }
            // An undefined name or a prose value has no page.
            None => Box::new(NonTerminal::new(name.clone())),
        },
        Expression::Literal(text, _) => create_terminal(format_terminal(text)),
        Expression::Range(range) => {
            let bounds = [*range.start(), *range.end()].map(|bound| match range.end().is_ascii() {
                true => format_terminal(&bound.to_string()),
                false => format!("U+{:04X}", u32::from(bound)),
            });
            create_terminal(bounds.join(" to "))
        }
    }
}

fn wrap_into_rows(nodes: impl Iterator<Item = Box<dyn Node>>) -> Box<dyn Node> {
    let (mut rows, mut row) = (Vec::new(), Vec::<Box<dyn Node>>::new());
    for node in nodes {
        if !row.is_empty()
            && row.iter().chain([&node]).map(|node| node.width() + 10).sum::<i64>() > MAX_WIDTH
        {
            rows.push(Sequence::new(std::mem::take(&mut row)));
        }
        row.push(node);
    }
    if rows.is_empty() {
        return Box::new(Sequence::new(row));
    }
    rows.push(Sequence::new(row));
    Box::new(Stack::new(rows))
}
