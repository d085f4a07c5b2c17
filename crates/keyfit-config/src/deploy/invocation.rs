//! What a command gives to the config beside it.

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
pub(crate) fn of_root<'i>(invocations: &'i [Invocation], root: &str) -> Vec<Option<&'i Invocation>> {
    let fitting = invocations.iter().filter(|invocation| invocation.root.as_deref().is_none_or(|own| own == root));
    let fitting: Vec<_> = fitting.map(Some).collect();
    if fitting.is_empty() { vec![None] } else { fitting }
}
