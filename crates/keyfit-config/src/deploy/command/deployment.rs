//! `terraform apply` and `az deployment`, which give values to a config.

use super::arguments;
use super::script::Script;
use super::shell::Shell;
use crate::deploy::collect::{Collector, Subject};
use crate::deploy::invocation::Invocation;
use crate::eval::json;
use crate::eval::value::{Kind, Member, Place, Value};
use crate::reading::{Flaw, StepKind, Tool, Unknown};
use crate::source::files::{Lookup, join};
use crate::syntax::shell::Word;
use crate::tools::{Operation, Role};

pub(super) fn invoke(shell: &mut Shell, script: &Script, operation: &Operation, words: &[Word]) {
    let tool = operation.tool;
    let mut invocation = Invocation::default();
    let mut given = Vec::new();
    let mut root = None;
    for flag in arguments::flags(shell, script, operation, words) {
        for word in &flag.words {
            if let Some((name, word)) =
                word.split_assignment().filter(|_| matches!(flag.role, Role::Value | Role::Values))
            {
                let value = arguments::value(shell, script, tool, &word);
                given.push(Member { name: name.into(), value, place: Some(script.place(&word.range)) });
                continue;
            }
            let value = shell.value(script, word);
            match value.as_str() {
                _ if flag.role == Role::Root => root = Some(value),
                Some(text) if text.trim_start().starts_with('{') => {
                    given.extend(inline_parameters(shell, &value, script.place(&word.range)))
                }
                Some(path) => {
                    // Terraform follows `-chdir` before it reads any file.
                    let folder = root.as_ref().filter(|_| tool == Tool::Terraform).and_then(Value::as_str);
                    invocation.files.extend(file(shell, &join(folder.unwrap_or(""), path.trim_start_matches('@'))));
                }
                None => {}
            }
        }
    }
    invocation.root = match (tool, root.as_ref().map(Value::as_str)) {
        (Tool::Terraform, folder) => folder.unwrap_or(Some("")).and_then(|folder| terraform_root(shell, folder)),
        (_, path) => {
            path.flatten().and_then(|path| file(shell, path)).map(|file| shell.context.files.path(file).to_owned())
        }
    };
    let place = words.first().map(|word| script.place(&word.range)).unwrap_or_default();
    add(shell, Subject { tool, place, ..Subject::default() }, invocation, given);
}

/// The `TF_VAR_` variables of a script that does not run Terraform itself.
pub(super) fn terraform_environment(shell: &mut Shell) {
    let invocation = Invocation { root: terraform_root(shell, ""), ..Invocation::default() };
    add(shell, Subject { tool: Tool::Terraform, place: shell.place, ..Subject::default() }, invocation, Vec::new());
}

fn add(shell: &mut Shell, subject: Subject, mut invocation: Invocation, mut given: Vec<Member>) {
    let context = shell.context;
    let is_terraform = subject.tool == Tool::Terraform;
    let through_flag = |it: &Member| {
        (it.name.to_string(), it.value.clone().through(StepKind::Given, &it.name, it.place.map(|at| at.span)))
    };
    invocation.values = given.iter().map(through_flag).collect();
    if is_terraform {
        shell.has_run_terraform = true;
        invocation.environment = shell.variables.for_terraform();
        given.extend(invocation.environment.iter().map(|(name, value)| Member::new(name, value.clone())));
    }
    if !context.budget.copy(size_of_val(given.as_slice()) * 4) {
        return;
    }
    let effects = &mut *shell.effects;
    let (has_config, invocations) = match is_terraform {
        true => (effects.has_terraform, &mut effects.invocations.terraform),
        false => (effects.has_template, &mut effects.invocations.templates),
    };
    // A repository's scripts do not say how else its roots are deployed, so only one that may give a key counts there.
    let may_give_key = !invocation.files.is_empty() || given.iter().any(|member| may_be_key(&member.value));
    let counts = match context.input.is_folder {
        true => invocation.root.is_some() && may_give_key,
        false => has_config && !(given.is_empty() && invocation.files.is_empty()),
    };
    if !counts {
        given.retain(|member| matches!(&member.value.kind, Kind::Text(text) if text.flaw == Some(Flaw::Unquoted)));
        let address = if is_terraform { "terraform" } else { "az deployment" };
        let force = &mut |_| Value::null();
        effects
            .instances
            .extend(Collector::new(context, Subject { address, ..subject }, force).module(&Value::object(given), true));
    } else if !invocations.last().is_some_and(|last| is_same(last, &invocation)) {
        invocations.push(invocation);
    }
}

fn may_be_key(value: &Value) -> bool {
    match &value.kind {
        Kind::Text(text) => text.flaw == Some(Flaw::Unquoted) || text.text.contains("AAAA"),
        kind => matches!(kind, Kind::Generated(_)) || value.obstacle().is_some(),
    }
}

/// Whether two commands, such as a plan and its apply, deploy the same.
fn is_same(a: &Invocation, b: &Invocation) -> bool {
    fn given(invocation: &Invocation) -> impl Iterator<Item = (&String, Option<&str>, Option<Unknown>)> {
        invocation
            .values
            .iter()
            .chain(&invocation.environment)
            .map(|(name, value)| (name, value.as_str(), value.obstacle()))
    }
    a.root == b.root && a.files == b.files && given(a).eq(given(b))
}

fn terraform_root(shell: &Shell, folder: &str) -> Option<String> {
    let (files, root) = (&shell.context.files, join(&shell.folder, folder));
    let is_there = !files.under(&root).is_empty() && (shell.context.input.is_folder || !folder.is_empty());
    is_there.then_some(root)
}

fn file(shell: &Shell, path: &str) -> Option<u32> {
    match shell.context.files.resolve(shell.base_of(path), path) {
        Lookup::Found(file) => Some(file),
        Lookup::Absent | Lookup::Unseen => None,
    }
}

/// The parameters of `'{"name": {"value": ...}}'`.
fn inline_parameters(shell: &Shell, text: &Value, place: Place) -> Vec<Member> {
    let decoded = json::decode(text, &shell.context.budget);
    let parameters = decoded.get("parameters").unwrap_or(decoded);
    let member = |member: &Member| {
        let value = member.value.get("value").unwrap_or_else(|| Value::unknown(Unknown::Computed));
        Member { name: member.name.clone(), value: value.inside(&parameters), place: Some(place) }
    };
    parameters.as_object().map_or_else(Vec::new, |object| object.members().iter().map(member).collect())
}
