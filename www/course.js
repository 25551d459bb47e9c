// The lessons of one element: fetches them, keeps the address in step, and remembers which are finished.

/** @typedef {{ name: string, title: Record<string, string> }} Listed */
/**
 * What the element gives to its course.
 * @typedef {object} Classroom
 * @property {ShadowRoot} root
 * @property {import("./glassmq.js").Playground} playground
 * @property {boolean} isPage Only then does it own the address.
 * @property {Storage | undefined} storage
 * @property {(path: string) => Promise<string>} download Gives a file that is beside glassmq.js, or at a URL.
 * @property {(explain: (catalogue: Record<string, string>) => string) => void} onFailure
 * @property {AbortSignal} removed
 */

/** A key for each lesson, so that two tabs never overwrite each other's progress. */
const FINISHED = "glassmq-lesson-";
const INVITED = "glassmq-invited";
/** @param {string} lesson */
const isUrl = (lesson) => /[./]/.test(lesson);

/** The lesson that the address names. It cannot be a URL, so that no link puts a stranger's words in the page. */
export const lessonInAddress = () => /^#lesson=([\w-]+)$/.exec(location.hash)?.[1];

export class Course {
  #room;
  /** @type {string | undefined} The lesson on the stage. */
  current;
  /** Counts the requests, so that only the latest is obeyed. */
  #requests = 0;
  /** @type {Set<string>} What could not be stored lasts until the page goes. */
  #remembered = new Set();

  /** @param {Classroom} room */
  constructor(room) {
    this.#room = room;
    if (room.isPage) addEventListener("hashchange", () => this.#followAddress(), { signal: room.removed });
  }

  /** @returns {Promise<Listed[]>} */
  async index() {
    return JSON.parse(await this.#room.download("lessons/index.json"));
  }

  /** @param {string} lesson */
  isFinished(lesson) {
    return this.#remembers(FINISHED + lesson);
  }

  get invites() {
    return this.#room.isPage && !this.#remembers(INVITED);
  }

  /**
   * Opens a lesson that the reader chose.
   * @param {string} lesson
   */
  async choose(lesson) {
    if (this.#room.isPage && lesson !== lessonInAddress()) history.pushState(null, "", `#lesson=${lesson}`);
    if (await this.open(lesson)) this.#showTop();
  }

  /**
   * Resolves once it is shown, and tells whether it is. A failure leaves the stage as it was.
   * @param {string} lesson A name or a URL.
   */
  async open(lesson) {
    const { playground, download, removed } = this.#room;
    const request = ++this.#requests;
    const isWanted = () => request === this.#requests && !removed.aborted;
    try {
      const names = isUrl(lesson) ? [] : (await this.index()).map((it) => it.name);
      const number = names.indexOf(lesson) + 1;
      if (!isUrl(lesson) && number === 0) throw new RangeError(lesson);
      const file = await download(number > 0 ? `lessons/${lesson}.json` : new URL(lesson, document.baseURI).href);
      if (!isWanted()) return false;
      playground.openLesson(file, number, names.length);
    } catch (cause) {
      if (!isWanted()) return false;
      this.#putInAddress(this.current, "replaceState");
      this.#fail(lesson, cause);
      return false;
    }
    this.current = lesson;
    if (this.#room.isPage) this.#remember(INVITED);
    await playground.shown();
    return true;
  }

  /** Goes back to the reader's own scene, and drops a lesson that is on its way. */
  leave() {
    this.#requests++;
    if (this.current !== undefined) this.#room.playground.obey("home");
  }

  /** @param {string} news From the app: how the lesson stands, or which button was pressed. */
  async hear(news) {
    if (news === "advanced" || news === "finished") {
      if (news === "finished") this.#remember(FINISHED + this.current);
      await this.#showNextStep();
    } else if (news === "left") {
      if (lessonInAddress() === this.current) this.#putInAddress(undefined, "pushState");
      this.current = undefined;
    } else if (news === "decline") {
      this.#remember(INVITED);
    } else if (news === "begin" || news === "next") {
      const index = await this.index().catch((cause) => this.#fail("index.json", cause));
      const next = index?.[index.findIndex((it) => it.name === this.current) + 1];
      if (next) await this.choose(next.name);
    }
  }

  /**
   * @param {string} name
   * @param {unknown} cause A RangeError means that the course has no such lesson.
   */
  #fail(name, cause) {
    const key = cause instanceof RangeError ? "lesson.unknown" : "lesson.failed";
    const detail = cause instanceof Error ? cause.message : String(cause);
    const fill = (/** @type {string} */ placeholder) => (placeholder === "{name}" ? name : detail);
    this.#room.onFailure((catalogue) => (catalogue[key] ?? key).replace(/\{\w+\}/g, fill));
  }

  async #followAddress() {
    const lesson = lessonInAddress();
    if (lesson === undefined) this.leave();
    else if (await this.open(lesson)) this.#showTop();
  }

  /**
   * @param {string | undefined} lesson
   * @param {"pushState" | "replaceState"} how
   */
  #putInAddress(lesson, how) {
    if (!this.#room.isPage || lessonInAddress() === undefined) return;
    history[how](null, "", lesson && !isUrl(lesson) ? `#lesson=${lesson}` : location.pathname + location.search);
  }

  /** Scrolls only the panel, and so not at all where that is stacked above the stage. */
  async #showNextStep() {
    await new Promise(requestAnimationFrame);
    const step = this.#room.root.querySelector(".goals .current, .takeaway + .buttons");
    const panel = step?.closest(".lesson");
    if (!step || !panel) return;
    panel.scrollBy(0, Math.max(0, step.getBoundingClientRect().bottom - panel.getBoundingClientRect().bottom + 16));
  }

  #showTop() {
    const panel = /** @type {HTMLElement | null} */ (this.#room.root.querySelector(".lesson"));
    for (const scrolled of [panel, panel?.parentElement]) scrolled?.scrollTo(0, 0);
    panel?.focus({ preventScroll: true });
  }

  /** @param {string} key */
  #remembers(key) {
    return this.#remembered.has(key) || Boolean(this.#room.storage?.getItem(key));
  }

  /** @param {string} key */
  #remember(key) {
    this.#remembered.add(key);
    try {
      this.#room.storage?.setItem(key, "1");
    } catch {
      // A full localStorage must not stop a lesson.
    }
  }
}
