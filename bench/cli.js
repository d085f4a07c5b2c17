// The command line beside tflint with one rule on, each as a whole process on one generated repository.
import assert from "node:assert/strict";
import { join } from "node:path";
import { CACHE } from "../scripts/paths.js";
import { attempt, which } from "../scripts/shell.js";
import { Project } from "../tests/support/project.js";
import { buildCli } from "../tests/support/repository.js";
import { rsaKeys, vmConfig } from "./inputs.js";
import { duration, medianOf, times } from "./timing.js";

/** Each root has this many files, about as in Azure's own samples. */
const FILES_IN_ROOT = 5;

const subnet = (i) => `resource "azurerm_subnet" "s${i}" {
  name                 = "\${var.prefix}-${i}"
  resource_group_name  = azurerm_resource_group.main.name
  virtual_network_name = azurerm_virtual_network.main.name
  address_prefixes     = [cidrsubnet(var.range, 8, ${i})]
}
`;

/** Every root has a VM, whose key comes through a variable from its values file. */
function repository(size) {
  const project = new Project();
  for (const [i, key] of rsaKeys(size / FILES_IN_ROOT).entries()) {
    const root = `team-${i % 20}/service-${i}`;
    project.write({
      [`${root}/main.tf`]: vmConfig(key).replace(`"${key.line}"`, "var.key"),
      [`${root}/network.tf`]: [0, 1, 2, 3, 4, 5].map(subnet).join("\n"),
      [`${root}/variables.tf`]: ["key", "prefix", "range"].map((name) => `variable "${name}" {}\n`).join("\n"),
      [`${root}/providers.tf`]: 'terraform {\n  required_providers {\n    azurerm = { version = "~> 4.0" }\n  }\n}\n',
      [`${root}/terraform.tfvars`]: `key = "${key.line}"\n`,
    });
  }
  return project;
}

function findTflint() {
  const prefix = join(CACHE, "tflint");
  const find = () => which("tflint", join(prefix, "bin", "tflint"));
  const flags = ["--quiet", "--yes", "--override-channels", "--channel", "conda-forge", "--prefix", prefix];
  return find() ?? (attempt("micromamba", ["create", ...flags, "tflint"]) ? find() : undefined);
}

async function time(project, program, args) {
  const start = performance.now();
  await project.run(program, args);
  return performance.now() - start;
}

export default async function* () {
  const [keyfit, tflint] = [await buildCli("release"), findTflint()];
  for (const size of [1000, 10_000]) {
    const project = repository(size);
    assert.match(await project.run(keyfit, []), new RegExp(`: ${size / FILES_IN_ROOT} accepted\\.`));
    const own = await medianOf(9, () => time(project, keyfit, []));
    const peer = tflint && (await time(project, tflint, ["--recursive", "--only=terraform_comment_syntax"]));
    yield {
      name: `The command line on ${size.toLocaleString("en")} files`,
      keyfit: duration(own),
      peer: peer ? `tflint ${duration(peer)}, ${times(peer / own)} as long` : "install tflint or micromamba",
    };
  }
}
