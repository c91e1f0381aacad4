// One piece of work at a time, with its progress, its Cancel button and its errors.

import { box, button, el, fill, untilRebuilt } from "./dom.js";
import { ask } from "./engine.js";
import { say } from "./locale.js";

/** Work that is over sooner than this shows no progress bar. */
const PATIENCE_MS = 300;

export class Task {
  #running = new AbortController();
  #words = el("span", { role: "status" });
  #count = el("span", { class: "help" });
  #bar = el("progress", { "aria-label": say("working"), hidden: true });
  #cancel = button(say("cancel"), () => this.#cancelByHand(), "small");
  #errors = el("div", { class: "error", role: "alert" });
  /** @type {Element | null} */
  #starter = null;
  element = box("task", box("row", this.#words, this.#bar, this.#count, this.#cancel), this.#errors);

  /** @param {import("./form.js").Form} [form] Where errors go, each beside its field. */
  constructor(form) {
    this.form = form;
    this.#showBusy(false);
    untilRebuilt().signal.addEventListener("abort", () => this.stop());
  }

  /**
   * A later run replaces an earlier one. Gives null if it fails, is cancelled or is replaced.
   * @template {keyof Results} Job
   * @param {Job} job @param {Values} values
   * @param {{ asked?: boolean }} how `asked` is for a press of a button, after which an error takes the focus.
   * @returns {Promise<Results[Job] | null>}
   */
  async run(job, values, { asked = false } = {}) {
    this.stop();
    const { signal } = (this.#running = new AbortController());
    this.#starter = document.activeElement;
    let stage = "working";
    const reveal = setTimeout(() => signal.aborted || this.#showBusy(true, say(stage)), PATIENCE_MS);
    const reply = await ask(job, values, signal, (progress) => {
      if (signal.aborted) return;
      stage = progress ? "working" : "loading";
      if (!this.#bar.hidden && this.#words.textContent !== say(stage)) this.#words.textContent = say(stage);
      this.#showProgress(...(progress ?? [0, 0]));
    });
    clearTimeout(reveal);
    if (signal.aborted) return null;
    this.#showBusy(false);
    this.#showErrors(reply.errors ?? [], asked);
    return reply.errors ? null : /** @type {Results[Job]} */ (reply.result);
  }

  stop() {
    this.#running.abort();
    this.#showBusy(false);
    fill(this.#errors);
  }

  /** @param {string} words */
  announce(words) {
    this.#words.textContent = words;
  }

  #cancelByHand() {
    this.stop();
    this.announce(say("cancelled"));
  }

  /** @param {boolean} isBusy */
  #showBusy(isBusy, words = "") {
    if (!isBusy && document.activeElement === this.#cancel && this.#starter instanceof HTMLElement) {
      this.#starter.focus();
    }
    this.#bar.hidden = this.#count.hidden = this.#cancel.hidden = !isBusy;
    this.#words.textContent = words;
    if (!isBusy) this.#showProgress(0, 0);
  }

  /** @param {number} done @param {number} total */
  #showProgress(done, total) {
    // After the last item there are still pages to lay out, for who knows how long.
    const isKnown = done > 0 && done < total;
    if (isKnown) this.#bar.value = done / total;
    else this.#bar.removeAttribute("value");
    this.#count.textContent = isKnown ? say("progress", { done, total }) : "";
  }

  /** @param {Fault[]} errors @param {boolean} asked */
  #showErrors(errors, asked) {
    const unplaced = this.form?.showErrors(errors, asked) ?? errors;
    const messages = unplaced.map((error) => error.message);
    if (unplaced.length < errors.length) messages.push(say("error_marked"));
    fill(this.#errors, ...messages.map((message) => el("p", {}, message)));
  }
}
