// The frame round the four screens, and the address that says which one is showing.

import { classScreen } from "./class-screen.js";
import { box, button, el, endScreens, fill } from "./dom.js";
import { warmUp } from "./engine.js";
import { select } from "./form.js";
import { getScreen } from "./get-screen.js";
import { chooseLanguage, lang, preferredLanguage, say, setup, speak } from "./locale.js";
import { keepFonts, keepOffline } from "./offline.js";
import { ownScreen } from "./own-screen.js";
import { playScreen, showPuzzle } from "./play-screen.js";

/** @param {string} name @param {() => Child[]} parts */
const titled = (name, parts) => () => {
  const heading = el("h1", { tabindex: -1 }, say(`screen_${name}`));
  return box("screen", box("field", heading, el("p", { class: "lead" }, say(`${name}_lead`))), ...parts());
};

/** @type {Record<string, () => HTMLElement>} */
const SCREENS = {
  get: getScreen,
  class: titled("class", classScreen),
  own: titled("own", ownScreen),
  play: titled("play", playScreen),
};

const main = el("main");
/** A screen is built when it is first shown, and then kept with all that is on it. @type {Map<string, HTMLElement>} */
const built = new Map();

function route() {
  const [wanted, ...rest] = location.hash.slice(1).split("=");
  const name = Object.hasOwn(SCREENS, wanted) ? wanted : "get";
  const screen = built.get(name) ?? SCREENS[name]();
  built.set(name, screen);
  fill(main, screen);
  document.title = say("window_title", { screen: say(`screen_${name}`) });
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  }
  if (name !== "get") warmUp();
  if (name === "play") showPuzzle(rest.join("=") || null);
}

function languageChooser() {
  const chooser = select(Object.entries(setup.languages), lang, { "aria-label": say("field_lang") });
  for (const option of chooser.options) option.lang = option.value;
  chooser.addEventListener("change", async () => {
    const wanted = chooser.value;
    try {
      await chooseLanguage(wanted);
      build();
      if (setup.worker) keepFonts();
    } catch {
      chooser.value = lang;
      main.prepend(el("p", { class: "notes", lang: wanted, role: "alert" }, setup.unloaded[wanted]));
    }
    document.querySelector("header")?.querySelector("select")?.focus();
  });
  return chooser;
}

const focusHeading = () => main.querySelector("h1")?.focus({ preventScroll: true });

function build() {
  const links = Object.keys(SCREENS).map((name) => el("a", { href: `#${name}` }, say(`screen_${name}`)));
  const header = box(
    "masthead",
    button(say("skip"), focusHeading, "skip"),
    el("a", { class: "brand", href: "#get" }, el("img", { src: "icon.svg", alt: "" }), say("site_name")),
    el("nav", { "aria-label": say("screens") }, ...links),
    languageChooser(),
  );
  const licences = setup.licences && el("a", { href: setup.licences }, say("licences"));
  endScreens();
  built.clear();
  fill(document.body, el("header", {}, header), main, el("footer", {}, el("p", {}, say("privacy")), licences));
  route();
}

try {
  await speak(preferredLanguage());
} catch (error) {
  const [code, words] = [preferredLanguage(), document.querySelector(".unloaded")];
  words?.replaceWith(el("p", { class: "lead notes", lang: code, role: "alert" }, setup.unloaded[code]));
  await new Promise(() => console.error(error));
}
build();
if (setup.worker) keepOffline();
window.addEventListener("hashchange", () => (route(), scrollTo(0, 0), focusHeading()));
// A file that misses its field would otherwise replace the page, and all that was typed.
for (const name of /** @type {const} */ (["dragover", "drop"])) {
  window.addEventListener(name, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}
