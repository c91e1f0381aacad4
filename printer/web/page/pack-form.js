// The form for any pack. Its preview follows the choices, and the download is the very file that it shows.

import { choice, designFields, genreChoices, gradeChoices, hideIdleFields } from "./choices.js";
import { lookFields, named, offerGrades } from "./choices.js";
import { box, el, untilRebuilt } from "./dom.js";
import { Form, submitButton } from "./form.js";
import { language, say, today } from "./locale.js";
import { keptValues } from "./memory.js";
import { Printout } from "./printed.js";
import { Task } from "./task.js";

const A_MINUTE_MS = 60_000;
const values = keptValues("pack", { days: "1", positions: "6" });

export function packForm() {
  values.count ??= language.count;
  if (values.date === values.today) values.date = values.today = today();
  const form = new Form(values);
  const [task, printout] = [new Task(form), new Printout("download_main", "download_answers")];
  const [design, submit] = [designFields(form), submitButton(say("make_pack"))];

  const adapt = () => {
    const kind = String(values.kind);
    const [isPack, isDaily, isPractice] = [kind === "pack", kind === "daily", kind === "practice"];
    hideIdleFields(form, isDaily || kind === "starter" ? "pack" : kind);
    const techniques = language.genres.find(({ id }) => id === values.genre)?.techniques ?? [];
    form.offer("technique", [choice("", say("technique_any")), ...techniques]);
    form.show({ genre: !isDaily, date: isDaily, days: isDaily });
    form.show({ size: isPack, grade: isPack, count: isPack, seed: isPack || isPractice });
    form.show({ technique: isPractice, level: isPractice && !values.technique, positions: isPractice });
    design.hidden = !isPack;
  };
  // A first day that nobody has chosen is today, however long the page has been open.
  let [day, checked] = [String(values.today ?? ""), Promise.resolve()];
  const followToday = () => {
    if ((values.date ?? day) === day && day !== today()) form.set("date", (values.today = day = today()));
  };
  const preview = async () => {
    followToday();
    await checked;
    const printed = await task.run("pack", form.request());
    if (printed) printout.show(printed);
  };
  form.onEdit = () => (task.stop(), printout.withdraw(), adapt());
  form.onChange = (name) => ((checked = offerGrades(form, name)), preview());

  const fields = form.element(
    async () => (followToday(), await checked, printout.make(task, "pack", form.request())),
    form.select("kind", named("kind", ["pack", "starter", "guide", "daily", "practice", "course"])),
    form.switches("genre", genreChoices()),
    box(
      "pair",
      form.select("grade", [choice("", say("grade_mixed")), ...gradeChoices()]),
      form.number("count"),
      form.select("technique", [choice(String(values.technique ?? ""), "")]),
      form.select("level", gradeChoices().slice(0, -1)),
      form.number("positions"),
      form.text("size", { placeholder: say("size_usual") }),
      form.text("seed"),
      form.text("date", { type: "date" }),
      form.number("days"),
    ),
    ...lookFields(form),
    design,
    box("row until-ready", submit),
  );
  adapt();
  const shown = box("stack", el("h3", {}, say("preview")), printout.downloads, task.element, printout.pages);
  const whole = box("split pack", box("panel", fields), shown);

  // Someone who only wants a ready-made download never has to load the engine.
  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    watcher.disconnect();
    if (values.size || values.pattern) checked = offerGrades(form, "size");
    preview();
  });
  watcher.observe(whole);
  const timer = setInterval(() => values.kind === "daily" && followToday(), A_MINUTE_MS);
  untilRebuilt().signal.addEventListener("abort", () => (watcher.disconnect(), clearInterval(timer)));
  return whole;
}
