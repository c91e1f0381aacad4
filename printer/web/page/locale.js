// The page's language with its sentences, and the reader's date.

import { recall, remember } from "./memory.js";

/** @type {Setup} */
export const setup = JSON.parse(document.documentElement.dataset.setup ?? "");
export let lang = setup.fallback;
/** @type {Language} */
export let language;

export function preferredLanguage() {
  const wanted = [recall("lang") ?? "", ...navigator.languages].flatMap((tag) => [tag, tag.split("-")[0]]);
  return wanted.map((tag) => tag.toLowerCase()).find((tag) => Object.hasOwn(setup.languages, tag)) ?? setup.fallback;
}

/** @param {string} code */
export async function speak(code) {
  language = await (await fetch(`words/${code}.json`)).json();
  document.documentElement.lang = lang = code;
}

/** A sentence of web.jinja. @param {string} name @param {Record<string, string | number>} values */
export function say(name, values = {}) {
  const sentence = language.words[name.replaceAll("-", "_")];
  if (sentence === undefined) throw new Error(`web.jinja has no block ${name}`);
  return sentence.replace(/\{(\w+)\}/g, (gap, key) => String(values[key] ?? gap));
}

/** For what a later release may add to the engine before it has a sentence. @param {string} name */
export function sayOr(name, otherwise = "") {
  return name.replaceAll("-", "_") in language.words ? say(name) : otherwise;
}

/** @param {string} code */
export async function chooseLanguage(code) {
  await speak(code);
  remember("lang", code);
}

/** The reader's own date, which may not be UTC's. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
