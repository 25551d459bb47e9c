// The list of keyboard shortcuts.

import { SHORTCUTS } from "../shortcuts.js";
import { hint, make, showDialog, speaker } from "./dialog.js";

/** @param {import("./dialog.js").Setting} setting */
export function show(setting) {
  const say = speaker(setting);
  const control = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";
  const cap = (/** @type {string} */ key) =>
    make("kbd", {}, key.replace("Space", say("keys.space")).replace("Ctrl", control));
  const rows = SHORTCUTS.flatMap(({ keys, label }) => [make("dt", {}, say(label)), make("dd", {}, ...keys.map(cap))]);
  const list = make("dl", { className: "shortcuts" }, ...rows);
  showDialog(setting, say("keys.title"), [make("section", {}, hint(say("keys.when")), list)]);
}
