// `npm run bench [part...]`: size and speed beside the peers, on inputs made for this run.
import { cpus, loadavg } from "node:os";
import { stop } from "../scripts/shell.js";

/** Each is a module that exports an async generator of rows. */
const PARTS = ["size", "first-answer", "key", "config", "typing", "large-input", "scale", "worker", "cli"];

const asked = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
if (!asked.every((part) => PARTS.includes(part))) stop(`the parts are ${PARTS.join(", ")}`);

const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

console.log(`${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0].toFixed(1)}, Node ${process.version}\n`);
printRow("Measure", "keyfit", "Peer");
printRow(...Array(3).fill("---"));
for (const part of asked) {
  const { default: measure } = await import(`./${part}.js`);
  for await (const { name, keyfit, peer = "" } of measure()) printRow(name, keyfit, peer);
}
