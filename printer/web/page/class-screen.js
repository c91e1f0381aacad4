// Make a class set, or reprint from one.

import { designFields, genreChoices, gradeChoices, hideIdleFields } from "./choices.js";
import { lookFields, named, offerGrades, typeChoices } from "./choices.js";
import { SchoolClass } from "./class.js";
import { box, el, fill, folded, noteList, panel } from "./dom.js";
import { Form, submitButton } from "./form.js";
import { say } from "./locale.js";
import { keptValues, parsed, recall, remember } from "./memory.js";
import { Printout } from "./printed.js";
import { Roster } from "./roster.js";
import { Task } from "./task.js";

const LIST_FIELDS = ["names", "roster", "name_column", "encoding", "skip_groups", "mode"];
const PUZZLE_FIELDS = "genre grade size each seed shared symmetry pattern stars avoid earlier mode pupils".split(" ");

/** Each may hold a pupil's name. */
const PRIVATE_FIELDS = ["names", "roster", "earlier", "keep_class"];

const values = keptValues("class", {}, { without: PRIVATE_FIELDS });
const kept = new SchoolClass();
const reprintValues = keptValues("reprint", {}, { without: ["sheet"] });

const stored = parsed(recall("class"));
if (stored?.version === 1) {
  Object.assign(values, stored.values);
  Object.assign(kept, { all: stored.all, groups: new Map(stored.groups) });
}

/** Gives whether it could. */
function keepClass() {
  const own = { ...values, seed: undefined, avoid: undefined };
  const whole = { version: 1, values: own, all: kept.all, groups: [...kept.groups] };
  return !values.keep_class || remember("class", JSON.stringify(whole));
}

/** @param {unknown} value */
const isFilled = (value) => (Array.isArray(value) ? value.length > 0 : Boolean(String(value ?? "").trim()));

/** @param {string[]} names @param {Values} from */
const some = (names, from) => Object.fromEntries(names.map((name) => [name, from[name]]));

function classForm() {
  const form = new Form(values);
  const [opening, reading, making, roster] = [new Task(form), new Task(form), new Task(form), new Roster(form, kept)];
  const printout = new Printout("download_sheets", "download_key");
  const [passedOver, advice] = [box(""), el("p", { class: "help", hidden: true }, say("keep_set"))];
  let [isOpened, isRead, checked] = [Promise.resolve(true), Promise.resolve(true), Promise.resolve()];
  const keep = () => keepClass() || form.showErrors([{ field: "keep_class", message: say("error_not_kept") }], false);

  const readList = async (asked = false) => {
    const [isGiven, rows] = [isFilled(values.names) || isFilled(values.roster), [...kept.all]];
    reading.stop();
    const found = isGiven ? await reading.run("roster", { ...some(LIST_FIELDS, values), rows }, { asked }) : null;
    fill(passedOver, noteList(found?.notes ?? []));
    if (isGiven && !found) return (form.show({ rows: false }), false);
    kept.takeList(found?.rows ?? null, rows);
    form.show({ skip_groups: Boolean(found?.hasGroups) });
    roster.show();
    keep();
    return true;
  };
  const openSet = async (asked = false) => {
    opening.stop();
    const set = isFilled(values.earlier) ? await opening.run("earlier", { earlier: values.earlier }, { asked }) : null;
    kept.bringBack(set);
    for (const [name, value] of Object.entries(set?.values ?? {})) form.set(name, value);
    values.wasShared = set?.values.shared;
    adapt();
    isRead = readList();
    return set !== null || !isFilled(values.earlier);
  };
  const make = async () => {
    if (!(await isOpened) && !(await (isOpened = openSet(true)))) return;
    if (!(await isRead) && !(await (isRead = readList(true)))) return;
    await checked;
    const [group, pupils, given] = [await roster.groups(), kept.pupils, form.request()];
    const choices = JSON.stringify([some(PUZZLE_FIELDS, given), group]);
    const mended = kept.toMend(choices);
    const rows = pupils.map((pupil) => ({ ...pupil, code: mended ? pupil.made?.code : kept.grows ? pupil.code : "" }));
    const sets = { earlier: null, [String(values.mode)]: values.earlier, made: mended && [mended] };
    const request = { ...given, shared: values.shared, names: null, roster: null, rows, group, ...sets };
    const made = await printout.make(making, "class_set", request);
    advice.hidden = !made;
    if (made) kept.remember(made.files[made.files.length - 1], choices, pupils, made.codes);
  };
  const design = designFields(form);
  const adapt = () => {
    kept.grows = isFilled(values.earlier) && values.mode === "extend";
    hideIdleFields(form, "class-set");
    // A set that grows keeps its own kind of puzzle.
    const isNew = !kept.grows;
    form.show({ names: !isFilled(values.roster), mode: isFilled(values.earlier), shared: isNew && !values.wasShared });
    form.show({ genre: isNew, each: isNew, seed: isNew, symmetry: isNew });
    if (!isNew) form.show({ pattern: false, stars: false });
    design.hidden = !isNew;
  };
  form.onEdit = () => (making.stop(), printout.withdraw(), (advice.hidden = true), adapt(), keep());
  form.onChange = (name) => {
    checked = Promise.all([checked, offerGrades(form, name)]).then(() => {});
    if (name === "keep_class" && !values.keep_class) remember("class", null);
    const [file] = /** @type {Upload[]} */ (values.roster ?? []);
    if (name === "roster" && file?.name.toLowerCase().endsWith(".json")) {
      form.set("roster", []);
      form.set("earlier", [file]);
    } else if (name === "earlier") isOpened = openSet();
    else if (LIST_FIELDS.includes(name)) isRead = readList();
  };

  const who = panel(
    say("class_who"),
    form.files("earlier"),
    opening.element,
    form.switches("mode", named("mode", ["after", "extend"])),
    form.text("names", { rows: 5, dir: "auto" }),
    form.files("roster"),
    form.number("pupils"),
    reading.element,
    passedOver,
    form.check("skip_groups"),
    roster.table,
    form.check("keep_class"),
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
    folded(say("earlier_sets"), form.files("avoid", true)),
    design,
  );
  const look = panel(say("class_how"), ...lookFields(form, "answers"));
  form.show({
    skip_groups: Boolean(values.skip_groups) || kept.all.some((each) => each.origin === "list" && each.group),
  });
  adapt();
  roster.show();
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
