//! A package's source as plain facts: its modules, functions, constants and types.

mod items;
mod lookup;
pub(super) mod mentions;
pub(super) mod modules;
pub(super) mod templates;
mod types;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use syn::spanned::Spanned;

pub(super) use self::lookup::View;
use self::mentions::Mentions;
use self::modules::ModulePath;
pub(super) use self::types::Ty;
use super::dates::{Date, Dates};

#[derive(Default)]
pub(super) struct SourceCode {
    pub(super) modules: Vec<Rc<Module>>,
    pub(super) functions: Vec<Function>,
    types: Vec<Declared>,
    /// The name of its library, which is then its first target.
    library: Option<String>,
    /// How many `#[aoc]` its text has, those in macros and in tests too.
    pub(super) aoc_attributes: usize,
    /// The files that are not valid Rust.
    pub(super) unreadable: Vec<(Module, syn::Error)>,
}

#[derive(Default)]
pub(super) struct Module {
    pub(super) file: PathBuf,
    /// The modules within the file that lead to it, and where the last of them ends.
    pub(super) inner: Vec<String>,
    pub(super) end: Option<usize>,
    /// The project's folders that it is in, its file's stem and then `inner`, in lower case.
    pub(super) names: Vec<String>,
    pub(super) path: ModulePath,
    imports: Vec<Import>,
}

/// One name of a `use` line, or without a name all that is in the module.
struct Import {
    name: Option<String>,
    path: Vec<String>,
}

/// A named piece of code that other code can use.
pub(super) struct Function {
    pub(super) name: String,
    pub(super) module: Rc<Module>,
    pub(super) line: usize,
    pub(super) date: Option<Date>,
    pub(super) owner: Option<Owner>,
    pub(super) is_public: bool,
    pub(super) kind: Kind,
    pub(super) attributes: Vec<syn::Attribute>,
    /// Aliases are resolved in these and in `returns`.
    pub(super) parameters: Vec<Parameter>,
    pub(super) returns: Ty,
    pub(super) signature: syn::Signature,
    pub(super) body: syn::Block,
    pub(super) mentions: Mentions,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A free function or a method.
    Written,
    /// A `const` or a `static`. It is read as a function that returns its value.
    Constant,
    /// The body of a [template](templates), under the name of its macro.
    Template,
    /// The macros that a module calls among its items. In a program that has no `fn main`, they
    /// must write one, so they go by that name.
    MacroCalls,
}

/// The type whose method a function is, or the trait that provides it.
#[derive(Clone, Hash, PartialEq)]
pub(super) struct Owner {
    pub(super) name: String,
    /// The trait that the method is of, as the `impl` names it.
    pub(super) of_trait: Option<Vec<String>>,
    pub(super) is_a_trait: bool,
}

#[derive(Hash)]
pub(super) struct Parameter {
    /// It can be a pattern.
    pub(super) name: String,
    pub(super) ty: Ty,
    /// The type in its author's words.
    pub(super) written: String,
}

struct Declared {
    name: String,
    module: Rc<Module>,
    meaning: Meaning,
}

enum Meaning {
    Alias(Vec<String>, Ty),
    /// A struct without fields, and its one value as code.
    Unit(String),
    Data,
}

impl SourceCode {
    /// Reads the package that `dates` is of.
    pub(super) fn read(dates: &Dates, text_of: &dyn Fn(&Path) -> Option<String>) -> Self {
        let Dates { folder, package, .. } = dates;
        let library = package.library().map(|library| library.name.clone());
        let mut source = Self { library, ..Self::default() };
        let module_of = |file: &Path| {
            let inner = file.strip_prefix(folder).unwrap_or(file).with_extension("");
            let names = inner.iter().map(|name| name.to_string_lossy().to_lowercase()).collect();
            Module { file: file.to_owned(), names, ..Module::default() }
        };
        let mut files = BTreeMap::new();
        for file in &package.sources {
            let text = text_of(file).unwrap_or_default();
            let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            source.aoc_attributes += lines.map(|line| line.matches("aoc(").count()).sum::<usize>();
            match syn::parse_file(&text) {
                Ok(syntax) => drop(files.insert(file.as_path(), syntax)),
                Err(error) => source.unreadable.push((module_of(file), error)),
            }
        }
        for (file, path) in modules::paths(package, &files) {
            let syntax = &files[file.as_path()];
            source.add(Module { path, ..module_of(&file) }, &syntax.items, skipped(syntax));
        }
        for function in &mut source.functions {
            function.date = dates.of_function(function);
        }
        source.resolve_aliases();
        source
    }
}

impl Module {
    pub(super) fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }

    /// Whether it is the root of a binary or of an example.
    pub(super) fn is_a_program(&self) -> bool {
        self.path.names.is_empty() && self.path.is_in_a_program
    }

    /// Its `names`, without that of a file which stands for its folder.
    pub(super) fn own_names(&self) -> Vec<&str> {
        let stem = self.names.len() - self.inner.len() - 1;
        let is_own = |&(at, name): &(usize, &String)| {
            at != stem || !["mod", "lib", "main"].contains(&name.as_str())
        };
        self.names.iter().enumerate().filter(is_own).map(|(_, name)| name.as_str()).collect()
    }
}

/// Two functions are equal only if they are one and the same.
impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Function {
    /// How a message names it.
    pub(super) fn title(&self) -> &str {
        if self.kind == Kind::Written { &self.name } else { "a macro" }
    }

    pub(super) fn owner_name(&self) -> Option<&str> {
        self.owner.as_ref().map(|owner| owner.name.as_str())
    }

    pub(super) fn returns_nothing(&self) -> bool {
        let returned = self.returns.value();
        // An alias such as `fmt::Result` hides the `()`.
        *returned == Ty::NOTHING || returned.name().is_some_and(|name| name.ends_with("Result"))
    }

    pub(super) fn ignores_arguments(&self) -> bool {
        self.parameters.iter().all(|parameter| parameter.name.starts_with('_'))
    }

    pub(super) fn takes_self(&self) -> bool {
        self.parameters.first().is_some_and(|first| first.name == "self")
    }

    /// Its `cfg` attributes, as code.
    pub(super) fn conditions(&self) -> String {
        self.attributes.iter().filter(|it| modules::is_cfg(it)).map(code).collect()
    }

    /// The name of an attribute of its that is not one of Rust's own.
    pub(super) fn macro_attribute(&self) -> Option<String> {
        let own = "allow cfg cold deny doc expect inline must_use rustfmt::skip warn";
        let mut names = self.attributes.iter().map(|it| mentions::segments(it.path()).join("::"));
        names.find(|name| !own.split(' ').any(|it| it == name))
    }

    /// The trait that a call of it needs, unless its own module has that in scope.
    pub(super) fn trait_to_import(&self) -> Option<String> {
        let path = self.owner.as_ref()?.of_trait.as_ref()?;
        match path.last()?.as_str() {
            "From" => None,
            "FromStr" => Some("::std::str::FromStr".to_owned()),
            "TryFrom" => Some("::std::convert::TryFrom".to_owned()),
            _ => (path.len() > 1).then(|| path.join("::")),
        }
    }

    /// Its return type in its author's words.
    pub(super) fn returns_written(&self) -> String {
        match &self.signature.output {
            syn::ReturnType::Type(_, returned) => code(returned),
            syn::ReturnType::Default => "()".to_owned(),
        }
    }
}

/// A piece of syntax as its author wrote it.
pub(super) fn code(syntax: &impl quote::ToTokens) -> String {
    syntax.span().source_text().unwrap_or_else(|| syntax.to_token_stream().to_string())
}

/// How many bytes come before those that the parser counts, which start after any shebang.
pub(super) fn skipped(file: &syn::File) -> usize {
    file.shebang.as_ref().map_or(0, String::len)
}
