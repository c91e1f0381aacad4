// Clicking a chart into an empty grid, with the engine's verdict after every change.

import { choice, genreChoices } from "./choices.js";
import { box, button, el, fill, panel } from "./dom.js";
import { Form } from "./form.js";
import { givenWords, Grid, inRows, withCell } from "./grid.js";
import { History } from "./history.js";
import { language, say, setup } from "./locale.js";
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

/** @type {Values} */
const values = { height: "5", width: "5" };
/** One for each genre and size, so that trying another loses nothing. @type {Map<string, History<Draft>>} */
const drafts = new Map();

/** @param {string} genre @param {number} rows @param {number} cols @param {(link: string) => void} add */
function editor(genre, rows, cols, add) {
  const digits = language.genres.find(({ id }) => id === genre)?.givens.match(/\d/g) ?? [];
  /** @type {Tool[]} */
  const tools = [...TOOLS[genre], ...digits.map((digit) => ({ id: digit, key: digit, given: digit })), CLEAR];
  const hasChambers = tools.some(({ id }) => id === NEW_CHAMBER);
  const empty = { givens: EMPTY.repeat(rows * cols), labels: Array(hasChambers ? rows * cols : 0).fill(0) };
  const history = drafts.get(`${genre} ${rows} ${cols}`) ?? new History(empty);
  drafts.set(`${genre} ${rows} ${cols}`, history);
  const [form, task, why] = [new Form({}), new Task(), box("stack")];
  const [status, actions] = [el("div", { role: "status", class: "row" }), box("row")];
  let brush = EMPTY;

  const draw = async () => {
    const { givens, labels } = history.now;
    fill(actions);
    fill(why);
    const verdict = await task.run("sketch", { genre, givens: inRows(givens, cols), chambers: labels });
    if (!verdict) return;
    const { link, differences } = verdict;
    const isUnique = verdict.status === "unique";
    grid.draw(verdict.picture);
    grid.light("differs", history.now === empty ? [] : differences);
    grid.describe((at) => [givens[at] === EMPTY && say("cell_blank"), ...givenWords(givens[at], verdict.chambers, at)]);
    const hasOutlines = differences.length > 0 && history.now !== empty;
    fill(status, badge(verdict), el("span", {}, hasOutlines ? say("draft_differs") : verdict.facts));
    const addIt = () => (add(link ?? ""), task.announce(say("draft_added")));
    fill(actions, isUnique ? button(say("add_draft"), addIt, "main") : whyButton(verdict, why));
  };
  /** @param {Tool} tool @param {number} at @param {boolean} isFirst */
  const apply = (tool, at, isFirst) => {
    let { givens, labels } = history.now;
    if (tool.given) {
      if (isFirst) brush = givens[at] === tool.given ? EMPTY : tool.given;
      givens = withCell(givens, at, brush);
    } else {
      const latest = Math.max(...labels) + Number(isFirst && tool.id === NEW_CHAMBER);
      labels = labels.map((label, place) => (place === at ? latest : label));
    }
    if (isFirst) history.push({ givens, labels });
    else history.now = { givens, labels };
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
    button(say("undo"), () => (history.undo(), draw()), "small"),
    button(say("redo"), () => (history.redo(), draw()), "small"),
    button(say("reset"), () => (history.push(empty), draw()), "small"),
  ];
  draw();
  return [
    grid.element,
    box("toolbar", form.switches("tool", labelled, say("tools")), box("row", ...steps)),
    status,
    actions,
    el("p", { class: "help" }, say(`draw_${genre}`)),
    task.element,
    why,
  ];
}

/** @param {(link: string) => void} add Takes a finished chart. */
export function sketchPanel(add) {
  const [form, table] = [new Form(values), box("stack")];
  const sides = Array.from({ length: setup.limits.sketch - 1 }, (_, side) => choice(`${side + 2}`, `${side + 2}`));
  const fields = [
    form.switches("genre", genreChoices()),
    box("pair", form.select("height", sides), form.select("width", sides)),
  ];
  form.onChange = () => fill(table, ...editor(String(values.genre), Number(values.height), Number(values.width), add));
  form.onChange("genre");
  return panel(say("own_draw"), ...fields, table);
}
