// The two ways in that docs/cli.md gives, each from a git URL outside the checkout.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/paths.js";
import { setUpPreCommit } from "../../scripts/setup/test-tools.js";
import { aks, quote } from "../support/configs.js";
import { ed25519, rsa } from "../support/keys.js";
import { Project } from "../support/project.js";
import { commitAll, publishWorkingTree } from "../support/repository.js";
import { snippets } from "../support/snippets.js";

// Compiled dependencies are kept between runs, and optimising would only make the test slower.
const CARGO = {
  CARGO_TARGET_DIR: join(ROOT, "target", "cli-install"),
  CARGO_PROFILE_RELEASE_OPT_LEVEL: "0",
  CARGO_PROFILE_RELEASE_LTO: "off",
  CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "16",
};
const SLOW = { timeout: 1_200_000 };

const { url, revision } = await publishWorkingTree();
const refusal = { code: 1, stdout: /error\[refused\].*\n +--> infra\/main\.tf:/ };

test("cargo installs it", SLOW, async () => {
  const project = new Project();
  const [install] = snippets("cli.md", "Install");
  await project.run("sh", ["-c", install], { ...CARGO, KEYFIT_URL: url, CARGO_INSTALL_ROOT: project.path("tools") });

  project.write({ "infra/main.tf": aks(quote(rsa().line)) });
  assert.match(await project.run(project.path("tools/bin/keyfit"), []), /^accepted: /);
  project.write({ "infra/main.tf": aks(quote(ed25519().line)) });
  await assert.rejects(project.run(project.path("tools/bin/keyfit"), []), refusal);
});

test("pre-commit builds the hook, which stops a refused key", SLOW, async () => {
  const project = new Project();
  const [config] = snippets("cli.md", "pre-commit");
  project.write({
    ".pre-commit-config.yaml": config.replace("KEYFIT_URL", url).replace("KEYFIT_REVISION", revision),
    "infra/main.tf": aks('file("id.pub")'),
    "infra/id.pub": rsa().line,
  });
  await commitAll(project);
  const env = { ...CARGO, PRE_COMMIT_HOME: new Project().folder };
  const preCommit = () => project.run(setUpPreCommit(), ["-m", "pre_commit", "run", "--files", "infra/id.pub"], env);

  assert.match(await preCommit(), /keyfit\.+Passed/);
  project.write({ "infra/id.pub": ed25519().line });
  await assert.rejects(preCommit(), refusal);
});
