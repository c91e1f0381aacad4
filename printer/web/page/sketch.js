// Clicking a chart into an empty grid, with the engine's verdict after every change.

import { choice, genreChoices } from "./choices.js";
import { box, button, el, fill, panel } from "./dom.js";
import { Form } from "./form.js";
import { givenWords, Grid, inRows, withCell } from "./grid.js";
import { History } from "./history.js";
import { language, say, setup } from "./locale.js";
import { keptValues, parsed } from "./memory.js";
import { Task } from "./task.js";
import { badge, whyButton } from "./verdicts.js";

const EMPTY = ".";
const [NEW_CHAMBER, GROW_CHAMBER] = ["new_chamber", "grow_chamber"];

/** @typedef {{ id: string, key: string, given?: string }} Tool */
/** @typedef {{ givens: string, labels: number[] }} Draft */

/** @type {Tool} */
const CLEAR = { id: "clear", key: "delete", given: EMPTY };
/** Beside the numbers that the engine allows. @type {Record<string, Tool[]>} */
const TOOLS = {
  shakashaka: [{ id: "black", key: "b", given: "#" }],
  rukkuea: [],
  putteria: [
    { id: NEW_CHAMBER, key: "n" },
    { id: GROW_CHAMBER, key: "a" },
    { id: "star", key: "s", given: "x" },
    { id: "rune", key: "r", given: "o" },
  ],
};

const values = keptValues("sketch", { height: "5", width: "5" }, { lasts: true });

/** @typedef {(link: string) => boolean} Add Takes a finished chart, and gives whether it is new to the list. */

/** @param {string} genre @param {number} rows @param {number} cols @param {Add} add */
function editor(genre, rows, cols, add) {
  const digits = language.genres.find(({ id }) => id === genre)?.givens.match(/\d/g) ?? [];
  /** @type {Tool[]} */
  const tools = [...TOOLS[genre], ...digits.map((digit) => ({ id: digit, key: digit, given: digit })), CLEAR];
  const hasChambers = tools.some(({ id }) => id === NEW_CHAMBER);
  const empty = { givens: EMPTY.repeat(rows * cols), labels: Array(hasChambers ? rows * cols : 0).fill(0) };
  const blank = JSON.stringify(empty);
  // One for each genre and size, so that trying another loses nothing.
  const history = new History(`draft:${genre} ${rows} ${cols}`, (stored) => {
    const { givens, labels } = parsed(stored) ?? {};
    return stored && givens?.length === empty.givens.length && labels?.length === empty.labels.length ? stored : blank;
  });
  /** @returns {Draft} */
  const now = () => parsed(history.now);
  const [form, task, why] = [new Form({}), new Task(), box("stack")];
  const [status, actions] = [el("div", { role: "status", class: "row" }), box("row")];
  let [brush, isUnwalling] = [EMPTY, false];

  const draw = async () => {
    const [{ givens, labels }, isBlank] = [now(), history.now === blank];
    fill(actions);
    fill(why);
    const verdict = await task.run("sketch", { genre, givens: inRows(givens, cols), chambers: labels });
    if (!verdict) return;
    const { link, differences } = verdict;
    const isUnique = verdict.status === "unique";
    grid.draw(verdict.picture);
    grid.light("differs", isBlank ? [] : differences);
    grid.describe((at) => [givens[at] === EMPTY && say("cell_blank"), ...givenWords(givens[at], verdict.chambers, at)]);
    if (isBlank) return void fill(status);
    fill(status, badge(verdict), el("span", {}, differences.length ? say("draft_differs") : verdict.facts));
    const addIt = () => task.announce(say(add(link ?? "") ? "draft_added" : "draft_there"));
    fill(actions, isUnique ? button(say("add_draft"), addIt, "main") : whyButton(verdict, why));
  };
  /** @param {Tool} tool @param {number} at @param {boolean} isFirst */
  const apply = (tool, at, isFirst) => {
    let { givens, labels } = now();
    // In an empty cell, Clear takes it out of its chamber.
    if (isFirst) isUnwalling = tool === CLEAR && givens[at] === EMPTY;
    if (isUnwalling) labels = labels.map((label, place) => (place === at ? 0 : label));
    else if (tool.given) {
      if (isFirst) brush = givens[at] === tool.given ? EMPTY : tool.given;
      givens = withCell(givens, at, brush);
    } else {
      const latest = Math.max(...labels) + Number(isFirst && tool.id === NEW_CHAMBER);
      labels = labels.map((label, place) => (place === at ? latest : label));
    }
    if (isFirst) history.push(JSON.stringify({ givens, labels }));
    else history.now = JSON.stringify({ givens, labels });
    draw();
  };
  const inHand = () => tools.find(({ id }) => id === form.values.tool) ?? CLEAR;
  const grid = new Grid(say("draft_grid"), rows, cols, {
    takes: () => true,
    touch: (at, isFirst) => apply(inHand(), at, isFirst),
    other: (at) => apply(CLEAR, at, true),
    key: (at, key) => {
      const wanted = key === "backspace" ? CLEAR.key : key;
      const tool = key === "enter" || key === " " ? inHand() : tools.find((each) => each.key === wanted);
      if (tool) apply(tool, at, true);
      return Boolean(tool);
    },
  });

  const labelled = tools.map(({ id }) => choice(id, /\d/.test(id) ? id : say(`tool_${id}`)));
  const steps = [
    button(say("undo"), () => (history.travel("undo"), draw()), "small"),
    button(say("redo"), () => (history.travel("redo"), draw()), "small"),
    button(say("reset"), () => (history.push(blank), draw()), "small"),
  ];
  draw();
  const element = box(
    "stack",
    grid.element,
    box("toolbar", form.switches("tool", labelled, say("tools")), box("row", ...steps)),
    status,
    actions,
    el("p", { class: "help" }, say(`draw_${genre}`)),
    task.element,
    why,
  );
  history.serve(element, () => element.isConnected && draw());
  return element;
}

/** @param {Add} add */
export function sketchPanel(add) {
  const [form, table] = [new Form(values), box("stack")];
  const sides = Array.from({ length: setup.limits.sketch - 1 }, (_, side) => choice(`${side + 2}`, `${side + 2}`));
  const fields = [
    form.switches("genre", genreChoices()),
    box("pair", form.select("height", sides), form.select("width", sides)),
  ];
  form.onChange = () => fill(table, editor(String(values.genre), Number(values.height), Number(values.width), add));
  form.onChange("genre");
  return panel(say("own_draw"), ...fields, table);
}
