import assert from "node:assert/strict";
import { inspect } from "keyfit";
import { rsaKeys } from "./inputs.js";
import { facts } from "./sshpk/facts.js";
import { duration, race, times } from "./timing.js";

export default async function* () {
  const lines = rsaKeys(200).map(({ line }) => line);
  for (const line of lines) {
    const { bits, sha256, md5, openssh } = inspect(line, { targets: [] }).keys[0];
    assert.deepEqual({ bits, sha256, md5: md5.replace("MD5:", ""), openssh }, facts(line));
  }

  const [peer, factsOnly, full] = race(lines, [
    facts,
    (line) => inspect(line, { targets: [] }),
    (line) => inspect(line),
  ]);
  yield {
    name: "One RSA 2048 key's facts in Node",
    keyfit: `${duration(factsOnly)}, ${times(factsOnly / peer)} the time`,
    peer: `sshpk ${duration(peer)}`,
  };
  yield {
    name: "Its full report, all 18 targets",
    keyfit: `${duration(full)}, ${times(full / peer)} the time`,
    peer: `sshpk ${duration(peer)}, facts only`,
  };
}
