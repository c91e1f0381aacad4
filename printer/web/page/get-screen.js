// Get puzzles: plain downloads that need no engine, and then the form for any pack.

import { choice } from "./choices.js";
import { box, el, fill, image } from "./dom.js";
import { Form } from "./form.js";
import { lang, language, say, setup, today } from "./locale.js";
import { recall, remember } from "./memory.js";
import { packForm } from "./pack-form.js";
import { choosePaper, onPaper, paper, usualPaper } from "./paper.js";
import { blobAddress } from "./printed.js";
import { Task } from "./task.js";

const values = { paper: "", large_print: recall("edition")?.endsWith("large-print") ?? false };
const edition = () => `${values.paper}${values.large_print ? "-large-print" : ""}`;

/** @param {string} name */
const address = (name) => `ready/${lang}/${edition()}/${name}.pdf`;

/**
 * The engine stands in for a file that is out of reach: with no network, or after a static copy's last day.
 * @param {Task} task @param {() => string} named @param {string} label @param {Record<string, string>} attributes
 */
function download(task, named, label, attributes = {}) {
  const link = el("a", { class: "button", ...attributes }, label);
  const point = () => Object.assign(link, { href: address(named()), download: `${named()}-${edition()}.pdf` });
  for (const event of ["pointerenter", "focus"]) link.addEventListener(event, point);
  link.addEventListener("click", async (event) => {
    point();
    if (!setup.worker) return;
    event.preventDefault();
    const response = await fetch(link.href).catch(() => null);
    const printed = response?.ok ? null : await task.run("ready", { ready: named(), edition: edition() });
    const href = response?.ok ? URL.createObjectURL(await response.blob()) : printed && blobAddress(printed.files[0]);
    if (href) el("a", { href, download: link.download }).click();
  });
  return point();
}

/** @param {Task} task @param {Genre} genre */
function shelf(task, { id, name: genre, example }) {
  /** @param {string} kind @param {string} label */
  const link = (kind, label, name = label) =>
    download(task, () => `${id}-${kind}`, label, { "aria-label": say("ready_named", { genre, name }) });
  const graded = language.grades
    .filter((grade) => grade.isReady)
    .map((grade) => link(grade.id, grade.name, say("ready_graded", { grade: grade.name })));
  return box(
    "panel shelf",
    box(
      "shelf-head",
      image(example, say("example_alt", { genre })),
      el("div", {}, el("h3", {}, genre), el("p", {}, say(`about_${id}`))),
    ),
    box("row even", link("starter", say("kind_starter")), link("guide", say("kind_guide"))),
    box("field", el("p", { class: "help" }, say("ready_eight")), box("row even", ...graded)),
  );
}

export function getScreen() {
  const [form, task, first, shelves] = [new Form(values), new Task(), box("row"), box("shelves")];
  const papers = ["a4", "letter"].map((name) => choice(name, say(`paper_${name}`)));
  const readyPaper = () => (papers.some(([name]) => name === paper) ? paper : usualPaper());
  values.paper = readyPaper();
  const choices = box("row level", form.switches("paper", papers, say("field_edition")), form.check("large_print"));
  const showLinks = () => {
    const starter = () => `${language.genres[0].id}-starter`;
    fill(
      first,
      download(task, starter, say("get_starter"), { class: "button main large" }),
      download(task, () => `daily-${today()}`, say("get_daily"), { class: "button large" }),
    );
    fill(shelves, ...language.genres.map((genre) => shelf(task, genre)));
  };
  form.onChange = (name) => {
    remember("edition", edition());
    if (name === "paper" && values.paper !== readyPaper()) choosePaper(values.paper);
    showLinks();
  };
  onPaper(() => values.paper !== readyPaper() && form.set("paper", readyPaper()));
  showLinks();
  const samples = ["rules", "puzzles", "lesson"].map((name) =>
    el("img", { class: "sheet", src: `samples/${lang}/${name}.svg`, alt: say(`sample_${name}`) }),
  );
  const heading = el("h1", { tabindex: -1 }, say("get_heading"));
  return box(
    "screen",
    box(
      "hero",
      box("stack", heading, el("p", { class: "lead" }, say("get_lead")), first, choices, task.element),
      box("fan", ...samples),
    ),
    el("section", { class: "stack" }, el("h2", { class: "ruled" }, say("ready_heading")), shelves),
    el("section", { class: "stack" }, el("h2", { class: "ruled" }, say("pack_heading")), packForm()),
  );
}
