//! What a name in the source stands for, and how one module names another's function.
//!
//! This is no compiler. Where a name could mean two things, it means nothing here.

use super::modules::ModulePath;
use super::templates::VARIABLE;
use super::{Declared, Function, Kind, Meaning, Module, SourceCode, Ty};
use crate::Part;
use crate::calendar::spelled_day;
use crate::project::find::call::Passing;
use crate::project::find::dates::Date;
use crate::project::find::names::PartName;

/// The source as one day sees it: its own functions, and those of no day.
pub(crate) struct View<'s> {
    source: &'s SourceCode,
    pub(crate) date: Date,
    pub(crate) functions: Vec<&'s Function>,
    /// The number that the day gives its first part, which is 0 or 1.
    pub(crate) first_part: u8,
    /// The day's views of the packages that this one depends on or is run by.
    pub(crate) tied: Vec<Self>,
}

impl SourceCode {
    pub(crate) fn view(&self, date: Date) -> View<'_> {
        let functions = self.functions.iter().filter(|it| it.date.is_none_or(|own| own == date));
        let (functions, tied) = (functions.collect(), Vec::new());
        let mut view = View { source: self, date, functions, first_part: 1, tied };
        let names = |part: Part, first: u8| {
            let of_module = |it: &Function| PartName::of_module(&it.module.own_names(), first);
            let all =
                view.own_functions().map(|it| [of_module(it), PartName::counted(&it.name, first)]);
            all.flatten().flatten().filter(|it| it.part == part).count()
        };
        // Counted from zero, a name such as `part1` is of part 2, and one such as `part_one` is not.
        let has_zero = names(Part::One, 0) + names(Part::Two, 0) > names(Part::One, 1);
        view.first_part = u8::from(!has_zero || names(Part::Two, 1) > 0);
        view
    }

    pub(super) fn resolve_aliases(&mut self) {
        let mut functions = std::mem::take(&mut self.functions);
        for function in &mut functions {
            let types = function.parameters.iter_mut().map(|parameter| &mut parameter.ty);
            for ty in types.chain([&mut function.returns]) {
                *ty = self.resolved(ty, &function.module, &[]);
            }
        }
        self.functions = functions;
    }

    /// Within an alias that is `open`, its own name is that of another type, as `Result` often is.
    fn resolved(&self, ty: &Ty, module: &Module, open: &[&str]) -> Ty {
        ty.replaced(&|name, arguments| {
            let declared = self.declared(name, module).filter(|_| !open.contains(&name))?;
            let Meaning::Alias(parameters, meaning) = &declared.meaning else { return None };
            let meaning = self.resolved(meaning, &declared.module, &[open, &[name]].concat());
            let defined = Vec::from_iter(parameters.iter().cloned().zip(arguments.to_vec()));
            (arguments.len() <= parameters.len()).then(|| meaning.with(&defined))
        })
    }

    fn declared(&self, name: &str, from: &Module) -> Option<&Declared> {
        let named = self.types.iter().filter(|it| it.name == name);
        self.find(named.map(|it| (it, &*it.module)).collect(), &[name.to_owned()], from)
    }

    /// Which of these free items, each with its module, `path` means in the module `from`.
    fn find<T: Copy>(&self, items: Vec<(T, &Module)>, path: &[String], from: &Module) -> Option<T> {
        let own = items.iter().find(|(_, module)| module.is(from));
        let (first, rest) = path.split_first()?;
        if let Some(&(item, _)) = own.filter(|_| rest.is_empty() || first == "self") {
            return Some(item);
        }
        let imported = from.imports.iter().find(|it| it.name.as_ref() == Some(first));
        let paths: Vec<Vec<String>> = match imported {
            Some(import) => vec![[&import.path, rest].concat()],
            None if !rest.is_empty() => vec![path.to_vec()],
            None => {
                let globs = from.imports.iter().filter(|it| it.name.is_none());
                globs.map(|glob| [&glob.path, path].concat()).collect()
            }
        };
        let is_there = |(_, module): &&(T, &Module)| {
            paths.iter().any(|path| self.is_at(&path[..path.len() - 1], from, module))
        };
        if let [(item, _)] = Vec::from_iter(items.iter().filter(is_there))[..] {
            return Some(*item);
        }
        let is_meant = |module: &Module| {
            !module.is(from)
                && paths.iter().any(|path| self.leads_to(&path[..path.len() - 1], module))
        };
        nearest(items.into_iter().filter(|(_, module)| is_meant(module)), from)
    }

    /// Whether these `qualifiers` are the very path from the module `from` to `module`.
    fn is_at(&self, qualifiers: &[String], from: &Module, module: &Module) -> bool {
        let ModulePath { mut target, names: mut path, .. } = from.path.clone();
        for name in qualifiers {
            match name.as_str() {
                "self" => {}
                "super" => drop(path.pop()),
                "crate" => path.clear(),
                _ if Some(name) == self.library.as_ref() => (target, path) = (Some(0), Vec::new()),
                _ => path.push(name.clone()),
            }
        }
        module.path.target == target && module.path.names == path
    }

    /// A path such as `crate` or `super` may lead anywhere, since modules pass names on.
    fn leads_to(&self, qualifiers: &[String], module: &Module) -> bool {
        let is_vague = |name: &&String| {
            ["crate", "super", "self", VARIABLE].contains(&name.as_str())
                || Some(*name) == self.library.as_ref()
        };
        let names: Vec<String> = qualifiers.iter().filter(|it| !is_vague(it)).cloned().collect();
        names.is_empty() || module.path.names.windows(names.len()).any(|part| part == names)
    }
}

/// The one item whose module shares the most folders and modules with `from`.
fn nearest<'m, T>(items: impl Iterator<Item = (T, &'m Module)>, from: &Module) -> Option<T> {
    let mut items = Vec::from_iter(items.map(|(item, at)| (shared(&at.names, &from.names), item)));
    items.sort_by_key(|(nearness, _)| *nearness);
    let (nearness, item) = items.pop()?;
    items.last().is_none_or(|(next, _)| *next < nearness).then_some(item)
}

fn shared(one: &[String], other: &[String]) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}

impl<'s> View<'s> {
    /// Those of the day itself.
    pub(crate) fn own_functions(&self) -> impl Iterator<Item = &'s Function> {
        self.functions.iter().copied().filter(|it| it.date.is_some() && it.kind == Kind::Written)
    }

    pub(crate) fn part_of_module(&self, module: &Module) -> Option<PartName> {
        PartName::of_module(&module.own_names(), self.first_part)
    }

    pub(crate) fn is_another_days(&self, name: &str) -> bool {
        spelled_day(&name.to_lowercase()).is_some_and(|day| day != self.date.day)
    }

    pub(crate) fn is_own_day(&self, name: &str) -> bool {
        spelled_day(&name.to_lowercase()) == Some(self.date.day)
    }

    /// This view, and those that are tied to it.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.tied)
    }

    /// The one of [all](Self::all) views that has `function`.
    pub(crate) fn of(&self, function: &'s Function) -> &Self {
        self.tied.iter().find(|view| view.functions.contains(&function)).unwrap_or(self)
    }

    /// The code that the macro of this `name` may write.
    pub(crate) fn templates(&self, name: &str) -> Vec<&'s Function> {
        let all = self.all().flat_map(|view| view.functions.iter().copied());
        all.filter(|it| it.kind == Kind::Template && it.name == name).collect()
    }

    /// The function that `path` means in the body of `caller`.
    pub(crate) fn function(&self, path: &[String], caller: &'s Function) -> Option<&'s Function> {
        self.of(caller).in_package(path, caller).or_else(|| self.in_libraries(path, caller))
    }

    /// A function of another package is known by its name alone.
    fn in_libraries(&self, path: &[String], caller: &Function) -> Option<&'s Function> {
        let imports = caller.module.imports.iter();
        let imports = imports.filter(|it| it.name.is_none() || it.name.as_ref() == path.first());
        let crates = Vec::from_iter(imports.filter_map(|it| it.path.first()).chain(path.first()));
        let is_named = |view: &&Self| view.source.library.iter().any(|it| crates.contains(&it));
        let owner = path.iter().nth_back(1).filter(|name| name.starts_with(char::is_uppercase));
        let named = self.tied.iter().find(is_named)?.named(path.last()?);
        named.into_iter().find(|it| it.owner_name() == owner.map(String::as_str))
    }

    fn named(&self, name: &str) -> Vec<&'s Function> {
        let named = self.functions.iter().copied().filter(|it| it.name == name);
        named.filter(|it| matches!(it.kind, Kind::Written | Kind::Constant)).collect()
    }

    fn in_package(&self, path: &[String], caller: &Function) -> Option<&'s Function> {
        let (name, qualifiers) = path.split_last()?;
        let from = &caller.module;
        let renamed = from.imports.iter().find(|it| it.name.as_ref() == Some(name));
        let real = renamed.filter(|_| qualifiers.is_empty()).and_then(|it| it.path.last());
        let named = self.named(real.unwrap_or(name)).into_iter().map(|it| (it, &*it.module));
        let (methods, free): (Vec<_>, Vec<_>) = named.partition(|it| it.0.owner.is_some());

        let of_owner = |owner: &str| {
            nearest(methods.iter().copied().filter(|it| it.0.owner_name() == Some(owner)), from)
        };
        let of_the_day = |all: &[(&'s Function, &Module)]| {
            nearest(all.iter().copied().filter(|it| it.0.date.is_some()), from)
        };
        let is_generic = |name| caller.signature.generics.type_params().any(|it| it.ident == name);
        let method = match (qualifiers.last().map(String::as_str), &caller.owner) {
            (Some("Self"), Some(owner)) if !owner.is_a_trait => of_owner(&owner.name),
            (Some("Self"), Some(owner)) => of_the_day(&methods).or_else(|| of_owner(&owner.name)),
            (Some(name), _) if name == VARIABLE || is_generic(name) => of_the_day(&methods),
            (Some(owner), _) => of_owner(owner),
            // The names in a template are those of the place where it is used.
            (None, _) => of_the_day(&free).filter(|_| caller.kind == Kind::Template),
        };
        method.or_else(|| self.source.find(free, path, from))
    }

    /// The method of the day that `.name()` means in the body of `caller`.
    pub(crate) fn method(&self, name: &str, caller: &Function) -> Option<&'s Function> {
        let named = self.own_functions().filter(|it| it.name == name && it.takes_self());
        nearest(named.map(|it| (it, &*it.module)), &caller.module)
    }

    /// Whether the package has a function, a constant or a type of this name.
    pub(crate) fn defines(&self, name: &str) -> bool {
        self.named(name).iter().any(|it| it.owner.is_none()) || self.declares(name)
    }

    pub(crate) fn declares(&self, type_name: &str) -> bool {
        self.source.types.iter().any(|it| it.name == type_name)
    }

    /// Whether nothing shows that two modules mean different types by one `name`.
    pub(crate) fn is_one_type(&self, name: &str, one: &Module, other: &Module) -> bool {
        let both = self.source.declared(name, one).zip(self.source.declared(name, other));
        both.is_none_or(|(one, other)| std::ptr::eq(one, other))
    }

    /// If the `self` of a method is a struct without fields, that argument as code.
    pub(crate) fn unit_of(&self, method: &Function) -> Option<String> {
        let owner = method.owner_name().filter(|_| method.takes_self())?;
        let declared = self.source.declared(owner, &method.module)?;
        let Meaning::Unit(value) = &declared.meaning else { return None };
        Some(format!("{}{value}", Passing::to(&method.parameters[0].ty).sign()))
    }

    /// The number of the first parameter that is not the `self` of a struct without fields.
    pub(crate) fn first_input(&self, function: &Function) -> usize {
        usize::from(self.unit_of(function).is_some())
    }

    /// `start`, and all that it calls in the end, in the tied packages too.
    pub(crate) fn reach(&self, start: &'s Function) -> Vec<&'s Function> {
        let mut reached = vec![start];
        let mut next = 0;
        while let Some(&caller) = reached.get(next) {
            let functions = caller.mentions.paths.iter().map(|path| self.function(path, caller));
            let methods = caller.mentions.methods.iter().map(|name| self.method(name, caller));
            let templates = caller.mentions.macros.iter().flat_map(|name| self.templates(name));
            for callee in functions.chain(methods).flatten().chain(templates) {
                if !reached.contains(&callee) {
                    reached.push(callee);
                }
            }
            next += 1;
        }
        reached
    }

    /// How code in the module `from` names `function`, if it can.
    pub(crate) fn path_to(&self, function: &Function, from: &Module) -> Option<String> {
        let (here, there) = (&from.path, &function.module.path);
        let mut names = match &self.source.library {
            _ if here.target == there.target => {
                let shared = shared(&here.names, &there.names);
                let up = vec!["super".to_owned(); here.names.len() - shared];
                [&up, &there.names[shared..]].concat()
            }
            Some(library) if there.target == Some(0) => {
                [&[format!("::{library}")], &there.names[..]].concat()
            }
            _ => return None,
        };
        if let Some(owner) = &function.owner {
            if from.imports.iter().any(|it| it.name.as_ref() == Some(&owner.name)) {
                names.clear();
            }
            names.push(owner.name.clone());
        }
        names.push(function.name.clone());
        Some(names.join("::"))
    }
}
