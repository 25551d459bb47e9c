// The Lessons menu.

import { button, hint, make, showDialog, speaker } from "./dialog.js";

/** @param {import("./dialog.js").Setting} setting Its `notice` is a whole sentence. */
export async function show(setting) {
  const { course, playground, language, notice = "" } = setting;
  if (!course) return;
  const say = speaker(setting);
  const alert = make("p", { role: "alert" }, notice);
  const index = await course.index().catch((cause) => {
    alert.textContent ||= say("lesson.failed", { name: "index.json", cause: cause.message });
    return [];
  });
  /** @param {() => unknown} action */
  const closeAnd = (action) => () => {
    dialog.close();
    action();
  };
  const rows = index.map(({ name, title }, position) => {
    const row = button("", closeAnd(() => name === course.current || course.choose(name)));
    row.ariaCurrent = String(name === course.current);
    row.classList.toggle("met", course.isFinished(name));
    row.append(make("b", {}, `${position + 1} `), make("span", {}, title[language] ?? title.en ?? name));
    if (course.isFinished(name)) row.append(make("span", { className: "tick" }, say("lesson.finished")));
    return row;
  });
  const n = index.filter(({ name }) => course.isFinished(name)).length;
  const progress = say("lesson.progress", { n, total: index.length });
  const parts = [
    alert,
    hint(say("lesson.safe")),
    make("label", { className: "course-progress" }, progress, make("progress", { max: index.length || 1, value: n })),
    make("ol", { className: "course" }, ...rows.map((row) => make("li", {}, row))),
  ];
  const home = button(say("scenes.home"), closeAnd(() => playground.obey("home")));
  home.hidden = course.current === undefined || !setting.shelf;
  const dialog = showDialog(setting, say("lesson.menu"), [make("section", {}, ...parts, home)]);
  const suggested = rows.find((row) => row.ariaCurrent === "true") ?? rows.find((row) => !row.matches(".met"));
  if (!notice) suggested?.focus();
}
