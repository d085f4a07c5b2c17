//! One problem, as rustc would print it.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use keyfit::{Severity, visible};

use super::one_line;
use super::problem::{Place, Problem};

/// The core has already cut each excerpt short, so none needs trimming to a terminal.
const WIDTH: usize = 1000;
/// Past this column, as in minified JSON, a place has no excerpt.
const LAST_COLUMN: usize = 500;
const PASTED: &str = "<stdin>";

pub(super) fn render(problem: &Problem) -> String {
    let level = match problem.level {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let title = level.primary_title(one_line(problem.headline)).id(problem.code.as_str());
    let mut main = placed(Group::with_title(title), problem.place, AnnotationKind::Primary);
    let detail = Some(visible(problem.detail)).filter(|detail| !detail.is_empty());
    let evidence = problem.finding.and_then(|finding| finding.evidence);
    let evidence = evidence.map(|evidence| format!("{} {}, {}", evidence.grade.as_str(), evidence.date, evidence.url));
    for (name, text) in
        [("note", detail), ("note", problem.instances()), ("evidence", evidence), ("fix", problem.fix.map(visible))]
    {
        main = main.elements(text.map(|text| Level::NOTE.with_name(name).message(text)));
    }
    let origins = problem.related.iter().map(|related| {
        let title = Level::NOTE.with_name("from").secondary_title(one_line(&related.message));
        placed(Group::with_title(title), related.into(), AnnotationKind::Context)
    });
    Renderer::styled().term_width(WIDTH).render(&[main].into_iter().chain(origins).collect::<Vec<_>>())
}

/// Adds the place, and the value alone in its columns. The rest of its line may hold a password.
fn placed<'a>(group: Group<'a>, place: Place, kind: AnnotationKind) -> Group<'a> {
    let path = one_line(place.file.unwrap_or(PASTED));
    let Some(region) = place.region else {
        return group.elements(place.file.map(|_| Origin::path(path)));
    };
    let (line, column) = (region.line as usize, region.column as usize);
    let Some(excerpt) = place.excerpt.filter(|excerpt| !excerpt.is_empty() && column <= LAST_COLUMN) else {
        return group.element(Origin::path(path).line(line).char_column(column));
    };
    let indent = column.saturating_sub(1);
    let source = " ".repeat(indent) + &one_line(excerpt);
    let value = kind.span(indent..source.len());
    group.element(Snippet::source(source).path(path).line_start(line).annotation(value))
}
