import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DIST } from "../scripts/paths.js";
import { gzip, keyfit, sshpk, trimmed } from "./pages.js";

const kilobytes = ({ length }) => `${(length / 1000).toFixed(1)} KB`;

export default async function* () {
  const peer = `sshpk ${kilobytes(sshpk)}, trimmed ${kilobytes(trimmed)}`;
  const keysOnly = gzip(readFileSync(join(DIST, "site", "key-fit-keys.js")));
  for (const [name, file, most] of [
    ["The whole page, gzipped", keyfit, 250],
    ["`key-fit-keys.js`, gzipped", keysOnly, 120],
  ]) {
    yield { name, keyfit: kilobytes(file), peer, target: `at most ${most} KB`, met: file.length <= most * 1000 };
  }
}
