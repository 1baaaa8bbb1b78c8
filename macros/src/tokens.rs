//! From a macro's input to its expansion.

use litrs::StringLit;
use proc_macro::{Delimiter, Span, TokenStream, TokenTree};

use crate::diagnostic::{FormatExpression, format_diagnostic};

/// The expression that `format_expression` gives for the literal in `input`, or a compiler error.
pub fn expand_literal(
    input: TokenStream,
    type_name: &str,
    format_expression: FormatExpression,
) -> TokenStream {
    let Some((text, span)) = parse_literal(input) else {
        return create_compile_error("expected one string literal", Span::call_site());
    };
    match format_expression(&text) {
        Ok(expression) => parse_source(&format!("const {{ {expression} }}")),
        Err(error) => create_compile_error(
            &format_diagnostic(type_name, &text, error, format_expression),
            span,
        ),
    }
}

fn parse_literal(input: TokenStream) -> Option<(String, Span)> {
    match &input.into_iter().collect::<Vec<_>>()[..] {
        // A fragment that `macro_rules!` passes on is in an invisible group.
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => {
            parse_literal(group.stream())
        }
        [token] => {
            let literal =
                StringLit::try_from(token).ok().filter(|text| text.suffix().is_empty())?;
            Some((literal.value().into(), token.span()))
        }
        _ => None,
    }
}

fn create_compile_error(message: &str, span: Span) -> TokenStream {
    let tokens = parse_source(&format!("::core::compile_error!({message:?})")).into_iter();
    let move_token = |mut token: TokenTree| {
        token.set_span(token.span().located_at(span));
        token
    };
    tokens.map(move_token).collect()
}

fn parse_source(source: &str) -> TokenStream {
    source.parse().expect("`Debug` writes a string or an array as Rust")
}
