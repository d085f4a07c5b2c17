// What the tests need beyond the build: browsers, ssh-keygen, and the docs generators that host the widget.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE, ROOT } from "../paths.js";
import { announce, attempt, stop, which } from "../shell.js";
import { installWithApt } from "./apt.js";
import { setUpBrowser } from "./browsers.js";

export async function setUpTestTools() {
  await setUpBrowser("chrome");
  await setUpBrowser("firefox");
  if (!which("ssh-keygen") && !installWithApt("openssh-client")) stop("install OpenSSH, for ssh-keygen");
  setUpDocsGenerators();
  setUpPreCommit();
}

/** Returns a Python that has MkDocs Material and Sphinx. */
export const setUpDocsGenerators = () => setUpPython("docs-generators", "tests/sites/requirements.txt");

/** Returns a Python that has pre-commit. */
export const setUpPreCommit = () => setUpPython("pre-commit", "tests/cli/requirements.txt");

/**
 * @param {string} name
 * @param {string} requirements
 */
function setUpPython(name, requirements) {
  const pins = createHash("sha256")
    .update(readFileSync(join(ROOT, requirements)))
    .digest("hex")
    .slice(0, 8);
  const prefix = join(CACHE, `${name}-${pins}`);
  const python = join(prefix, "bin", "python");
  const complete = join(prefix, "complete");
  if (existsSync(complete)) return python;

  announce(`installing ${requirements} from PyPI`);
  const create = () => attempt("python3", ["-m", "venv", "--clear", prefix]);
  if (!create() && !(installWithApt("python3-venv") && create())) stop("install Python 3.10 or later, with venv");
  if (!attempt(python, ["-m", "pip", "install", "--quiet", "--no-cache-dir", "--requirement", requirements])) {
    stop(`pip cannot install ${requirements}: it needs PyPI, and Python 3.10 or later`);
  }
  writeFileSync(complete, "");
  return python;
}
