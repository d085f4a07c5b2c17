//! Writes small Terraform, Bicep and ARM configs.

use serde_json::{Value, json};

pub const VM: &str = "Microsoft.Compute/virtualMachines";
pub const AKS: &str = "Microsoft.ContainerService/managedClusters";
pub const VM_KEY: &str = "osProfile.linuxConfiguration.ssh.publicKeys[].keyData";
pub const AKS_KEY: &str = "linuxProfile.ssh.publicKeys[].keyData";

/// An HCL string literal.
pub fn quote(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        '\0'..' ' => format!("\\u{:04x}", u32::from(character)),
        _ => character.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>().replace("${", "$${").replace("%{", "%%{"))
}

/// A resource with each of the `expressions` in the dotted `attribute`, and nothing else.
pub fn resource_with(resource: &str, attribute: &str, expressions: &[&str]) -> String {
    let mut blocks: Vec<&str> = attribute.split('.').collect();
    let name = blocks.pop().unwrap();
    let block = |body: String, header: &str| format!("{header} {{\n{body}}}\n");
    let body = if matches!(name, "ssh_keys" | "ssh_public_keys") {
        format!("{name} = [{}]\n", expressions.join(", "))
    } else {
        let repeated = blocks.pop();
        expressions.iter().map(|value| repeated.into_iter().fold(format!("{name} = {value}\n"), block)).collect()
    };
    block(blocks.into_iter().rfold(body, block), &format!("resource \"{resource}\" \"example\""))
}

pub fn vm(expressions: &[&str]) -> String {
    resource_with("azurerm_linux_virtual_machine", "admin_ssh_key.public_key", expressions)
}

pub fn aks(expressions: &[&str]) -> String {
    resource_with("azurerm_kubernetes_cluster", "linux_profile.ssh_key.key_data", expressions)
}

pub fn requiring(constraint: &str) -> String {
    format!(
        "terraform {{\n  required_providers {{\n    random = {{ source = \"hashicorp/random\", version = \"1.1.0\" }}\n    \
         azurerm = {{ source = \"hashicorp/azurerm\", version = \"{constraint}\" }}\n  }}\n}}\n"
    )
}

pub fn lock_file(release: &str) -> String {
    format!(
        "provider \"registry.terraform.io/hashicorp/azuread\" {{\n  version = \"2.0.0\"\n}}\n\
         provider \"registry.terraform.io/hashicorp/azurerm\" {{\n  version = \"{release}\"\n  hashes = [\"h1:abc=\"]\n}}\n"
    )
}

/// An object that holds `values` at an ARM path such as `a.b[].c`.
pub fn nest(path: &str, values: &[&str]) -> Value {
    let (step, rest) = path.split_once('.').map_or((path, None), |(step, rest)| (step, Some(rest)));
    let inner = |values: &[&str]| rest.map_or_else(|| json!(values[0]), |rest| nest(rest, values));
    match step.strip_suffix("[]") {
        None => json!({ step: inner(values) }),
        Some(name) if rest.is_some_and(|rest| rest.contains("[]")) => json!({ name: [inner(values)] }),
        Some(name) => json!({ name: values.chunks(1).map(inner).collect::<Vec<_>>() }),
    }
}

/// A Bicep resource. The strings in `properties` are expressions, and are written as they are.
pub fn bicep(kind: &str, properties: &Value) -> String {
    fn written(value: &Value) -> String {
        match value {
            Value::String(expression) => expression.clone(),
            Value::Array(items) => format!("[\n{}]", items.iter().map(|item| written(item) + "\n").collect::<String>()),
            Value::Object(members) => {
                let lines: Vec<String> =
                    members.iter().map(|(name, value)| format!("{name}: {}\n", written(value))).collect();
                format!("{{\n{}}}", lines.concat())
            }
            other => other.to_string(),
        }
    }
    format!(
        "resource example '{kind}@2024-03-01' = {}\n",
        written(&json!({ "name": "'example'", "properties": properties }))
    )
}

/// An ARM template of one resource.
pub fn arm(kind: &str, properties: &Value) -> String {
    template(&json!({ "type": kind, "apiVersion": "2024-03-01", "name": "example", "properties": properties }))
}

pub fn template(resource: &Value) -> String {
    let schema = "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#";
    format!("{:#}", json!({ "$schema": schema, "contentVersion": "1.0.0.0", "resources": [resource] }))
}
