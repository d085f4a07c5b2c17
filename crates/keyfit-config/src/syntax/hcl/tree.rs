//! The syntax tree of HCL, in its native and its JSON form.

use std::rc::Rc;

use crate::reading::Literal;
use crate::source::Span;

pub(crate) type Name = Rc<str>;

#[derive(Debug, Default)]
pub(crate) struct Body {
    pub attributes: Vec<Attribute>,
    pub blocks: Vec<Block>,
}

#[derive(Debug)]
pub(crate) struct Attribute {
    pub name: Name,
    pub value: Expr,
}

#[derive(Debug)]
pub(crate) struct Block {
    pub name: Name,
    pub labels: Vec<Name>,
    /// Its name and labels.
    pub span: Span,
    pub body: Body,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    /// Empty for an expression from outside the files.
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    Null,
    Bool(bool),
    Number(f64),
    Text(Rc<Literal>),
    /// Parts to be joined. An `if` directive is a conditional among them.
    Template(Vec<Expr>),
    /// A `for` directive: the items of this list, joined.
    Joined(Box<Expr>),
    Name(Name),
    List(Vec<Expr>),
    /// Keys and values. A damaged key stands for members that were left out.
    Object(Vec<[Expr; 2]>),
    Traversal(Box<Expr>, Vec<Access>),
    Call(Box<Call>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    /// Operators to apply from left to right, so that a long chain is not a deep tree.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    /// The condition and the two results.
    Conditional(Box<[Expr; 3]>),
    For(Box<For>),
    /// It is missing or is not HCL, such as `...`.
    Damaged,
    /// It has too many parts to keep.
    Oversized,
    /// It has a call or a reference, in a place that takes neither.
    NotConstant,
}

#[derive(Debug)]
pub(crate) enum Access {
    Member(Name),
    Index(Expr),
    /// `.0`
    LegacyIndex(u32),
    /// `[*]`, which applies all that follows to each item.
    Splat,
    /// `.*`, which applies only the dotted accesses that follow to each item.
    LegacySplat,
}

#[derive(Debug)]
pub(crate) struct Call {
    pub name: Name,
    pub arguments: Vec<Expr>,
    /// Whether the last argument is followed by `...`.
    pub is_spread: bool,
}

#[derive(Debug)]
pub(crate) struct For {
    pub key_name: Option<Name>,
    pub value_name: Name,
    pub collection: Expr,
    /// With a key, it makes an object.
    pub key: Option<Expr>,
    pub value: Expr,
    pub is_grouped: bool,
    pub condition: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Body {
    /// Adds the attributes and blocks of another, without copying them if they are the first.
    pub fn append(&mut self, mut other: Self) {
        if self.attributes.is_empty() && self.blocks.is_empty() {
            *self = other;
        } else {
            self.attributes.append(&mut other.attributes);
            self.blocks.append(&mut other.blocks);
        }
    }

    /// The last attribute of this name.
    pub fn get(&self, name: &str) -> Option<&Expr> {
        self.attributes.iter().rfind(|attribute| &*attribute.name == name).map(|attribute| &attribute.value)
    }

    pub fn blocks_named<'b>(&'b self, name: &'b str) -> impl DoubleEndedIterator<Item = &'b Block> + Clone {
        self.blocks.iter().filter(move |block| &*block.name == name)
    }
}

impl Block {
    pub fn label(&self, index: usize) -> &str {
        self.labels.get(index).map_or("", |label| label)
    }

    pub fn is_dynamic(&self) -> bool {
        &*self.name == "dynamic"
    }

    /// Its own type, or the one that it generates if it is dynamic.
    pub fn kind(&self) -> &str {
        if self.is_dynamic() { self.label(0) } else { &self.name }
    }

    /// Its own body, or that of its `content` if it is dynamic.
    pub fn content(&self) -> &Body {
        let content = self.body.blocks_named("content").next().filter(|_| self.is_dynamic());
        &content.unwrap_or(self).body
    }
}

impl Expr {
    /// The text of a string without interpolations.
    pub fn as_str(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Text(literal) => Some(&literal.text),
            _ => None,
        }
    }

    /// A bare name, or the same in quotes, as Terraform 0.11 and JSON write it.
    pub fn as_keyword(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            _ => self.as_str(),
        }
    }

    /// The member of this name, in an object that is written out.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let ExprKind::Object(members) = &self.kind else { return None };
        members.iter().rfind(|[key, _]| key.as_str() == Some(name)).map(|[_, value]| value)
    }

    /// Voids an expression that Terraform evaluates with no functions and no names in scope, if it needs either.
    pub fn require_constant(&mut self) {
        let has_call = self.any(&|expr| matches!(expr.kind, ExprKind::Call(_)));
        let is_reference = |expr: &Self| match &expr.kind {
            ExprKind::Traversal(start, _) => matches!(start.kind, ExprKind::Name(_)),
            _ => false,
        };
        // A `for` brings names of its own.
        let has_reference = self.any(&is_reference) && !self.any(&|expr| matches!(expr.kind, ExprKind::For(_)));
        if has_call || has_reference {
            self.kind = ExprKind::NotConstant;
        }
    }

    /// Whether `test` holds for this or for any expression inside it.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        let inner = |expr: &Self| expr.any(test);
        test(self)
            || match &self.kind {
                ExprKind::Template(parts) | ExprKind::List(parts) => parts.iter().any(inner),
                ExprKind::Joined(one) | ExprKind::Not(one) | ExprKind::Negate(one) => inner(one),
                ExprKind::Object(members) => members.as_flattened().iter().any(inner),
                ExprKind::Traversal(start, accesses) => {
                    inner(start) || accesses.iter().any(|access| matches!(access, Access::Index(index) if inner(index)))
                }
                ExprKind::Call(call) => call.arguments.iter().any(inner),
                ExprKind::Chain(first, rest) => inner(first) || rest.iter().any(|(_, operand)| inner(operand)),
                ExprKind::Conditional(parts) => parts.iter().any(inner),
                ExprKind::For(each) => {
                    inner(&each.collection) || inner(&each.value) || each.key.iter().chain(&each.condition).any(inner)
                }
                _ => false,
            }
    }
}
