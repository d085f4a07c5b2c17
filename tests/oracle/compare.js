// Runs a real tool and keyfit on the same random cases, and counts where they differ.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { seeded } from "./random.js";

export function run(command, args, options) {
  const { error, status, stdout, stderr } = spawnSync(command, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 29,
    ...options,
  });
  if (error || status !== 0)
    throw new Error(`${command} ${args[0]} failed: ${error?.message ?? stderr + stdout.slice(-3000)}`);
  return stdout;
}

export const jsonLines = (text) => text.trim().split("\n").map(JSON.parse);

/** Does some work in a scratch folder that has these files. */
export function inFolder(files, work) {
  const folder = mkdtempSync(join(tmpdir(), "keyfit-oracle-"));
  try {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** For each project, a line for each value that keyfit finds at these types' paths; or null if any is unknown. */
export function readValues(paths, projects, line) {
  const query = Object.entries(paths).map(([type, path]) => `${type}=${path}`);
  const input = projects.map((files) => JSON.stringify(files)).join("\n");
  const output = run("cargo", ["run", "-q", "-p", "keyfit-config", "--example", "read", ...query], { input });
  return jsonLines(output).map(({ deployments, problems }) => {
    const instances = deployments.flatMap(({ instances }) => instances);
    const values = instances.flatMap(({ address, fields }) => fields.map(({ value }) => [address, value.Text?.text]));
    if (problems.length > 0) return [JSON.stringify(problems)];
    const isUnknown = instances.some((one) => one.is_conditional) || values.some(([, text]) => text === undefined);
    return isUnknown ? null : values.map((pair) => line(...pair));
  });
}

/** Gives `batch` up to `size` generators at a time, prints each disagreement and a count, and says whether there was none. */
export function compare(title, batch, size, seed, count) {
  const tally = { agree: 0, unknown: 0, disagree: 0 };
  const show = (lines) => JSON.stringify(lines.toSorted());
  for (let start = 0; start < count; start += size) {
    const randoms = Array.from({ length: Math.min(size, count - start) }, (_, i) => seeded(`${seed} ${start + i}`));
    for (const { text, expected, found } of batch(randoms)) {
      const verdict =
        found === null || expected === null ? "unknown" : show(found) === show(expected) ? "agree" : "disagree";
      tally[verdict] += 1;
      if (verdict === "disagree") console.log(`${text}\n  expected: ${show(expected)}\n  keyfit:   ${show(found)}\n`);
    }
  }
  console.log(`${title}, seed ${seed}: ${tally.agree} agree, ${tally.unknown} unknown, ${tally.disagree} disagree`);
  return tally.agree > 0 && tally.disagree === 0;
}
