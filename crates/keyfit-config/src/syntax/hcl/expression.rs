//! Expressions, by precedence climbing. A function that gives `None` has met damage, which its caller reads past.

use std::rc::Rc;

use super::parser::{Opening, Parser, leading_name};
use super::structure::starts_item;
use super::tree::{Access, Call, Expr, ExprKind, For, Name, Operator};
use crate::reading::Literal;

/// The start of a `for`, in an expression or a template.
pub(super) struct ForHead {
    key_name: Option<Name>,
    value_name: Name,
    collection: Expr,
}

impl ForHead {
    pub fn giving(self, value: Expr) -> For {
        let Self { key_name, value_name, collection } = self;
        For { key_name, value_name, collection, key: None, value, is_grouped: false, condition: None }
    }
}

/// The operator that `text` starts with, its length and its precedence.
fn leading_operator(text: &str) -> Option<(Operator, usize, u8)> {
    Some(match text.as_bytes() {
        [b'|', b'|', ..] => (Operator::Or, 2, 1),
        [b'&', b'&', ..] => (Operator::And, 2, 2),
        [b'=', b'=', ..] => (Operator::Equal, 2, 3),
        [b'!', b'=', ..] => (Operator::NotEqual, 2, 3),
        [b'<', b'=', ..] => (Operator::LessOrEqual, 2, 4),
        [b'>', b'=', ..] => (Operator::GreaterOrEqual, 2, 4),
        [b'<', ..] => (Operator::Less, 1, 4),
        [b'>', ..] => (Operator::Greater, 1, 4),
        [b'+', ..] => (Operator::Add, 1, 5),
        [b'-', ..] => (Operator::Subtract, 1, 5),
        [b'*', ..] => (Operator::Multiply, 1, 6),
        [b'/', ..] => (Operator::Divide, 1, 6),
        [b'%', ..] => (Operator::Remainder, 1, 6),
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn lone_expression(&mut self) -> Expr {
        self.skips_lines = true;
        let expr = self.expression();
        self.skip();
        if self.peek().is_some() {
            self.damage();
        }
        expr
    }

    pub(super) fn expression(&mut self) -> Expr {
        self.skip();
        let start = self.at;
        let condition = self.operation(0);
        if !self.eat("?") {
            return condition;
        }
        let kind = self.nested(self.skips_lines, |parser| {
            let then = parser.operand(Self::expression);
            parser.join_continued_line();
            parser.expect(":")?;
            let otherwise = parser.operand(Self::expression);
            Some(ExprKind::Conditional(parser.boxed([condition, then, otherwise])))
        });
        self.finish(start, kind.flatten())
    }

    /// What follows an operator, even on the next line.
    fn operand(&mut self, read: impl FnOnce(&mut Self) -> Expr) -> Expr {
        self.skip();
        if self.peek() == Some(b'\n') {
            self.damage();
            self.skip_space(true);
        }
        read(self)
    }

    fn finish(&mut self, start: usize, kind: Option<ExprKind>) -> Expr {
        if kind.is_none() {
            self.damage();
        }
        self.node(start, kind.unwrap_or(ExprKind::Damaged))
    }

    fn operation(&mut self, lowest: u8) -> Expr {
        self.skip();
        let start = self.at;
        let first = self.unary();
        let mut rest = Vec::new();
        loop {
            self.skip();
            self.join_continued_line();
            match leading_operator(self.rest()) {
                Some((operator, length, precedence)) if precedence >= lowest => {
                    self.advance(length);
                    let operand = self.operand(|parser| parser.operation(precedence + 1));
                    self.keep(&mut rest, (operator, operand));
                }
                _ if rest.is_empty() => return first,
                _ => break,
            }
        }
        let first = self.boxed(first);
        self.node(start, ExprKind::Chain(first, rest))
    }

    fn unary(&mut self) -> Expr {
        self.skip();
        let start = self.at;
        let make = match self.peek() {
            Some(b'!') => ExprKind::Not,
            Some(b'-') => ExprKind::Negate,
            _ => {
                let kind = self.primary();
                let primary = self.finish(start, kind);
                let kind = self.traversal(primary);
                return self.finish(start, kind);
            }
        };
        self.advance(1);
        let operand = self.nested(self.skips_lines, Self::unary).map(|operand| self.boxed(operand));
        self.finish(start, operand.map(make))
    }

    fn traversal(&mut self, start: Expr) -> Option<ExprKind> {
        let mut accesses = Vec::new();
        loop {
            self.skip();
            let access = match self.rest().as_bytes() {
                [b'.', b'.', ..] => break,
                [b'.', ..] => self.dotted_access()?,
                [b'[', ..] => self.nested(true, Self::bracketed_access)??,
                _ => break,
            };
            self.keep(&mut accesses, access);
        }
        Some(if accesses.is_empty() { start.kind } else { ExprKind::Traversal(self.boxed(start), accesses) })
    }

    fn dotted_access(&mut self) -> Option<Access> {
        self.advance(1);
        if self.eat("*") {
            return Some(Access::LegacySplat);
        }
        let start = self.at;
        if self.digits() {
            return self.text.get(start..self.at)?.parse().ok().map(Access::LegacyIndex);
        }
        self.name().map(|name| Access::Member(name.into()))
    }

    fn bracketed_access(&mut self) -> Option<Access> {
        let opening = self.open(b']');
        let access = if self.eat("*") { Access::Splat } else { Access::Index(self.expression()) };
        self.close(opening).then_some(access)
    }

    fn digits(&mut self) -> bool {
        let count = self.rest().bytes().take_while(u8::is_ascii_digit).count();
        if count > 0 {
            self.advance(count);
        }
        count > 0
    }

    fn number(&mut self) -> Option<ExprKind> {
        let start = self.at;
        self.digits();
        if let [b'.', b'0'..=b'9', ..] = self.rest().as_bytes() {
            self.advance(1);
            self.digits();
        }
        if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = self.rest().as_bytes() {
            self.advance(2);
            self.digits();
        }
        self.text.get(start..self.at)?.parse().ok().map(ExprKind::Number)
    }

    fn primary(&mut self) -> Option<ExprKind> {
        match self.rest().as_bytes() {
            [b'0'..=b'9', ..] => self.number(),
            [b'"', ..] => self.quoted_template(),
            [b'<', b'<', ..] => self.heredoc(),
            [b'[', ..] => self.nested(true, Self::list)?,
            [b'{', ..] => self.nested(false, Self::object)?,
            [b'(', ..] => self.nested(true, |parser| {
                let opening = parser.open(b')');
                let inner = parser.expression();
                parser.close(opening).then_some(inner.kind)
            })?,
            [b'.', b'.', b'.', ..] => {
                self.damage();
                self.advance(3);
                None
            }
            _ => self.foreign_string().or_else(|| self.named()),
        }
    }

    fn named(&mut self) -> Option<ExprKind> {
        let start = self.at;
        let mut name = self.name()?;
        while self.rest().starts_with("::") {
            self.advance(2);
            self.name()?;
            name = self.text.get(start..self.at)?;
        }
        self.skip();
        Some(match name {
            _ if self.peek() == Some(b'(') => return self.nested(true, |parser| parser.call(name))?,
            "null" => ExprKind::Null,
            "true" => ExprKind::Bool(true),
            "false" => ExprKind::Bool(false),
            _ => ExprKind::Name(name.into()),
        })
    }

    fn call(&mut self, name: &str) -> Option<ExprKind> {
        let opening = self.open(b')');
        let (arguments, is_spread) = self.items(opening);
        Some(ExprKind::Call(self.boxed(Call { name: name.into(), arguments, is_spread })))
    }

    fn list(&mut self) -> Option<ExprKind> {
        let opening = self.open(b']');
        if self.is_at_for() {
            return self.comprehension(opening, false);
        }
        Some(ExprKind::List(self.items(opening).0))
    }

    /// Expressions up to a closing bracket, and whether `...` follows the last.
    fn items(&mut self, opening: Opening) -> (Vec<Expr>, bool) {
        let (mut items, mut is_spread) = (Vec::new(), false);
        while !self.closes(opening) {
            let start = self.at;
            let mut item = self.expression();
            is_spread = self.eat("...");
            if !self.separator(start, b",)]}") {
                item = self.node(start, ExprKind::Damaged);
            }
            self.keep(&mut items, item);
        }
        (items, is_spread)
    }

    /// Takes what ends an item that began at `start`, and says whether the item is whole.
    fn separator(&mut self, start: usize, stops: &[u8]) -> bool {
        self.skip();
        let is_at_stop = self.peek().is_none_or(|byte| byte == b'\n' || stops.contains(&byte));
        let is_whole = self.at > start && (is_at_stop || self.indentation().1 || starts_item(self.rest()));
        if !is_whole {
            self.skip_damage(stops);
        } else if !is_at_stop {
            self.damage();
        }
        self.eat(",");
        is_whole
    }

    /// Takes a closing bracket, and says whether it came at once.
    fn close(&mut self, opening: Opening) -> bool {
        let mut is_whole = true;
        while !self.closes(opening) {
            is_whole = false;
            let start = self.at;
            self.damage();
            self.expression();
            self.separator(start, b",)]}");
        }
        is_whole
    }

    fn object(&mut self) -> Option<ExprKind> {
        let opening = self.open(b'}');
        if self.is_at_for() {
            self.skips_lines = true;
            return self.comprehension(opening, true);
        }
        let mut members = Vec::new();
        while !self.closes(opening) {
            let start = self.at;
            let key = self.object_key();
            let is_assigned = self.eat("=") || self.eat(":");
            // Terraform 0.11 took a block for a member.
            let has_value = is_assigned || self.peek() == Some(b'{');
            if !is_assigned {
                self.damage();
            }
            let value = has_value.then(|| self.expression());
            let value = value.filter(|_| self.separator(start, b",}"));
            if !has_value {
                self.separator(start, b",}");
            }
            let key = if has_value { key } else { self.node(start, ExprKind::Damaged) };
            let value = value.unwrap_or_else(|| self.node(start, ExprKind::Damaged));
            self.keep(&mut members, [key, value]);
        }
        Some(ExprKind::Object(members))
    }

    /// A bare name is a key as it stands; in parentheses, it is a reference.
    fn object_key(&mut self) -> Expr {
        let name = leading_name(self.rest());
        let key = self.expression();
        match key.kind {
            ExprKind::Name(_) | ExprKind::Null | ExprKind::Bool(_) if !name.is_empty() => {
                Expr { kind: ExprKind::Text(Rc::new(Literal { text: name.to_owned(), ..Literal::default() })), ..key }
            }
            _ => key,
        }
    }

    fn is_at_for(&self) -> bool {
        let after = self.rest().strip_prefix("for").filter(|after| after.starts_with(char::is_whitespace));
        after.is_some_and(|after| !leading_name(after.trim_start()).is_empty())
    }

    pub(super) fn for_head(&mut self) -> Option<ForHead> {
        let first: Name = self.name()?.into();
        let (key_name, value_name) = if self.eat(",") { (Some(first), self.name()?.into()) } else { (None, first) };
        self.eat_keyword("in").then(|| ForHead { key_name, value_name, collection: self.expression() })
    }

    fn comprehension(&mut self, opening: Opening, has_key: bool) -> Option<ExprKind> {
        let each = self.for_clauses(has_key);
        let is_closed = self.close(opening);
        each.filter(|_| is_closed).map(ExprKind::For)
    }

    fn for_clauses(&mut self, has_key: bool) -> Option<Box<For>> {
        self.expect("for")?;
        let head = self.for_head()?;
        self.expect(":")?;
        let first = self.expression();
        let mut each = self.boxed(head.giving(first));
        if has_key {
            self.expect("=>")?;
            each.key = Some(std::mem::replace(&mut each.value, self.expression()));
            each.is_grouped = self.eat("...");
        }
        each.condition = self.eat_keyword("if").then(|| self.expression());
        Some(each)
    }
}
