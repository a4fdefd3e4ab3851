//! The forms in which a function can take the text: whole, as lines, or through a reader.

use super::call::{Passing, Step};
use super::source::Ty;

/// How the text becomes an argument without any parsing.
pub(super) struct Form {
    pub(super) conversion: Step,
    pub(super) passing: Passing,
    pub(super) is_lines: bool,
}

impl Form {
    /// The form of a parameter with this type, if it has one.
    pub(super) fn of(parameter: &Ty) -> Option<Self> {
        let ty = parameter.referent();
        let passing = Passing::to(parameter);
        let form = |conversion, passing, is_lines| Some(Self { conversion, passing, is_lines });
        let whole = |code: &str, passing| form(Step::suffix(code), passing, false);
        let lines = |code: &str| form(Step::suffix(format!(".lines(){code}")), passing, true);
        let list_item = match ty {
            Ty::Slice(item) => Some(&**item),
            _ => ty.within("Vec"),
        };
        let next_item = ty.within("Iterator").or(ty.within("IntoIterator"));

        if ty.is("str") || is_like_str(parameter) {
            whole("", Passing::Copied)
        } else if is_str(ty) && passing == Passing::Mutable {
            // This is how winnow's parsers take it.
            whole("", passing)
        } else if ty.is("String") {
            whole(".to_owned()", passing)
        } else if matches!(ty, Ty::Slice(item) if item.is("u8")) && passing == Passing::Shared {
            whole(".as_bytes()", Passing::Copied)
        } else if list_item.is_some_and(|item| item.is("u8")) {
            whole(".as_bytes().to_vec()", passing)
        } else if is_reader(ty) {
            whole(".as_bytes()", passing)
        } else if ty.within("BufReader").is_some_and(is_reader) {
            let (before, after) = ("::std::io::BufReader::new(", ".as_bytes())");
            form(Step::Between(before.into(), after.into()), passing, false)
        } else if let Some(item) = list_item {
            lines(&format!("{}.collect::<Vec<_>>()", line_as(item)?))
        } else if let Some(item) = next_item {
            lines(line_as(item)?)
        } else if *ty == Ty::Named("Lines".to_owned(), Vec::new()) {
            lines("")
        } else {
            None
        }
    }
}

/// What makes each line an `item`.
fn line_as(item: &Ty) -> Option<&'static str> {
    match item {
        _ if is_str(item) || is_like_str(item) => Some(""),
        _ if item.is("String") => Some(".map(String::from)"),
        _ => None,
    }
}

fn is_str(ty: &Ty) -> bool {
    matches!(ty, Ty::Shared(inner) if inner.is("str"))
}

fn is_like_str(ty: &Ty) -> bool {
    ty.within("AsRef").is_some_and(|it| it.is("str"))
}

fn is_reader(ty: &Ty) -> bool {
    ty.has_bound("BufRead") || ty.has_bound("Read")
}
