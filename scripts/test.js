// `npm test`: builds, then runs every linter, type check and test, quickest first.
import { join } from "node:path";
import "./build.js";
import { filesIn, ROOT } from "./paths.js";
import { setUpTestTools } from "./setup/test-tools.js";
import { announce, run } from "./shell.js";

const FUZZ = ["--manifest-path", "fuzz/Cargo.toml"];
const DENY_WARNINGS = ["--", "-D", "warnings"];
// The slowest files build the project from a git URL.
const FILE_TIME_LIMIT = `--test-timeout=${30 * 60_000}`;

// Node 20 takes no glob.
const nodeTests = filesIn(join(ROOT, "tests"))
  .filter((path) => path.endsWith(".test.js"))
  .map((path) => join("tests", path));

/** @type {[name: string, command: string, args: string[]][]} */
const STEPS = [
  ["rustfmt", "cargo", ["fmt", "--all", "--check"]],
  ["rustfmt, fuzz target", "cargo", ["fmt", ...FUZZ, "--check"]],
  ["Biome", "biome", ["check", "--error-on-warnings"]],
  ["type check", "tsc", []],
  ["clippy", "cargo", ["clippy", "--workspace", "--all-targets", "--locked", ...DENY_WARNINGS]],
  ["clippy, fuzz target", "cargo", ["clippy", ...FUZZ, "--target-dir", "target", ...DENY_WARNINGS]],
  ["rustdoc", "cargo", ["doc", "--package", "keyfit", "--no-deps", "--locked"]],
  ["Rust tests", "cargo", ["test", "--workspace", "--locked"]],
  ["Node tests", process.execPath, ["--test", "--test-reporter=spec", FILE_TIME_LIMIT, ...nodeTests]],
];

await setUpTestTools();
for (const [name, command, args] of STEPS) {
  announce(name);
  run(command, args, { stdio: "inherit", env: { ...process.env, RUSTDOCFLAGS: "-D warnings" } });
}
announce("all checks passed");
