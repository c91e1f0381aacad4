// The engine's picture of a grid, under see-through cells that take touch, mouse and keys, and speak to a screen reader.

import { box, button, el, svgAddress } from "./dom.js";
import { say } from "./locale.js";

const HOLD_MS = 500;
const LEAST_CELL_PX = 26;
/** A pointer that has gone this far, in cells, is dragging. */
const DRAG = 0.25;
/** @type {Record<string, Cell | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * A cell is its place in reading order.
 * @typedef {object} Hands
 * @property {(at: number) => boolean} takes Whether anything can be done to the cell.
 * @property {(at: number, isFirst: boolean) => void} touch A stroke starts in the cell, or comes into it.
 * @property {(at: number, low: boolean, right: boolean) => void} [lift] It ends, towards a corner of its first cell.
 * @property {(at: number) => void} [other] A right click.
 * @property {(at: number) => void} [hold]
 * @property {(at: number, key: string) => boolean} key Gives whether it used the key.
 */

export class Grid {
  #picture = el("img", { alt: "", draggable: "false" });
  /** @type {{ first: number, last: number, x: number, y: number, timer: number, mayPan: boolean } | null} */
  #stroke = null;

  /** @param {string} label @param {number} rows @param {number} cols @param {Hands} hands */
  constructor(label, rows, cols, hands) {
    this.rows = rows;
    this.cols = cols;
    this.hands = hands;
    this.cells = Array.from({ length: rows * cols }, (_, at) =>
      el("div", { role: "gridcell", tabindex: -1, "aria-readonly": hands.takes(at) ? null : "true" }),
    );
    this.cells[
      Math.max(
        0,
        this.cells.findIndex((_, at) => hands.takes(at)),
      )
    ].tabIndex = 0;
    const lines = Array.from({ length: rows }, (_, row) =>
      el("div", { role: "row" }, ...this.cells.slice(row * cols, (row + 1) * cols)),
    );
    this.overlay = el("div", { role: "grid", "aria-label": label, hidden: true }, ...lines);
    this.overlay.addEventListener("keydown", (event) => this.#keyDown(event));
    this.overlay.addEventListener("pointerdown", (event) => this.#down(event));
    this.overlay.addEventListener("pointermove", (event) => this.#move(event));
    this.overlay.addEventListener("pointerup", (event) => this.#up(event));
    this.overlay.addEventListener("pointercancel", () => this.#endStroke());
    this.overlay.addEventListener("contextmenu", (event) => event.preventDefault());
    this.frame = box("board-frame", box("board", this.#picture, this.overlay));
    const zoom = button(
      say("show_whole"),
      () => {
        zoom.textContent = say(this.element.classList.toggle("whole") ? "show_closer" : "show_whole");
      },
      "small",
    );
    this.element = box("field grid", box("row pan-cue", el("p", { class: "help" }, say("pan_cue")), zoom), this.frame);
    new ResizeObserver(() => {
      const width = this.element.clientWidth;
      // Not in this same frame, where a change of size would set the observer off again.
      if (width) requestAnimationFrame(() => this.element.classList.toggle("pans", (cols + 1) * LEAST_CELL_PX > width));
    }).observe(this.element);
    this.element.style.setProperty("--cols", String(cols));
    this.element.style.setProperty("--rows", String(rows));
  }

  /** @param {Picture} picture */
  draw({ svg, cells }) {
    this.#picture.src = svgAddress(svg);
    const [left, top, width, height] = cells.map((part) => `${100 * part}%`);
    Object.assign(this.overlay.style, { left, top, width, height });
    this.overlay.hidden = false;
    return this.#picture.decode().catch(() => {});
  }

  get pans() {
    return this.element.classList.contains("pans");
  }

  /** Bring a cell into view, and make it the one that the keyboard comes to. @param {number} at */
  reveal(at) {
    this.cells.forEach((cell, place) => (cell.tabIndex = place === at ? 0 : -1));
    if (this.pans) this.cells[at].scrollIntoView({ block: "center", inline: "center" });
  }

  /** Sketch a mark that the picture does not show yet. @param {number} at @param {string | null} mark */
  pencil(at, mark, text = "") {
    const { dataset } = this.cells[at];
    if (mark === null) delete dataset.mark;
    else Object.assign(dataset, { mark, text });
  }

  /** @param {(at: number) => (string | false)[]} contents */
  describe(contents) {
    this.cells.forEach((cell, at) => {
      const parts = contents(at).filter((part) => part !== false);
      const content = parts.reduce((first, second) => say("cell_joint", { first, second }));
      cell.ariaLabel = say("cell_label", { row: Math.floor(at / this.cols) + 1, col: (at % this.cols) + 1, content });
    });
  }

  /** The engine counts rows and columns from 1. @param {Cell} cell */
  place([row, col]) {
    return (row - 1) * this.cols + col - 1;
  }

  /** Give just these cells a class. @param {string} name @param {Cell[]} cells */
  light(name, cells) {
    const lit = new Set(cells.map((cell) => this.place(cell)));
    this.cells.forEach((cell, at) => cell.classList.toggle(name, lit.has(at)));
  }

  /** @param {number} at */
  #focus(at, preventScroll = false) {
    this.cells.forEach((cell, place) => (cell.tabIndex = place === at ? 0 : -1));
    this.cells[at].focus({ preventScroll });
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const at = this.cells.findIndex((cell) => cell === event.target);
    const arrow = ARROWS[event.key];
    if (arrow) this.#step(at, arrow, event.shiftKey);
    if (arrow || this.hands.key(at, event.key.toLowerCase())) event.preventDefault();
  }

  /**
   * With Shift it stops at every cell, so that a screen reader can read the clues, and no cell is out of reach.
   * @param {number} from @param {Cell} arrow @param {boolean} stopsAnywhere
   */
  #step(from, [down, right], stopsAnywhere) {
    let [row, col] = [Math.floor(from / this.cols) + down, (from % this.cols) + right];
    for (; row >= 0 && row < this.rows && col >= 0 && col < this.cols; row += down, col += right) {
      if (stopsAnywhere || this.hands.takes(row * this.cols + col)) return this.#focus(row * this.cols + col);
    }
  }

  /** In cells from the top left. @param {PointerEvent} event */
  #point(event) {
    const frame = this.overlay.getBoundingClientRect();
    const x = ((event.clientX - frame.left) / frame.width) * this.cols;
    const y = ((event.clientY - frame.top) / frame.height) * this.rows;
    const isInside = x >= 0 && x < this.cols && y >= 0 && y < this.rows;
    return { x, y, at: isInside ? Math.floor(y) * this.cols + Math.floor(x) : -1 };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { x, y, at } = this.#point(event);
    this.#endStroke();
    if (at < 0 || !event.isPrimary || !this.hands.takes(at)) return;
    this.#focus(at, true);
    if (event.button === 2) this.hands.other?.(at);
    if (event.button !== 0) return;
    this.overlay.setPointerCapture(event.pointerId);
    const { hold } = this.hands;
    const timer = hold ? window.setTimeout(() => (this.#endStroke(), hold(at)), HOLD_MS) : 0;
    // Where a finger moves the grid about, only a tap marks it.
    const mayPan = this.pans && event.pointerType !== "mouse";
    this.#stroke = { first: at, last: at, x, y, timer, mayPan };
    if (!mayPan) this.hands.touch(at, true);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [stroke, { x, y, at }] = [this.#stroke, this.#point(event)];
    if (!stroke) return;
    if (Math.hypot(x - stroke.x, y - stroke.y) > DRAG) clearTimeout(stroke.timer);
    if (at < 0 || at === stroke.last || stroke.mayPan) return;
    // A quick stroke is reported in leaps, so the cells between are filled in.
    const [row, col] = [Math.floor(stroke.last / this.cols), stroke.last % this.cols];
    const [down, right] = [Math.floor(y) - row, Math.floor(x) - col];
    const steps = Math.max(Math.abs(down), Math.abs(right));
    for (let step = 1; step <= steps; step++) {
      const next = Math.round(row + (down * step) / steps) * this.cols + Math.round(col + (right * step) / steps);
      if (this.hands.takes(next)) this.hands.touch(next, false);
    }
    stroke.last = at;
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [stroke, { x, y }] = [this.#stroke, this.#point(event)];
    this.#endStroke();
    if (!stroke) return;
    const isDrag = Math.hypot(x - stroke.x, y - stroke.y) > DRAG;
    if (stroke.mayPan && isDrag) return;
    if (stroke.mayPan) this.hands.touch(stroke.first, true);
    if (isDrag) this.hands.lift?.(stroke.first, y > stroke.y, x > stroke.x);
    else this.hands.lift?.(stroke.first, stroke.y % 1 > 0.5, stroke.x % 1 > 0.5);
  }

  #endStroke() {
    clearTimeout(this.#stroke?.timer);
    this.#stroke = null;
  }
}

/** @param {string} cells @param {number} cols */
export function inRows(cells, cols) {
  return Array.from({ length: cells.length / cols }, (_, row) => cells.slice(row * cols, (row + 1) * cols));
}

/** @param {string} cells @param {number} at @param {string} character */
export function withCell(cells, at, character) {
  return cells.slice(0, at) + character + cells.slice(at + 1);
}

/** What a cell holds before any mark, for a screen reader. @param {string} given @param {number[]} chambers @param {number} at */
export function givenWords(given, chambers, at) {
  const area = chambers.filter((chamber) => chamber === chambers[at]).length;
  const name = { "#": "cell_black", x: "cell_star", o: "tool_rune" }[given];
  return [
    given !== "." && (name ? say(name) : say("cell_number", { number: given })),
    area > 0 && say("cell_chamber", { number: chambers[at] + 1, area }),
  ];
}
