// Print my own: charts that are pasted, dropped or drawn.

import { hideIdleFields, lookFields } from "./choices.js";
import { box, el, fill, noteList, panel } from "./dom.js";
import { Form, submitButton } from "./form.js";
import { say } from "./locale.js";
import { keptValues } from "./memory.js";
import { Printout } from "./printed.js";
import { sketchPanel } from "./sketch.js";
import { Task } from "./task.js";
import { verdictItem } from "./verdicts.js";

const values = keptValues("own", { charts: "", files: [] }, { lasts: true });

export function ownScreen() {
  const form = new Form(values);
  const [judging, making] = [new Task(form), new Task(form)];
  const [printout, list] = [new Printout("download_main", "download_answers"), box("stack")];

  const judge = async () => {
    const { charts, files } = values;
    const isGiven = String(charts).trim() || /** @type {Upload[]} */ (files).length;
    judging.stop();
    const found = isGiven ? await judging.run("verdicts", { charts, files }) : null;
    if (!found) return;
    const { verdicts, notes } = found;
    const good = verdicts.filter(({ status }) => status === "unique").length;
    judging.announce(say("verdict_count", { good, count: verdicts.length }));
    form.show({ skip_faulty: good < verdicts.length });
    fill(list, noteList(notes), el("ol", { class: "verdicts" }, ...verdicts.map(verdictItem)));
  };
  const isSource = (/** @type {string} */ name) => name === "charts" || name === "files";
  form.onEdit = (name) => {
    making.stop();
    printout.withdraw();
    hideIdleFields(form);
    if (isSource(name)) fill(list);
  };
  form.onChange = (name) => isSource(name) && judge();

  /** @param {string} link */
  const add = (link) => {
    const isNew = !String(values.charts).split(/\s+/).includes(link);
    if (isNew) form.set("charts", `${String(values.charts).trimEnd()}\n${link}\n`.trimStart());
    return isNew;
  };
  const bring = [form.text("charts", { rows: 5 }), form.files("files", true), judging.element, list];
  const print = [
    ...lookFields(form),
    form.check("skip_faulty"),
    box("row", submitButton(say("make_pack"))),
    making.element,
    printout.downloads,
    printout.pages,
  ];
  const panels = box(
    "halves own",
    panel(say("own_bring"), ...bring),
    sketchPanel(add),
    panel(say("own_print"), ...print),
  );
  form.show({ skip_faulty: false });
  hideIdleFields(form);
  judge();
  return [form.element(() => printout.make(making, "own", form.request()), panels)];
}
