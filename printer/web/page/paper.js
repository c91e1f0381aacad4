// One choice of paper for the downloads and for every form.

import { untilRebuilt } from "./dom.js";
import { recall, remember } from "./memory.js";

const LETTER_REGIONS = ["US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "DO", "PR", "SV", "NI", "BZ"];
const changes = new EventTarget();

export function usualPaper() {
  const region = new Intl.Locale(navigator.language).maximize().region ?? "";
  return LETTER_REGIONS.includes(region) ? "letter" : "a4";
}

export let paper = recall("paper") ?? recall("edition")?.split("-")[0] ?? usualPaper();

/** @param {string} name */
export function choosePaper(name) {
  remember("paper", (paper = name));
  changes.dispatchEvent(new Event("change"));
}

/** @param {() => unknown} follow */
export const onPaper = (follow) => changes.addEventListener("change", follow, untilRebuilt());
