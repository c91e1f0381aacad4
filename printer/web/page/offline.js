// A static copy keeps its files on the device, and takes up a new release between visits.

import { language } from "./locale.js";

/** Fetching them is enough, since the service worker keeps whatever passes through it. */
export function keepFonts() {
  if (navigator.serviceWorker?.controller) for (const font of language.fonts) fetch(`fonts/${font}`).catch(() => {});
}

export async function keepOffline() {
  // There is none on a host without HTTPS, nor in some private windows.
  const workers = navigator.serviceWorker;
  const wasKept = Boolean(workers?.controller);
  workers?.addEventListener("controllerchange", () => (wasKept ? location.reload() : keepFonts()));
  // Only one that was waiting when the page opened takes over, while there is no work on the page to lose.
  (await workers?.getRegistration().catch(() => null))?.waiting?.postMessage("take over");
  const registration = await workers?.register("keeper.js").catch(() => null);
  // A reload does not always look for a new release by itself.
  registration?.update().catch(() => {});
  keepFonts();
}
