//! Expressions. Bicep's operators are calls of the ARM functions that they compile to.

use std::rc::Rc;

use super::Space;
use crate::reading::Literal;
use crate::source::Span;

pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub(crate) enum ExprKind {
    Null,
    Bool(bool),
    Number(f64),
    Text(Rc<Literal>),
    /// Parts that are made strings and joined.
    Interpolation(Box<[Expr]>),
    Array(Box<[Expr]>),
    Object(Box<[Property]>),
    /// A Bicep symbol.
    Name(Rc<str>),
    /// The name may have a namespace: `sys.not`.
    Call(Rc<str>, Box<[Expr]>),
    /// Like `Operation`, it is flat so that a long one is not deep.
    Access(Box<Expr>, Box<[Accessor]>),
    /// An operand, then functions that each take the result so far and one more operand.
    Operation(Box<Expr>, Box<[(&'static str, Expr)]>),
    Lambda(Box<Lambda>),
    For(Box<(Loop, Expr)>),
    /// What only Azure can work out.
    Computed,
    Damaged,
}

pub(crate) struct Property {
    pub name: Expr,
    pub value: Expr,
}

pub(crate) struct Accessor {
    pub selector: Selector,
    /// Whether what is missing gives null, as with `.?`.
    pub is_safe: bool,
}

pub(crate) enum Selector {
    /// `.name` or `[index]`.
    Key(Expr),
    /// `[^index]`.
    FromEnd(Expr),
    /// `::name`, a nested resource.
    Child(Rc<str>),
    /// `.listKeys()` and the like, which only Azure can answer.
    Method,
}

/// A lambda or a declared function.
pub(crate) struct Lambda {
    pub parameters: Vec<Rc<str>>,
    pub body: Expr,
}

/// The head of a loop. ARM's `copy` is a loop over a range.
pub(crate) struct Loop {
    pub space: Space,
    pub item: Rc<str>,
    pub index: Option<Rc<str>>,
    pub over: Expr,
}

impl ExprKind {
    pub fn at(self, span: Span) -> Expr {
        Expr { kind: self, span }
    }

    /// A string that needs no place of its own, such as a property's name.
    pub fn text(text: &str) -> Self {
        Self::Text(Rc::new(Literal { text: text.to_owned(), ..Literal::default() }))
    }

    pub fn call(name: &str, arguments: Vec<Expr>) -> Self {
        Self::Call(name.into(), arguments.into())
    }
}

impl Expr {
    pub fn as_str(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Text(literal) => Some(&literal.text),
            _ => None,
        }
    }

    /// The value of a property that is written out in this object, in any letter case.
    pub fn member(&self, name: &str) -> Option<&Self> {
        let ExprKind::Object(properties) = &self.kind else { return None };
        Property::find(properties, name)
    }

    /// The name and arguments of a call, without the namespace `sys` or `az`.
    pub fn as_call(&self) -> Option<(&str, &[Self])> {
        let ExprKind::Call(name, arguments) = &self.kind else { return None };
        Some((name.strip_prefix("sys.").or(name.strip_prefix("az.")).unwrap_or(name), arguments))
    }

    /// The same expression, with `accessors` after it.
    pub fn accessed(self, accessors: Vec<Accessor>, span: Span) -> Self {
        if accessors.is_empty() { self } else { ExprKind::Access(Box::new(self), accessors.into()).at(span) }
    }
}

impl Property {
    pub fn find<'e>(properties: &'e [Self], name: &str) -> Option<&'e Expr> {
        let is_named = |property: &&Self| property.name.as_str().is_some_and(|own| own.eq_ignore_ascii_case(name));
        properties.iter().rfind(is_named).map(|property| &property.value)
    }
}

/// Whether the two are written alike, wherever they are. Only what names are made of is compared; the rest differs.
impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        use ExprKind::{Access, Bool, Call, Name, Number, Text};
        match (&self.kind, &other.kind) {
            (Bool(a), Bool(b)) => a == b,
            (Number(a), Number(b)) => a == b,
            (Text(a), Text(b)) => a.text == b.text,
            (Name(a), Name(b)) => a == b,
            (Call(a, a_arguments), Call(b, b_arguments)) => a == b && a_arguments == b_arguments,
            (Access(a, a_accessors), Access(b, b_accessors)) => a == b && a_accessors == b_accessors,
            _ => false,
        }
    }
}

impl PartialEq for Accessor {
    fn eq(&self, other: &Self) -> bool {
        matches!((&self.selector, &other.selector), (Selector::Key(a), Selector::Key(b)) if a == b)
    }
}
