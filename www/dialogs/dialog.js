// What every dialog is made of. Dialogs are fetched when first opened, so an embed does not pay for them.

/**
 * What the element gives to a dialog's `show`.
 * @typedef {object} Setting
 * @property {ShadowRoot} root
 * @property {import("../glassmq.js").Playground} playground
 * @property {import("../shelf.js").Shelf} [shelf] Missing where scenes cannot be kept.
 * @property {import("../course.js").Course} [course] Missing where no lessons are offered.
 * @property {Record<string, string>} catalogue
 * @property {string} language
 * @property {string} [notice] The key of a sentence that says why the dialog opened by itself.
 */

/** @typedef {(key: string, values?: Record<string, unknown>) => string} Say */

/**
 * @param {Setting} setting
 * @returns {Say}
 */
export const speaker = ({ catalogue }) => (key, values = {}) =>
  (catalogue[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/**
 * An element. Text among its children stays text.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Name]}
 */
export function make(name, properties = {}, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [kind] More classes, as in base.css.
 */
export const button = (label, onclick, kind = "") =>
  make("button", { type: "button", className: `button ${kind}`, onclick }, label);

/** @param {string} sentence */
export const hint = (sentence) => make("p", { className: "hint" }, sentence);

/**
 * @param {string} label
 * @param {HTMLElement} control It has an id.
 */
export const field = (label, control) =>
  make("div", { className: "field" }, make("label", { htmlFor: control.id }, label), control);

/**
 * Shows a dialog in place of any other. It leaves the page when it closes.
 * @param {Setting} setting
 * @param {string} title
 * @param {Node[]} sections
 */
export function showDialog(setting, title, sections) {
  const close = button("✕", () => dialog.close(), "quiet");
  close.ariaLabel = speaker(setting)("dialog.close");
  const header = make("div", { className: "title" }, make("h2", {}, title), close);
  const dialog = make("dialog", { ariaLabel: title, lang: setting.language }, header, ...sections);
  dialog.setAttribute("closedby", "any");
  dialog.addEventListener("close", () => dialog.remove());
  /** @type {HTMLDialogElement | null} */ (setting.root.querySelector("dialog[open]"))?.close();
  setting.root.append(dialog);
  dialog.showModal();
  return dialog;
}
