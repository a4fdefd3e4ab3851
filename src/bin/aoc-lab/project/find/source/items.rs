//! The functions, constants and types of one file, but not those of its tests.

use std::rc::Rc;

use syn::visit::Visit;
use syn::{Attribute, Block, FnArg, ImplItem, Item, ReceiverKind, Signature, Stmt, Visibility};

use super::mentions::{Mentions, segments};
use super::modules::{is_cfg, is_for_tests};
use super::templates;
use super::{Declared, Function, Kind, Meaning, Module, Owner, Parameter, SourceCode, Ty, code};

impl SourceCode {
    /// Adds the `items` of a module. Offsets in them are short by `skipped` bytes.
    pub(super) fn add(&mut self, mut module: Module, items: &[Item], skipped: usize) {
        // A `use` line within a function counts for the whole module.
        module.imports = Mentions::of(|all| items.iter().for_each(|it| all.visit_item(it))).imports;
        let module = Rc::new(module);
        let mut reader = Reader { source: self, module: &module, skipped };
        items.iter().for_each(|item| reader.item(item));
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

    fn macro_calls(&mut self, items: &[Item]) {
        let calls = Vec::from_iter(items.iter().filter_map(|item| match item {
            Item::Macro(it) if it.ident.is_none() && !is_for_tests(&it.attrs) => Some(&it.mac),
            _ => None,
        }));
        let Some(first) = calls.first() else { return };
        let has_main = items.iter().any(|it| matches!(it, Item::Fn(it) if it.sig.ident == "main"));
        let name = if self.module.is_a_program() && !has_main { "main" } else { "macros" };
        let name = syn::Ident::new(name, first.bang_token.span);
        self.add_code(Kind::MacroCalls, &name, syn::parse_quote!(#(#calls;)*));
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

    fn item(&mut self, item: &Item) {
        match item {
            Item::Fn(it) if !is_for_tests(&it.attrs) => {
                let function = self.function(it.attrs.clone(), &it.sig, &it.block, &[]);
                let is_public = !matches!(it.vis, Visibility::Inherited);
                self.source.functions.push(Function { is_public, ..function });
            }
            Item::Impl(it) => self.implementation(it),
            Item::Trait(it) => self.provided_methods(it),
            Item::Mod(it) => self.inner_module(it),
            Item::Macro(syn::ItemMacro { attrs, .. }) if is_for_tests(attrs) => {}
            Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                for body in templates::of_rules(&mac.tokens) {
                    self.add_code(Kind::Template, name, body);
                }
            }
            Item::Const(it) if it.ident == "_" => {}
            Item::Const(syn::ItemConst { ident, expr, .. })
            | Item::Static(syn::ItemStatic { ident, expr, .. }) => {
                self.add_code(Kind::Constant, ident, vec![Stmt::Expr((**expr).clone(), None)]);
            }
            Item::Type(it) => {
                let parameters = it.generics.type_params().map(|it| it.ident.to_string()).collect();
                self.declare(&it.ident, Meaning::Alias(parameters, Ty::of(&it.ty)));
            }
            Item::Struct(syn::ItemStruct { ident, fields, .. }) if fields.is_empty() => {
                let braces = if matches!(fields, syn::Fields::Unit) { "" } else { " {}" };
                self.declare(ident, Meaning::Unit(format!("{ident}{braces}")));
            }
            Item::Struct(it) => self.declare(&it.ident, Meaning::Data),
            Item::Enum(it) => self.declare(&it.ident, Meaning::Data),
            _ => {}
        }
    }

    fn implementation(&mut self, block: &syn::ItemImpl) {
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

    fn provided_methods(&mut self, block: &syn::ItemTrait) {
        let owner = Owner { name: block.ident.to_string(), of_trait: None, is_a_trait: true };
        for item in &block.items {
            if let syn::TraitItem::Fn(syn::TraitItemFn { sig, default: Some(body), .. }) = item {
                let function = self.function(Vec::new(), sig, body, &[]);
                self.source.functions.push(Function { owner: Some(owner.clone()), ..function });
            }
        }
    }

    fn inner_module(&mut self, inner: &syn::ItemMod) {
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
}

fn parameter(syntax: &FnArg, defined: &[(String, Ty)]) -> Parameter {
    let own = || Ty::Named("Self".to_owned(), Vec::new());
    let (name, ty, written) = match syntax {
        FnArg::Typed(it) => (code(&it.pat).replace("mut ", ""), Ty::of(&it.ty), code(&it.ty)),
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
            let syn::WherePredicate::Type(it) = predicate else { continue };
            bounds.extend(it.bounds.iter().filter(|_| Ty::of(&it.bounded_ty).is(&name)));
        }
        (name, Ty::bounded(bounds))
    };
    let all: Vec<(String, Ty)> = generics.type_params().map(bounded).collect();
    // The bound of one may name another, as in `I: Iterator<Item = S>`.
    all.iter().map(|(name, ty)| (name.clone(), ty.with(&all))).collect()
}
