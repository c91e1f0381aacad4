// Teaching cards, as the lessons print them: a picture, its words and a key to its symbols.

import { box, el, image } from "./dom.js";

/** A sign is a mark drawn small, which a screen reader reads as its words.
 * @param {Span} span */
function span({ text, bold, sign }) {
  if (sign) return el("span", { class: `sign ${sign}`, role: "img", "aria-label": text });
  return bold ? el("b", {}, text) : text;
}

/** @param {Scene} scene */
function scene({ picture, paragraphs, symbols }) {
  const words = paragraphs.map((spans) => el("p", {}, ...spans.map(span)));
  const key = symbols.map(({ svg, alt }) => el("li", {}, image(svg, ""), alt));
  return box(
    "scene",
    image(picture.svg, picture.alt),
    box("stack", ...words, key.length > 0 && el("ul", { class: "symbols" }, ...key)),
  );
}

/** @param {Explanation} explanation */
export function explained({ lines, cards }) {
  return [
    ...lines.map((line) => el("p", { class: "lead" }, line)),
    ...cards.map(({ heading, lead, scenes }) =>
      box("card stack", !!heading && el("h3", {}, heading), !!lead && el("p", {}, lead), ...scenes.map(scene)),
    ),
  ];
}
