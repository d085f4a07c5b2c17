// Inputs that no earlier run has seen.
import { generatePrimeSync } from "node:crypto";
import { rsaFrom } from "../tests/support/keys.js";

/** Distinct RSA 2048 keys. Pairs from a small pool of primes make thousands in a second or two. */
export function rsaKeys(count) {
  const primes = [];
  const keys = [];
  while (keys.length < count) {
    const p = generatePrimeSync(1024, { bigint: true });
    keys.push(...primes.map((q) => rsaFrom(p * q)).filter(({ bits }) => bits === 2048));
    primes.push(p);
  }
  return keys.slice(0, count);
}

/** A whole VM, as `terraform validate` needs it. */
export const vmConfig = (key) => `resource "azurerm_linux_virtual_machine" "web" {
  name                  = "web"
  resource_group_name   = "web"
  location              = "westeurope"
  size                  = "Standard_F2"
  admin_username        = "azureuser"
  network_interface_ids = [
    "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/web/providers/Microsoft.Network/networkInterfaces/web",
  ]

  admin_ssh_key {
    username   = "azureuser"
    public_key = "${key.line}"
  }

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }

  source_image_reference {
    publisher = "Canonical"
    offer     = "ubuntu-24_04-lts"
    sku       = "server"
    version   = "latest"
  }
}
`;

/** Terraform that has nothing to do with keys: twelve lines for each rule. */
export function networkRules(count) {
  const rule = (_, i) => `resource "azurerm_network_security_rule" "rule${i}" {
  name                        = "rule-\${var.name}-${i}"
  priority                    = ${1000 + i}
  direction                   = "Inbound"
  access                      = "Allow"
  protocol                    = "Tcp"
  destination_port_ranges     = ["22", "443"]
  source_address_prefix       = "10.0.${i}.0/24"
  resource_group_name         = azurerm_resource_group.main.name
  network_security_group_name = azurerm_network_security_group.main.name
}

`;
  return Array.from({ length: count }, rule).join("");
}

/** A repository of `count` files: Terraform roots of five files, each of which deploys a VM with one of the keys. */
export function repository(keys, count) {
  const files = {};
  for (let i = 0; i < count / 5; i++) {
    const root = `infra/team${i % 20}/app${i}`;
    files[`${root}/main.tf`] = vmConfig({ line: `\${var.ssh_key}` });
    files[`${root}/network.tf`] = networkRules(3);
    files[`${root}/variables.tf`] = 'variable "name" {}\n\nvariable "ssh_key" {\n  type = string\n}\n';
    files[`${root}/terraform.tfvars`] = `name    = "app${i}"\nssh_key = "${keys[i % keys.length].line}"\n`;
    files[`${root}/README.md`] = `# app${i}\n`;
  }
  return files;
}

/** An ARM template of just under `bytes`: a VM for each key, among firewall rules. */
export function armTemplate(keys, bytes) {
  const vm = (key, i) => ({
    type: "Microsoft.Compute/virtualMachines",
    apiVersion: "2024-03-01",
    name: `vm-${i}`,
    properties: {
      osProfile: {
        adminUsername: "azureuser",
        linuxConfiguration: {
          ssh: { publicKeys: [{ path: "/home/azureuser/.ssh/authorized_keys", keyData: key.line }] },
        },
      },
    },
  });
  const rule = (name) => ({
    type: "Microsoft.Network/networkSecurityGroups/securityRules",
    apiVersion: "2024-03-01",
    name,
    properties: firewallRule(),
  });
  const $schema = "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#";
  return padded(bytes, (names) => {
    const resources = [...names.map(rule), ...keys.map(vm)];
    return JSON.stringify({ $schema, contentVersion: "1.0.0.0", resources }, null, 2);
  });
}

/** `terraform show -json` output of just under `bytes`, on one line as Terraform writes it. */
export function plan(keys, bytes) {
  const change = (type, name, after) => ({
    address: `${type}.${name}`,
    mode: "managed",
    type,
    name,
    provider_name: "registry.terraform.io/hashicorp/azurerm",
    change: { actions: ["create"], before: null, after, after_unknown: { id: true } },
  });
  const vm = (key, i) =>
    change("azurerm_linux_virtual_machine", `vm${i}`, {
      admin_username: "azureuser",
      admin_ssh_key: [{ username: "azureuser", public_key: key.line }],
    });
  const rule = (name) => change("azurerm_network_security_rule", name, firewallRule());
  return padded(bytes, (names) => {
    const resource_changes = [...names.map(rule), ...keys.map(vm)];
    return JSON.stringify({ format_version: "1.2", terraform_version: "1.11.4", resource_changes });
  });
}

function firewallRule() {
  const priority = 1000 + Math.floor(Math.random() * 3000);
  return {
    priority,
    access: "Allow",
    direction: "Inbound",
    protocol: "Tcp",
    ports: ["22", "443"],
    source: "10.0.0.0/8",
  };
}

/** What `write` gives for as many equally long names as fit in `bytes`. */
function padded(bytes, write) {
  const names = (length) => Array.from({ length }, (_, i) => `rule${100_000 + i}`);
  const [none, one] = [0, 1].map((count) => write(names(count)).length);
  return write(names(Math.floor((bytes - none) / (one - none))));
}
