// Labelled fields that write into one object. That object outlives them, so a change of language loses nothing.

import { box, button, el, fill, newId } from "./dom.js";
import { say, sayOr, setup } from "./locale.js";
import { save } from "./memory.js";

const TYPING_PAUSE_MS = 450;

/** @param {Choice[]} choices @param {unknown} chosen */
export function select(choices, chosen, attributes = {}) {
  const options = choices.map(([value, label]) => el("option", { value, selected: value === chosen }, label));
  return el("select", attributes, ...options);
}

/** @param {File} file @returns {Promise<Upload>} */
function read(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

export class Form {
  /** @type {Map<string, { wrapper: HTMLElement, control: HTMLElement, error: HTMLElement }>} */
  #fields = new Map();
  /** @type {Map<string, (uploads: Upload[]) => void>} */
  #keepers = new Map();
  #pause = 0;
  /** @type {string | null} */
  #beingTyped = null;
  /** Called at once. @type {(name: string) => void} */
  onEdit = () => {};
  /** Called when typing pauses. @type {(name: string) => void} */
  onChange = () => {};

  /** @param {Values} values */
  constructor(values) {
    this.values = values;
  }

  /** @param {() => unknown} submit @param {Child[]} children */
  element(submit, ...children) {
    const form = el("form", { class: "stack", novalidate: true }, ...children);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#flush();
      submit();
    });
    return form;
  }

  /** @param {string} name @param {unknown} value */
  #edited(name, value, isTyping = false) {
    if (this.#beingTyped !== name) this.#flush();
    clearTimeout(this.#pause);
    this.values[name] = value;
    save(this.values);
    this.#beingTyped = name;
    this.#showError(name, []);
    this.#fields.get(name)?.wrapper.querySelector(":scope > [role=status]")?.remove();
    this.onEdit(name);
    if (isTyping) this.#pause = window.setTimeout(() => this.#flush(), TYPING_PAUSE_MS);
    else this.#flush();
  }

  #flush() {
    const name = this.#beingTyped;
    this.#beingTyped = null;
    if (name) this.onChange(name);
  }

  /**
   * Gives a control its help and a place for errors.
   * @param {string} name @param {HTMLElement} control @param {HTMLElement} wrapper
   */
  register(name, control, wrapper, help = sayOr(`help_${name}`)) {
    const error = el("div", { class: "error", id: newId() });
    const note = help ? el("p", { class: "help", id: newId() }, help) : "";
    control.setAttribute("aria-describedby", note ? `${error.id} ${note.id}` : error.id);
    wrapper.append(note, error);
    wrapper.dataset.field = name;
    this.#fields.set(name, { wrapper, control, error });
    return wrapper;
  }

  /** @param {string} name @param {HTMLElement} control @param {string} [help] */
  #labelled(name, control, help) {
    control.id = newId();
    const label = el("label", { for: control.id }, say(`field_${name}`));
    return this.register(name, control, box("field", label, control), help);
  }

  /** @param {string} name @param {Record<string, string | number>} attributes `rows` asks for several lines. */
  text(name, { help, ...attributes } = {}) {
    const quiet = { autocomplete: "off", spellcheck: "false", autocapitalize: "off" };
    const input = el("rows" in attributes ? "textarea" : "input", { ...quiet, ...attributes });
    input.value = String(this.values[name] ?? "");
    input.addEventListener("input", () => this.#edited(name, input.value, true));
    return this.#labelled(name, input, help?.toString());
  }

  /** @param {string} name */
  number(name) {
    return this.text(name, { inputmode: "numeric" });
  }

  /** @param {string} name @param {Choice[]} choices */
  select(name, choices) {
    const control = select(choices, this.values[name]);
    this.values[name] = control.value;
    control.addEventListener("change", () => this.#edited(name, control.value));
    return this.#labelled(name, control);
  }

  /** Change what a list offers. What was chosen stays, if it can. @param {string} name @param {Choice[]} choices */
  offer(name, choices) {
    const control = this.#fields.get(name)?.control;
    if (!(control instanceof HTMLSelectElement)) return;
    fill(control, ...select(choices, this.values[name]).options);
    if (!choices.some(([value]) => value === this.values[name])) this.values[name] = choices[0][0];
    control.value = String(this.values[name]);
  }

  /**
   * Grey out what cannot be made. If that was chosen, the nearest that can takes its place, and the field says so.
   * @param {string} name @param {(value: string) => boolean} canBeMade
   */
  allow(name, canBeMade) {
    const field = this.#fields.get(name);
    if (!(field?.control instanceof HTMLSelectElement)) return;
    const { options, selectedIndex } = field.control;
    for (const option of options) option.disabled = Boolean(option.value) && !canBeMade(option.value);
    if (!options[selectedIndex]?.disabled) return;
    const distance = (/** @type {HTMLOptionElement} */ option) => Math.abs(option.index - selectedIndex);
    const [nearest] = [...options]
      .filter((each) => !each.disabled && each.value)
      .sort((a, b) => distance(a) - distance(b));
    this.values[name] = field.control.value = nearest?.value ?? "";
    save(this.values);
    const words = say("changed_to_fit", { old: options[selectedIndex].text });
    fill(
      field.wrapper.querySelector("[role=status]") ??
        field.wrapper.appendChild(el("p", { class: "help", role: "status" })),
      words,
    );
  }

  /** Tick a box as the engine would have it, until the user chooses. @param {string} name @param {boolean} isOn */
  suggest(name, isOn) {
    const control = this.#fields.get(name)?.control;
    if (control instanceof HTMLInputElement && this.values[name] == null) control.checked = isOn;
  }

  /** @param {string} name */
  check(name) {
    const input = el("input", { type: "checkbox", checked: Boolean(this.values[name]) });
    input.addEventListener("change", () => this.#edited(name, input.checked));
    return this.register(name, input, box("field", el("label", { class: "check" }, input, say(`field_${name}`))));
  }

  /** A row of buttons, of which one is down. @param {string} name @param {Choice[]} choices */
  switches(name, choices, legend = say(`field_${name}`)) {
    const group = newId();
    if (!choices.some(([value]) => value === this.values[name])) this.values[name] = choices[0][0];
    const labels = choices.map(([value, label]) => {
      const input = el("input", { type: "radio", name: group, value, checked: value === this.values[name] });
      input.addEventListener("change", () => this.#edited(name, value));
      return el("label", {}, input, el("span", {}, label));
    });
    const set = el("fieldset", { class: "field" }, el("legend", {}, legend), box("switches", ...labels));
    return this.register(name, set, set);
  }

  /** @param {string} name */
  files(name, multiple = false) {
    const [labelId, list] = [newId(), el("ul", { class: "chosen" })];
    const input = el("input", { type: "file", multiple, id: newId(), "aria-labelledby": labelId });
    const zone = el("label", { class: "drop" }, input, say("choose_files"));
    const chosen = () => /** @type {Upload[]} */ (this.values[name] ?? []);
    /** @param {Upload[]} uploads */
    const keep = (uploads) => {
      fill(list, ...uploads.map(item));
      this.#edited(name, uploads);
    };
    /** @param {Upload} upload */
    const item = (upload) => {
      const remove = button(say("remove"), () => (keep(chosen().filter((each) => each !== upload)), input.focus()));
      remove.classList.add("small");
      remove.ariaLabel = say("remove_named", { name: upload.name });
      return el("li", {}, el("span", {}, upload.name), remove);
    };
    /** @param {File[]} files */
    const take = async (files) => {
      const isLarge = files.some((file) => file.size > setup.limits.upload);
      const uploads = isLarge ? null : await Promise.all(files.map(read)).catch(() => null);
      const message = say(isLarge ? "error_large" : "error_file", { most: setup.limits.upload / 1e6 });
      this.showErrors(uploads ? [] : [{ field: name, message }], true);
      if (uploads?.length) keep(multiple ? [...chosen(), ...uploads] : uploads.slice(0, 1));
      input.value = "";
    };
    input.addEventListener("change", () => take([...(input.files ?? [])]));
    zone.addEventListener("dragover", (event) => event.preventDefault());
    zone.addEventListener("drop", (event) => (event.preventDefault(), take([...(event.dataTransfer?.files ?? [])])));
    fill(list, ...chosen().map(item));
    this.#keepers.set(name, keep);
    const label = el("span", { class: "label", id: labelId }, say(`field_${name}`));
    return this.register(name, input, box("field", label, zone, list));
  }

  /** Change a field as if the user had. @param {string} name @param {unknown} value */
  set(name, value) {
    if (Array.isArray(value)) return this.#keepers.get(name)?.(value);
    const control = this.#fields.get(name)?.control;
    if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = Boolean(value);
    else if (control && "value" in control) {
      const text = String(value ?? "");
      const isOffered =
        !(control instanceof HTMLSelectElement) || [...control.options].some((each) => each.value === text);
      if (!isOffered) control.append(el("option", { value: text }, text));
      control.value = value = text;
    }
    for (const radio of control?.querySelectorAll("input") ?? []) radio.checked = radio.value === value;
    this.#edited(name, value);
  }

  /** @param {Record<string, boolean>} shown */
  show(shown) {
    for (const [name, { wrapper }] of this.#fields) if (name in shown) wrapper.hidden = !shown[name];
  }

  /** The values, less those of fields that are hidden. */
  request() {
    const isHidden = (/** @type {string} */ name) => this.#fields.get(name)?.wrapper.hidden;
    return Object.fromEntries(Object.entries(this.values).filter(([name]) => !isHidden(name)));
  }

  /** Gives back the errors that have no field here. @param {Fault[]} errors @param {boolean} takeFocus */
  showErrors(errors, takeFocus) {
    let unplaced = errors;
    for (const [name, { wrapper, control }] of this.#fields) {
      const own = wrapper.hidden ? [] : errors.filter((each) => each.field === name);
      this.#showError(name, own);
      if (!own.length) continue;
      wrapper.closest("details")?.setAttribute("open", "");
      if (takeFocus && unplaced === errors) (control.querySelector("input") ?? control).focus();
      unplaced = unplaced.filter((each) => !own.includes(each));
    }
    return unplaced;
  }

  /** @param {string} name @param {Fault[]} errors */
  #showError(name, errors) {
    const field = this.#fields.get(name);
    if (!field) return;
    const changes = Object.entries(errors[0]?.fix ?? {}).filter(([key]) => this.#fields.has(key));
    const apply = () => (changes.forEach(([key, value]) => this.set(key, value)), field.control.focus());
    const offer = changes.length > 0 && button(say("apply_fix"), apply, "small");
    fill(field.error, ...errors.map((each) => el("p", {}, each.message)), offer);
    if (field.control.matches("input, select, textarea")) field.control.ariaInvalid = errors.length ? "true" : null;
  }
}

/** @param {string} label */
export function submitButton(label) {
  return el("button", { type: "submit", class: "button main" }, label);
}
