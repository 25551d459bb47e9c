// The list of a user's scenes. Each scene is an IndexedDB database, and has a localStorage item of its own for its
// name, so two tabs never write over each other's changes. docs/storage.md has the format.

const NAME = "glassmq-scene-1:";
const LAST = "glassmq-last-scene-1:";

/**
 * Fires `change` when anything about the list changes, `moved` when `current` changes because its scene was deleted,
 * and then `lost` if another tab did that.
 */
export class Shelf extends EventTarget {
  /** The store of the first scene. The names of the others begin with it. */
  #family;
  /** The store of the scene that this tab is on. */
  current;

  /**
   * Rejects where the page may not store anything.
   * @param {string} family
   * @param {AbortSignal} signal Stops it from following other tabs.
   */
  static async open(family, signal) {
    // A browser that is killed may lose its latest localStorage items, but not a database.
    for (const { name = "" } of await indexedDB.databases()) {
      if (belongs(name, family) && localStorage.getItem(NAME + name) === null) localStorage.setItem(NAME + name, "");
    }
    return new Shelf(family, signal);
  }

  /**
   * @param {string} family
   * @param {AbortSignal} signal
   */
  constructor(family, signal) {
    super();
    this.#family = family;
    // A tab that is reloaded stays on its own scene.
    this.current = this.#choose(sessionStorage.getItem(LAST + family), localStorage.getItem(LAST + family));
    this.select(this.current);
    addEventListener("storage", (event) => this.#follow(event), { signal });
  }

  /** The store of each scene, oldest first. */
  get stores() {
    const stores = Object.keys(localStorage).flatMap((key) => (key.startsWith(NAME) ? [key.slice(NAME.length)] : []));
    return stores.filter((store) => belongs(store, this.#family)).sort();
  }

  /**
   * @param {string} store
   * @param {Record<string, string>} catalogue For a scene that was never named.
   */
  name(store, catalogue) {
    const unnamed = catalogue[store === this.#family ? "scenes.first" : "scenes.unnamed"] ?? "";
    return localStorage.getItem(NAME + store) || unnamed;
  }

  /** @param {string} store */
  select(store) {
    this.current = store;
    for (const storage of [sessionStorage, localStorage]) storage.setItem(LAST + this.#family, store);
    this.#changed();
  }

  /**
   * Adds a scene to the list, and gives the name of its store.
   * @param {string} name
   */
  add(name) {
    const store = `${this.#family}/scene-${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;
    this.rename(store, name);
    return store;
  }

  /**
   * @param {string} store
   * @param {string} name
   */
  rename(store, name) {
    localStorage.setItem(NAME + store, name);
    this.#changed();
  }

  /**
   * Deletes a scene with its store. If it was the open one, another takes its place.
   * @param {string} store
   */
  remove(store) {
    localStorage.removeItem(NAME + store);
    if (store === this.current) {
      this.current = this.stores[0] ?? this.add("");
      this.dispatchEvent(new Event("moved"));
      this.select(this.current);
    }
    indexedDB.deleteDatabase(store);
    this.#changed();
  }

  /**
   * The first of these that is in the list, or else any.
   * @param {...(string | null)} wanted
   */
  #choose(...wanted) {
    if (this.stores.length === 0) this.rename(this.#family, "");
    const { stores } = this;
    return wanted.find((store) => store !== null && stores.includes(store)) ?? stores[0] ?? this.#family;
  }

  /** @param {StorageEvent} event */
  #follow({ key, newValue }) {
    if (key === NAME + this.current && newValue === null) {
      // This tab may have made the store anew, before it heard why that had gone.
      this.remove(this.current);
      this.dispatchEvent(new Event("lost"));
    } else if (key?.startsWith(NAME)) {
      this.#changed();
    }
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * @param {string} store
 * @param {string} family
 */
const belongs = (store, family) => store === family || store.startsWith(`${family}/scene-`);
