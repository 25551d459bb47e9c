// My scenes: the list to switch among, the open scene's name, copy and export, and import.

import { button, field, hint, make, showDialog, speaker } from "./dialog.js";
import { importer } from "./importer.js";

/** @typedef {import("../shelf.js").Shelf} Shelf */

const SCHEMA = new URL("../scene.schema.json", import.meta.url).href;
const LONGEST_NAME = 100;

/** @param {import("./dialog.js").Setting} setting */
export function show(setting) {
  new ScenesDialog(setting);
}

class ScenesDialog {
  #setting;
  #say;
  #dialog;
  #list = make("ul", { className: "shelf" });
  #name = make("input", { id: "scene-name", maxLength: LONGEST_NAME, autocomplete: "off" });
  #problem = make("p", { role: "alert" });
  /** The store whose deletion waits to be confirmed. */
  #doomed = "";

  /** @param {import("./dialog.js").Setting} setting */
  constructor(setting) {
    const { shelf, notice } = (this.#setting = setting);
    const say = (this.#say = speaker(setting));
    const sections = [this.#thisScene(), importer(setting, (json, name) => this.#create(name, json))];
    if (shelf) {
      const add = make("div", {}, button(say("scenes.new"), () => this.#create(say("scenes.unnamed")), "primary"));
      sections.unshift(make("section", {}, hint(say("scenes.saved")), this.#list, add));
    }
    this.#problem.textContent = notice ? say(notice) : "";
    this.#dialog = showDialog(setting, say("scenes.title"), [this.#problem, ...sections]);

    const redraw = () => shelf && this.#drawList(shelf);
    shelf?.addEventListener("change", redraw);
    this.#dialog.addEventListener("close", () => shelf?.removeEventListener("change", redraw));
    redraw();
  }

  get #title() {
    const { playground, shelf, catalogue } = this.#setting;
    return playground.visiting() ?? shelf?.name(shelf.current, catalogue) ?? this.#say("scenes.unnamed");
  }

  get #isOwn() {
    return this.#setting.shelf !== undefined && this.#setting.playground.visiting() === undefined;
  }

  #thisScene() {
    const [say, { shelf, playground }] = [this.#say, this.#setting];
    const json = make("textarea", { id: "scene-export", readOnly: true });
    const shown = Object.assign(field(say("scenes.json"), json), { hidden: true });
    const reveal = (/** @type {string} */ file) => {
      [shown.hidden, json.value] = [false, file];
      json.select();
    };
    const copyName = () => (this.#isOwn ? say("scenes.copyOf", { name: this.#title }) : this.#title);
    /** @type {[string, (file: string) => void][]} */
    const actions = [
      ["scenes.download", (file) => download(`${this.#title}.json`, file)],
      ["scenes.show", reveal],
    ];
    const copy = this.#isOwn ? "scenes.duplicate" : "scenes.keep";
    if (shelf) actions.unshift([copy, (file) => this.#create(copyName(), file)]);
    const buttons = actions.map(([label, act]) =>
      button(say(label), () => {
        const file = playground.sceneFile(SCHEMA);
        if (file === undefined) this.#complain(say("scenes.notOpen"));
        else act(file);
      }),
    );

    // Saved with every key, and never written to while it has focus, which would break an input method's composition.
    this.#name.oninput = () => this.#attempt(() => shelf?.rename(shelf.current, this.#name.value.trim()));
    this.#name.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      this.#dialog.close();
    };
    const name = this.#isOwn ? [field(say("scenes.name"), this.#name)] : [];
    const rest = [make("div", { className: "buttons" }, ...buttons), hint(say("scenes.setupOnly")), shown];
    return make("section", {}, make("h3", {}, say("scenes.this")), ...name, ...rest);
  }

  /**
   * @param {Shelf} shelf
   * @param {string} [focus] The id of the button that should have focus, if not the one that has it now.
   */
  #drawList(shelf, focus = this.#setting.root.activeElement?.id) {
    this.#list.replaceChildren(...shelf.stores.map((store) => this.#row(shelf, store)));
    if (focus !== this.#name.id) this.#name.value = this.#title;
    if (focus) this.#setting.root.getElementById(focus)?.focus();
  }

  /**
   * @param {Shelf} shelf
   * @param {string} store
   */
  #row(shelf, store) {
    const [say, name] = [this.#say, shelf.name(store, this.#setting.catalogue)];
    const [openId, deleteId] = [`open ${store}`, `delete ${store}`];
    const ask = (/** @type {string} */ doomed) => () => {
      this.#doomed = doomed;
      this.#drawList(shelf, deleteId);
    };
    if (store === this.#doomed) {
      const remove = () => {
        shelf.remove(store);
        this.#drawList(shelf, `open ${shelf.current}`);
      };
      const question = make("p", { id: "scene-question" }, say("scenes.confirm", { name }));
      const cancel = Object.assign(button(say("shell.cancel"), ask("")), { id: deleteId });
      cancel.setAttribute("aria-describedby", question.id);
      return make("li", { className: "asking" }, question, button(say("scenes.confirmYes"), remove, "danger"), cancel);
    }
    const isOpen = this.#isOwn && store === shelf.current;
    const open = button(name, () => (isOpen ? this.#dialog.close() : this.#open(shelf, store)), "open");
    const remove = button(say("scenes.delete"), ask(store), "quiet");
    Object.assign(open, { id: openId, ariaCurrent: String(isOpen) });
    Object.assign(remove, { id: deleteId, ariaLabel: say("scenes.deleteNamed", { name }) });
    return make("li", {}, open, remove);
  }

  /**
   * @param {string} wanted Its name, which gets a number if it is taken.
   * @param {string} [json] The scene, if not the starter.
   */
  #create(wanted, json) {
    const { shelf, playground, catalogue } = this.#setting;
    this.#attempt(() => {
      if (!shelf) {
        playground.load(json ?? "");
        return this.#dialog.close();
      }
      const taken = shelf.stores.map((store) => shelf.name(store, catalogue));
      let name = wanted;
      for (let number = 2; taken.includes(name); number++) name = `${wanted} ${number}`;
      this.#open(shelf, shelf.add(name), json);
    });
  }

  /**
   * @param {Shelf} shelf
   * @param {string} store
   * @param {string} [json] The scene, if the store is new.
   */
  #open(shelf, store, json) {
    this.#setting.playground.openStore(store, json);
    shelf.select(store);
    this.#dialog.close();
  }

  /** @param {() => unknown} change It throws if the browser has no room. */
  #attempt(change) {
    try {
      change();
    } catch (error) {
      this.#complain(this.#say("dialog.failed", { error }));
    }
  }

  /** @param {string} sentence */
  #complain(sentence) {
    this.#problem.textContent = sentence;
    this.#problem.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {string} name
 * @param {string} json
 */
function download(name, json) {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  make("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
