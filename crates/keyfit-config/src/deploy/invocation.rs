//! What a command gives to the config beside it.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::context::Context;
use crate::eval::value::Value;

/// One `terraform apply` or `az deployment` that gives values.
#[derive(Clone, Default)]
pub(crate) struct Invocation {
    /// The normal path of the Terraform folder or the template that it deploys. With `None` it fits any root.
    pub root: Option<String>,
    /// `-var` and `--parameters`, in order; the last wins. They beat every values file, and lose to `Input::values`.
    /// A string is as it was typed, so it is still to be converted to the declared type.
    pub values: Vec<(String, Value)>,
    /// `TF_VAR_` variables, without that prefix. Every values file beats them.
    pub environment: Vec<(String, Value)>,
    /// `-var-file` and parameter files. With any, the root is deployed with these, and not with each of its own.
    pub files: Vec<u32>,
}

/// The invocations that deploy a root, each making deployments of its own; or one `None` if there are none.
///
/// A repository's scripts do not say how else it is deployed. So there, a values file of the root that no script uses
/// is still deployed by itself.
pub(crate) fn of_root<'i>(
    context: &Context,
    invocations: &'i [Invocation],
    root: &str,
    values_files: &[u32],
) -> Vec<Option<Cow<'i, Invocation>>> {
    let fits = |invocation: &&Invocation| invocation.root.as_deref().is_none_or(|own| own == root);
    let mut all: Vec<_> = invocations.iter().filter(fits).map(Cow::Borrowed).collect();
    let is_each_file_deployed = all.is_empty() || all.iter().any(|invocation| invocation.files.is_empty());
    if context.input.is_folder && context.input.values_files.is_empty() && !is_each_file_deployed {
        let used: BTreeSet<u32> = all.iter().flat_map(|invocation| invocation.files.iter().copied()).collect();
        let alone = |&file: &u32| Cow::Owned(Invocation { files: vec![file], ..Invocation::default() });
        all.extend(values_files.iter().filter(|file| !used.contains(file)).map(alone));
    }
    if all.is_empty() { vec![None] } else { all.into_iter().map(Some).collect() }
}
