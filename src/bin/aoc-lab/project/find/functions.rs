//! The functions of a Rust file, with what the rule needs to know of each.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use quote::ToTokens;
use syn::{Attribute, Block, FnArg, ImplItem, Item, ReturnType, Safety, Signature, Visibility};

#[derive(Clone, Default)]
pub(crate) struct Function {
    pub(crate) name: String,
    pub(crate) file: PathBuf,
    pub(crate) line: usize,
    /// The modules within the file that it is in.
    pub(crate) modules: Vec<String>,
    /// Where in the file its name ends, and where its module does.
    pub(crate) name_end: usize,
    pub(crate) module_end: usize,
    /// Its attributes, as source.
    pub(crate) attributes: Vec<String>,
    pub(crate) is_public: bool,
    pub(crate) is_method: bool,
    /// Whether it is `unsafe` or `async`.
    pub(crate) is_qualified: bool,
    /// The name and the type of each. Types have no blanks and no lifetimes.
    pub(crate) parameters: Vec<(String, String)>,
    pub(crate) returns: String,
    /// Its tokens, with blanks between them and without comments.
    body: String,
}

impl Function {
    /// Whether its body names a free function called `name`, and not just a method.
    pub(crate) fn mentions(&self, name: &str) -> bool {
        let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
        self.body.match_indices(name).any(|(start, _)| {
            let (before, after) = (&self.body[..start], &self.body[start + name.len()..]);
            let owner =
                before.strip_suffix(" :: ").and_then(|path| path.rsplit(|c| !is_in_word(c)).next());
            !before.ends_with(is_in_word)
                && !after.starts_with(is_in_word)
                && !before.ends_with(" . ")
                && owner.is_none_or(|owner| owner.starts_with(char::is_lowercase) && owner != "str")
        })
    }

    pub(crate) fn opens_a_file(&self) -> bool {
        ["read_to_string", "File :: open", "fs :: read"].iter().any(|call| self.body.contains(call))
    }
}

/// The functions in `text`, which is that of `file`, but not those of tests.
pub(crate) fn read(file: &Path, text: &str) -> syn::Result<Vec<Function>> {
    let module = Function { file: file.to_owned(), module_end: text.len(), ..Function::default() };
    Ok(of_module(&syn::parse_file(text)?.items, &module))
}

/// `module` has the fields that all functions of the module share.
fn of_module(items: &[Item], module: &Function) -> Vec<Function> {
    let alias = |item: &Item| match item {
        Item::Type(alias) => Some((alias.ident.to_string(), compact(&alias.ty))),
        _ => None,
    };
    let aliases: HashMap<String, String> = items.iter().filter_map(alias).collect();
    let mut functions = Vec::new();
    for item in items {
        match item {
            Item::Fn(free) if !is_test(&free.attrs) => functions.push(Function {
                attributes: free.attrs.iter().map(source).collect(),
                is_public: !matches!(free.vis, Visibility::Inherited),
                ..describe(&free.sig, &free.block, module, &aliases)
            }),
            Item::Impl(block) if !is_test(&block.attrs) => {
                for item in &block.items {
                    if let ImplItem::Fn(method) = item {
                        let method = describe(&method.sig, &method.block, module, &aliases);
                        functions.push(Function { is_method: true, ..method });
                    }
                }
            }
            Item::Mod(inner) if !is_test(&inner.attrs) => {
                if let Some((braces, items)) = &inner.content {
                    let module_end = braces.span.close().byte_range().start;
                    let modules = [&module.modules[..], &[inner.ident.to_string()]].concat();
                    functions.extend(of_module(
                        items,
                        &Function { modules, module_end, ..module.clone() },
                    ));
                }
            }
            _ => {}
        }
    }
    functions
}

fn describe(
    signature: &Signature,
    body: &Block,
    module: &Function,
    aliases: &HashMap<String, String>,
) -> Function {
    let resolved = |name: String| {
        let bare = name.trim_start_matches('&');
        let reference = &name[..name.len() - bare.len()];
        aliases.get(bare).map_or(name.clone(), |real| format!("{reference}{real}"))
    };
    let parameter = |parameter: &FnArg| match parameter {
        FnArg::Typed(typed) => (source(&typed.pat), resolved(compact(&typed.ty))),
        FnArg::Receiver(_) => ("self".to_owned(), "Self".to_owned()),
    };
    Function {
        name: signature.ident.to_string(),
        line: signature.ident.span().start().line,
        name_end: signature.ident.span().byte_range().end,
        is_qualified: signature.asyncness.is_some()
            || matches!(signature.safety, Safety::Unsafe(_)),
        parameters: signature.inputs.iter().map(parameter).collect(),
        returns: match &signature.output {
            ReturnType::Type(_, returned) => resolved(compact(returned)),
            ReturnType::Default => "()".to_owned(),
        },
        body: source(body),
        ..module.clone()
    }
}

/// Besides `#[test]`, there are `#[rstest]`, `#[test_case]` and the like.
fn is_test(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let name = source(attribute.path());
        name.contains("test") || name == "bench" || compact(attribute) == "#[cfg(test)]"
    })
}

fn source(syntax: &impl ToTokens) -> String {
    syntax.to_token_stream().to_string()
}

fn compact(syntax: &impl ToTokens) -> String {
    let source = source(syntax);
    source.split(' ').filter(|token| !token.starts_with('\'')).collect::<String>().replace("<>", "")
}
