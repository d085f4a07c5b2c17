// `keyfit/element-keys`: `<key-fit>` without the config reader, for pages that check keys only.
import { core } from "built:packed";
import { register } from "./element/key-fit.js";

export { KeyFitElement } from "./element/key-fit.js";

register({ core: () => core });
