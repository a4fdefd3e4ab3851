//! The code that a macro writes, as far as it is the same for every day.
//!
//! Many projects run their days through a `macro_rules!` or a `quote!`. With a name in place of each
//! variable, and each repetition written once, such a template reads as a function's body.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use syn::parse::Parser;
use syn::{Block, Stmt};

/// Stands for any variable of a template.
pub(crate) const VARIABLE: &str = "aoc_lab_variable";

/// The code that each rule of a `macro_rules!` writes.
pub(super) fn of_rules(rules: &TokenStream) -> Vec<Vec<Stmt>> {
    let after_arrow = |pair: &[TokenTree]| match pair {
        [arrow, TokenTree::Group(rule)] if is(arrow, '>') => body(rule.stream(), '$'),
        _ => None,
    };
    Vec::from_iter(rules.clone()).windows(2).filter_map(after_arrow).collect()
}

/// The code that a `quote!` writes.
pub(super) fn of_quote(quoted: &TokenStream) -> Option<Vec<Stmt>> {
    body(quoted.clone(), '#')
}

fn body(template: TokenStream, sign: char) -> Option<Vec<Stmt>> {
    Block::parse_within.parse2(filled_in(template, sign)).ok()
}

fn filled_in(template: TokenStream, sign: char) -> TokenStream {
    let mut filled = TokenStream::new();
    let mut tokens = template.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let is_variable = |next: &TokenTree| match next {
            TokenTree::Group(group) => group.delimiter() == Delimiter::Parenthesis,
            other => matches!(other, TokenTree::Ident(_)),
        };
        match (tokens.next_if(|next| is(&token, sign) && is_variable(next)), token) {
            (Some(TokenTree::Group(repeated)), _) => {
                filled.extend(filled_in(repeated.stream(), sign));
                tokens.find(|it| is(it, '*') || is(it, '+') || is(it, '?'));
            }
            (Some(TokenTree::Ident(name)), _) if name == "crate" => filled.extend([name]),
            // Before an item, a variable is another item or a visibility.
            (Some(_), _) if tokens.peek().is_some_and(|next| next.to_string() == "fn") => {}
            (Some(name), _) => filled.extend([Ident::new(VARIABLE, name.span())]),
            (None, TokenTree::Group(group)) => {
                let mut inner = Group::new(group.delimiter(), filled_in(group.stream(), sign));
                inner.set_span(group.span());
                filled.extend([inner]);
            }
            (None, token) => filled.extend([token]),
        }
    }
    filled
}

fn is(token: &TokenTree, sign: char) -> bool {
    matches!(token, TokenTree::Punct(it) if it.as_char() == sign)
}
