// Get puzzles: plain downloads that need no engine, and then the form for any pack.

import { choice } from "./choices.js";
import { box, el, fill, image } from "./dom.js";
import { Form } from "./form.js";
import { lang, language, say, setup, today, usualPaper } from "./locale.js";
import { recall, remember } from "./memory.js";
import { packForm } from "./pack-form.js";
import { blobAddress } from "./printed.js";
import { Task } from "./task.js";

const values = { edition: recall("edition") ?? usualPaper() };

/** @param {string} name @param {string} label @param {Record<string, string>} attributes */
function download(name, label, attributes = {}) {
  const href = `ready/${lang}/${values.edition}/${name}.pdf`;
  return el("a", { class: "button", href, download: `${name}-${values.edition}.pdf`, ...attributes }, label);
}

/** A static copy has a few weeks of days ready-made. After those, the engine makes the day's. @param {Task} task */
function dailyLink(task) {
  const [day, days] = [today(), setup.days];
  const link = download(`daily-${day}`, say("get_daily"), { class: "button large" });
  if (!days || (days[0] <= day && day <= days[1])) return link;
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    const printed = await task.run("ready", { ready: `daily-${day}`, ...values });
    if (printed) el("a", { href: blobAddress(printed.files[0]), download: link.download }).click();
  });
  return link;
}

/** @param {Genre} genre */
function shelf({ id, name: genre, example }) {
  /** @param {string} kind @param {string} label */
  const link = (kind, label, name = label) =>
    download(`${id}-${kind}`, label, { "aria-label": say("ready_named", { genre, name }) });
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
  const usual = usualPaper();
  const edition = form.switches("edition", [
    choice("a4", say("paper_a4")),
    choice("letter", say("paper_letter")),
    choice(`${usual}-large-print`, say("edition_large_print")),
  ]);
  const showLinks = () => {
    const starter = download(`${language.genres[0].id}-starter`, say("get_starter"), { class: "button main large" });
    fill(first, starter, dailyLink(task));
    fill(shelves, ...language.genres.map(shelf));
  };
  form.onChange = () => (remember("edition", values.edition), showLinks());
  showLinks();
  const samples = ["rules", "puzzles", "lesson"].map((name) =>
    el("img", { class: "sheet", src: `samples/${lang}/${name}.svg`, alt: say(`sample_${name}`) }),
  );
  const heading = el("h1", { tabindex: -1 }, say("get_heading"));
  return box(
    "screen",
    box(
      "hero",
      box("stack", heading, el("p", { class: "lead" }, say("get_lead")), first, edition, task.element),
      box("fan", ...samples),
    ),
    el("section", { class: "stack" }, el("h2", { class: "ruled" }, say("ready_heading")), shelves),
    el("section", { class: "stack" }, el("h2", { class: "ruled" }, say("pack_heading")), packForm()),
  );
}
