//! The names and strings that a piece of code uses. Its own variables do not count.

use std::collections::BTreeSet;

use proc_macro2::{TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Token, UseTree};

use super::Import;

#[derive(Default)]
pub(crate) struct Mentions {
    pub(crate) paths: BTreeSet<Vec<String>>,
    pub(crate) methods: BTreeSet<String>,
    /// The name of the macro in each call of one.
    pub(crate) macros: Vec<String>,
    pub(crate) strings: Vec<String>,
    /// The path in each `include_str!` or `include_bytes!`, as far as strings spell it out.
    pub(crate) included: Vec<String>,
    /// What each `quote!` holds.
    pub(super) quoted: Vec<TokenStream>,
    /// The names that its patterns bind.
    pub(crate) variables: BTreeSet<String>,
    pub(super) imports: Vec<Import>,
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
        self.opens_a_file() || !self.included.is_empty() || self.names().any(|it| it == "stdin")
    }

    /// In how many places it writes to standard output.
    pub(crate) fn prints(&self) -> usize {
        let names = self.macros.iter().map(String::as_str).chain(self.names());
        names.filter(|name| ["print", "println", "stdout"].contains(name)).count()
    }

    fn import(&mut self, prefix: &[String], tree: &UseTree) {
        let longer = |name: &syn::Ident| {
            let mut path = [prefix, &[name.to_string()]].concat();
            path.pop_if(|last| last == "self" && !prefix.is_empty());
            path
        };
        let (name, path) = match tree {
            UseTree::Name(it) => (longer(&it.ident).pop(), longer(&it.ident)),
            UseTree::Rename(it) => (Some(it.rename.to_string()), longer(&it.ident)),
            UseTree::Glob(_) => (None, prefix.to_vec()),
            UseTree::Group(it) => return it.items.iter().for_each(|it| self.import(prefix, it)),
            UseTree::Path(it) => return self.import(&longer(&it.ident), &it.tree),
        };
        self.imports.push(Import { name, path });
    }

    /// Takes each word for a name, in the arguments of a macro that has a syntax of its own.
    fn scan(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Ident(name) => drop(self.paths.insert(vec![name.to_string()])),
                TokenTree::Literal(literal) => self.visit_lit(&syn::Lit::new(literal)),
                TokenTree::Punct(_) => {}
            }
        }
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
        let name = segments(&call.path).pop().unwrap_or_default();
        match (&*name, &arguments(call)[..]) {
            ("include_str" | "include_bytes", _) => {
                self.included.push(Self::of(|it| it.scan(call.tokens.clone())).strings.concat());
            }
            ("quote", _) => self.quoted.push(call.tokens.clone()),
            (_, []) => self.scan(call.tokens.clone()),
            (_, arguments) => arguments.iter().for_each(|argument| self.visit_expr(argument)),
        }
        self.macros.push(name);
    }

    fn visit_lit_str(&mut self, string: &syn::LitStr) {
        self.strings.push(string.value());
    }

    fn visit_use_tree(&mut self, tree: &UseTree) {
        self.import(&[], tree);
    }

    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_attribute(&mut self, _: &syn::Attribute) {}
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
