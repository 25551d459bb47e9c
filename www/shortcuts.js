// The keyboard shortcuts. dialogs/keys.js lists them, and `Command::named` in crates/ui carries them out.

/** @type {{ command: string, keys: string[], label: string }[]} Ctrl stands for ⌘ too. */
export const SHORTCUTS = [
  { command: "play", keys: ["Space", "K"], label: "keys.play" },
  { command: "step", keys: ["→"], label: "keys.step" },
  { command: "back", keys: ["←"], label: "keys.back" },
  { command: "skip", keys: ["N"], label: "keys.skip" },
  { command: "start", keys: ["Shift+←"], label: "keys.start" },
  { command: "present", keys: ["Shift+→"], label: "time.present" },
  { command: "slower", keys: ["-"], label: "keys.slower" },
  { command: "faster", keys: ["+", "="], label: "keys.faster" },
  { command: "undo", keys: ["Ctrl+Z"], label: "shell.undo" },
  { command: "redo", keys: ["Ctrl+Shift+Z", "Ctrl+Y"], label: "shell.redo" },
  { command: "scenes", keys: ["O"], label: "scenes.title" },
  { command: "keys", keys: ["?"], label: "keys.title" },
];

/** @type {Record<string, string>} */
const NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→" };
const TAKES_EVERY_KEY = "input:not([type=range]), textarea, select, [contenteditable], dialog *, dialog, [role=menu] *";
const TAKES_SPACE = "button, summary, a";
const TAKES_ARROWS = "[role=tab], [role=tabpanel], [role=tabpanel] *, input:not(.timeline *)";

/**
 * The command that a key press asks for, unless what has focus has a use for that key.
 * @param {KeyboardEvent} event
 */
export function commandFor(event) {
  const [target] = event.composedPath();
  const isIn = (/** @type {string} */ selector) => target instanceof Element && target.matches(selector);
  if (event.defaultPrevented || event.isComposing || event.altKey || isIn(TAKES_EVERY_KEY)) return undefined;
  const key = NAMES[event.key] ?? event.key.toUpperCase();
  if (key === "Space" ? isIn(TAKES_SPACE) : /[←→]/.test(key) && isIn(TAKES_ARROWS)) return undefined;
  // Which signs need Shift depends on the keyboard.
  const shift = event.shiftKey && /[A-Z←→]/.test(key);
  const pressed = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${shift ? "Shift+" : ""}${key}`;
  return SHORTCUTS.find(({ keys }) => keys.includes(pressed))?.command;
}
