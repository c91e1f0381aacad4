// What the engine makes of each chart.

import { explained } from "./cards.js";
import { box, button, el, fill, image } from "./dom.js";
import { say } from "./locale.js";
import { Task } from "./task.js";

/** @param {Verdict} verdict */
export function badge({ status }) {
  return el("b", { class: status === "unique" ? "badge good" : "badge" }, say(`status_${status}`));
}

/** Looking for a mend takes a while, so it waits to be asked. @param {Verdict} verdict @param {HTMLElement} place */
export function whyButton({ status, link }, place) {
  const show = async () => {
    const [task, found] = [new Task(), el("div", { class: "stack", "aria-live": "polite" })];
    fill(place, task.element, found);
    const explanation = await task.run("diagnose", { source: link });
    if (explanation) fill(found, ...explained(explanation));
  };
  return (status === "ambiguous" || status === "unsolvable") && button(say("show_why"), show, "small");
}

/** @param {Verdict} verdict @param {number} place */
export function verdictItem(verdict, place) {
  const { picture, facts, credit, message, play, status } = verdict;
  const why = box("stack why");
  const solve = status === "unique" && play && el("a", { href: play }, say("solve_here"));
  const words = box(
    "field",
    box("row", el("h3", {}, say("chart_numbered", { number: place + 1 })), badge(verdict)),
    ...[facts, credit].filter(Boolean).map((line) => el("p", {}, line)),
    !!message && el("p", {}, message),
    box("row", solve, whyButton(verdict, why)),
  );
  return el("li", {}, picture && image(picture.svg, picture.alt), words, why);
}
