//! Statements, variables and branches.

use syn::visit::{self, Visit};
use syn::{Block, Expr, Item, Pat, Stmt};

use super::value::Value;
use super::{Variable, Walk};
use crate::project::find::source::modules::is_for_tests;
use crate::project::find::source::{Ty, code};

impl<'s> Walk<'_, 's> {
    /// What the caller returns if it gets these `arguments`.
    pub(super) fn body(&mut self, arguments: impl IntoIterator<Item = Value>) -> Value {
        let caller = self.caller;
        for (parameter, value) in caller.parameters.iter().zip(arguments) {
            self.declare(parameter.name.clone(), value, true);
        }
        let value = self.block(&caller.body);
        match &caller.signature.output {
            syn::ReturnType::Type(_, returned) => self.typed(value, returned),
            syn::ReturnType::Default => value,
        }
    }

    /// The value of an expression that is no call and no operation.
    pub(super) fn flow(&mut self, expression: &Expr) -> Value {
        match expression {
            Expr::Block(it) => self.block(&it.block),
            Expr::Unsafe(it) => self.block(&it.block),
            Expr::If(it) => {
                let mut branches = vec![self.branch(|walk| {
                    walk.value(&it.cond);
                    walk.block(&it.then_branch)
                })];
                branches
                    .extend(it.else_branch.iter().map(|it| self.branch(|walk| walk.value(&it.1))));
                Value::one_of(branches)
            }
            Expr::Match(it) => {
                let matched = self.value(&it.expr);
                let arm = |arm: &syn::Arm| {
                    self.branch(|walk| {
                        walk.bind(&arm.pat, matched.clone());
                        walk.value(&arm.body)
                    })
                };
                Value::one_of(it.arms.iter().map(arm).collect())
            }
            Expr::Let(it) => {
                let value = self.value(&it.expr);
                self.bind(&it.pat, value);
                Value::Unrelated
            }
            Expr::ForLoop(it) => {
                let item = Value::unknown_of([&self.value(&it.expr)]);
                self.branch(|walk| {
                    walk.bind(&it.pat, item);
                    walk.block(&it.body)
                })
            }
            Expr::Closure(it) => {
                self.closure(it, &Value::Unseen);
                Value::Altered
            }
            Expr::Assign(it) => {
                self.value(&it.right);
                self.alter(&it.left);
                Value::Unrelated
            }
            Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => {
                visit::visit_expr(self, expression);
                Value::Unrelated
            }
            Expr::Struct(_) | Expr::Range(_) if self.is_fixed(expression) => {
                Value::Constant(code(expression))
            }
            _ => {
                self.has_met_input = false;
                visit::visit_expr(self, expression);
                if self.has_met_input { Value::Altered } else { Value::Unseen }
            }
        }
    }

    /// Whether it uses no variable and calls nothing.
    fn is_fixed(&self, expression: &Expr) -> bool {
        !code(expression).contains('(') && self.means_the_same(|it| it.visit_expr(expression))
    }

    /// What a closure returns if each of its parameters is `argument`.
    pub(super) fn closure(&mut self, closure: &syn::ExprClosure, argument: &Value) -> Value {
        self.branch(|walk| {
            closure.inputs.iter().for_each(|input| walk.bind(input, argument.clone()));
            walk.value(&closure.body)
        })
    }

    /// Reads code that may not run. What a solver changes there does not reach the other part.
    fn branch(&mut self, read: impl FnOnce(&mut Self) -> Value) -> Value {
        let before = Vec::from_iter(self.variables.iter().map(|it| it.changed_by));
        let value = read(self);
        self.variables.truncate(before.len());
        for (variable, changed_by) in self.variables.iter_mut().zip(before) {
            variable.changed_by = changed_by;
        }
        value
    }

    fn block(&mut self, block: &Block) -> Value {
        let outer = self.variables.len();
        let mut last = Value::Unrelated;
        for statement in &block.stmts {
            last = self.statement(statement).unwrap_or(Value::Unrelated);
        }
        self.variables.truncate(outer);
        last
    }

    fn statement(&mut self, statement: &Stmt) -> Option<Value> {
        match statement {
            Stmt::Local(local) => {
                let value = local.init.as_ref().map_or(Value::Unseen, |it| self.value(&it.expr));
                self.bind(&local.pat, value);
            }
            Stmt::Item(Item::Const(constant)) => {
                let value = self.value(&constant.expr);
                self.declare(constant.ident.to_string(), value, false);
            }
            Stmt::Item(item) => self.visit_item(item),
            Stmt::Macro(it) => drop(self.macro_call(&it.mac)),
            Stmt::Expr(expression, None) => return Some(self.value(expression)),
            Stmt::Expr(expression, Some(_)) => {
                self.value(expression);
                self.called_for_effect(expression);
            }
        }
        None
    }

    fn bind(&mut self, pattern: &Pat, value: Value) {
        match pattern {
            Pat::Ident(it) => self.declare(it.ident.to_string(), value, it.mutability.is_some()),
            Pat::Type(it) => self.bind(&it.pat, self.typed(value, &it.ty)),
            Pat::Reference(it) => self.bind(&it.pat, value),
            Pat::Tuple(it) if !it.elems.iter().any(|it| matches!(it, Pat::Rest(_))) => {
                for (at, element) in it.elems.iter().enumerate() {
                    self.bind(element, value.clone().field(at.to_string()));
                }
            }
            Pat::Struct(it) => {
                for field in &it.fields {
                    self.bind(&field.pat, value.clone().field(code(&field.member)));
                }
            }
            Pat::TupleStruct(it) if it.path.is_ident("Ok") || it.path.is_ident("Some") => {
                it.elems.iter().for_each(|inner| self.bind(inner, value.clone().unwrapped()));
            }
            Pat::TupleStruct(it) if it.path.is_ident("Err") => {
                it.elems.iter().for_each(|inner| self.bind(inner, Value::Unrelated));
            }
            Pat::TupleStruct(syn::PatTupleStruct { elems, .. })
            | Pat::Tuple(syn::PatTuple { elems, .. })
            | Pat::Slice(syn::PatSlice { elems, .. }) => {
                elems.iter().for_each(|inner| self.bind(inner, Value::unknown_of([&value])));
            }
            _ => {}
        }
    }

    fn typed(&self, value: Value, ty: &syn::Type) -> Value {
        let is_plain = !code(ty).contains('\'') && Ty::of(ty).name().is_some();
        match is_plain && self.means_the_same(|it| it.visit_type(ty)) {
            true => value.typed(&code(ty)),
            false => value,
        }
    }

    fn declare(&mut self, name: String, value: Value, is_mutable: bool) {
        self.variables.push(Variable { name, value, is_mutable, changed_by: None });
    }

    pub(super) fn variable(&mut self, name: &str) -> Option<&mut Variable<'s>> {
        self.variables.iter_mut().rfind(|variable| variable.name == name)
    }

    /// The variable that `place` is, or is a part of.
    pub(super) fn variable_of(&mut self, place: &Expr) -> Option<&mut Variable<'s>> {
        match place {
            Expr::Path(it) => self.variable(&it.path.get_ident()?.to_string()),
            Expr::Field(syn::ExprField { base: inner, .. })
            | Expr::Index(syn::ExprIndex { expr: inner, .. })
            | Expr::Paren(syn::ExprParen { expr: inner, .. })
            | Expr::Reference(syn::ExprReference { expr: inner, .. })
            | Expr::Unary(syn::ExprUnary { expr: inner, .. }) => self.variable_of(inner),
            _ => None,
        }
    }

    pub(super) fn alter(&mut self, place: &Expr) {
        if let Some(variable) = self.variable_of(place) {
            variable.value = Value::Altered;
        }
    }
}

/// This finds the expressions within any other syntax.
impl Visit<'_> for Walk<'_, '_> {
    fn visit_expr(&mut self, expression: &Expr) {
        let has_met_input = self.has_met_input;
        self.has_met_input = self.value(expression).is_derived() || has_met_input;
    }

    fn visit_block(&mut self, block: &Block) {
        self.block(block);
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        if self.caller.kind == crate::project::find::source::Kind::Template
            && !is_for_tests(&function.attrs)
        {
            self.block(&function.block);
        }
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if !is_for_tests(&module.attrs) {
            visit::visit_item_mod(self, module);
        }
    }
}
