//! JSON as values.

use super::budget::Budget;
use super::value::{Member, Place, Value};
use crate::reading::{Literal, Unknown};
use crate::source::Language;
use crate::syntax::json::{Document, Json, Kind};

/// A value that is written in the input, with the places of its strings and members.
pub(crate) fn written(json: Json, budget: &Budget) -> Value {
    convert(json, budget, None)
}

/// The value in a string of JSON, or an error. The strings inside take its origin.
pub(crate) fn decode(string: &Value, budget: &Budget) -> Value {
    let text = string.as_str().unwrap_or_default();
    if !budget.spend(text.len() / 16) {
        return Value::unknown(Unknown::OverBudget);
    }
    let document = Document::parse(0, text, 0..text.len());
    match document.root() {
        Some(root) if document.problem.is_none() && document.roots().count() == 1 => {
            convert(root, budget, Some(string)).inside(string)
        }
        _ => Value::error(),
    }
}

fn convert(json: Json, budget: &Budget, source: Option<&Value>) -> Value {
    let Some(_level) = budget.enter().filter(|_| budget.copy(size_of::<Member>() + size_of::<Literal>())) else {
        return Value::unknown(Unknown::OverBudget);
    };
    match json.kind() {
        Kind::Null => Value::null(),
        Kind::Bool(value) => Value::bool(value),
        Kind::Number => json.raw().parse().map_or_else(|_| Value::error(), Value::number),
        Kind::String if budget.copy(json.raw().len()) => match (json.literal(), source) {
            (Some(literal), Some(source)) => source.with_text(literal.text).kind.into(),
            (literal, _) => literal.map_or_else(Value::error, Value::literal),
        },
        Kind::Array if budget.spend(json.items().count()) => {
            Value::list(json.items().map(|item| convert(item, budget, source)).collect())
        }
        Kind::Object if budget.spend(json.members().count()) => {
            let members = json.members().map(|member| Member {
                name: member.name.as_ref().into(),
                value: convert(member.value, budget, source),
                place: source.is_none().then_some(Place { span: member.value.span(), language: Language::Json }),
            });
            Value::object(members.collect())
        }
        Kind::Damaged => Value::unknown(Unknown::Invalid),
        Kind::String | Kind::Array | Kind::Object => Value::unknown(Unknown::OverBudget),
    }
}
