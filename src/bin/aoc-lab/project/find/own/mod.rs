//! The tracer, which finds the project's own calls of a solver outside its tests.
//!
//! It reads a function from top to bottom, with a [`Value`] for each variable. The text enters
//! where a file is read, and trimming or parsing it adds a step that the lab can repeat. Anything
//! else that is done to it makes it [`Value::Altered`]. A function that leads to a file or to a
//! solver is entered with the values of its arguments.

mod flow;
mod functions;
mod methods;
pub(super) mod value;

use self::value::Value;
use super::source::mentions::Mentions;
use super::source::templates::VARIABLE;
use super::source::{Function, Kind, Module, View};

/// How many calls within each other are followed.
const DEEPEST: usize = 6;

/// One call that is, or may be, a call of the solver.
#[derive(Clone)]
pub(super) struct CallSite<'s> {
    pub(super) caller: &'s Function,
    pub(super) generics: Vec<Value<'s>>,
    /// A method's `self` comes first.
    pub(super) arguments: Vec<Value<'s>>,
    /// The day's other functions that were handed to a runner along with the solver.
    pub(super) companions: Vec<&'s Function>,
}

impl<'s> CallSite<'s> {
    pub(super) fn new(caller: &'s Function, arguments: Vec<Value<'s>>) -> Self {
        Self { caller, generics: Vec::new(), arguments, companions: Vec::new() }
    }
}

/// How surely a call that gets the text is on its way to this day's solver.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    ForeignCall,
    OwnCall,
    OfThisDay,
}

#[derive(Default)]
pub(super) struct Evidence<'s> {
    pub(super) sites: Vec<CallSite<'s>>,
    /// The calls through a pointer or a macro's variable that get more than the text.
    pub(super) blind_sites: Vec<CallSite<'s>>,
    /// A function that calculates with the solver's result.
    pub(super) calculator: Option<&'s Function>,
    /// How the text is trimmed wherever it is passed on.
    trims: Vec<(Lead, String)>,
    entered: Vec<&'s Function>,
}

impl Evidence<'_> {
    /// The ways in which the project trims the text in the calls that are surest to matter.
    pub(super) fn trims(&self) -> Vec<&str> {
        let best = self.trims.iter().map(|(lead, _)| *lead).max();
        let trims = self.trims.iter().filter(|(lead, _)| Some(*lead) == best);
        let mut trims = Vec::from_iter(trims.map(|(_, trim)| trim.as_str()));
        trims.dedup();
        trims
    }
}

/// The question for the tracer.
pub(super) struct Trace<'t, 's> {
    pub(super) view: &'t View<'s>,
    /// The functions whose calls are wanted.
    pub(super) traced: &'t [&'s Function],
    /// All solvers of the day. They are not entered.
    pub(super) solvers: &'t [&'s Function],
    /// The functions that the solvers call. What these do is the solvers' own business.
    pub(super) inner: &'t [&'s Function],
    /// The module in which the lab's call is to stand.
    pub(super) home: &'s Module,
}

impl<'s> Trace<'_, 's> {
    pub(super) fn evidence(&self) -> Evidence<'s> {
        let mut evidence = Evidence::default();
        for view in self.view.all() {
            let mut callers = view.functions.clone();
            callers.retain(|it| !self.inner.contains(it) && self.is_a_runner(it));
            // A function is read by itself only if none of its callers has entered it.
            let is_called = |function: &Function| {
                let mut others = callers.iter().filter(|other| **other != function);
                function.kind != Kind::Template
                    && others.any(|it| it.mentions.names().any(|name| name == function.name))
            };
            let mut in_order = callers.clone();
            in_order.sort_by_cached_key(|caller| is_called(caller));
            for caller in in_order {
                if !evidence.entered.contains(&caller) {
                    self.walk(caller, &[], &mut evidence, 0);
                }
            }
        }
        evidence
    }

    /// What `caller` returns for these `arguments`.
    fn walk(
        &self,
        caller: &'s Function,
        arguments: &[Value<'s>],
        evidence: &mut Evidence<'s>,
        depth: usize,
    ) -> Value<'s> {
        let (view, variables, returned) = (self.view.of(caller), Vec::new(), Vec::new());
        Walk { trace: self, view, evidence, caller, variables, returned, depth }.body(arguments)
    }

    /// Whether a function reads the input or runs a solver, going by its own code and name.
    fn is_a_runner(&self, function: &Function) -> bool {
        let names_a_solver = |name| self.solvers.iter().any(|it| it.name == name);
        function.kind == Kind::Template
            || function.name == "main"
            || function.name.starts_with("run")
            || function.mentions.loads_text()
            || function.mentions.names().any(names_a_solver)
    }
}

/// The reading of one function.
struct Walk<'w, 's> {
    trace: &'w Trace<'w, 's>,
    /// The view of the package that the `caller` is in.
    view: &'w View<'s>,
    evidence: &'w mut Evidence<'s>,
    caller: &'s Function,
    /// The innermost come last.
    variables: Vec<Variable<'s>>,
    /// The values of its `return` expressions.
    returned: Vec<Value<'s>>,
    depth: usize,
}

struct Variable<'s> {
    name: String,
    value: Value<'s>,
    is_mutable: bool,
}

impl<'s> Walk<'_, 's> {
    /// What `function` returns for these `arguments`.
    fn enter(&mut self, function: &'s Function, arguments: &[Value<'s>]) -> Value<'s> {
        if self.depth == DEEPEST || function == self.caller {
            return Value::unknown_of(arguments);
        }
        self.evidence.entered.push(function);
        self.trace.walk(function, arguments, self.evidence, self.depth + 1)
    }

    /// Whether code with these `mentions` would mean the same in the solver's module.
    fn means_the_same(&self, mentions: &Mentions) -> bool {
        let Function { module, kind, .. } = self.caller;
        let is_at_home = module.is(self.trace.home) && *kind != Kind::Template;
        mentions.paths.iter().flatten().all(|name| {
            let is_local = self.variables.iter().any(|it| it.name == *name);
            let is_bound = is_local || name == "Self" || name == VARIABLE;
            !is_bound && (is_at_home || !self.view.defines(name))
        })
    }

    /// Notes how the text is trimmed, if it is among the `arguments` of a call.
    fn hand_over(&mut self, arguments: &[Value], lead: Lead) {
        let is_of_the_day = self.caller.date.is_some() && lead == Lead::OwnCall;
        let lead = if is_of_the_day { Lead::OfThisDay } else { lead };
        for argument in arguments.iter().filter(|it| it.is_text() && it.is_seen()) {
            let Value::Input(input) = argument else { continue };
            self.evidence.trims.push((lead, input.preparation.trim.clone()));
        }
    }

    /// Notes that the program calculates with these `values`. A runner that knows nothing of the
    /// day only measures an answer in order to print it.
    fn calculate_with(&mut self, values: &[Value<'s>]) {
        let mut paths = self.caller.mentions.paths.iter().flatten();
        let knows_the_day =
            self.caller.date.is_some() || paths.any(|name| self.view.is_own_day(name));
        if knows_the_day && values.contains(&Value::Answer) {
            self.evidence.calculator = Some(self.caller);
        }
    }
}
