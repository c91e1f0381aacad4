// One puzzle being marked, with Check and Hint.

import { explained } from "./cards.js";
import { named } from "./choices.js";
import { Clock } from "./clock.js";
import { box, button, el, fill, folded } from "./dom.js";
import { Form } from "./form.js";
import { givenWords, Grid, inRows, withCell } from "./grid.js";
import { History } from "./history.js";
import { language, say } from "./locale.js";
import { MARKINGS, NOTE, UNMARKED } from "./marking.js";
import { recall, remember } from "./memory.js";
import { Task } from "./task.js";

export class Player {
  #form = new Form({ clashes: recall("clashes") !== "false", clock: recall("clock") !== "false" });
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
  /** The marks in the picture on show. */
  #pictured = "";
  #ahead = button(say("first_ideas"), () => this.#skipAhead());

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.marking = MARKINGS[puzzle.genre];
    this.blank = puzzle.blank.join("");
    this.history = new History(`marks:${puzzle.link}`, (marks) => this.#fitted(marks ?? ""));
    if (puzzle.marks) this.history.push(this.#fitted(puzzle.marks.join("")));
    this.clock = new Clock(`clock:${puzzle.link}`);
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
      if (name === "tool") return;
      remember(name, String(this.#form.values[name]));
      this.#draw();
    };
    this.element = this.#layOut();
    this.#draw();
  }

  #layOut() {
    const { genre, facts, credit, rules, code } = this.puzzle;
    const name = language.genres.find(({ id }) => id === genre)?.name;
    const reset = button(
      say("reset"),
      () => (this.clock.isStopped && this.clock.reset(), this.#change(this.blank)),
      "small",
    );
    const tools = this.#form.switches("tool", named("tool", Object.keys(this.marking.tools)), say("tools"));
    const table = box(
      "panel stack",
      box("caption", el("h2", { tabindex: -1 }, name), el("p", {}, facts), this.clock.element),
      !!credit && el("p", { class: "help" }, credit),
      this.grid.element,
      box("toolbar", tools, box("row", this.#undo, this.#redo, reset)),
      this.#status,
      this.#drawing.element,
    );
    const marking = folded(say("marking_heading"), el("p", {}, say(`play_${genre}`)), el("p", {}, say("play_keys")));
    const help = [
      Object.assign(marking, { open: true }),
      folded(say("rules_heading"), ...rules.map((rule) => el("p", {}, rule))),
      !!code && el("p", { class: "help" }, say("own_code", { code })),
    ];
    const asks = [false, true].map((hint) => button(say(hint ? "hint" : "check"), () => this.#ask(hint), "main large"));
    const side = box("stack", box("row even", ...asks), this.#ahead, this.#advising.element, this.#advice);
    const settings = [this.#form.check("clashes"), this.#form.check("clock")];
    const element = box("halves player", table, box("panel stack", side, ...settings, ...help));
    this.history.serve(element, () => element.isConnected && this.#moved());
    return element;
  }

  /** As many of these marks as fit the puzzle. @param {string} marks */
  #fitted(marks) {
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
    this.history.travel(way);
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
    const marks = this.history.now;
    this.#pencil();
    this.clock.element.hidden = !this.#form.values.clock;
    this.#ahead.textContent = say(marks === this.blank ? "first_ideas" : "more_ideas");
    // Not `disabled`, which would throw the keyboard's focus off the button that was just pressed.
    this.#undo.ariaDisabled = String(!this.history.canUndo);
    this.#redo.ariaDisabled = String(!this.history.canRedo);
    const drawn = await this.#drawing.run("board", { ...this.#request(), clashes: this.#form.values.clashes });
    if (!drawn) return;
    const isJustSolved = drawn.solved && this.#drawn?.solved === false;
    this.#drawn = drawn;
    this.clock.isStopped = drawn.solved;
    this.grid.draw(drawn.picture).then(() => this.#drawn === drawn && ((this.#pictured = marks), this.#pencil()));
    this.grid.light("clash", drawn.clashes);
    if (this.#status.textContent !== drawn.status) this.#status.textContent = drawn.status;
    this.#status.classList.toggle("good", drawn.solved);
    if (isJustSolved) this.#status.scrollIntoView({ block: "nearest" });
    this.#describe();
  }

  /** What is kept is shown at once, however long the engine takes to draw it. */
  #pencil() {
    const { chambers, givens } = this.puzzle;
    const clues = givens.join("").replaceAll(/\D/g, " ");
    [...this.history.now].forEach((mark, at) => {
      const isNew = this.#pictured !== "" && mark !== this.#pictured[at];
      if (!isNew) return this.grid.pencil(at, null);
      const area = chambers.filter((chamber) => chamber === chambers[at]).length;
      const note = mark === NOTE && (area ? "×" : "•");
      this.grid.pencil(at, mark, `${clues[at].trim()}${note || (mark === this.marking.oneToAChamber ? area : "")}`);
    });
    this.#describe();
  }

  #describe() {
    const [givens, marks] = [this.puzzle.givens.join(""), this.history.now];
    this.grid.describe((at) => [
      this.blank[at] === UNMARKED && (this.puzzle.names[marks[at]] ?? say("cell_blank")),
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
    this.#make(moves);
    this.grid.light("wrong", wrong);
    this.grid.light("evidence", evidence);
    const closing = move ? "hint_placed" : hint && wrong.length > 0 && "hint_refused";
    fill(this.#advice, ...explained(advice), closing && el("p", { class: "help" }, say(closing)));
    this.#describe();
    this.#advice.scrollIntoView({ block: "nearest" });
    const [cell] = [...wrong, ...moves.map(({ cell }) => cell)];
    if (cell) this.grid.reveal(this.grid.place(cell));
  }

  /** They are one step to undo, however many. @param {Move[]} moves */
  #make(moves) {
    for (const [at, { cell, mark }] of moves.entries()) this.#change(this.#marked(this.grid.place(cell), mark), at > 0);
    this.grid.light(
      "hinted",
      moves.map(({ cell }) => cell),
    );
  }

  async #skipAhead() {
    const found = await this.#advising.run("ahead", this.#request());
    if (!found) return;
    const { moves, names } = found;
    this.#make(moves);
    fill(
      this.#advice,
      el("p", {}, moves.length ? say("ideas_placed", { names: names.join(" · ") }) : say("ideas_over")),
    );
    if (moves.length && this.grid.pans) this.grid.reveal(this.grid.place(moves[0].cell));
    else this.grid.element.scrollIntoView({ block: "nearest" });
  }
}
