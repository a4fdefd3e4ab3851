//! The functions, constants and types of one file, but not those of its tests.

use std::rc::Rc;

use syn::visit::{self, Visit};
use syn::{
    Attribute, Block, Expr, FnArg, ImplItem, Item, ReceiverKind, Signature, Stmt, UseTree,
    Visibility,
};

use super::mentions::{Mentions, segments};
use super::modules::{is_cfg, is_for_tests};
use super::{
    Declared, Function, Import, Kind, Meaning, Module, Owner, Parameter, SourceCode, Ty, code,
    templates,
};

impl SourceCode {
    /// Adds the `items` of a module. Offsets in them are short by `skipped` bytes.
    pub(super) fn add(&mut self, mut module: Module, items: &[Item], skipped: usize) {
        let mut imports = Imports::default();
        items.iter().for_each(|item| imports.visit_item(item));
        module.imports = imports.all;
        let module = Rc::new(module);
        let mut reader = Reader { source: self, module: &module, skipped };
        items.iter().for_each(|item| reader.visit_item(item));
        reader.macro_calls(items);
        self.modules.push(module);
    }
}

struct Reader<'a> {
    source: &'a mut SourceCode,
    module: &'a Rc<Module>,
    skipped: usize,
}

impl Reader<'_> {
    fn declare(&mut self, name: &syn::Ident, meaning: Meaning) {
        let module = self.module.clone();
        self.source.types.push(Declared { name: name.to_string(), module, meaning });
    }

    /// Adds code that is not written as a function.
    fn add_code(&mut self, kind: Kind, name: &syn::Ident, stmts: Vec<Stmt>) {
        let body = Block { brace_token: Default::default(), stmts };
        let function = self.function(Vec::new(), &syn::parse_quote!(fn #name()), &body, &[]);
        self.source.functions.push(Function { kind, ..function });
    }

    fn define(&mut self, name: &syn::Ident, value: &Expr) {
        if name != "_" {
            self.add_code(Kind::Constant, name, vec![Stmt::Expr(value.clone(), None)]);
        }
    }

    fn macro_calls(&mut self, items: &[Item]) {
        let calls = Vec::from_iter(items.iter().filter_map(|item| match item {
            Item::Macro(it) if it.ident.is_none() && !is_for_tests(&it.attrs) => Some(&it.mac),
            _ => None,
        }));
        let Some(first) = calls.first() else { return };
        let has_main = items.iter().any(|it| matches!(it, Item::Fn(it) if it.sig.ident == "main"));
        let name = if self.module.is_a_program() && !has_main { "main" } else { "macros" };
        let name = syn::Ident::new(name, first.bang_token.span);
        let statement = |call: &&syn::Macro| {
            Stmt::Macro(syn::StmtMacro {
                attrs: Vec::new(),
                mac: (*call).clone(),
                semi_token: None,
            })
        };
        self.add_code(Kind::MacroCalls, &name, calls.iter().map(statement).collect());
    }

    /// `defined` has what `Self` and its associated types stand for.
    fn function(
        &mut self,
        attributes: Vec<Attribute>,
        signature: &Signature,
        body: &Block,
        defined: &[(String, Ty)],
    ) -> Function {
        let defined = [defined, &bounds(&signature.generics)].concat();
        let returns = match &signature.output {
            syn::ReturnType::Type(_, returned) => Ty::of(returned).with(&defined),
            syn::ReturnType::Default => Ty::NOTHING,
        };
        let mentions = Mentions::of(|mentions| {
            signature.inputs.iter().for_each(|input| mentions.visit_fn_arg(input));
            mentions.visit_block(body);
        });
        for body in mentions.quoted.iter().filter_map(templates::of_quote) {
            self.add_code(Kind::Template, &signature.ident, body);
        }
        Function {
            name: signature.ident.to_string(),
            module: self.module.clone(),
            line: signature.ident.span().start().line,
            date: None,
            owner: None,
            is_public: false,
            kind: Kind::Written,
            attributes,
            parameters: signature.inputs.iter().map(|it| parameter(it, &defined)).collect(),
            returns,
            signature: signature.clone(),
            body: body.clone(),
            mentions,
        }
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_item_fn(&mut self, item: &syn::ItemFn) {
        if !is_for_tests(&item.attrs) {
            let function = self.function(item.attrs.clone(), &item.sig, &item.block, &[]);
            let is_public = !matches!(item.vis, Visibility::Inherited);
            self.source.functions.push(Function { is_public, ..function });
        }
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        let own_type = Ty::of(&block.self_ty);
        let Some(name) = own_type.name().filter(|_| !is_for_tests(&block.attrs)) else { return };
        let of_trait = block.trait_.as_ref().map(|(path, _)| segments(path));
        let owner = Owner { name: name.to_owned(), of_trait, is_a_trait: false };

        let mut defined = bounds(&block.generics);
        defined.push(("Self".to_owned(), own_type.clone()));
        for item in &block.items {
            if let ImplItem::Type(it) = item {
                defined.push((format!("Self::{}", it.ident), Ty::of(&it.ty).with(&defined)));
            }
        }
        for item in &block.items {
            let ImplItem::Fn(method) = item else { continue };
            if !is_for_tests(&method.attrs) {
                let conditions = block.attrs.iter().filter(|it| is_cfg(it));
                let attributes = conditions.chain(&method.attrs).cloned().collect();
                let function = self.function(attributes, &method.sig, &method.block, &defined);
                self.source.functions.push(Function { owner: Some(owner.clone()), ..function });
            }
        }
    }

    fn visit_item_trait(&mut self, block: &syn::ItemTrait) {
        let owner = Owner { name: block.ident.to_string(), of_trait: None, is_a_trait: true };
        for item in &block.items {
            if let syn::TraitItem::Fn(syn::TraitItemFn { sig, default: Some(body), .. }) = item {
                let function = self.function(Vec::new(), sig, body, &[]);
                self.source.functions.push(Function { owner: Some(owner.clone()), ..function });
            }
        }
    }

    fn visit_item_mod(&mut self, inner: &syn::ItemMod) {
        let content = inner.content.as_ref().filter(|_| !is_for_tests(&inner.attrs));
        let Some((braces, items)) = content else { return };
        let module = Module {
            file: self.module.file.clone(),
            inner: [&self.module.inner[..], &[inner.ident.to_string()]].concat(),
            end: Some(self.skipped + braces.span.close().byte_range().start),
            names: [&self.module.names[..], &[inner.ident.to_string().to_lowercase()]].concat(),
            path: self.module.path.inner(inner),
            ..Module::default()
        };
        self.source.add(module, items, self.skipped);
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        if let Some(name) = item.ident.as_ref().filter(|_| !is_for_tests(&item.attrs)) {
            for body in templates::of_rules(&item.mac.tokens) {
                self.add_code(Kind::Template, name, body);
            }
        }
    }

    fn visit_item_const(&mut self, item: &syn::ItemConst) {
        self.define(&item.ident, &item.expr);
    }

    fn visit_item_static(&mut self, item: &syn::ItemStatic) {
        self.define(&item.ident, &item.expr);
    }

    fn visit_item_type(&mut self, item: &syn::ItemType) {
        let parameters = item.generics.type_params().map(|it| it.ident.to_string()).collect();
        self.declare(&item.ident, Meaning::Alias(parameters, Ty::of(&item.ty)));
    }

    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        let meaning = match &item.fields {
            syn::Fields::Unit => Meaning::Unit(item.ident.to_string()),
            fields if fields.is_empty() => Meaning::Unit(format!("{} {{}}", item.ident)),
            _ => Meaning::Data,
        };
        self.declare(&item.ident, meaning);
    }

    fn visit_item_enum(&mut self, item: &syn::ItemEnum) {
        self.declare(&item.ident, Meaning::Data);
    }
}

fn parameter(syntax: &FnArg, defined: &[(String, Ty)]) -> Parameter {
    let own = || Ty::Named("Self".to_owned(), Vec::new());
    let (name, ty, written) = match syntax {
        FnArg::Typed(it) => {
            let name = match &*it.pat {
                syn::Pat::Ident(name) => name.ident.to_string(),
                _ => String::new(),
            };
            (name, Ty::of(&it.ty), code(&it.ty))
        }
        FnArg::Receiver(it) => {
            let ty = match &it.kind {
                ReceiverKind::Reference(_, _, Some(_)) => Ty::Mutable(own().into()),
                ReceiverKind::Reference(..) => Ty::Shared(own().into()),
                ReceiverKind::Typed(_, ty) => Ty::of(ty),
                _ => own(),
            };
            ("self".to_owned(), ty, code(it))
        }
    };
    Parameter { name, ty: ty.with(defined), written }
}

/// What each type parameter stands for.
fn bounds(generics: &syn::Generics) -> Vec<(String, Ty)> {
    let bounded = |parameter: &syn::TypeParam| {
        let name = parameter.ident.to_string();
        let mut bounds = Vec::from_iter(&parameter.bounds);
        for predicate in generics.where_clause.iter().flat_map(|clause| &clause.predicates) {
            match predicate {
                syn::WherePredicate::Type(it) if Ty::of(&it.bounded_ty).is(&name) => {
                    bounds.extend(&it.bounds);
                }
                _ => {}
            }
        }
        (name, Ty::bounded(bounds))
    };
    let all: Vec<(String, Ty)> = generics.type_params().map(bounded).collect();
    // The bound of one may name another, as in `I: Iterator<Item = S>`.
    all.iter().map(|(name, ty)| (name.clone(), ty.with(&all))).collect()
}

/// The `use` lines of one module, those in its functions too.
#[derive(Default)]
struct Imports {
    prefix: Vec<String>,
    all: Vec<Import>,
}

impl Visit<'_> for Imports {
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_use_tree(&mut self, tree: &UseTree) {
        let import = |real: &syn::Ident, name: &syn::Ident| {
            let mut path = [&self.prefix[..], &[real.to_string()]].concat();
            path.pop_if(|last| last == "self");
            let name = if name == "self" { path.last().cloned() } else { Some(name.to_string()) };
            Import { name, path }
        };
        match tree {
            UseTree::Name(it) => self.all.push(import(&it.ident, &it.ident)),
            UseTree::Rename(it) => self.all.push(import(&it.ident, &it.rename)),
            UseTree::Glob(_) => self.all.push(Import { name: None, path: self.prefix.clone() }),
            UseTree::Group(group) => visit::visit_use_group(self, group),
            UseTree::Path(it) => {
                self.prefix.push(it.ident.to_string());
                self.visit_use_tree(&it.tree);
                self.prefix.pop();
            }
        }
    }
}
