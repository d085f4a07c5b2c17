// Writes small Terraform configs.

/** An HCL string literal. HCL lacks JSON's \b and \f. */
export function quote(text) {
  const escaped = { "\\b": "\\u0008", "\\f": "\\u000c" };
  return JSON.stringify(text)
    .replace(/\\./g, (match) => escaped[match] ?? match)
    .replace(/([$%])\{/g, "$1$1{");
}

/** A resource with each of the `expressions` in the dotted `attribute`, and nothing else. */
function resourceWith(resource, attribute, expressions) {
  const [name, repeated, ...outer] = attribute.split(".").reverse();
  const block = (body, header) => `${header} {\n${body}}\n`;
  const body = expressions.map((value) => block(`${name} = ${value}\n`, repeated)).join("");
  return block(outer.reduce(block, body), `resource "${resource}" "example"`);
}

export const vm = (...expressions) =>
  resourceWith("azurerm_linux_virtual_machine", "admin_ssh_key.public_key", expressions);

export const aks = (...expressions) =>
  resourceWith("azurerm_kubernetes_cluster", "linux_profile.ssh_key.key_data", expressions);

export const requiring = (constraint) => `terraform {
  required_providers {
    random = { source = "hashicorp/random", version = "1.1.0" }
    azurerm = { source = "hashicorp/azurerm", version = "${constraint}" }
  }
}
`;
