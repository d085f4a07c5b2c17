//! Terragrunt's `inputs`, which it hands to Terraform as `TF_VAR_` variables.

use super::module::local_target;
use super::names::TERRAGRUNT;
use super::project::Source;
use super::roots::ancestors;
use super::run::{ATTRIBUTES_PER_STEP, Run};
use crate::context::Context;
use crate::eval::terraform::{Bindings, Evaluator, Host};
use crate::eval::value::Value;
use crate::reading::Unknown;
use crate::source::files::{folder_of, join};
use crate::syntax::hcl::{Access, Block, Body, Expr, ExprKind};

/// The local folder that a terragrunt config deploys, if it names one.
pub(super) fn source_folder(folder: &str, body: &Body) -> Option<String> {
    local_target(folder, body.blocks_named("terraform").next()?.body.get("source")?.as_str()?)
}

/// The inputs of a config, and before them those of each one that it includes.
pub(super) fn inputs(run: &Run, config: &Source) -> Vec<Value> {
    let folder = folder_of(run.context.files.path(config.file));
    let own = |source: &Source| {
        Some(Config { context: run.context, folder, body: &source.body }.evaluate(source.body.get("inputs")?))
    };
    let included = config.body.blocks_named("include").filter_map(|include| match included(run, folder, include) {
        Some(source) => own(source),
        None => Some(Value::unknown(Unknown::Computed)),
    });
    included.chain(own(config)).collect()
}

fn included<'p>(run: &Run<'p>, folder: &str, include: &Block) -> Option<&'p Source> {
    let at = |folder: &str, path: &str| run.project.other(run.context.files.at(&join(folder, path))?);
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
