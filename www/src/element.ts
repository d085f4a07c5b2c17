// `keyfit/element`: `<key-fit>` with all that it needs, in one module.
import { background, core, reader } from "built:packed";
import { loadConfigs } from "./element/configs.js";
import { register } from "./element/key-fit.js";

export { KeyFitElement } from "./element/key-fit.js";

register({ core: () => core, configs: () => loadConfigs(reader, background) });
