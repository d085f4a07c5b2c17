import { make } from "./make.js";

/** Text between these lightnesses, from 0 to 1, says nothing of what is behind it. */
const DARK_TEXT = 0.6;
const LIGHT_TEXT = 0.68;

/**
 * Gives `frame` a `data-scheme` that suits the host's text colour, now and whenever that changes. Many hosts are dark
 * without a `color-scheme` that says so, and each has its own way to switch.
 *
 * @returns A probe to put in the shadow root. It inherits the host's colour, and a transition tells of each change.
 */
export function followScheme(frame: HTMLElement): HTMLElement {
  const probe = make("span", { class: "probe" });
  function measure(): void {
    // The probe's background is its text colour as `oklab(lightness a b)`.
    const lightness = Number.parseFloat(getComputedStyle(probe).backgroundColor.replace("oklab(", ""));
    if (lightness < DARK_TEXT) frame.dataset.scheme = "light";
    else if (lightness > LIGHT_TEXT) frame.dataset.scheme = "dark";
    else delete frame.dataset.scheme;
  }
  probe.ontransitionend = measure;
  // No transition runs while the element is hidden. This fires before it is first painted, and when it comes back.
  new ResizeObserver(measure).observe(probe);
  return probe;
}
