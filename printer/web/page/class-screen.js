// Make a class set, or reprint from one.

import { designFields, genreChoices, gradeChoices, hideIdleFields } from "./choices.js";
import { lookFields, typeChoices } from "./choices.js";
import { box, el, fill, folded, noteList, panel } from "./dom.js";
import { Form, submitButton } from "./form.js";
import { say } from "./locale.js";
import { Printout } from "./printed.js";
import { Roster } from "./roster.js";
import { Task } from "./task.js";

const LIST_FIELDS = ["names", "roster", "name_column", "encoding"];

/** @type {Values} */
const values = {};
const kept = { pupils: /** @type {Pupil[]} */ ([]), groups: new Map() };
/** @type {Values} */
const reprintValues = {};

/** @param {unknown} value */
const isFilled = (value) => (Array.isArray(value) ? value.length > 0 : Boolean(String(value ?? "").trim()));

function classForm() {
  const form = new Form(values);
  const [reading, making, roster] = [new Task(form), new Task(form), new Roster(form, kept)];
  const printout = new Printout("download_sheets", "download_key");
  const [passedOver, advice] = [box(""), el("p", { class: "help", hidden: true }, say("keep_set"))];
  let isRead = Promise.resolve(true);

  const readList = async (asked = false) => {
    const list = Object.fromEntries(LIST_FIELDS.map((name) => [name, values[name]]));
    const isGiven = isFilled(values.names) || isFilled(values.roster);
    reading.stop();
    const found = isGiven ? await reading.run("roster", list, { asked }) : { rows: [], notes: [] };
    if (!found) return false;
    roster.show(found.rows);
    fill(passedOver, noteList(found.notes));
    return true;
  };
  const make = async () => {
    if (!(await isRead) && !(await (isRead = readList(true)))) return;
    const groups = await roster.groups();
    const request = { ...form.request(), names: null, roster: null, rows: kept.pupils, group: groups };
    advice.hidden = !(await printout.make(making, "class_set", request));
  };
  const look = panel(say("class_how"), ...lookFields(form, "answers"));
  const design = designFields(form);
  const adapt = () => {
    hideIdleFields(form);
    form.show({ names: !isFilled(values.roster) });
    // A set that grows keeps its own kind of puzzle, and its look.
    const isNew = !isFilled(values.extend);
    form.show({ genre: isNew, grade: isNew, size: isNew, each: isNew, seed: isNew, shared: isNew, symmetry: isNew });
    if (!isNew) form.show({ pattern: false, stars: false });
    look.hidden = design.hidden = !isNew;
  };
  form.onEdit = () => (making.stop(), printout.withdraw(), (advice.hidden = true), adapt());
  form.onChange = (name) => LIST_FIELDS.includes(name) && (isRead = readList());

  const who = panel(
    say("class_who"),
    form.text("names", { rows: 6, dir: "auto" }),
    form.files("roster"),
    form.number("pupils"),
    reading.element,
    passedOver,
    roster.table,
    folded(say("reading_options"), form.text("name_column"), form.text("encoding")),
  );
  const what = panel(
    say("class_what"),
    form.switches("genre", genreChoices()),
    box(
      "pair",
      form.select("grade", gradeChoices()),
      form.text("size", { placeholder: say("size_usual") }),
      form.number("each"),
      form.text("seed"),
    ),
    roster.groupFields,
    form.check("shared"),
    folded(say("earlier_sets"), form.files("avoid", true), form.files("extend")),
    design,
  );
  roster.show(kept.pupils);
  adapt();
  const result = box("stack", box("row", submitButton(say("make_class"))), making.element, printout.downloads, advice);
  return form.element(make, box("halves", who, box("stack", what, look, result)), printout.pages);
}

function reprintForm() {
  const form = new Form(reprintValues);
  const [task, printout] = [new Task(form), new Printout("download_main")];
  form.onEdit = () => (task.stop(), printout.withdraw());
  const fields = form.element(
    () => printout.make(task, "reprint", form.request()),
    el("p", {}, say("reprint_lead")),
    form.files("set"),
    box("pair", form.text("sheet", { help: say("reprint_help") }), form.select("type_size", typeChoices())),
    form.check("key"),
    box("row", submitButton(say("make_reprint"))),
    task.element,
    printout.downloads,
  );
  const whole = folded(say("reprint_heading"), box("halves", fields, printout.pages));
  whole.className = "panel";
  return whole;
}

export const classScreen = () => [reprintForm(), classForm()];
