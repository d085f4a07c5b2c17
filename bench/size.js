import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DIST } from "../scripts/paths.js";
import { gzip, keyfit, sshpk, trimmed } from "./pages.js";

const kilobytes = ({ length }) => `${(length / 1000).toFixed(1)} KB`;

export default async function* () {
  const peer = `sshpk ${kilobytes(sshpk)}, trimmed ${kilobytes(trimmed)}`;
  const keysOnly = gzip(readFileSync(join(DIST, "site", "key-fit-keys.js")));
  yield { name: "The whole page, gzipped", keyfit: kilobytes(keyfit), peer };
  yield { name: "`key-fit-keys.js`, gzipped", keyfit: kilobytes(keysOnly), peer };
}
