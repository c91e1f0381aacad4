// A class's names, groups and needs, as a table to correct.

import { choice, gradeChoices, typeChoices } from "./choices.js";
import { box, button, el, fill } from "./dom.js";
import { ask } from "./engine.js";
import { select } from "./form.js";
import { say, setup } from "./locale.js";

export class Roster {
  #count = el("p", { class: "help", role: "status" });
  #rows = el("ol", { class: "pupils" });
  #groups = box("stack");
  /** @type {[Group, string][]} Each group that has fields, with the name on them. */
  #shown = [];
  #turn = 0;
  #add = button(say("add_pupil"), () => this.#addPupil(), "small");

  /** @param {import("./form.js").Form} form @param {import("./class.js").SchoolClass} kept It outlives the table. */
  constructor(form, kept) {
    this.form = form;
    this.kept = kept;
    const set = (/** @type {string} */ name, /** @type {Child[]} */ ...children) => {
      const legend = el("legend", {}, say(`field_${name}`));
      const element = el("fieldset", { class: "field", tabindex: -1 }, legend, ...children);
      return form.register(name, element, element);
    };
    this.table = set("rows", this.#count, this.#rows, box("row", this.#add));
    this.groupFields = set("group", this.#groups);
    form.show({ group: false });
  }

  /** The engine says which names are one group, and each keeps what was chosen for it. */
  async groups() {
    const rows = this.kept.pupils.filter((pupil) => pupil.group.trim());
    const reply = rows.length ? await ask("groups", { rows }, new AbortController().signal, () => {}) : {};
    const found = /** @type {Results["groups"] | undefined} */ (reply.result);
    return (found?.groups ?? []).map(({ key, name }) => {
      const group = Object.assign(this.kept.groups.get(key) ?? { size: "", grade: "" }, { name });
      this.kept.groups.set(key, group);
      return group;
    });
  }

  show() {
    const { pupils, all, grows } = this.kept;
    const left = all.filter((pupil) => pupil.origin === "set" && pupil.isAbsent && !grows).map(({ name }) => name);
    const gone = left.length ? say("rows_left", { names: left.join(", ") }) : "";
    this.#count.textContent = `${say("rows_read", { count: pupils.length })} ${gone}`;
    // Few classes need a language for each pupil, so that column comes only with a list that has it.
    const hasLanguages = pupils.some((pupil) => pupil.lang);
    fill(this.#rows, ...pupils.map((pupil, place) => this.#row(pupil, place + 1, hasLanguages)));
    this.form.show({ rows: pupils.length > 0, pupils: pupils.length === 0 });
    this.#showGroups();
  }

  #addPupil() {
    this.kept.add();
    this.show();
    this.#rows.lastElementChild?.querySelector("input")?.focus();
    this.form.onEdit("rows");
  }

  /** @param {Pupil} pupil @param {number} number @param {boolean} hasLanguages */
  #row(pupil, number, hasLanguages) {
    const hasSheet = this.kept.hasSheet(pupil);
    /** @param {Column} key @param {string} heading @param {HTMLInputElement | HTMLSelectElement} control */
    const cell = (key, heading, control) => {
      const tick = control instanceof HTMLInputElement && control.type === "checkbox" ? control : null;
      if (tick) tick.checked = Boolean(pupil[key]);
      else control.value = pupil[key];
      control.disabled = hasSheet && key === "group";
      control.ariaLabel = say("of_pupil", { column: say(heading), number });
      control.addEventListener("input", () => {
        pupil[key] = tick ? (tick.checked ? "yes" : "") : control.value;
        if (!pupil.edited.includes(key)) pupil.edited.push(key);
        if (key === "group") this.#showGroups();
        this.form.onEdit("rows");
      });
      return el("label", { class: key }, el("span", {}, say(heading)), control);
    };
    const remove = button("×", () => {
      pupil.isRemoved = true;
      this.show();
      (this.#rows.children[number - 1]?.querySelector("button") ?? this.#add).focus();
      this.form.onEdit("rows");
    });
    remove.ariaLabel = say("remove_named", { name: say("pupil_numbered", { number }) });
    const languages = Object.entries({ [pupil.lang]: pupil.lang, "": say("lang_same"), ...setup.languages });
    const typed = () => el("input", { autocomplete: "off", spellcheck: "false", dir: "auto" });
    const isNew = !pupil.code && this.kept.all.some((each) => each.code);
    return el(
      "li",
      {},
      cell("name", "column_name", typed()),
      cell("group", "column_group", typed()),
      cell("type_size", "column_large", select(typeChoices(pupil.type_size), "")),
      hasLanguages && cell("lang", "column_lang", select(languages, "")),
      cell("head_start", "column_begun", el("input", { type: "checkbox" })),
      box("standing", hasSheet ? el("small", {}, pupil.code) : remove),
      isNew && el("mark", {}, say("row_new")),
    );
  }

  async #showGroups() {
    const turn = ++this.#turn;
    const groups = await this.groups();
    if (turn !== this.#turn) return;
    this.form.show({ group: groups.length > 0 });
    // The reply can come while a size is being typed, so the fields stay unless the groups have changed.
    const shown = this.#shown;
    if (
      groups.length === shown.length &&
      shown.every(([group, name], at) => group === groups[at] && name === group.name)
    )
      return;
    this.#shown = groups.map((group) => [group, group.name]);
    fill(this.#groups, ...groups.map((group) => this.#groupRow(group)));
  }

  /** @param {Group} group */
  #groupRow(group) {
    /** @param {"size" | "grade"} key @param {HTMLInputElement | HTMLSelectElement} control */
    const field = (key, control) => {
      control.value = group[key];
      control.addEventListener("input", () => ((group[key] = control.value), this.form.onEdit("group")));
      return el("label", { class: "field" }, say(`group_${key}`, { group: group.name }), control);
    };
    const grades = select([choice("", say("as_above")), ...gradeChoices()], "");
    return box("pair level", field("grade", grades), field("size", el("input", { placeholder: say("as_above") })));
  }
}
