// The time spent on one puzzle. It runs only while that puzzle is in view and unsolved.

import { el, untilRebuilt } from "./dom.js";
import { say } from "./locale.js";
import { recall, remember } from "./memory.js";

export class Clock {
  element = el("span", { class: "clock", role: "timer", "aria-label": say("clock") });
  isStopped = false;

  /** @param {string} key */
  constructor(key) {
    this.key = key;
    this.seconds = Number(recall(key)) || 0;
    this.#show();
    const timer = setInterval(() => this.#tick(), 1000);
    untilRebuilt().signal.addEventListener("abort", () => clearInterval(timer));
  }

  #tick() {
    if (this.isStopped || document.hidden || !this.element.isConnected) return;
    this.seconds = Math.max(this.seconds, Number(recall(this.key)) || 0) + 1;
    this.#show();
  }

  reset() {
    this.seconds = 0;
    this.#show();
  }

  #show() {
    remember(this.key, String(this.seconds));
    this.element.textContent = `${Math.floor(this.seconds / 60)}:${String(this.seconds % 60).padStart(2, "0")}`;
  }
}
