// Stuck on paper: the ways to open a puzzle.

import { choice } from "./choices.js";
import { box, button, el, fill, image, panel } from "./dom.js";
import { Form, submitButton } from "./form.js";
import { language, say, today } from "./locale.js";
import { keptValues, recall, remember } from "./memory.js";
import { Player } from "./player.js";
import { Task } from "./task.js";

const values = keptValues("play", { puzzle: "1" }, { without: ["sheet"] });
/** @type {(link: string | null) => void} */
let follow = () => {};

/** Show the puzzle that the page's address names; with none, the one from last time. @param {string | null} link */
export const showPuzzle = (link) => follow(link);

function downloads() {
  return language.genres.flatMap(({ id, name: genre }) => [
    choice(`${id}-starter`, say("ready_named", { genre, name: say("kind_starter") })),
    ...language.grades
      .filter((grade) => grade.isReady)
      .map((grade) => {
        const name = say("ready_graded", { grade: grade.name });
        return choice(`${id}-${grade.id}`, say("ready_named", { genre, name }));
      }),
  ]);
}

export function playScreen() {
  const [form, table] = [new Form(values), el("div")];
  const task = new Task(form);
  let shown = "";
  values.day = today();

  /** @param {"open_link" | "open_sheet" | "open_ready"} job @param {Values} request */
  const open = async (job, request, asked = true) => {
    const puzzle = await task.run(job, request, { asked });
    if (!puzzle) return;
    remember("puzzle", (shown = puzzle.link));
    if (location.hash.startsWith("#play")) history.replaceState(null, "", puzzle.play);
    fill(table, new Player(puzzle).element);
    if (asked) table.querySelector("h2")?.focus();
  };
  follow = (named) => {
    const link = named ?? (shown || recall("puzzle"));
    if (!link || link === shown) return;
    if (named) {
      fill(table);
      shown = "";
      form.set("way", "link");
      form.set("source", named);
    }
    open("open_link", { source: link }, false);
  };

  const adapt = () => {
    const { way } = values;
    form.show({ source: way === "link", ready: way === "ready", set: way === "sheet", sheet: way === "sheet" });
    form.show({ day: way === "day", puzzle: way === "ready" || way === "sheet" });
  };
  form.onEdit = adapt;
  const jobs = /** @type {const} */ ({ link: "open_link", day: "open_link", ready: "open_ready", sheet: "open_sheet" });
  const ways = Object.keys(jobs).map((way) => choice(way, say(`open_${way}`)));
  const tries = language.genres.map(({ name, first, example }) => {
    const element = button(name, () => open("open_link", { source: first }), "pictured");
    element.prepend(image(example, ""));
    return element;
  });
  const fields = form.element(
    () => open(jobs[/** @type {keyof jobs} */ (values.way)], { source: values.day, ...form.request() }),
    form.switches("way", ways),
    form.text("source", { autocapitalize: "characters", autocorrect: "off", enterkeyhint: "go" }),
    form.text("day", { type: "date" }),
    form.files("set"),
    box("pair", form.select("ready", downloads()), form.text("sheet"), form.number("puzzle")),
    box("row", submitButton(say("open"))),
    task.element,
  );
  adapt();
  return [table, box("halves", panel(say("open_heading"), fields), panel(say("or_try"), box("tries", ...tries)))];
}
