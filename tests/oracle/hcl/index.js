// Compares what keyfit and Terraform make of random expressions and projects.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { quote } from "../../support/configs.js";
import { install } from "../install.js";
import { seeded } from "../random.js";
import { expression, VARIABLES } from "./expressions.js";
import { project } from "./projects.js";

const AZURERM = "4.74.0";
const PATHS = { terraform_data: "input", azurerm_virtual_machine: "os_profile_linux_config.ssh_keys.key_data" };
const EXPRESSIONS_PER_RUN = 1000;
// Terraform's time grows faster than the number of resources.
const PROJECTS_PER_RUN = 50;

function run(command, args, options) {
  const { error, status, stdout, stderr } = spawnSync(command, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 29,
    ...options,
  });
  if (error || status !== 0)
    throw new Error(`${command} ${args[0]} failed: ${error?.message ?? stderr + stdout.slice(-3000)}`);
  return stdout;
}

const jsonLines = (text) => text.trim().split("\n").map(JSON.parse);

/** Runs Terraform's commands in a scratch folder with these files, and gives the output of the last. */
function terraform(files, commands, input) {
  const cwd = mkdtempSync(join(tmpdir(), "keyfit-oracle-"));
  try {
    for (const [name, text] of Object.entries({ "cli.tfrc": "", ...files })) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
    }
    const env = {
      PATH: process.env.PATH,
      HOME: cwd,
      CHECKPOINT_DISABLE: "1",
      TF_CLI_CONFIG_FILE: join(cwd, "cli.tfrc"),
    };
    return commands.map((args) => run("terraform", args, { cwd, env, input })).at(-1);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** For each project, a line for each value that keyfit finds; or null if any is unknown. */
function keyfit(projects) {
  const query = Object.entries(PATHS).map(([type, path]) => `${type}=${path}`);
  const input = projects.map((files) => JSON.stringify({ ...files, "variables.tf": VARIABLES })).join("\n");
  const output = run("cargo", ["run", "-q", "-p", "keyfit-config", "--example", "read", ...query], { input });
  return jsonLines(output).map(({ deployments, problems }) => {
    const instances = deployments.flatMap(({ instances }) => instances);
    const values = instances.flatMap(({ address, fields }) => fields.map(({ value }) => [address, value.Text?.text]));
    if (problems.length > 0) return [JSON.stringify(problems)];
    return values.some(([, text]) => text === undefined) ? null : values.map((pair) => pair.join(" = "));
  });
}

/** Shows the value, and whether it is a list, a set or a map, which JSON does not. */
const probe = (text) =>
  `try(jsonencode([for v in [${text}] : [v, ${["tolist", "toset", "tomap"].map((to) => `try(length(v) > 0 ? v == ${to}(v) : false, false)`)}]][0]), "error")`;

function expressionBatch(randoms) {
  const texts = randoms.map((random) => expression(random, "any", 1 + random.below(4)));
  const main = `${VARIABLES}locals {\nall = [\n${texts.map(probe).join(",\n")}\n]\n}\n`;
  const printed = terraform({ "main.tf": main }, [["console"]], "[for one in local.all : base64encode(one)]");
  // A few functions make an unknown of a null, and then there is nothing to compare.
  const decoded = (line) =>
    line.includes("known after apply") ? null : [`terraform_data.a = ${Buffer.from(line, "base64")}`];
  const expected = printed.trim().split("\n").slice(1, -1).map(decoded);
  const found = keyfit(
    texts.map((text) => ({ "main.tf": `resource "terraform_data" "a" {\ninput = ${probe(text)}\n}\n` })),
  );
  return texts.map((text, i) => ({ text, expected: expected[i], found: found[i] }));
}

const valuesAt = (value, [name, ...rest]) =>
  name ? [value[name]].flat().flatMap((inner) => valuesAt(inner, rest)) : [value];

function projectBatch(randoms) {
  const projects = randoms.map((random, i) => project(random, `p${i}`));
  const files = {
    ...Object.assign({}, ...projects),
    "terraform.tfvars": projects.map((files) => files["terraform.tfvars"]).join(""),
    "variables.tf": VARIABLES,
    "cli.tfrc": `provider_installation {\ndev_overrides {\n"hashicorp/azurerm" = ${quote(install(AZURERM))}\n}\n}\n`,
    "plan.tftest.hcl": 'mock_provider "azurerm" {}\nrun "plan" {\ncommand = plan\n}\n',
  };
  const messages = jsonLines(terraform(files, [["get"], ["test", "-verbose", "-json"]]));
  const changes = messages.find(({ test_plan }) => test_plan).test_plan.resource_changes;
  const lines = changes.flatMap(({ address, type, change }) =>
    valuesAt(change.after, PATHS[type].split(".")).map((value) => `${address} = ${value}`),
  );
  const found = keyfit(projects);
  return projects.map((files, i) => ({
    text: Object.entries(files)
      .map(([name, text]) => `# ${name}\n${text.replace(VARIABLES, "")}`)
      .join("\n"),
    expected: lines.filter((line) => line.split(".")[1].startsWith(`p${i}_`)),
    found: found[i],
  }));
}

function compare(title, batch, size, seed, count) {
  const tally = { agree: 0, unknown: 0, disagree: 0 };
  const show = (lines) => JSON.stringify(lines.toSorted());
  for (let start = 0; start < count; start += size) {
    const randoms = Array.from({ length: Math.min(size, count - start) }, (_, i) => seeded(`${seed} ${start + i}`));
    for (const { text, expected, found } of batch(randoms)) {
      const verdict =
        found === null || expected === null ? "unknown" : show(found) === show(expected) ? "agree" : "disagree";
      tally[verdict] += 1;
      if (verdict === "disagree") console.log(`${text}\n  terraform: ${show(expected)}\n  keyfit:    ${show(found)}\n`);
    }
  }
  console.log(`${title}, seed ${seed}: ${tally.agree} agree, ${tally.unknown} unknown, ${tally.disagree} disagree`);
  return tally.agree > 0 && tally.disagree === 0;
}

/** Each prints its disagreements and a count, and says whether there was none. */
export const compareExpressions = (seed, count) =>
  compare("Terraform expressions", expressionBatch, EXPRESSIONS_PER_RUN, seed, count);
export const compareProjects = (seed, count) =>
  compare("Terraform projects", projectBatch, PROJECTS_PER_RUN, seed, count);
