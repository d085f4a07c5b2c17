import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "keyfit";
import { CACHE } from "../scripts/paths.js";
import { which } from "../scripts/shell.js";
import { install } from "../tests/oracle/install.js";
import { validate } from "../tests/oracle/terraform.js";
import { rsaKeys, vmConfig } from "./inputs.js";
import { duration, medianOf, race, times } from "./timing.js";

const RELEASE = "4.74.0";

export default async function* () {
  const configs = rsaKeys(100).map(vmConfig);
  const check = (config) => inspect(config, { azurerm: RELEASE });
  assert.equal(check(configs[0]).outcome, "accepted");
  const [ours] = race(configs, [check]);
  const row = { name: "One VM config", keyfit: duration(ours) };

  // The provider is hundreds of megabytes, so a benchmark does not fetch it.
  if (!which("terraform") || !existsSync(join(CACHE, `azurerm-${RELEASE}`))) {
    return yield { ...row, peer: `needs Terraform and \`npm run oracle -- ${RELEASE}\`` };
  }
  const provider = { folder: install(RELEASE), major: Number.parseInt(RELEASE, 10) };
  const peer = await medianOf(5, () => {
    const start = performance.now();
    assert.deepEqual(validate(provider, [configs.pop()]), [[]]);
    return performance.now() - start;
  });
  yield {
    ...row,
    keyfit: `${duration(ours)}, ${times(peer / ours)} as fast`,
    peer: `\`terraform validate\` ${duration(peer)}`,
  };
}
