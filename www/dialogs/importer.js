// Takes a scene from a file or the clipboard, and shows where its mistakes are.

import { button, field, make, speaker } from "./dialog.js";

/** As `limits::FILE` in crates/sim. A larger file is refused without being read. */
const LARGEST = 4 << 20;
/** Characters shown on each side of a mistake. */
const CONTEXT = 40;

/**
 * @param {import("./dialog.js").Setting} setting
 * @param {(json: string, name: string) => void} accept Called only with a good scene.
 */
export function importer(setting, accept) {
  const say = speaker(setting);
  const text = make("textarea", { id: "scene-import", spellcheck: false, autocapitalize: "off" });
  const problems = make("div", { role: "alert" });
  const picker = make("input", { type: "file", accept: ".json,application/json", hidden: true, onchange: readFile });
  let name = say("scenes.imported");

  /** @param {(Node | string)[]} parts */
  function refuse(...parts) {
    problems.replaceChildren(...parts);
    problems.scrollIntoView({ block: "nearest" });
  }

  function submit() {
    const json = text.value;
    if (json.trim() === "") return refuse(say("scenes.nothing"));
    /** @type {[line: number, column: number, sentence: string][]} */
    const mistakes = JSON.parse(setting.playground.mistakes(json));
    if (mistakes.length === 0) return accept(json, name);
    const lines = json.split("\n");
    const parts = mistakes.map(([line, column, says]) => [make("p", {}, says), excerpt(lines[line - 1] ?? "", column)]);
    refuse(...parts.flat());
  }

  async function readFile() {
    const file = picker.files?.[0];
    picker.value = "";
    if (!file) return;
    if (file.size > LARGEST) return refuse(say("file.tooLarge", { max: LARGEST }));
    try {
      text.value = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    } catch (error) {
      return refuse(say(error instanceof TypeError ? "scenes.notUtf8" : "dialog.failed", { name: file.name, error }));
    }
    name = file.name.replace(/\.json$/i, "");
    submit();
  }

  const buttons = [
    button(say(setting.shelf ? "scenes.importNew" : "scenes.importHere"), submit),
    button(say("scenes.choose"), () => picker.click()),
  ];
  const actions = make("div", { className: "buttons" }, ...buttons, picker);
  return make("section", {}, make("h3", {}, say("scenes.import")), field(say("scenes.paste"), text), actions, problems);
}

/**
 * The part of a line around a mistake, with the character at fault marked.
 * @param {string} line
 * @param {number} column From 1.
 */
function excerpt(line, column) {
  const [characters, at] = [[...line], column - 1];
  const before = characters.slice(Math.max(0, at - CONTEXT), at).join("").trimStart();
  const after = characters.slice(column, at + CONTEXT).join("");
  return make("pre", {}, before, make("mark", {}, characters[at] ?? " "), after);
}
