import { make } from "./make.js";
import { followScheme } from "./scheme.js";
import styles from "./styles/index.css";

let sheet: CSSStyleSheet | undefined;

/** Puts the two sides in a shadow root that keeps the host's styles out and the visitor's keystrokes in. */
export function attachShadow(host: HTMLElement, ...sides: HTMLElement[]): void {
  const root = host.attachShadow({ mode: "open" });
  // A host's content security policy can block a <style>, but not an adopted sheet.
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
  }
  root.adoptedStyleSheets = [sheet];
  const room = make("div", { class: "room" }, make("div", { class: "sides" }, ...sides));
  const frame = make("div", { class: "keyfit", lang: "en", dir: "ltr", translate: "no" }, room);
  root.append(frame, followScheme(frame));

  // A host sees only this element, and would take a base64 "/" for its search shortcut. Escape is left to the host,
  // which may have a dialog to close.
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    frame.addEventListener(type, (event) => event.key === "Escape" || event.stopPropagation());
  }
  frame.addEventListener("dragover", ({ dataTransfer }) => {
    frame.classList.toggle("dropping", dataTransfer?.types.includes("Files") === true);
  });
  frame.ondragleave = frame.ondrop = () => frame.classList.remove("dropping");
}
