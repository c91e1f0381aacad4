// One puzzle being marked, with Check and Hint.

import { explained } from "./cards.js";
import { named } from "./choices.js";
import { box, button, el, fill, folded } from "./dom.js";
import { Form } from "./form.js";
import { givenWords, Grid, inRows, withCell } from "./grid.js";
import { History } from "./history.js";
import { language, say } from "./locale.js";
import { MARKINGS, NOTE, UNMARKED } from "./marking.js";
import { recall, remember } from "./memory.js";
import { Task } from "./task.js";

export class Player {
  #form = new Form({ clashes: recall("clashes") !== "false" });
  #drawing = new Task();
  #advising = new Task();
  #status = el("p", { class: "status", role: "status" });
  #advice = el("div", { class: "advice stack", "aria-live": "polite" });
  #undo = button(say("undo"), () => this.#travel("undo"), "small");
  #redo = button(say("redo"), () => this.#travel("redo"), "small");
  /** The mark that the stroke in progress paints, and whether it has changed anything yet. */
  #brush = { mark: "", hasBegun: false };
  /** @type {Results["board"] | null} */
  #drawn = null;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.marking = MARKINGS[puzzle.genre];
    this.blank = puzzle.blank.join("");
    this.history = new History(this.#startingMarks());
    const { corners } = this.marking;
    const note = (/** @type {number} */ at) => this.#toggle(at, NOTE);
    this.grid = new Grid(say("play_grid"), puzzle.givens.length, puzzle.givens[0].length, {
      takes: (at) => this.blank[at] === UNMARKED,
      touch: (at, isFirst) => corners || this.#paint(at, isFirst),
      lift: (at, low, right) => corners && this.#toggle(at, this.#toolMark || corners[2 * +low + +right]),
      other: note,
      hold: corners ? note : undefined,
      key: (at, key) => this.#key(at, key),
    });
    this.#form.onChange = (name) => {
      if (name !== "clashes") return;
      remember("clashes", String(this.#form.values.clashes));
      this.#draw();
    };
    this.element = this.#layOut();
    this.#draw();
  }

  #layOut() {
    const { genre, facts, credit, rules } = this.puzzle;
    const name = language.genres.find(({ id }) => id === genre)?.name;
    const reset = button(say("reset"), () => this.#change(this.blank), "small");
    const tools = this.#form.switches("tool", named("tool", Object.keys(this.marking.tools)), say("tools"));
    const table = box(
      "panel stack",
      box("caption", el("h2", { tabindex: -1 }, name), el("p", {}, facts)),
      !!credit && el("p", { class: "help" }, credit),
      this.grid.element,
      box("toolbar", tools, box("row", this.#undo, this.#redo, reset)),
      this.#status,
      this.#drawing.element,
    );
    const help = [
      folded(say("marking_heading"), el("p", {}, say(`play_${genre}`)), el("p", {}, say("play_keys"))),
      folded(say("rules_heading"), ...rules.map((rule) => el("p", {}, rule))),
    ];
    help[0].open = true;
    const asks = [false, true].map((hint) => button(say(hint ? "hint" : "check"), () => this.#ask(hint), "main large"));
    const side = box("stack", box("row even", ...asks), this.#advising.element, this.#advice);
    const element = box("halves player", table, box("panel stack", side, this.#form.check("clashes"), ...help));
    element.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      this.#travel(key === "y" || event.shiftKey ? "redo" : "undo");
    });
    return element;
  }

  /** Those that came with the puzzle, or else those of last time, if they still fit it. */
  #startingMarks() {
    const marks = this.puzzle.marks?.join("") ?? recall(`marks:${this.puzzle.link}`) ?? "";
    const known = [UNMARKED, ...this.marking.corners, ...Object.values(this.marking.tools)];
    const kept = (/** @type {string} */ start, /** @type {number} */ at) =>
      start === UNMARKED && known.includes(marks[at]) ? marks[at] : start;
    return [...this.blank].map(kept).join("");
  }

  get #toolMark() {
    return this.marking.tools[String(this.#form.values.tool)];
  }

  /** @param {number} at @param {string} mark */
  #marked(at, mark) {
    const { chambers } = this.puzzle;
    const isLeftBehind = (/** @type {string} */ old, /** @type {number} */ other) =>
      old === mark && chambers[other] === chambers[at] && this.blank[other] === UNMARKED;
    const marks = [...this.history.now].map((old, other) =>
      mark === this.marking.oneToAChamber && isLeftBehind(old, other) ? UNMARKED : old,
    );
    return withCell(marks.join(""), at, mark);
  }

  /** The same mark again clears it. @param {number} at @param {string} mark */
  #toggle(at, mark) {
    this.#change(this.#marked(at, this.history.now[at] === mark ? UNMARKED : mark));
  }

  /** @param {number} at @param {boolean} isFirst */
  #paint(at, isFirst) {
    const mark = this.#toolMark;
    if (isFirst) this.#brush = { mark: this.history.now[at] === mark ? UNMARKED : mark, hasBegun: false };
    else if (mark === this.marking.oneToAChamber) return;
    const changed = this.#change(this.#marked(at, this.#brush.mark), this.#brush.hasBegun);
    this.#brush.hasBegun ||= changed;
  }

  /** @param {number} at @param {string} key */
  #key(at, key) {
    const { tools, toolKeys, markKeys } = this.marking;
    if (Object.hasOwn(toolKeys, key)) {
      const names = Object.keys(tools);
      const next = names[(names.indexOf(String(this.#form.values.tool)) + 1) % names.length];
      this.#form.set("tool", toolKeys[key] || next);
      this.#drawing.announce(say(`tool_${this.#form.values.tool}`));
      return true;
    }
    const usual = { enter: this.#toolMark, " ": this.#toolMark, delete: UNMARKED, backspace: UNMARKED };
    const mark = new Map(Object.entries({ ...usual, ...markKeys })).get(key);
    if (mark && this.blank[at] === UNMARKED) this.#toggle(at, mark);
    return mark !== undefined;
  }

  /** @param {string} marks */
  #change(marks, isSameStep = false) {
    if (marks === this.history.now) return false;
    if (isSameStep) this.history.now = marks;
    else this.history.push(marks);
    this.#moved();
    return true;
  }

  /** @param {"undo" | "redo"} way */
  #travel(way) {
    this.history[way]();
    this.#moved();
  }

  /** Any advice was about other marks. */
  #moved() {
    this.#advising.stop();
    fill(this.#advice);
    for (const name of ["wrong", "evidence", "hinted"]) this.grid.light(name, []);
    this.#draw();
  }

  #request() {
    return { source: this.puzzle.link, marks: inRows(this.history.now, this.grid.cols) };
  }

  async #draw() {
    remember(`marks:${this.puzzle.link}`, this.history.now);
    // Not `disabled`, which would throw the keyboard's focus off the button that was just pressed.
    this.#undo.ariaDisabled = String(!this.history.canUndo);
    this.#redo.ariaDisabled = String(!this.history.canRedo);
    const drawn = await this.#drawing.run("board", { ...this.#request(), clashes: this.#form.values.clashes });
    if (!drawn) return;
    this.#drawn = drawn;
    this.grid.draw(drawn.picture);
    this.grid.light("clash", drawn.clashes);
    if (this.#status.textContent !== drawn.status) this.#status.textContent = drawn.status;
    this.#status.classList.toggle("good", drawn.solved);
    this.#describe();
  }

  #describe() {
    const givens = this.puzzle.givens.join("");
    this.grid.describe((at) => [
      this.blank[at] === UNMARKED && (this.#drawn?.names[this.history.now[at]] ?? say("cell_blank")),
      ...givenWords(givens[at], this.puzzle.chambers, at),
      ...["clash", "wrong"].map((name) => this.grid.cells[at].classList.contains(name) && say(`cell_${name}`)),
    ]);
  }

  /** @param {boolean} hint */
  async #ask(hint) {
    const advice = await this.#advising.run("advise", { ...this.#request(), hint });
    if (!advice) return;
    const { moves, wrong, evidence } = advice;
    const move = moves.length > 0;
    // One idea is one step to undo, however many marks it gives.
    for (const [at, { cell, mark }] of moves.entries()) this.#change(this.#marked(this.grid.place(cell), mark), at > 0);
    this.grid.light("wrong", wrong);
    this.grid.light("evidence", evidence);
    this.grid.light(
      "hinted",
      moves.map(({ cell }) => cell),
    );
    const closing = move ? "hint_placed" : hint && wrong.length > 0 && "hint_refused";
    fill(this.#advice, ...explained(advice), closing && el("p", { class: "help" }, say(closing)));
    if (!move) this.#describe();
  }
}
