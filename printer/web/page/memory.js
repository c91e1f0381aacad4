// What outlasts a reload. A pupil's name is kept only when the teacher asks.

const PREFIX = "puzzle-printer:";

/** @typedef {"localStorage" | "sessionStorage"} Store The second is this tab's own, and goes with it. */

/** @param {string} key @param {Store} store */
export function recall(key, store = "localStorage") {
  try {
    return window[store].getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Gives whether it could. @param {string} key @param {string | null} value Null forgets. @param {Store} store */
export function remember(key, value, store = "localStorage") {
  try {
    if (value === null) window[store].removeItem(PREFIX + key);
    else window[store].setItem(PREFIX + key, value);
    return true;
  } catch {
    // Storage may be full or forbidden, and the page works without it.
    return false;
  }
}

/** @param {string | null} text @returns {any} Null if it is not JSON. */
export function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** @type {WeakMap<Values, () => void>} */
const savers = new WeakMap();

/**
 * A form's values, as they were before a reload. Files are not kept, and the paper is the whole page's.
 * @param {string} name @param {Values} usual
 * @param {{ without?: string[], lasts?: boolean }} how `lasts` keeps them when the tab is closed too.
 */
export function keptValues(name, usual, { without = [], lasts = false } = {}) {
  const key = `form:${name}`;
  /** @type {Values} */
  const values = { ...usual, ...parsed(recall(key, "sessionStorage") ?? recall(key)) };
  savers.set(values, () => {
    const isKept = (/** @type {[string, unknown]} */ [field, value]) =>
      !Array.isArray(value) && !["paper", "qr_site", ...without].includes(field);
    const text = JSON.stringify(Object.fromEntries(Object.entries(values).filter(isKept)));
    remember(key, text, "sessionStorage");
    if (lasts) remember(key, text);
  });
  return values;
}

/** @param {Values} values */
export const save = (values) => savers.get(values)?.();
