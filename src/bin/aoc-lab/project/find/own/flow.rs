//! Expressions, statements and variables.

use syn::visit::Visit;
use syn::{BinOp, Block, Expr, ExprClosure, ExprLit, Item, Lit, Pat, Stmt};

use super::value::{Value, constants};
use super::{Variable, Walk};
use crate::project::find::source::mentions::{Mentions, segments};
use crate::project::find::source::modules::is_for_tests;
use crate::project::find::source::{Kind, Ty, code};

impl<'s> Walk<'_, 's> {
    /// What the caller returns if it gets these `arguments`. Any that are missing are unseen.
    pub(super) fn body(&mut self, arguments: &[Value<'s>]) -> Value<'s> {
        let caller = self.caller;
        let values = arguments.iter().cloned().chain(std::iter::repeat(Value::Unseen));
        for (parameter, value) in caller.signature.inputs.iter().zip(values) {
            let is_mutable = code(parameter).contains("mut ");
            let outer = self.variables.len();
            match parameter {
                syn::FnArg::Typed(it) => self.bind(&it.pat, value),
                syn::FnArg::Receiver(_) => self.declare("self", value, is_mutable),
            }
            self.variables[outer..].iter_mut().for_each(|it| it.is_mutable |= is_mutable);
        }
        let last = self.block(&caller.body);
        self.returned.push(last);
        let value = Value::one_of(std::mem::take(&mut self.returned));
        match &caller.signature.output {
            syn::ReturnType::Type(_, returned) => self.typed(value, returned),
            syn::ReturnType::Default => value,
        }
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Value<'s> {
        match expr {
            // A string of several lines is an example.
            Expr::Lit(ExprLit { lit: Lit::Str(it), .. }) if it.value().trim().contains('\n') => {
                Value::Unrelated
            }
            Expr::Lit(it) => Value::Constant(code(it)),
            Expr::Path(it) => self.path(&it.path),
            Expr::Paren(it) => self.value(&it.expr),
            Expr::Try(it) => self.value(&it.expr).unwrapped(),
            Expr::Await(it) => self.value(&it.base),
            Expr::Field(it) => self.value(&it.base).field(code(&it.member)),
            Expr::Reference(it) => self.reference(it),
            Expr::Unary(it) if matches!(it.op, syn::UnOp::Deref(_)) => self.value(&it.expr),
            Expr::Unary(it) => self.calculated(&[&it.expr], &|operand| code(&it.op) + &operand[0]),
            Expr::Index(it) if code(&it.index) == ".." => self.value(&it.expr),
            Expr::Index(it) => self.calculated(&[&it.expr, &it.index], &|it| it.join("[") + "]"),
            Expr::Cast(it) => match self.value(&it.expr) {
                Value::Constant(value) => Value::Constant(format!("({value} as {})", code(&it.ty))),
                other => other.reshaped_answer().unwrap_or(Value::unknown_of(&[other])),
            },
            Expr::Binary(it) => self.binary(it),
            Expr::Tuple(it) => {
                let values = self.values(&it.elems);
                let constant = |items: Vec<_>| Value::Constant(format!("({})", items.join(", ")));
                constants(&values).map_or(Value::Tuple(values), constant)
            }
            Expr::Array(it) => self.list("", &Vec::from_iter(it.elems.clone())),
            Expr::Struct(_) | Expr::Range(_) if self.is_fixed(expr) => Value::Constant(code(expr)),
            Expr::Struct(it) => Value::unknown_of(&self.values(it.fields.iter().map(|f| &f.expr))),
            Expr::Call(it) => self.call(it, true),
            Expr::MethodCall(it) => self.method_call(it),
            Expr::Macro(it) => self.macro_call(&it.mac),
            _ => self.flow(expr),
        }
    }

    pub(super) fn values<'e>(&mut self, all: impl IntoIterator<Item = &'e Expr>) -> Vec<Value<'s>> {
        all.into_iter().map(|expression| self.value(expression)).collect()
    }

    /// The value of an expression that is no call and no operation.
    fn flow(&mut self, expression: &Expr) -> Value<'s> {
        match expression {
            Expr::Block(syn::ExprBlock { block, .. })
            | Expr::Unsafe(syn::ExprUnsafe { block, .. })
            | Expr::Async(syn::ExprAsync { block, .. }) => self.block(block),
            Expr::Loop(it) => {
                self.block(&it.body);
                Value::Altered
            }
            Expr::While(it) => self.branch(&mut |walk| {
                walk.value(&it.cond);
                walk.block(&it.body)
            }),
            Expr::ForLoop(it) => {
                let item = self.value(&it.expr).item();
                self.branch(&mut |walk| {
                    walk.bind(&it.pat, item.clone());
                    walk.block(&it.body)
                })
            }
            Expr::If(it) => {
                let then = self.branch(&mut |walk| {
                    walk.value(&it.cond);
                    walk.block(&it.then_branch)
                });
                let Some((_, otherwise)) = &it.else_branch else { return then };
                Value::one_of(vec![then, self.branch(&mut |walk| walk.value(otherwise))])
            }
            Expr::Match(it) => {
                let matched = self.value(&it.expr);
                let arm = |arm: &syn::Arm| {
                    self.branch(&mut |walk| {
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
            Expr::Closure(it) => {
                self.closure(it, &Value::Unseen);
                Value::Altered
            }
            Expr::Assign(it) => {
                let value = self.value(&it.right);
                self.set(&it.left, value.reshaped_answer().unwrap_or(Value::Altered));
                Value::Unrelated
            }
            Expr::Return(syn::ExprReturn { expr: Some(returned), .. }) => {
                let value = self.value(returned);
                self.returned.push(value);
                Value::Unrelated
            }
            Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => Value::Unrelated,
            _ => Value::Altered,
        }
    }

    pub(super) fn path(&mut self, path: &syn::Path) -> Value<'s> {
        let names = segments(path);
        if let Some(variable) = self.variables.iter().rfind(|it| names == [it.name.as_str()]) {
            return variable.value.clone();
        } else if names.iter().any(|name| self.view.is_another_days(name)) {
            return Value::Unrelated;
        }
        // A name such as `None`, `Mode::Fast` or `u8::MAX` is a constant too.
        let is_capital = names.last().is_some_and(|it| it.starts_with(char::is_uppercase));
        let is_known = self.means_the_same(&Mentions::of(|it| it.visit_path(path)));
        match self.function(&names) {
            Some(constant) if constant.kind == Kind::Constant => match self.enter(constant, &[]) {
                Value::Constant(text) if text.starts_with('"') => Value::Constant(text),
                Value::Constant(_) if constant.module.is(self.trace.home) => {
                    Value::Constant(constant.name.clone())
                }
                other => other,
            },
            Some(function) => Value::Function(function),
            None if is_capital && is_known => Value::Constant(code(path)),
            None => Value::Unseen,
        }
    }

    fn reference(&mut self, reference: &syn::ExprReference) -> Value<'s> {
        let value = self.value(&reference.expr);
        let sign = if reference.mutability.is_some() { "&mut " } else { "&" };
        if reference.mutability.is_some() {
            self.set(&reference.expr, Value::Altered);
        }
        match value {
            Value::Constant(it) if !it.starts_with('"') => Value::Constant(format!("{sign}{it}")),
            other => other,
        }
    }

    fn binary(&mut self, binary: &syn::ExprBinary) -> Value<'s> {
        let sides = [&*binary.left, &*binary.right];
        if let BinOp::Eq(_) | BinOp::Ne(_) | BinOp::Le(_) | BinOp::Ge(_) = binary.op {
            return Value::unknown_of(&self.values(sides));
        }
        let operator = code(&binary.op);
        let value = self.calculated(&sides, &|it| format!("({} {operator} {})", it[0], it[1]));
        if operator.ends_with('=') {
            self.set(&binary.left, Value::Altered);
        }
        value
    }

    /// The constant that `write` makes of the `operands`, if they are constants.
    fn calculated(&mut self, operands: &[&Expr], write: &dyn Fn(&[String]) -> String) -> Value<'s> {
        let values = self.values(operands.iter().copied());
        self.calculate_with(&values);
        match constants(&values) {
            Some(operands) => Value::Constant(write(&operands)),
            None if values[0] == Value::Unseen => Value::Unseen,
            None => Value::unknown_of(&values),
        }
    }

    /// The value of an array, or with the `prefix` `vec!` of a vector.
    pub(super) fn list(&mut self, prefix: &str, items: &[Expr]) -> Value<'s> {
        let values = self.values(items);
        let is_changed = |it: &Value| it.is_derived() && !matches!(it, Value::Tuple(_));
        let has_changed = values.iter().any(|it| is_changed(it) && *it != Value::read(true));
        match constants(&values) {
            Some(items) => Value::Constant(format!("{prefix}[{}]", items.join(", "))),
            None if has_changed && !values.contains(&Value::Unrelated) => Value::Altered,
            // It is such as a list of inputs or of days.
            None => Value::Unseen,
        }
    }

    /// Whether it uses no variable and calls nothing.
    fn is_fixed(&self, expression: &Expr) -> bool {
        !code(expression).contains('(')
            && self.means_the_same(&Mentions::of(|it| it.visit_expr(expression)))
    }

    /// What a closure returns if each of its parameters is `argument`.
    pub(super) fn closure(&mut self, closure: &ExprClosure, argument: &Value<'s>) -> Value<'s> {
        let (outer, returns) = (self.variables.len(), self.returned.len());
        closure.inputs.iter().for_each(|input| self.bind(input, argument.clone()));
        let value = self.value(&closure.body);
        self.variables.truncate(outer);
        self.returned.truncate(returns);
        value
    }

    /// Reads code that may not run. What a solver changes there does not reach the other part.
    fn branch(&mut self, read: &mut dyn FnMut(&mut Self) -> Value<'s>) -> Value<'s> {
        let before = Vec::from_iter(self.variables.iter().map(|it| it.value.clone()));
        let value = read(self);
        self.variables.truncate(before.len());
        for (variable, before) in self.variables.iter_mut().zip(before) {
            if matches!(variable.value, Value::Used(..)) {
                variable.value = before;
            }
        }
        value
    }

    fn block(&mut self, block: &Block) -> Value<'s> {
        let outer = self.variables.len();
        let mut last = Value::Unrelated;
        for statement in &block.stmts {
            last = self.statement(statement).unwrap_or(Value::Unrelated);
        }
        self.variables.truncate(outer);
        last
    }

    fn statement(&mut self, statement: &Stmt) -> Option<Value<'s>> {
        match statement {
            Stmt::Local(local) => {
                let value = local.init.as_ref().map_or(Value::Altered, |it| self.value(&it.expr));
                self.bind(&local.pat, value);
            }
            Stmt::Item(
                Item::Const(syn::ItemConst { ident, expr, .. })
                | Item::Static(syn::ItemStatic { ident, expr, .. }),
            ) => {
                let value = self.value(expr);
                self.declare(&ident.to_string(), value, false);
            }
            Stmt::Item(Item::Fn(inner)) if !is_for_tests(&inner.attrs) => {
                self.block(&inner.block);
                self.declare(&inner.sig.ident.to_string(), Value::Altered, false);
            }
            Stmt::Item(Item::Impl(written)) => {
                for item in &written.items {
                    let syn::ImplItem::Fn(method) = item else { continue };
                    self.block(&method.block);
                }
            }
            Stmt::Item(_) => {}
            Stmt::Macro(it) if it.semi_token.is_none() => return Some(self.macro_call(&it.mac)),
            Stmt::Macro(it) => drop(self.macro_call(&it.mac)),
            Stmt::Expr(expression, None) => return Some(self.value(expression)),
            Stmt::Expr(Expr::Call(call), Some(_)) => drop(self.call(call, false)),
            Stmt::Expr(expression, Some(_)) => drop(self.value(expression)),
        }
        None
    }

    fn bind(&mut self, pattern: &Pat, value: Value<'s>) {
        match pattern {
            Pat::Ident(it) => self.declare(&it.ident.to_string(), value, it.mutability.is_some()),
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
            other => {
                let is_error = matches!(other, Pat::TupleStruct(it) if it.path.is_ident("Err"));
                let value = if is_error { Value::Unrelated } else { Value::unknown_of(&[value]) };
                for name in Mentions::of(|it| it.visit_pat(other)).variables {
                    self.declare(&name, value.clone(), true);
                }
            }
        }
    }

    fn typed(&self, value: Value<'s>, ty: &syn::Type) -> Value<'s> {
        let is_plain = !code(ty).contains('\'') && Ty::of(ty).name().is_some();
        let is_known = self.means_the_same(&Mentions::of(|it| it.visit_type(ty)));
        if is_plain && is_known { value.typed(&code(ty)) } else { value }
    }

    fn declare(&mut self, name: &str, value: Value<'s>, is_mutable: bool) {
        self.variables.push(Variable { name: name.to_owned(), value, is_mutable });
    }

    /// The variable that `place` is, or is a part of.
    pub(super) fn variable_of(&mut self, place: &Expr) -> Option<&mut Variable<'s>> {
        match place {
            Expr::Path(path) => self.variables.iter_mut().rfind(|it| path.path.is_ident(&it.name)),
            Expr::Field(syn::ExprField { base: inner, .. })
            | Expr::Index(syn::ExprIndex { expr: inner, .. })
            | Expr::Paren(syn::ExprParen { expr: inner, .. })
            | Expr::Reference(syn::ExprReference { expr: inner, .. })
            | Expr::Unary(syn::ExprUnary { expr: inner, .. }) => self.variable_of(inner),
            _ => None,
        }
    }

    pub(super) fn may_change(&mut self, place: &Expr) {
        if let Some(variable) = self.variable_of(place).filter(|it| it.is_mutable) {
            variable.value = Value::Altered;
        }
    }

    pub(super) fn set(&mut self, place: &Expr, value: Value<'s>) {
        if let Some(variable) = self.variable_of(place) {
            variable.value = value;
        }
    }
}
