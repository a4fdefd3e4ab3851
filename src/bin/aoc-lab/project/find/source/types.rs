//! A type, reduced to what tells whether one function's result is another's argument.

use syn::{GenericArgument, PathArguments, Type, TypeParamBound};

const COLLECTIONS: [&str; 7] =
    ["Vec", "VecDeque", "HashMap", "HashSet", "BTreeMap", "BTreeSet", "BinaryHeap"];

/// It has no lifetimes, and of a path only the last name.
#[derive(Clone, Debug, Hash, PartialEq)]
pub(crate) enum Ty {
    Shared(Box<Ty>),
    Mutable(Box<Ty>),
    Slice(Box<Ty>),
    Array(Box<Ty>),
    Tuple(Vec<Ty>),
    Named(String, Vec<Ty>),
    /// Any type with these traits. `impl Iterator<Item = u8>` has the bound `Iterator<u8>`.
    Bounded(Vec<Ty>),
    Other,
}

impl Ty {
    pub(crate) const NOTHING: Self = Self::Tuple(Vec::new());

    pub(crate) fn of(syntax: &Type) -> Self {
        let inner = |syntax| Box::new(Self::of(syntax));
        match syntax {
            Type::Reference(it) if it.mutability.is_some() => Self::Mutable(inner(&it.elem)),
            Type::Reference(it) => Self::Shared(inner(&it.elem)),
            Type::Slice(it) => Self::Slice(inner(&it.elem)),
            Type::Array(it) => Self::Array(inner(&it.elem)),
            Type::Paren(it) => Self::of(&it.elem),
            Type::Tuple(it) => Self::Tuple(it.elems.iter().map(Self::of).collect()),
            Type::Path(it) => Self::of_path(&it.path),
            Type::ImplTrait(it) => Self::bounded(&it.bounds),
            Type::TraitObject(it) => Self::bounded(&it.bounds),
            _ => Self::Other,
        }
    }

    pub(crate) fn bounded<'a>(bounds: impl IntoIterator<Item = &'a TypeParamBound>) -> Self {
        let as_trait = |bound: &TypeParamBound| match bound {
            TypeParamBound::Trait(it) => Some(Self::of_path(&it.path)),
            _ => None,
        };
        Self::Bounded(bounds.into_iter().filter_map(as_trait).collect())
    }

    fn of_path(path: &syn::Path) -> Self {
        let Some(last) = path.segments.last() else { return Self::Other };
        let as_type = |argument: &GenericArgument| match argument {
            GenericArgument::Type(it) => Some(Self::of(it)),
            GenericArgument::AssocType(it) => Some(Self::of(&it.ty)),
            _ => None,
        };
        let arguments = match &last.arguments {
            PathArguments::AngleBracketed(it) => it.args.iter().filter_map(as_type).collect(),
            _ => Vec::new(),
        };
        let is_associated = path.segments.len() == 2 && path.segments[0].ident == "Self";
        let prefix = if is_associated { "Self::" } else { "" };
        Self::Named(format!("{prefix}{}", last.ident), arguments)
    }

    /// This type, with each named one in it replaced by what `meaning` gives for that.
    pub(crate) fn replaced(&self, meaning: &dyn Fn(&str, &[Self]) -> Option<Self>) -> Self {
        let all = |types: &[Self]| Vec::from_iter(types.iter().map(|it| it.replaced(meaning)));
        match self {
            Self::Shared(inner) => Self::Shared(inner.replaced(meaning).into()),
            Self::Mutable(inner) => Self::Mutable(inner.replaced(meaning).into()),
            Self::Slice(inner) => Self::Slice(inner.replaced(meaning).into()),
            Self::Array(inner) => Self::Array(inner.replaced(meaning).into()),
            Self::Tuple(types) => Self::Tuple(all(types)),
            Self::Bounded(types) => Self::Bounded(all(types)),
            Self::Named(name, arguments) => {
                let arguments = all(arguments);
                meaning(name, &arguments).unwrap_or_else(|| Self::Named(name.clone(), arguments))
            }
            Self::Other => Self::Other,
        }
    }

    /// This type, with each name that is `defined` replaced.
    pub(crate) fn with(&self, defined: &[(String, Self)]) -> Self {
        self.replaced(&|name, _| Some(defined.iter().find(|it| it.0 == name)?.1.clone()))
    }

    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Self::Named(name, _) => Some(name),
            _ => None,
        }
    }

    pub(crate) fn is(&self, name: &str) -> bool {
        self.name() == Some(name)
    }

    /// The first argument of a type or a bound that is called `wanted`.
    pub(crate) fn within(&self, wanted: &str) -> Option<&Self> {
        match self {
            Self::Named(name, arguments) if name == wanted => arguments.first(),
            Self::Bounded(bounds) => bounds.iter().find_map(|bound| bound.within(wanted)),
            _ => None,
        }
    }

    pub(crate) fn has_bound(&self, name: &str) -> bool {
        matches!(self, Self::Bounded(bounds) if bounds.iter().any(|bound| bound.is(name)))
    }

    /// What it refers to, or else itself.
    pub(crate) fn referent(&self) -> &Self {
        match self {
            Self::Shared(inner) | Self::Mutable(inner) => inner,
            _ => self,
        }
    }

    /// The value of an `Option` or a `Result`.
    pub(crate) fn success(&self) -> Option<&Self> {
        match self {
            // nom's result has the rest of the text first.
            Self::Named(name, arguments) if name == "IResult" => arguments.get(1),
            Self::Named(name, arguments) if name == "Option" || name.ends_with("Result") => {
                arguments.first()
            }
            _ => None,
        }
    }

    /// What is left without any `Option` and `Result` round it.
    pub(crate) fn value(&self) -> &Self {
        self.success().map_or(self, Self::value)
    }

    /// Whether a value of this type can be given or lent as an argument of the type `wanted`.
    pub(crate) fn fits(&self, wanted: &Self) -> bool {
        let (Self::Shared(wanted) | Self::Mutable(wanted)) = wanted else { return self == wanted };
        match (self.referent(), &**wanted) {
            (given, wanted) if given == wanted => true,
            (Self::Array(given), Self::Slice(wanted)) => given == wanted,
            (given, Self::Slice(item)) => given.within("Vec") == Some(item),
            (given, wanted) => {
                given.is("String") && wanted.is("str") || given.within("Box") == Some(wanted)
            }
        }
    }

    /// Whether it is plain to see that it has no `Display`.
    pub(crate) fn is_unprintable(&self) -> bool {
        match self.referent() {
            Self::Named(name, _) => COLLECTIONS.contains(&name.as_str()),
            other => matches!(other, Self::Slice(_) | Self::Array(_) | Self::Tuple(_)),
        }
    }
}
