//! Bicep's expressions.
//!
//! ```text
//! expression = binary [ "?" expression ":" expression ]
//! binary     = unary { operator unary }
//! unary      = ( "!" | "-" ) unary | primary { "." ["?"] name [arguments] | "[" ["?"] ["^"] expression "]" | "::" name | "!" }
//! primary    = literal | string | array | object | name [arguments] | lambda | "(" expression ")"
//! lambda     = ( name | "(" { name [","] } ")" ) "=>" expression
//! ```

use std::rc::Rc;

use super::Parser;
use super::lexer::TokenKind;
use crate::syntax::template::{Accessor, Expr, ExprKind, Lambda, Selector};

/// The precedence of a binary operator, and the function that stands for it.
fn operator(symbol: &str) -> Option<(u8, &'static str)> {
    Some(match symbol {
        "??" => (1, "coalesce"),
        "||" => (2, "or"),
        "&&" => (3, "and"),
        "==" => (4, "equals"),
        "!=" => (4, "!="),
        "=~" => (4, "=~"),
        "!~" => (4, "!~"),
        "<" => (5, "less"),
        "<=" => (5, "lessOrEquals"),
        ">" => (5, "greater"),
        ">=" => (5, "greaterOrEquals"),
        "+" => (6, "add"),
        "-" => (6, "sub"),
        "*" => (7, "mul"),
        "/" => (7, "div"),
        "%" => (7, "mod"),
        _ => return None,
    })
}

/// An operator that binds tighter than this cannot start a line, where it is more likely the next item or a bullet.
const LOGICAL: u8 = 3;

impl Parser<'_, '_> {
    pub(super) fn expression(&mut self) -> Expr {
        let start = self.cursor.token.start;
        let condition = self.binary(0);
        if !self.cursor.is("?") || !self.cursor.notes.enter(self.cursor.span()) {
            return condition;
        }
        self.cursor.advance();
        let chosen = self.expression();
        let otherwise = if self.cursor.eat(":") { self.expression() } else { self.damaged() };
        self.cursor.notes.leave();
        ExprKind::call("sys.if", vec![condition, chosen, otherwise]).at(self.cursor.span_from(start))
    }

    /// Reads the operators that bind tighter than `looser`.
    fn binary(&mut self, looser: u8) -> Expr {
        let start = self.cursor.token.start;
        let first = self.unary();
        let mut others = Vec::new();
        while let Some((precedence, function)) = operator(self.cursor.token.text) {
            if precedence <= looser || (self.cursor.token.starts_line && precedence > LOGICAL) {
                break;
            }
            self.cursor.advance();
            others.push((function, self.binary(precedence)));
        }
        if others.is_empty() {
            return first;
        }
        ExprKind::Operation(Box::new(first), others.into()).at(self.cursor.span_from(start))
    }

    fn unary(&mut self) -> Expr {
        let (start, span) = (self.cursor.token.start, self.cursor.span());
        if !self.cursor.notes.enter(span) {
            self.cursor.advance();
            return self.damaged();
        }
        let parsed = if self.cursor.eat("!") {
            ExprKind::call("sys.not", vec![self.unary()]).at(self.cursor.span_from(start))
        } else if self.cursor.eat("-") {
            ExprKind::call("sys.sub", vec![ExprKind::Number(0.0).at(span), self.unary()])
                .at(self.cursor.span_from(start))
        } else {
            let base = self.primary();
            let accessors = self.accessors();
            base.accessed(accessors, self.cursor.span_from(start))
        };
        self.cursor.notes.leave();
        parsed
    }

    fn accessors(&mut self) -> Vec<Accessor> {
        let mut accessors = Vec::new();
        while !self.cursor.token.starts_line {
            let symbol = self.cursor.token.text;
            if !matches!(symbol, "!" | "." | "[" | "::") || !self.cursor.notes.count(self.cursor.span()) {
                break;
            }
            self.cursor.advance();
            if symbol == "!" {
                continue;
            }
            let is_safe = self.cursor.eat("?");
            let selector = match symbol {
                "." => self.property_selector(),
                "[" => self.index_selector(),
                _ => Selector::Child(self.cursor.name().unwrap_or_default().into()),
            };
            accessors.push(Accessor { selector, is_safe });
        }
        accessors
    }

    fn property_selector(&mut self) -> Selector {
        let span = self.cursor.span();
        if self.cursor.token.kind != TokenKind::Word || self.cursor.token.starts_line {
            return Selector::Key(self.damaged());
        }
        let name = self.cursor.advance().text;
        match self.arguments() {
            Some(_) => Selector::Method,
            None => Selector::Key(ExprKind::text(name).at(span)),
        }
    }

    fn index_selector(&mut self) -> Selector {
        let is_from_end = self.cursor.eat("^");
        let index = self.expression();
        self.cursor.expect("]");
        if is_from_end { Selector::FromEnd(index) } else { Selector::Key(index) }
    }

    fn primary(&mut self) -> Expr {
        let token = self.cursor.token;
        let kind = match (token.kind, token.text) {
            (TokenKind::Quote, _) => return self.string(),
            (_, "{") => return self.object(None),
            (_, "[") => return self.array(),
            (_, "(") => self.parenthesized(),
            (TokenKind::Number, _) => self.cursor.advance().text.parse().map_or(ExprKind::Damaged, ExprKind::Number),
            (TokenKind::Word, _) if !self.is_at_declaration() => self.word(),
            _ => return self.damaged(),
        };
        kind.at(self.cursor.span_from(token.start))
    }

    fn word(&mut self) -> ExprKind {
        let word = self.cursor.advance().text;
        self.template.loads_files |= word.starts_with("load");
        if self.cursor.is("=>") {
            return self.lambda(vec![word.into()]);
        }
        if self.cursor.is(".") {
            let function = self.cursor.after(self.cursor.token);
            let opener = self.cursor.after(function);
            if function.kind == TokenKind::Word && opener.text == "(" && !opener.starts_line {
                self.template.loads_files |= function.text.starts_with("load");
                self.cursor.move_to(opener.start);
                return ExprKind::call(&format!("{word}.{}", function.text), self.arguments().unwrap_or_default());
            }
        }
        match (word, self.arguments()) {
            (_, Some(arguments)) => ExprKind::call(word, arguments),
            ("null", None) => ExprKind::Null,
            ("true" | "false", None) => ExprKind::Bool(word == "true"),
            (_, None) => ExprKind::Name(word.into()),
        }
    }

    fn arguments(&mut self) -> Option<Vec<Expr>> {
        if !self.cursor.eat_in_line("(") {
            return None;
        }
        let mut arguments = Vec::new();
        while !self.cursor.is(")") {
            arguments.push(self.expression());
            if !self.cursor.eat(",") {
                break;
            }
        }
        self.cursor.expect(")");
        Some(arguments)
    }

    fn parenthesized(&mut self) -> ExprKind {
        let mut token = self.cursor.after(self.cursor.token);
        while token.kind == TokenKind::Word || token.text == "," {
            token = self.cursor.after(token);
        }
        if token.text == ")" && self.cursor.after(token).text == "=>" {
            let parameters = self.names();
            return self.lambda(parameters);
        }
        self.cursor.advance();
        let inner = self.expression();
        self.cursor.expect(")");
        inner.kind
    }

    /// Reads `(a, b)`, and skips any types.
    pub(super) fn names(&mut self) -> Vec<Rc<str>> {
        let mut names = Vec::new();
        self.cursor.expect("(");
        while self.cursor.token.kind == TokenKind::Word && self.cursor.notes.count(self.cursor.span()) {
            names.push(self.cursor.advance().text.into());
            if !matches!(self.cursor.token.text, "," | ")") {
                self.declared_type();
            }
            self.cursor.eat(",");
        }
        self.cursor.expect(")");
        names
    }

    fn lambda(&mut self, parameters: Vec<Rc<str>>) -> ExprKind {
        self.cursor.expect("=>");
        ExprKind::Lambda(Box::new(Lambda { parameters, body: self.expression() }))
    }

    /// Notes damage where an expression should be, and takes no token.
    pub(super) fn damaged(&mut self) -> Expr {
        self.cursor.damage();
        ExprKind::Damaged.at(self.cursor.span())
    }
}
