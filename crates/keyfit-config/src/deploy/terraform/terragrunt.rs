//! Terragrunt's `inputs`, which it hands to Terraform as `TF_VAR_` variables.

use super::module::local_target;
use super::names::{TERRAGRUNT, is_cached};
use super::project::{Project, Source};
use super::roots::ancestors;
use super::run::ATTRIBUTES_PER_STEP;
use crate::context::Context;
use crate::deploy::collect::Subject;
use crate::deploy::{registry, root_of_file};
use crate::eval::terraform::{Bindings, Evaluator, Host, place};
use crate::eval::value::Value;
use crate::reading::{Deployment, Unknown};
use crate::source::files::{file_name, folder_of, join};
use crate::syntax::hcl::{Access, Block, Body, Expr, ExprKind};

/// The local folder that a terragrunt config deploys, if it names one.
pub(super) fn source_folder(folder: &str, body: &Body) -> Option<String> {
    local_target(folder, source(body)?.as_str()?)
}

fn source(body: &Body) -> Option<&Expr> {
    body.blocks_named("terraform").next()?.body.get("source")
}

/// A config that deploys a module from outside the input is a call of that module.
pub(super) fn deploy_remote(context: &Context, project: &Project) {
    for config in context.files.in_order().iter().filter_map(|&file| project.other(file)) {
        let path = context.files.path(config.file);
        let (folder, body) = (folder_of(path), &config.body);
        let Some(source) = source(body).filter(|_| file_name(path) == TERRAGRUNT && !is_cached(path)) else { continue };
        if project.index_of(folder).or_else(|| project.index_of(&source_folder(folder, body)?)).is_some() {
            continue;
        }
        context.start_deployment();
        let layers = inputs(context, project, config);
        let members = layers.iter().filter_map(Value::as_object).flat_map(|object| object.members().iter().cloned());
        let published =
            source.as_str().and_then(|url| url.strip_prefix("tfr://")?.trim_start_matches('/').split('?').next());
        let subject =
            Subject { address: "inputs", place: place(context, source.span).unwrap_or_default(), ..Subject::default() };
        let arguments = Value::object(members.collect());
        let instances =
            registry::instances(context, subject, published.unwrap_or_default(), folder, &arguments, &mut |_| {
                Value::null()
            });
        let deployment =
            Deployment { root: root_of_file(folder), has_resources: true, instances, ..Deployment::default() };
        context.push_deployment(deployment, source.span);
    }
}

/// The inputs of a config, and before them those of each one that it includes.
pub(super) fn inputs(context: &Context, project: &Project, config: &Source) -> Vec<Value> {
    let folder = folder_of(context.files.path(config.file));
    let own =
        |source: &Source| Some(Config { context, folder, body: &source.body }.evaluate(source.body.get("inputs")?));
    let included =
        config.body.blocks_named("include").filter_map(|include| match included(context, project, folder, include) {
            Some(source) => own(source),
            None => Some(Value::unknown(Unknown::Computed)),
        });
    included.chain(own(config)).collect()
}

fn included<'p>(context: &Context, project: &'p Project, folder: &str, include: &Block) -> Option<&'p Source> {
    let at = |folder: &str, path: &str| project.other(context.files.at(&join(folder, path))?);
    let path = include.body.get("path")?;
    match &path.kind {
        ExprKind::Call(call) if &*call.name == "find_in_parent_folders" => {
            let name = call.arguments.first().map_or(Some(TERRAGRUNT), |name| name.as_str())?;
            ancestors(folder).skip(1).find_map(|above| at(above, name))
        }
        _ => at(folder, path.as_str()?),
    }
}

/// The scope of one config, which has only its locals.
struct Config<'c> {
    context: &'c Context<'c>,
    folder: &'c str,
    body: &'c Body,
}

impl Config<'_> {
    fn evaluate(&self, expr: &Expr) -> Value {
        Evaluator { context: self.context, folder: self.folder, host: self }.evaluate(expr, &Bindings::default())
    }
}

impl Host for Config<'_> {
    fn reference(&self, name: &str, accesses: &[Access]) -> (Value, usize) {
        let ("local", Some(Access::Member(local))) = (name, accesses.first()) else {
            return (Value::unknown(Unknown::Computed), 0);
        };
        let mut blocks = self.body.blocks_named("locals");
        let searched = self.body.blocks.len() + blocks.clone().map(|block| block.body.attributes.len()).sum::<usize>();
        let value = match blocks.find_map(|block| block.body.get(local)) {
            _ if !self.context.budget.spend(searched / ATTRIBUTES_PER_STEP) => Value::unknown(Unknown::OverBudget),
            Some(expr) => self.evaluate(expr),
            None => Value::unknown(Unknown::Invalid),
        };
        (value, 1)
    }

    fn force(&self, _: u32) -> Value {
        Value::unknown(Unknown::Computed)
    }
}
