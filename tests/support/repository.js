// keyfit's own source as a git repository outside the checkout, and the binary that it builds.
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/paths.js";
import { Project } from "./project.js";

const NOT_SOURCE = [".git", "dist", "node_modules", "target"];

/** Commits all that is in a project, and resolves to the commit. */
export async function commitAll(project) {
  const git = (...args) => project.run("git", ["-c", "user.name=test", "-c", "user.email=test@example.org", ...args]);
  await git("init");
  await git("add", ".");
  await git("commit", "--no-gpg-sign", "--message", "Snapshot");
  return (await git("rev-parse", "HEAD")).trim();
}

/** A repository of the working tree, so that uncommitted changes are tested too. */
export async function publishWorkingTree() {
  const repository = new Project();
  cpSync(ROOT, repository.folder, { recursive: true, filter: (path) => !NOT_SOURCE.includes(basename(path)) });
  return { url: pathToFileURL(repository.folder).href, revision: await commitAll(repository) };
}

/** Builds the command line in the checkout, and resolves to its path. */
export async function buildCli(profile) {
  const manifest = join(ROOT, "crates", "keyfit-cli", "Cargo.toml");
  const flags = ["--quiet", "--locked", "--message-format=json", "--profile", profile, "--manifest-path", manifest];
  const messages = (await new Project().run("cargo", ["build", ...flags])).trim().split("\n");
  return messages.map((line) => JSON.parse(line)).find((message) => message.executable).executable;
}
