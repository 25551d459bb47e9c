// Defines <glass-mq>. Everything else it needs is fetched from beside this file, once for the whole page.

/** @typedef {{ consumers: number, pending: number, enqueued: number, dequeued: number }} Stats */
/** @typedef {Record<string, string>} Catalogue */
/**
 * The app that crates/ui/src/lib.rs exports.
 * @typedef {object} Playground
 * @property {(language: string, catalogue: string) => void} setText
 * @property {() => Promise<void>} shown
 * @property {() => void} play
 * @property {() => void} pause
 * @property {() => void} step
 * @property {(command: string) => void} obey
 * @property {(scene: string) => void} load
 * @property {(store: string, scene?: string) => void} openStore
 * @property {(lesson: string, number: number, total: number) => void} openLesson
 * @property {(schema: string) => string | undefined} sceneFile
 * @property {() => string | undefined} visiting
 * @property {(scene: string) => string} mistakes
 * @property {(destination: string) => string} stats
 * @property {() => void} destroy
 */

/** The files in styles/, in the order of the cascade. */
const STYLES = ["base", "layout", "player", "dialogs", "stage", "chips", "side", "forms", "dock", "why", "views", "lesson"];
/** The files in each language's folder under text/. */
const AREAS = ["shell", "time", "dialogs", "stage", "forms", "panels", "why", "views", "lesson"];
const PREFERENCES = ["lang", "theme"];
const DARK = "(prefers-color-scheme: dark)";

/** @param {string} path */
const beside = (path) => new URL(path, import.meta.url).href;

/** @param {string} path */
const importBeside = (path) => import(/* @vite-ignore */ beside(path));

/** @param {string} path */
async function fetchText(path) {
  const response = await fetch(beside(path));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.text();
}

/** @type {Map<string, Promise<unknown>>} */
const downloads = new Map();

/**
 * Shares a download among all elements. One that fails is tried again by the next to ask.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} download
 */
function once(name, download) {
  if (!downloads.has(name)) {
    const started = download();
    started.catch(() => downloads.delete(name));
    downloads.set(name, started);
  }
  return /** @type {Promise<T>} */ (downloads.get(name));
}

const loadModule = () =>
  once("module", async () => {
    const module = await importBeside("glassmq-ui.js");
    await module.default();
    return module;
  });

/** @returns {Promise<typeof import("./course.js")>} */
const loadCourse = () => importBeside("course.js");

const loadStyles = () =>
  once("styles", async () => {
    const files = await Promise.all(STYLES.map((name) => fetchText(`styles/${name}.css`)));
    return new CSSStyleSheet().replace(files.join("\n"));
  });

/**
 * @param {string} language
 * @returns {Promise<Catalogue>}
 */
const loadCatalogue = (language) =>
  once(language, async () => {
    const files = await Promise.all(AREAS.map((area) => fetchText(`text/${language}/${area}.json`)));
    return Object.assign({}, ...files.map((file) => JSON.parse(file)));
  });

/** A sandboxed frame throws at the mere mention of localStorage. */
function preferences() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** A failure is shown on the page, so it is no fault that nobody awaits it. */
function readiness() {
  /** @type {PromiseWithResolvers<void>} */
  const ready = Promise.withResolvers();
  ready.promise.catch(() => {});
  return ready;
}

export class GlassMQElement extends HTMLElement {
  static observedAttributes = ["lang", "lesson"];

  #root = this.attachShadow({ mode: "open" });
  /** @type {Playground | undefined} */
  #playground;
  /** @type {Catalogue} */
  #catalogue = {};
  /** @type {AbortController | undefined} Aborted when the element leaves the page. */
  #visit;
  #ready = readiness();
  /** @type {import("./shelf.js").Shelf | undefined} The user's scenes, where they can be kept. */
  #shelf;
  /** @type {import("./course.js").Course | undefined} */
  #course;
  /** It begins with a lesson that has yet to come, and until then does not even open the reader's store. */
  #awaitsLesson = false;

  /** Resolves once the scene is on the stage, and rejects if the element cannot start. */
  get ready() {
    return this.#ready.promise;
  }

  play() {
    this.#running.play();
  }

  pause() {
    this.#running.pause();
  }

  /** Pauses, and moves on by one hop. Resolves once that is shown. */
  step() {
    this.#running.step();
    return this.#running.shown();
  }

  /**
   * Replaces the scene and empties the store, and resolves once it is shown. Throws, and changes nothing, if the scene
   * is not valid.
   * @param {object | string} scene A scene, or its JSON.
   */
  load(scene) {
    this.#running.load(typeof scene === "string" ? scene : JSON.stringify(scene));
    return this.#running.shown();
  }

  /**
   * The console's counters, as the stage shows them. All are 0 for a destination that no running broker has.
   * @param {string} destination Such as `queue://orders`.
   * @returns {Stats}
   */
  stats(destination) {
    return JSON.parse(this.#running.stats(destination));
  }

  connectedCallback() {
    const visit = (this.#visit = new AbortController());
    addEventListener("glassmq-panic", (event) => this.#fail(/** @type {CustomEvent} */ (event).detail), visit);
    this.#start(visit.signal).catch((error) => visit.signal.aborted || this.#fail(error));
  }

  disconnectedCallback() {
    this.#visit?.abort();
    this.#playground?.destroy();
    this.#playground = undefined;
    this.#root.replaceChildren();
    this.#ready.reject(new Error("<glass-mq> was removed from the page"));
    this.#ready = readiness();
  }

  /**
   * @param {string} name
   * @param {string | null} old
   * @param {string | null} value
   */
  attributeChangedCallback(name, old, value) {
    if (!this.#playground) return;
    if (name === "lang") this.#translate().catch(reportError);
    else if (!value) this.#course?.leave();
    else if (value !== old) this.#openCourse().then((course) => course?.open(value), reportError);
  }

  get #running() {
    if (!this.#playground) throw new Error("<glass-mq> is not running: await its `ready` first");
    return this.#playground;
  }

  get #isPage() {
    return this.getAttribute("mode") === "full";
  }

  get #language() {
    const wanted = [this.lang, ...navigator.languages].find((tag) => /^(en|zh)\b/i.test(tag));
    return wanted?.toLowerCase().startsWith("zh") ? "zh-CN" : "en";
  }

  /** @param {AbortSignal} removed */
  async #start(removed) {
    for (const name of this.#isPage ? PREFERENCES : []) {
      const value = preferences()?.getItem(`glassmq-${name}`);
      if (value) this.setAttribute(name, value);
    }
    const teaching = this.#isPage || this.hasAttribute("lesson") ? loadCourse() : undefined;
    const modules = Promise.all([loadModule(), importBeside("shortcuts.js"), this.#openShelf(removed), teaching]);
    modules.catch(() => {});
    // Words and styles come first, so that the wait for the module, or its failure, can be shown.
    const [styles] = await Promise.all([loadStyles(), this.#translate()]);
    if (removed.aborted) return;
    this.#root.adoptedStyleSheets = [styles];
    this.#say("status", this.#catalogue["shell.loading"] ?? "");
    const [{ Playground }, { commandFor }, shelf, lessons] = await modules;
    if (removed.aborted) return;

    const mount = document.createElement("div");
    // A browser's translator replaces text nodes that Yew holds on to.
    mount.translate = false;
    this.#root.replaceChildren(mount);
    const persist = this.getAttribute("persist");
    const lesson = () => (this.#isPage && lessons?.lessonInAddress()) || this.getAttribute("lesson");
    [this.#shelf, this.#course, this.#awaitsLesson] = [shelf, undefined, Boolean(lesson())];
    const store = () => (this.#awaitsLesson ? undefined : (shelf?.current ?? persist));
    this.#playground = new Playground(mount, {
      get store() {
        return store();
      },
      sceneName: () => shelf?.name(shelf.current, this.#catalogue),
      openDialog: this.#openDialog.bind(this),
      hasCourse: () => this.#course !== undefined,
      invites: () => this.#course?.invites ?? false,
      tellCourse: (/** @type {string} */ news) => this.#course?.hear(news),
      isDark: () => (this.getAttribute("theme") ?? (matchMedia(DARK).matches ? "dark" : "light")) === "dark",
      choose: this.#choose.bind(this),
    });
    const onKey = (/** @type {Event} */ event) => {
      const command = commandFor(event);
      if (!command) return;
      event.preventDefault();
      this.#playground?.obey(command);
    };
    (this.#isPage ? document : this).addEventListener("keydown", onKey, { signal: removed });
    const course = lessons && (await this.#openCourse());
    mount.hidden = this.#awaitsLesson;
    await this.#translate();
    if (this.#awaitsLesson) {
      // The app needs its words before it can tell of a mistake.
      await this.#playground?.shown();
      const opened = await course?.open(lesson() ?? "");
      mount.hidden = this.#awaitsLesson = false;
      if (!opened) this.#playground?.obey("home");
    }
    await this.#playground?.shown();
    if (!removed.aborted) this.#ready.resolve();
  }

  async #openCourse() {
    const { Course } = await loadCourse();
    const [root, playground, isPage, removed] = [this.#root, this.#playground, this.#isPage, this.#visit?.signal];
    if (!playground || !removed) return undefined;
    const download = (/** @type {string} */ path) => once(path, () => fetchText(path));
    const onFailure = this.#lessonFailed.bind(this);
    this.#course ??= new Course({ root, playground, isPage, removed, download, onFailure, storage: preferences() });
    return this.#course;
  }

  /**
   * An element that has nothing else to show says only that. Any other opens its menu.
   * @param {(catalogue: Catalogue) => string} explain
   */
  #lessonFailed(explain) {
    const sentence = explain(this.#catalogue);
    if (this.#isPage || !this.#awaitsLesson) return void this.#openDialog("lessons", sentence);
    this.#playground?.destroy();
    this.#playground = undefined;
    this.#say("alert", sentence);
    this.#ready.reject(new Error(sentence));
  }

  /** @param {AbortSignal} removed */
  async #openShelf(removed) {
    const persist = this.getAttribute("persist");
    if (persist === null) return undefined;
    /** @type {typeof import("./shelf.js")} */
    const { Shelf } = await importBeside("shelf.js");
    // Where nothing can be stored there is no list, and the app says why.
    const shelf = await Shelf.open(persist, removed).catch(() => undefined);
    const isHome = () => this.#playground?.visiting() === undefined;
    shelf?.addEventListener("change", () => this.#playground?.shown());
    shelf?.addEventListener("moved", () => isHome() && this.#playground?.openStore(shelf.current));
    shelf?.addEventListener("lost", () => isHome() && this.#openDialog("scenes", "scenes.deletedElsewhere"));
    return shelf;
  }

  /**
   * @param {string} name A file in dialogs/.
   * @param {string} [notice]
   */
  async #openDialog(name, notice) {
    const { show } = await importBeside(`dialogs/${name}.js`);
    const [root, playground, shelf, catalogue] = [this.#root, this.#playground, this.#shelf, this.#catalogue];
    if (playground) show({ root, playground, shelf, course: this.#course, catalogue, language: this.#language, notice });
  }

  async #translate() {
    const language = this.#language;
    const catalogue = await loadCatalogue(language);
    if (language !== this.#language) return;
    this.#catalogue = catalogue;
    this.#playground?.setText(language, JSON.stringify(catalogue));
    if (this.#isPage) {
      document.documentElement.lang = language;
      document.title = catalogue["shell.title"] ?? "";
    }
  }

  /**
   * @param {string} name One of PREFERENCES.
   * @param {string} value
   */
  #choose(name, value) {
    this.setAttribute(name, value);
    if (this.#isPage) preferences()?.setItem(`glassmq-${name}`, value);
  }

  /** @param {unknown} cause */
  #fail(cause) {
    this.#playground = undefined;
    this.#say("alert", `${this.#catalogue["shell.failed"] ?? "GlassMQ:"} ${cause}`);
    this.#ready.reject(cause);
  }

  /**
   * Shows a sentence in place of the app.
   * @param {string} role
   * @param {string} textContent
   */
  #say(role, textContent) {
    this.#root.replaceChildren(Object.assign(document.createElement("p"), { role, textContent }));
  }
}

if (!customElements.get("glass-mq")) customElements.define("glass-mq", GlassMQElement);
