//! Terraform's plans and state, as `terraform show -json` prints them.

use keyfit::inspect;
use serde_json::{Value, json};

use crate::support::keys::{ecdsa, ed25519, rsa};
use crate::support::reports::statuses;
use crate::support::rng;

fn values(key: impl Into<Value>) -> Value {
    json!({ "admin_username": "ops", "admin_ssh_key": [{ "username": "ops", "public_key": key.into() }] })
}

fn instance(name: &str, member: Value) -> Value {
    let kind = "azurerm_linux_virtual_machine";
    json!({ "address": format!("module.a.{kind}.a"), "mode": "managed", "type": kind, "name": "a", name: member })
}

fn tree(key: &str) -> Value {
    json!({ "root_module": { "child_modules": [{ "resources": [instance("values", values(key))] }] } })
}

fn plan(change: Value) -> Value {
    json!({ "format_version": "1.2", "resource_changes": [instance("change", change)] })
}

#[test]
fn a_whole_plan_gives_one_use_for_the_new_value_and_the_plans_constraint() {
    let (old, new) = (&*rsa(&mut rng(), 2048).line(), &*ed25519(&mut rng()).line());
    let mut whole = plan(json!({
        "actions": ["delete", "create"],
        "before": values(old),
        "after": values(new),
        "after_unknown": { "admin_ssh_key": [{}] },
        "after_sensitive": values(true),
    }));
    let expressions = json!({ "admin_ssh_key": [{ "public_key": { "references": ["var.key"] } }] });
    whole["variables"] = json!({ "key": { "value": new } });
    whole["planned_values"] = tree(new);
    whole["prior_state"] = json!({ "values": tree(old) });
    whole["resource_drift"] = json!([instance("change", json!({ "before": values(old), "after": values(old) }))]);
    whole["configuration"] = json!({
        "provider_config": { "azurerm": { "name": "azurerm", "version_constraint": "~> 3.0" } },
        "root_module": { "resources": [instance("expressions", expressions)] },
    });
    let report = inspect(format!("{whole:#}"));
    assert_eq!(statuses(&report), ["accepted/rejected"]);
    assert_eq!(report.keys[report.uses[0].key.unwrap() as usize].openssh, new);
}

#[test]
fn unknown_destroyed_and_literal_values_and_a_state() {
    let unknown = json!({ "admin_ssh_key": [{ "public_key": true }] });
    let cases: [(Value, &[&str]); 4] = [
        (plan(json!({ "actions": ["create"], "after": values(()), "after_unknown": unknown })), &["unknown/unknown"]),
        (plan(json!({ "actions": ["delete"], "before": values(ecdsa(256).line()), "after": null })), &[]),
        (plan(json!({ "actions": ["create"], "after": values("${var.key}") })), &["rejected/rejected"]),
        (json!({ "format_version": "1.0", "values": tree(&rsa(&mut rng(), 2048).line()) }), &["accepted/accepted"]),
    ];
    for (input, expected) in cases {
        assert_eq!(statuses(&inspect(format!("{input:#}"))), expected, "{input}");
    }
}
