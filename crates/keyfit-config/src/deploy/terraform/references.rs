//! What `var.a`, `local.a`, `module.a`, `data.a.b`, `path.module` and resources refer to.

use super::computed::STORED_KEY;
use super::module::{Declaration, Item};
use super::run::{ATTRIBUTES_PER_STEP, Scope};
use crate::eval::terraform::{Bindings, Host, INPUT_ROOT};
use crate::eval::value::{Kind, Value};
use crate::reading::{StepKind, Unknown};
use crate::source::files::join;
use crate::syntax::hcl::Access;

impl Host for Scope<'_, '_> {
    fn reference(&self, start: &str, accesses: &[Access]) -> (Value, usize) {
        match (start, accesses) {
            ("path", [Access::Member(name), ..]) => (self.path(name), 1),
            ("data", [Access::Member(kind), Access::Member(name), ..]) => {
                (self.declared(&format!("data.{kind}.{name}"), name).unwrap_or_else(|| self.undeclared_data(kind)), 2)
            }
            (_, [Access::Member(name), ..]) => {
                (self.declared(&format!("{start}.{name}"), name).unwrap_or_else(|| self.undeclared(start, name)), 1)
            }
            _ => (Value::unknown(Unknown::Invalid), 0),
        }
    }

    fn force(&self, id: u32) -> Value {
        self.run.force(id)
    }
}

impl<'p> Scope<'_, 'p> {
    fn path(&self, name: &str) -> Value {
        match name {
            "module" if !self.frame.path.is_empty() => Value::text(self.frame.path.as_str()),
            "module" | "root" => Value::text("."),
            "cwd" => Value::text(join(INPUT_ROOT, &self.run.root.folder)),
            _ => Value::error(),
        }
    }

    /// The lazy value of a declaration. It is the same one each time.
    pub fn declared(&self, address: &str, name: &str) -> Option<Value> {
        let (index, declaration) = self.frame.module.find(address)?;
        if let Some(&id) = self.frame.values.borrow().get(&index) {
            return Some(Kind::Lazy(id).into());
        }
        let name = name.to_owned();
        let value = self.with(Bindings::default()).defer(move |scope| scope.value_of(declaration, &name));
        if let Kind::Lazy(id) = value.kind {
            self.frame.values.borrow_mut().insert(index, id);
        }
        Some(value)
    }

    fn value_of(&self, declaration: &'p Declaration, name: &str) -> Value {
        let block = match &declaration.item {
            _ if declaration.is_ambiguous => return Value::unknown(Unknown::Invalid),
            Item::Local(expr) => return self.evaluate(expr).through(StepKind::Local, name, Some(expr.span)),
            Item::Block(block) if self.context().budget.spend(block.body.attributes.len() / ATTRIBUTES_PER_STEP) => {
                block
            }
            Item::Block(_) => return Value::unknown(Unknown::OverBudget),
        };
        match (&*block.name, block.body.get("value")) {
            ("variable", _) => self.variable(name, Some(&block.body)),
            ("output", Some(expr)) => self.evaluate(expr).through(StepKind::Output, name, Some(expr.span)),
            ("output", None) => Value::unknown(Unknown::Invalid),
            ("module", _) => self.module_value(block),
            _ => self.resource_value(block),
        }
    }

    /// A fragment refers to much that it leaves out, so that is no error.
    fn undeclared(&self, start: &str, name: &str) -> Value {
        match start {
            "var" => self.variable(name, None),
            "local" => Value::unknown(Unknown::Invalid),
            "module" => Value::unknown(Unknown::Module),
            _ => Value::unknown(Unknown::Computed),
        }
    }

    fn undeclared_data(&self, kind: &str) -> Value {
        Value::unknown(if kind == STORED_KEY { Unknown::StoredKey } else { Unknown::Computed })
    }
}
