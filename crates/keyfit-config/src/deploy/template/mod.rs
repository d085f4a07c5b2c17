//! Bicep and ARM: from files to deployments.

mod load;
mod roots;
mod walk;

use self::roots::Root;
use super::Stretch;
use super::invocation::{self, Invocation};
use crate::context::Context;
use crate::eval::arm::{Evaluator, Library};
use crate::eval::value::Value;
use crate::reading::{Deployment, StepKind};
use crate::source::Span;
use crate::syntax::template::{Space, Template};

pub(super) fn read(context: &Context, bicep: &[Stretch], json: &[Stretch], invocations: &[Invocation]) {
    let mut named = context.input.values_files.clone();
    named.extend(invocations.iter().flat_map(|invocation| &invocation.files));
    let library = Library::new(load::templates(context, bicep, json, &named), &context.files);
    for root in roots::find(context, &library, invocations) {
        let Some(template) = library.templates.get(root.template) else { continue };
        for invocation in invocation::of_root(invocations, context.files.path(template.file)) {
            for files in values_sets(context, &library, &root, invocation) {
                deploy(context, &library, template, &files, invocation);
            }
        }
    }
}

/// The parameter files of each deployment of a root: all that were named together, or else each of its own.
fn values_sets<'t>(
    context: &Context,
    library: &'t Library,
    root: &Root,
    invocation: Option<&Invocation>,
) -> Vec<Vec<&'t Template>> {
    let named = invocation.iter().flat_map(|invocation| &invocation.files).chain(&context.input.values_files);
    let named = named
        .filter_map(|file| library.of_file(*file))
        .filter_map(|index| Some((index, library.templates.get(index)?)));
    let named: Vec<_> = named.filter(|(_, file)| roots::is_values_file(file)).collect();
    if named.is_empty() && !root.values_files.is_empty() {
        return root
            .values_files
            .iter()
            .filter_map(|index| library.templates.get(*index))
            .map(|file| vec![file])
            .collect();
    }
    let fits = |(index, file): &(usize, &Template)| file.using.is_none() || root.values_files.contains(index);
    vec![named.into_iter().filter(fits).map(|(_, file)| file).collect()]
}

fn deploy(context: &Context, library: &Library, root: &Template, files: &[&Template], invocation: Option<&Invocation>) {
    let mut given = invocation.map_or_else(Vec::new, |invocation| invocation.values.clone());
    let options = context.input.values.iter().filter(|_| !root.declared(Space::Parameter).is_empty());
    given
        .extend(options.map(|&(name, text)| (name.to_owned(), Value::text(text).through(StepKind::Given, name, None))));

    context.start_deployment();
    let mut evaluator = Evaluator::new(context, library);
    let env = evaluator.open_root(root, files, &given);
    let path_of = |template: &Template| Some(context.files.path(template.file)).filter(|path| !path.is_empty());
    let deployment = Deployment {
        root: path_of(root).unwrap_or(".").to_owned(),
        values: files.last().filter(|file| file.file != root.file).and_then(|file| path_of(file)).map(str::to_owned),
        instances: env.map_or_else(Vec::new, |env| walk::instances(context, &mut evaluator, &env)),
        ..Deployment::default()
    };
    let has_resources = !root.resources.is_empty() || !deployment.instances.is_empty();
    let start = root.resources.first().map_or(Span::new(root.file, 0..0), |resource| resource.span);
    context.push_deployment(Deployment { has_resources, ..deployment }, start);
}
