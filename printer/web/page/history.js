// Undo and redo, which outlast a reload and are shared with other tabs.

import { untilRebuilt } from "./dom.js";
import { parsed, recall, remember } from "./memory.js";

const MOST_KEPT = 30;

export class History {
  /** @type {string[]} */
  #past;
  /** @type {string[]} */
  #future = [];
  #now;
  /** What the store held when this tab last looked. @type {string | null} */
  #stored;

  /** @param {string} key @param {(stored: string | null) => string} fitted Makes a sound state of anything. */
  constructor(key, fitted) {
    this.key = key;
    this.fitted = fitted;
    this.#now = fitted((this.#stored = recall(key)));
    const past = parsed(recall(`past:${key}`));
    this.#past = Array.isArray(past) ? past.map((state) => fitted(String(state))) : [];
  }

  /** With whatever another tab has done since, as a step of its own. */
  get now() {
    if (recall(this.key) !== this.#stored) {
      this.#past.push(this.#now);
      this.#future = [];
      this.#now = this.fitted((this.#stored = recall(this.key)));
    }
    return this.#now;
  }

  /** Go on with the last step. */
  set now(state) {
    if (remember(this.key, (this.#now = state))) this.#stored = state;
    remember(`past:${this.key}`, JSON.stringify(this.#past.slice(-MOST_KEPT)));
  }

  /** Start a step. Until the next, whatever `now` becomes is undone together. @param {string} next */
  push(next) {
    const before = this.now;
    this.#past.push(before);
    this.#future = [];
    this.now = next;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const before = this.now;
    const [from, to] = way === "undo" ? [this.#past, this.#future] : [this.#future, this.#past];
    const next = from.pop();
    if (next === undefined) return;
    to.push(before);
    this.now = next;
  }

  /** Ctrl+Z and Ctrl+Y work in the element, and other tabs' changes show. @param {HTMLElement} element @param {() => void} show */
  serve(element, show) {
    element.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      this.travel(key === "y" || event.shiftKey ? "redo" : "undo");
      show();
    });
    window.addEventListener("storage", (event) => event.key?.endsWith(`:${this.key}`) && show(), untilRebuilt());
  }
}
