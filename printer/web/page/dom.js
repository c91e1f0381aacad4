// Making elements. Text only ever goes in as text, so nothing that a user types can become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => child !== false && child != null));
  return parent;
}

/** @param {string} names @param {Child[]} children */
export function box(names, ...children) {
  return el("div", { class: names }, ...children);
}

/** @param {string} label @param {() => unknown} action */
export function button(label, action, names = "") {
  const element = el("button", { type: "button", class: `button ${names}` }, label);
  element.addEventListener("click", action);
  return element;
}

/** @param {string} summary @param {Child[]} children */
export function folded(summary, ...children) {
  return el("details", {}, el("summary", {}, summary), box("stack", ...children));
}

/** @param {string} heading @param {Child[]} children */
export function panel(heading, ...children) {
  return el("section", { class: "panel stack" }, el("h2", {}, heading), ...children);
}

/** @param {string} svg */
export function svgAddress(svg) {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** @param {string} svg @param {string} alt */
export function image(svg, alt, names = "") {
  return el("img", { src: svgAddress(svg), alt, class: names });
}

/** @param {string[]} notes */
export function noteList(notes) {
  return notes.length > 0 && el("ul", { class: "notes" }, ...notes.map((note) => el("li", {}, note)));
}

let lastId = 0;

export function newId() {
  return `id-${++lastId}`;
}

let life = new AbortController();

/** For listeners and work that must end with the screens, when the language changes. */
export const untilRebuilt = () => ({ signal: life.signal });

export function endScreens() {
  life.abort();
  life = new AbortController();
}
