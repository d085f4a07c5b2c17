import { targets as TARGETS } from "built:targets";
import type { Options } from "../options.js";
import { overwrite, PRIVATE_FIELD } from "./fields.js";
import { make } from "./make.js";

/** What may pass from the version field to an attribute, and so to an address. A key in the wrong field must not. */
const VERSION_LIKE = /^([\d\s.,<>=!~vxX*]{1,40}|newest|latest)$/i;

const TERRAFORM_CHOICES = { "": "Not sure", true: "Yes", false: "No" };

/** Where the key is going, and how. Each control mirrors an attribute of the host element. */
export class Settings {
  readonly version = make("input", { ...PRIVATE_FIELD, type: "text", placeholder: "e.g. 3.117.1" });
  readonly element: HTMLElement;

  #host: HTMLElement;
  #target = make("select");
  /** Stands for a `targets` attribute that no single option matches. */
  #several = make("option");
  #terraform = Object.keys(TERRAFORM_CHOICES).map((value) => make("input", { type: "radio", name: "tf", value }));
  /** The version that the host gave, which Clear goes back to. */
  #givenVersion = "";
  #isReflecting = false;

  constructor(host: HTMLElement, onVersionInput: () => void) {
    this.#host = host;
    const options = (main: boolean) =>
      TARGETS.filter((target) => target.main === main).map(({ id, name }) => make("option", { value: id }, name));
    this.#target.append(
      make("option", { value: "" }, "Any service"),
      ...options(true),
      make("optgroup", { label: "Other services" }, ...options(false)),
    );
    const choices = Object.values(TERRAFORM_CHOICES).map((word, index) =>
      make("label", {}, this.#terraform[index] ?? "", word),
    );
    this.element = make(
      "div",
      { class: "settings" },
      make("label", { class: "where" }, "Where is it going?", this.#target),
      make("fieldset", {}, make("legend", {}, "Using Terraform?"), make("div", { class: "choices" }, ...choices)),
      make("label", { class: "version" }, "azurerm version", this.version),
    );
    this.show("terraform", "");

    this.#target.onchange = () => host.setAttribute("targets", this.#target.value);
    for (const radio of this.#terraform) radio.onchange = () => host.setAttribute("terraform", radio.value);
    this.version.oninput = () => {
      this.#reflectVersion();
      onVersionInput();
    };
  }

  /** Shows an attribute's new value, and says whether that is news to the controls. */
  show(name: string, value: string): boolean {
    if (name === "azurerm") {
      if (this.#isReflecting) return false;
      this.#givenVersion = this.version.value = value;
    } else if (name === "terraform") {
      const chosen = Object.hasOwn(TERRAFORM_CHOICES, value) ? value : "";
      for (const radio of this.#terraform) radio.checked = radio.value === chosen;
      this.version.disabled = chosen === "false";
    } else {
      this.#showTargets(ids(value));
    }
    return true;
  }

  options(): Options {
    const targets = ids(this.#host.getAttribute("targets") ?? "");
    const terraform = this.#terraform.find(({ checked }) => checked)?.value;
    return {
      azurerm: (!this.version.disabled && this.version.value.trim()) || undefined,
      targets: targets.length ? targets : undefined,
      terraform: terraform ? terraform === "true" : undefined,
    };
  }

  /** Drops the visitor's version. */
  resetVersion(): void {
    overwrite(this.version, this.#givenVersion);
    this.#reflectVersion();
  }

  /** Drops whatever is in the version field and is no version. */
  tidyVersion(): void {
    overwrite(this.version, this.#host.getAttribute("azurerm") ?? "");
  }

  #reflectVersion(): void {
    const { value } = this.version;
    this.#isReflecting = true;
    if (VERSION_LIKE.test(value)) this.#host.setAttribute("azurerm", value);
    else this.#host.removeAttribute("azurerm");
    this.#isReflecting = false;
  }

  #showTargets(chosen: string[]): void {
    const value = chosen.join(",");
    this.#target.value = value;
    if (this.#target.selectedIndex >= 0) return;
    const names = chosen.map((wanted) => TARGETS.find(({ id }) => id === wanted)?.name ?? wanted);
    Object.assign(this.#several, { value, textContent: names.join(", ") });
    this.#target.prepend(this.#several);
    this.#target.value = value;
  }
}

function ids(list: string): string[] {
  return list.match(/[^\s,]+/g) ?? [];
}
