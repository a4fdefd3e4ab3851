//! The project's own calls of a day's solvers, outside its tests.
//!
//! Each function that may make such a call is read from top to bottom, with a [`Value`] for each
//! variable. The text enters where a file is read, and each thing that is done to it adds a step.
//! Reading goes into no other function, except one that loads the input.

mod flow;
mod functions;
mod methods;
pub(super) mod value;

use syn::Expr;
use syn::visit::Visit;

use self::value::{Stage, TracedInput, Value};
use super::source::mentions::{Mentions, segments};
use super::source::templates::VARIABLE;
use super::source::{Function, Kind, Module, View, code};

/// How many loaders and constants within each other are followed.
const DEEPEST: usize = 4;

/// One call of a solver.
#[derive(Clone)]
pub(super) struct CallSite<'s> {
    pub(super) solver: &'s Function,
    pub(super) caller: &'s Function,
    pub(super) generics: Vec<Value>,
    /// With `self` first, if it takes that.
    pub(super) arguments: Vec<Value>,
    /// A solver that has had the same input before, and may have changed it.
    pub(super) follows: Option<&'s Function>,
    /// Whether its result is only one term of a calculation, and so no answer.
    pub(super) is_a_term: bool,
}

impl<'s> CallSite<'s> {
    fn new(solver: &'s Function, caller: &'s Function, arguments: Vec<Value>) -> Self {
        Self { solver, caller, generics: Vec::new(), arguments, follows: None, is_a_term: false }
    }
}

#[derive(Default)]
pub(super) struct Evidence<'s> {
    pub(super) sites: Vec<CallSite<'s>>,
    /// How the text is trimmed wherever it is passed on, and whether the place is this day's alone.
    /// That also shows the trimming before a call that is out of sight.
    handovers: Vec<(String, bool)>,
}

impl<'s> Evidence<'s> {
    /// How the `callers` call the `solvers`, as code for the module `home`.
    pub(super) fn gather(
        view: &View<'s>,
        solvers: &[&'s Function],
        callers: &[&'s Function],
        home: &'s Module,
    ) -> Self {
        let mut evidence = Self::default();
        for &caller in callers {
            let mut walk = Walk {
                view,
                solvers,
                home,
                evidence: &mut evidence,
                caller,
                module: &caller.module,
                variables: Vec::new(),
                depth: 0,
                has_met_input: false,
            };
            walk.body(std::iter::repeat(Value::Unseen));
        }
        evidence
    }

    pub(super) fn shows_the_text(&self) -> bool {
        !self.handovers.is_empty()
    }

    /// How the project trims the day's text, if it does so in one way.
    pub(super) fn trim(&self) -> Option<&str> {
        let has_own = self.handovers.iter().any(|(_, is_own)| *is_own);
        let mut trims = self.handovers.iter().filter(|it| it.1 == has_own).map(|it| it.0.as_str());
        trims.next().filter(|first| trims.all(|other| other == *first))
    }
}

/// The reading of one function.
struct Walk<'w, 's> {
    view: &'w View<'s>,
    solvers: &'w [&'s Function],
    home: &'s Module,
    evidence: &'w mut Evidence<'s>,
    caller: &'s Function,
    /// That of the caller, or of a constant that it uses.
    module: &'s Module,
    /// The innermost come last.
    variables: Vec<Variable<'s>>,
    depth: usize,
    has_met_input: bool,
}

#[derive(Clone)]
struct Variable<'s> {
    name: String,
    value: Value,
    is_mutable: bool,
    /// A solver that has borrowed it mutably.
    changed_by: Option<&'s Function>,
}

impl<'s> Walk<'_, 's> {
    fn value(&mut self, expression: &Expr) -> Value {
        let value = match expression {
            Expr::Lit(it) => literal(it),
            Expr::Path(it) => self.path(&it.path),
            Expr::Paren(it) => match self.value(&it.expr) {
                Value::Constant(code) => Value::Constant(format!("({code})")),
                other => other,
            },
            Expr::Try(it) => self.value(&it.expr).unwrapped(),
            Expr::Await(it) => self.value(&it.base),
            Expr::Field(it) => self.value(&it.base).field(code(&it.member)),
            Expr::Reference(it) => self.reference(it),
            Expr::Unary(it) if matches!(it.op, syn::UnOp::Deref(_)) => self.value(&it.expr),
            Expr::Index(it) if code(&it.index) == ".." => self.value(&it.expr),
            Expr::Unary(it) => self.combined([&*it.expr], |parts| code(&it.op) + &parts[0]),
            Expr::Cast(it) => {
                self.combined([&*it.expr], |parts| format!("({} as {})", parts[0], code(&it.ty)))
            }
            Expr::Tuple(it) => self.combined(&it.elems, |parts| format!("({})", parts.join(", "))),
            Expr::Array(it) => self.combined(&it.elems, |parts| format!("[{}]", parts.join(", "))),
            Expr::Binary(it) => self.binary(it),
            Expr::Call(it) => self.call(it),
            Expr::MethodCall(it) => self.method_call(it),
            Expr::Macro(it) => self.macro_call(&it.mac),
            _ => self.flow(expression),
        };
        self.has_met_input |= value.is_derived();
        value
    }

    fn path(&mut self, path: &syn::Path) -> Value {
        if let Some(variable) = path.get_ident().and_then(|name| self.variable(&name.to_string())) {
            return variable.changed_by.map_or(variable.value.clone(), |_| Value::Altered);
        }
        let names = segments(path);
        if names.iter().any(|name| self.view.is_another_days(name)) {
            return Value::Unrelated;
        }
        let Some(constant) =
            self.view.function(&names, self.caller).filter(|it| it.kind == Kind::Constant)
        else {
            // It is such as `None`, `Mode::Fast` or `u8::MAX`.
            let is_a_value = names.last().is_some_and(|it| it.starts_with(char::is_uppercase));
            let is_constant = is_a_value && self.means_the_same(|it| it.visit_path(path));
            return if is_constant { Value::Constant(code(path)) } else { Value::Unseen };
        };
        match self.within(constant, &constant.module, |walk| walk.body([])) {
            Value::Constant(text) if text.starts_with('"') => Value::Constant(text),
            Value::Constant(_) if constant.module.is(self.home) => {
                Value::Constant(constant.name.clone())
            }
            other => other,
        }
    }

    fn reference(&mut self, reference: &syn::ExprReference) -> Value {
        let value = self.value(&reference.expr);
        if reference.mutability.is_some() {
            self.alter(&reference.expr);
        }
        match value {
            Value::Constant(code) if !code.starts_with('"') => {
                let sign = if reference.mutability.is_some() { "&mut " } else { "&" };
                Value::Constant(format!("{sign}{code}"))
            }
            Value::Input(input) => Value::Input(TracedInput { is_borrowed: true, ..input }),
            other => other,
        }
    }

    fn binary(&mut self, binary: &syn::ExprBinary) -> Value {
        let operator = code(&binary.op);
        if operator.ends_with('=') && !["==", "!=", "<=", ">="].contains(&&*operator) {
            self.alter(&binary.left);
        }
        let sides = [&*binary.left, &*binary.right];
        let known = self.evidence.sites.len();
        let value = self.combined(sides, |sides| format!("({} {operator} {})", sides[0], sides[1]));
        if ["+", "-", "*", "/", "%"].contains(&&*operator) {
            self.evidence.sites[known..].iter_mut().for_each(|it| it.is_a_term = true);
        }
        value
    }

    /// The constant that `write` makes of the `parts`, if they are constants.
    fn combined<'e>(
        &mut self,
        parts: impl IntoIterator<Item = &'e Expr>,
        write: impl FnOnce(&[String]) -> String,
    ) -> Value {
        let values: Vec<Value> = parts.into_iter().map(|part| self.value(part)).collect();
        match constants(&values) {
            Some(parts) => Value::Constant(write(&parts)),
            // It is such as a list of inputs, or a text beside its name.
            None if values.iter().all(|it| !it.is_derived() || it.is_untouched()) => Value::Unseen,
            // It is a list of the days.
            None if values.contains(&Value::Unrelated) => Value::Unseen,
            None => Value::Altered,
        }
    }

    /// Reads other code, which does not see this function's variables.
    fn within(
        &mut self,
        caller: &'s Function,
        module: &'s Module,
        read: impl FnOnce(&mut Walk<'_, 's>) -> Value,
    ) -> Value {
        if self.depth == DEEPEST {
            return Value::Unseen;
        }
        let evidence = &mut Evidence::default();
        read(&mut Walk {
            evidence,
            caller,
            module,
            variables: Vec::new(),
            depth: self.depth + 1,
            ..*self
        })
    }

    /// Whether the code that `show` shows would mean the same in the solver's module.
    fn means_the_same(&self, show: impl FnOnce(&mut Mentions)) -> bool {
        Mentions::of(show).paths.iter().flatten().all(|name| {
            let is_local = self.variables.iter().any(|it| it.name == *name);
            let is_at_home = self.module.is(self.home) && self.caller.kind != Kind::Template;
            let is_bound = is_local || name == "Self" || name == VARIABLE;
            !is_bound && (is_at_home || !self.view.defines(name))
        })
    }

    /// Notes how the text is trimmed if it is among the `arguments` of the call in `syntax`.
    fn hand_over(&mut self, syntax: &impl quote::ToTokens, arguments: &[Value]) {
        for argument in arguments {
            let Value::Input(TracedInput {
                stage: Stage::Whole | Stage::Lines,
                preparation,
                is_read: true,
                ..
            }) = argument
            else {
                continue;
            };
            let code = code(syntax).to_lowercase();
            let words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
            let day = words.filter_map(crate::calendar::spelled_day).next();
            if day.is_none_or(|day| day == self.view.date.day) {
                let is_own = day.is_some() || self.caller.date.is_some();
                self.evidence.handovers.push((preparation.trim.clone(), is_own));
            }
        }
    }
}

/// A string of several lines is an example.
fn literal(literal: &syn::ExprLit) -> Value {
    match &literal.lit {
        syn::Lit::Str(text) if text.value().trim().contains('\n') => Value::Unrelated,
        _ => Value::Constant(code(literal)),
    }
}

/// The code of the `values`, if all are constants.
pub(super) fn constants(values: &[Value]) -> Option<Vec<String>> {
    let code = |value: &Value| match value {
        Value::Constant(code) => Some(code.clone()),
        _ => None,
    };
    values.iter().map(code).collect()
}

/// Such as `::<10>`, or nothing for no `generics`. They have to be constants.
pub(super) fn turbofish(generics: &[Value]) -> Option<String> {
    let in_braces =
        |code: String| if code.starts_with('(') { format!("{{ {code} }}") } else { code };
    let parts = Vec::from_iter(constants(generics)?.into_iter().map(in_braces));
    Some(if parts.is_empty() { String::new() } else { format!("::<{}>", parts.join(", ")) })
}
