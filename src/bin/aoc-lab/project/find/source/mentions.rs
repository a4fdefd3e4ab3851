//! The names that a piece of code uses. Strings, comments and its own variables do not count.

use std::collections::BTreeSet;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Token};

#[derive(Default)]
pub(crate) struct Mentions {
    pub(crate) paths: BTreeSet<Vec<String>>,
    pub(crate) methods: BTreeSet<String>,
    variables: BTreeSet<String>,
}

impl Mentions {
    /// Those of the code that `show` shows to the visitor.
    pub(crate) fn of(show: impl FnOnce(&mut Self)) -> Self {
        let mut mentions = Self::default();
        show(&mut mentions);
        mentions
    }

    /// The last name of each path, and each method.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().filter_map(|path| path.last()).chain(&self.methods).map(String::as_str)
    }

    pub(crate) fn opens_a_file(&self) -> bool {
        self.paths.iter().any(|path| match &Vec::from_iter(path.iter().map(String::as_str))[..] {
            [.., "io", "read_to_string"] => false,
            names => {
                matches!(names, [.., "read_to_string"] | [.., "File", "open"] | [.., "fs", "read"])
            }
        })
    }

    /// Whether it takes text from a file or from standard input, even while it is compiled.
    pub(crate) fn loads_text(&self) -> bool {
        let loads = |name| ["stdin", "include_str", "include_bytes"].contains(&name);
        self.opens_a_file() || self.names().any(loads)
    }
}

impl Visit<'_> for Mentions {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.variables.insert(pattern.ident.to_string());
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.get_ident().is_none_or(|name| !self.variables.contains(&name.to_string())) {
            self.paths.insert(segments(path));
        }
        visit::visit_path(self, path);
    }

    /// In `let part1 = part1(text)`, the second is no variable.
    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        if let Expr::Path(callee) = &*call.func {
            self.paths.insert(segments(&callee.path));
        }
        visit::visit_expr_call(self, call);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.methods.insert(call.method.to_string());
        visit::visit_expr_method_call(self, call);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.paths.insert(segments(&call.path));
        arguments(call).iter().for_each(|argument| self.visit_expr(argument));
    }
}

pub(crate) fn segments(path: &syn::Path) -> Vec<String> {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

/// The arguments of a macro such as `println!`, which takes expressions, or statements.
pub(crate) fn arguments(call: &syn::Macro) -> Vec<Expr> {
    if let Ok(list) = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated) {
        return list.into_iter().collect();
    }
    let Ok(stmts) = call.parse_body_with(syn::Block::parse_within) else { return Vec::new() };
    let block = syn::Block { brace_token: Default::default(), stmts };
    vec![Expr::Block(syn::ExprBlock { attrs: Vec::new(), label: None, block })]
}
