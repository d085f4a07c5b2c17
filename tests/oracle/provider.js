// Asks real builds of the azurerm provider about fresh keys, and prints where keyfit disagrees.
import { inspect } from "keyfit";
import { install } from "./install.js";
import { RESOURCES } from "./resources.js";
import { freshStrings, keyLists } from "./strings.js";
import { validate } from "./terraform.js";

/** Every config to try: each string alone in each resource, then several keys where they fit. */
function* cases(major) {
  const [strings, lists] = [freshStrings(), keyLists()];
  for (const { type, repeats, write } of RESOURCES) {
    const make = (name, values) => ({ type, name, config: write(values, major) });
    for (const [name, text] of strings) yield make(name, [text]);
    for (const [name, values] of repeats ? lists : []) yield make(name, values);
  }
}

/** The types that this build has. Stops unless a sound key passes in each, so that a refusal is down to the key. */
function presentTypes(build, major) {
  const [[, sound]] = keyLists();
  const results = validate(
    build,
    RESOURCES.map(({ write }) => write([sound[0]], major)),
  );
  const isAbsent = (error) => /^(Invalid resource type|Unsupported block type)$/.test(error);
  const present = RESOURCES.map(({ type }, i) => ({ type, errors: results[i] })).filter(
    ({ errors }) => !errors.some(isAbsent),
  );
  const failed = present.find(({ errors }) => errors.length > 0);
  if (failed)
    throw new Error(`${failed.type} fails with a sound key (${failed.errors}): update tests/oracle/resources.js`);
  return present.map(({ type }) => type);
}

function predict(config, azurerm) {
  const { uses } = inspect(config, { azurerm });
  if (uses.length === 0) return ["(no use found)"];
  const refusals = uses.map(({ terraform }) => terraform).filter(({ status }) => status !== "accepted");
  return refusals.map(({ status, error }) => (status === "rejected" ? error : `(${status})`));
}

/** Prints each disagreement and a count, and says whether there was none. */
export function compareRelease(release) {
  const major = Number.parseInt(release, 10);
  const build = { folder: install(release), major };
  const types = presentTypes(build, major);
  const rows = [...cases(major)].filter(({ type }) => types.includes(type));
  const results = validate(
    build,
    rows.map(({ config }) => config),
  );
  const show = (errors) => [...new Set(errors.map((error) => `${error}`.trimEnd()))].sort().join(" | ") || "accepted";
  let disagreements = 0;
  for (const [i, { type, name, config }] of rows.entries()) {
    const [provider, keyfit] = [show(results[i]), show(predict(config, release))];
    if (provider === keyfit) continue;
    disagreements += 1;
    console.log(`${release} ${type}, ${name}\n  provider: ${provider}\n  keyfit:   ${keyfit}\n${config}`);
  }
  const refused = results.filter((errors) => errors.length > 0).length;
  if (refused === 0) throw new Error(`${release} refused nothing, so its checks cannot have run`);
  console.log(
    `${release}: ${rows.length} configs in ${types.length} resources, ${refused} refused, ${disagreements} disagreements`,
  );
  return disagreements === 0;
}
