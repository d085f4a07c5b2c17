//! The declarations of resources and modules.

use super::{Parent, Parser};
use crate::syntax::template::{DEPLOYMENTS, Expr, ExprKind, Meaning, Module, Resource, Space, full_type};

/// The members of a body that name other resources, and send nothing of them.
const LINKS: [&str; 3] = ["parent", "scope", "dependsOn"];

impl Parser<'_, '_> {
    /// Reads a resource or a module from its keyword, inside a resource of type `parent`, and gives its index.
    pub(super) fn resource(&mut self, parent: Option<&str>) -> usize {
        let decorator = self.decorator.take();
        self.cursor.notes.count_large(self.cursor.span());
        let keyword = self.cursor.advance();
        let symbol = self.cursor.advance().text;
        let written = self.lone_string().as_str().unwrap_or_default().to_owned();
        let is_existing = self.cursor.eat("existing");
        self.cursor.expect("=");
        let is_repeated = self.cursor.eat("[");
        let repeat = self.loop_head();
        let condition = self.cursor.eat("if").then(|| self.expression());

        let is_module = keyword.text == "module";
        let kind = if is_module { DEPLOYMENTS.to_owned() } else { full_type(parent, &written) };
        let mut own = Parent { kind, children: Vec::new() };
        let body = self.body(&mut own, is_repeated);
        let index = self.template.add(Resource {
            symbol: Some(symbol.into()),
            decorator,
            repeat,
            condition,
            module: is_module.then_some(Module::Source(written)),
            is_existing,
            is_child: parent.is_some(),
            children: own.children,
            ..Resource::new(own.kind, self.cursor.span_from(keyword.start), body)
        });
        if parent.is_none() {
            self.template.declare(Space::Resource, symbol, Meaning::Resource(index));
        }
        index
    }

    fn body(&mut self, resource: &mut Parent, is_repeated: bool) -> Expr {
        if !self.cursor.is("{") || !self.cursor.notes.enter(self.cursor.span()) {
            return self.damaged();
        }
        self.open_arrays += usize::from(is_repeated);
        let body = without_links(self.object(Some(resource)));
        self.open_arrays -= usize::from(is_repeated);
        self.cursor.notes.leave();
        if is_repeated {
            self.cursor.expect("]");
        }
        body
    }

    pub(super) fn child(&mut self, parent: &mut Parent) {
        let child = self.resource(Some(&parent.kind));
        parent.children.push(child);
    }
}

fn without_links(body: Expr) -> Expr {
    let ExprKind::Object(properties) = body.kind else { return body };
    let mut properties = properties.into_vec();
    properties.retain(|property| !property.name.as_str().is_some_and(|name| LINKS.contains(&name)));
    ExprKind::Object(properties.into()).at(body.span)
}
