//! Bicep's objects, arrays and loops. Most damage is read past here, a line at a time.
//!
//! ```text
//! object = "{" { ( ( name | string ) ":" expression | "..." expression | resource ) separator } "}"
//! array  = "[" { ["..."] expression separator } "]" | "[" loop expression "]"
//! loop   = "for" ( name | "(" name "," name ")" ) "in" expression ":"
//! ```

use std::mem;

use super::lexer::TokenKind;
use super::{Parent, Parser};
use crate::source::Span;
use crate::syntax::template::{Expr, ExprKind, Loop, Property, Space};

impl Parser<'_, '_> {
    /// Reads an object, which is the body of `parent` if there is one.
    pub(super) fn object(&mut self, mut parent: Option<&mut Parent>) -> Expr {
        let start = self.cursor.advance().start;
        let (mut merged, mut properties) = (Vec::new(), Vec::new());
        self.open_objects += 1;
        loop {
            match (self.cursor.token.text, &mut parent) {
                ("}", _) => break,
                ("]", _) if self.open_arrays > 0 => break,
                ("resource", Some(parent)) if self.is_at_declaration() => self.child(parent),
                _ if self.is_cut_off() => break,
                ("@", _) => self.decorator(),
                (",", _) => drop(self.cursor.advance()),
                ("...", _) => {
                    if let Some(spread) = self.spread() {
                        merged.push(ExprKind::Object(mem::take(&mut properties).into()).at(spread.span));
                        merged.push(spread);
                    }
                }
                _ => properties.extend(self.property()),
            }
        }
        self.open_objects -= 1;
        self.cursor.expect("}");
        let span = self.cursor.span_from(start);
        spread_into("sys.shallowMerge", merged, ExprKind::Object(properties.into()), span)
    }

    /// Reads `name: value`, or else skips what is there.
    pub(super) fn property(&mut self) -> Option<Property> {
        let span = self.cursor.span();
        let name = match self.cursor.token.kind {
            TokenKind::Word => ExprKind::text(self.cursor.advance().text).at(span),
            TokenKind::Quote => self.lone_string(),
            _ => {
                self.skip_token();
                ExprKind::Damaged.at(span)
            }
        };
        if self.cursor.is("=") {
            self.cursor.damage();
        } else if !self.cursor.is(":") {
            self.cursor.notes.damage(span);
            self.skip_junk();
            return None;
        }
        self.cursor.notes.count(span);
        self.cursor.advance();
        Some(Property { name, value: self.value() })
    }

    /// Reads a string by itself, within the limit on nesting.
    pub(super) fn lone_string(&mut self) -> Expr {
        if !self.cursor.notes.enter(self.cursor.span()) {
            self.cursor.advance();
            return self.damaged();
        }
        let string = self.string();
        self.cursor.notes.leave();
        string
    }

    /// Reads what follows a `:` or an `=`. A name on the next line is the next property, and not a value.
    pub(super) fn value(&mut self) -> Expr {
        let token = self.cursor.token;
        if token.starts_line && token.kind == TokenKind::Word && self.cursor.after(token).text == ":" {
            self.cursor.damage();
            return ExprKind::Damaged.at(self.cursor.span_from(self.cursor.last_end));
        }
        self.item()
    }

    /// Reads an expression that should be all of its line or item. With more after it, what was meant is not known.
    fn item(&mut self) -> Expr {
        let start = self.cursor.token.start;
        let value = self.expression();
        if self.skip_junk() { ExprKind::Damaged.at(self.cursor.span_from(start)) } else { value }
    }

    pub(super) fn array(&mut self) -> Expr {
        let start = self.cursor.advance().start;
        let (mut joined, mut items) = (Vec::new(), Vec::new());
        self.open_arrays += 1;
        let repeated = self.loop_head().map(|head| (head, self.item()));
        loop {
            let token = self.cursor.token;
            match token.text {
                "]" => break,
                "}" if self.open_objects > 0 => break,
                _ if self.is_cut_off() => break,
                // A property belongs to the object around an array that has lost its bracket.
                _ if token.kind == TokenKind::Word && self.cursor.after(token).text == ":" => break,
                "," => drop(self.cursor.advance()),
                "}" | ")" | "…" => self.skip_token(),
                "..." => {
                    if let Some(spread) = self.spread() {
                        joined.push(ExprKind::Array(mem::take(&mut items).into()).at(spread.span));
                        joined.push(spread);
                    }
                }
                _ => {
                    items.push(self.item());
                    if self.cursor.token.start == token.start {
                        self.skip_token();
                        self.skip_junk();
                    }
                }
            }
        }
        self.open_arrays -= 1;
        self.cursor.expect("]");
        let span = self.cursor.span_from(start);
        match repeated {
            Some(repeated) => ExprKind::For(Box::new(repeated)).at(span),
            None => spread_into("sys.flatten", joined, ExprKind::Array(items.into()), span),
        }
    }

    pub(super) fn loop_head(&mut self) -> Option<Loop> {
        if !self.cursor.eat("for") {
            return None;
        }
        let names =
            if self.cursor.is("(") { self.names() } else { self.cursor.name().map(Into::into).into_iter().collect() };
        self.cursor.expect("in");
        let over = self.expression();
        self.cursor.expect(":");
        let mut names = names.into_iter();
        Some(Loop { space: Space::Local, item: names.next().unwrap_or_default(), index: names.next(), over })
    }

    /// Reads `...value`. Dots with no value right after them stand for what was left out.
    fn spread(&mut self) -> Option<Expr> {
        let dots = self.cursor.span();
        self.cursor.advance();
        let token = self.cursor.token;
        let is_prose = token.kind == TokenKind::Word && {
            let following = self.cursor.after(token);
            !following.starts_line && (following.kind == TokenKind::Word || matches!(following.text, ":" | "..."))
        };
        let starts_value = token.kind == TokenKind::Word || matches!(token.text, "(" | "[" | "{");
        if token.starts_line || is_prose || !starts_value {
            self.cursor.notes.damage(dots);
            return None;
        }
        Some(self.item())
    }

    /// Whether what is open can go no further, and so has lost its closer.
    pub(super) fn is_cut_off(&self) -> bool {
        matches!(self.cursor.token.kind, TokenKind::End | TokenKind::Fence) || self.is_at_declaration()
    }

    /// Skips to the end of an item, and says whether anything was in the way.
    fn skip_junk(&mut self) -> bool {
        let start = self.cursor.token.start;
        while !self.cursor.token.starts_line
            && !matches!(self.cursor.token.text, "," | "}" | "]" | "..." | ";")
            && !self.is_cut_off()
        {
            self.skip_token();
        }
        self.cursor.token.start != start
    }

    /// Skips a token as damage, with all of any string or brackets that it opens.
    fn skip_token(&mut self) {
        self.cursor.damage();
        if self.cursor.token.kind == TokenKind::Quote || matches!(self.cursor.token.text, "{" | "[") {
            self.expression();
        } else {
            self.cursor.advance();
        }
    }
}

/// A collection, which is `last` unless there are `spread` parts before it for `function` to put together.
fn spread_into(function: &str, mut spread: Vec<Expr>, last: ExprKind, span: Span) -> Expr {
    if spread.is_empty() {
        return last.at(span);
    }
    spread.push(last.at(span));
    ExprKind::call(function, vec![ExprKind::Array(spread.into()).at(span)]).at(span)
}
