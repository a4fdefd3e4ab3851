//! The functions, constants and types of one file, but not those of its tests.

use std::rc::Rc;

use syn::visit::{self, Visit};
use syn::{Attribute, Block, FnArg, ImplItem, Item, ReceiverKind, Signature, UseTree, Visibility};

use super::mentions::{Mentions, segments};
use super::modules::{is_cfg, is_for_tests};
use super::{
    Constant, Declared, Function, Import, Meaning, Module, Owner, Parameter, SourceCode, Ty, code,
    templates,
};

impl SourceCode {
    /// Adds the `items` of a module. Offsets in them are short by `skipped` bytes.
    pub(super) fn add(&mut self, mut module: Module, items: &[Item], skipped: usize) {
        let mut imports = Imports::default();
        items.iter().for_each(|item| imports.visit_item(item));
        module.imports = imports.all;
        module.calls_macros =
            items.iter().any(|it| matches!(it, Item::Macro(it) if it.ident.is_none()));
        let module = Rc::new(module);
        let mut reader = Reader { source: self, module: &module, skipped };
        items.iter().for_each(|item| reader.visit_item(item));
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

    fn define(&mut self, name: &syn::Ident, value: &syn::Expr) {
        let module = self.module.clone();
        self.source.constants.push(Constant {
            name: name.to_string(),
            module,
            value: value.clone(),
        });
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
        if mentions.names().any(|name| name == "quote") {
            Templates(self).visit_block(body);
        }
        Function {
            name: signature.ident.to_string(),
            module: self.module.clone(),
            line: signature.ident.span().start().line,
            date: None,
            owner: None,
            is_public: false,
            is_template: false,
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
        if !is_for_tests(&item.attrs) {
            Templates(self).visit_macro(&item.mac);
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

/// Adds the body of each template as a function.
struct Templates<'r, 'a>(&'r mut Reader<'a>);

impl Visit<'_> for Templates<'_, '_> {
    fn visit_macro(&mut self, definition: &syn::Macro) {
        for body in templates::bodies(definition) {
            let function =
                self.0.function(Vec::new(), &syn::parse_quote!(fn template()), &body, &[]);
            self.0.source.functions.push(Function { is_template: true, ..function });
        }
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
