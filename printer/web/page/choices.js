// Fields that several forms share: which puzzles, and how their pages look.

import { box, folded, untilRebuilt } from "./dom.js";
import { language, say, sayOr, setup } from "./locale.js";
import { ask } from "./engine.js";
import { choosePaper, onPaper, paper } from "./paper.js";

/** @typedef {import("./form.js").Form} Form */

const UP_FRONT = ["paper", "type_size", "hints"];

/** @returns {Choice[]} */
export const genreChoices = () => language.genres.map(({ id, name }) => [id, name]);

/** @returns {Choice[]} */
export const gradeChoices = () => language.grades.map(({ id, name }) => [id, name]);

/** @param {string[]} more Sizes that must be offered too. @returns {Choice[]} */
export function typeChoices(...more) {
  const offered = language.options.find(({ name }) => name === "type_size")?.choices ?? [];
  const sizes = [...new Set([...offered, ...more.filter(Boolean)])];
  return [["", say("type_usual")], ...sizes.map((points) => choice(points, say("type_large", { points })))];
}

/** @param {string} value @param {string} label @returns {Choice} */
export const choice = (value, label) => [value, label];

/** @param {string} prefix @param {string[]} ids */
export const named = (prefix, ids) => ids.map((id) => choice(id, sayOr(`${prefix}_${id}`, id)));

/** Give the page options that have no value yet their usual ones. @param {Values} values */
function addUsualLook(values) {
  // A phone could not reach the address of `serve`, so only a hosted copy offers its own.
  const here = setup.worker ? location.origin + location.pathname : "";
  const usual = Object.fromEntries(language.options.map(({ name, usual }) => [name, usual]));
  Object.assign(values, { ...usual, qr_site: here, ...values, paper });
}

/** @param {Form} form @param {PageOption} option */
function optionField(form, { name, usual, choices, isSwitch }) {
  if (isSwitch) return form.check(name);
  if (name === "type_size") return form.select(name, typeChoices());
  if (!choices.length) return form.text(name, name === "title" ? { autocapitalize: "sentences" } : {});
  const auto = usual === null ? [choice("", say(`${name}_auto`))] : [];
  const field = form.select(name, [...auto, ...named(name, choices)]);
  if (name !== "paper") return field;
  field.addEventListener("change", () => choosePaper(String(form.values.paper)));
  onPaper(() => form.values.paper !== paper && form.set("paper", paper));
  return field;
}

/** A field for each page option that the engine declares. @param {Form} form @param {string[]} without */
export function lookFields(form, ...without) {
  addUsualLook(form.values);
  const options = language.options.filter(({ name }) => !without.includes(name));
  /** @param {(option: PageOption) => boolean} test */
  const fields = (test, isUpFront = false) =>
    options
      .filter((each) => UP_FRONT.includes(each.name) === isUpFront && test(each))
      .map((each) => optionField(form, each));
  const isText = (/** @type {PageOption} */ each) => !each.isSwitch && !each.choices.length;
  return [
    box("pair", ...fields((each) => !each.isSwitch, true)),
    ...fields((each) => each.isSwitch, true),
    folded(
      say("more_options"),
      ...fields((each) => isText(each) && each.name === "title"),
      box("pair", ...fields((each) => each.choices.length > 0)),
      box("checks", ...fields((each) => each.isSwitch)),
      ...fields((each) => isText(each) && each.name !== "title"),
    ),
  ];
}

/** @param {Form} form */
export function designFields(form) {
  form.values.stars ??= true;
  const symmetry = form.select("symmetry", named("symmetry", language.symmetries));
  return folded(say("design"), symmetry, form.text("pattern"), form.check("stars"));
}

/** Hide the fields that mean nothing beside the others. @param {Form} form */
export function hideIdleFields(form, command = "pack") {
  const choices = language.genres.find(({ id }) => id === form.values.genre)?.choices ?? [];
  form.show(Object.fromEntries(language.options.map(({ name, commands }) => [name, commands.includes(command)])));
  form.show({ pattern: choices.includes("pattern"), stars: choices.includes("stars") });
  if (!form.values.qr) form.show({ qr_site: false });
  form.allow("type_size", (points) => Number(points) <= language.largestType[String(form.values.paper)]);
  form.suggest("coordinates", Boolean(form.values.hints));
  form.suggest("codes", command !== "class-set" && !form.values.type_size);
}

const DECIDE_THE_GRADES = ["kind", "genre", "size", "pattern", "symmetry", "stars"];

/** After a change to this field, offer only the grades that can be made. @param {Form} form @param {string} name */
export async function offerGrades(form, name) {
  if (!DECIDE_THE_GRADES.includes(name)) return;
  const asked = () => Object.fromEntries(DECIDE_THE_GRADES.map((field) => [field, form.request()[field]]));
  const before = asked();
  const { result } = await ask("grades", before, untilRebuilt().signal, () => {});
  const grades = /** @type {Results["grades"] | undefined} */ (result)?.grades;
  if (JSON.stringify(before) === JSON.stringify(asked()))
    form.allow("grade", (grade) => grades?.includes(grade) ?? true);
}
