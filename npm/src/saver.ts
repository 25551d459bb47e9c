// Writes the core's changes to the store, one batch at a time. All that happens meanwhile shares the next.

import type { Core, Store } from "../bindings/core.js";
import { StoreException } from "./errors.ts";
import { DONE, nextTask } from "./pace.ts";
import type { Runtime } from "./runtime.ts";

export class Saver {
  readonly #store: Store;
  readonly #core: Core;
  #saving: Promise<void> | undefined;
  #closed = false;

  constructor(store: Store, core: Core) {
    this.#store = store;
    this.#core = core;
    globalThis.addEventListener?.("pagehide", this.#onPageHide);
  }

  /** Called with why the store is no longer this broker's. */
  onLoss: (cause: StoreException) => void = () => {};

  saveSoon(runtime: Runtime): void {
    // A microtask later, so that callers who have just had their answers get their next send into this batch.
    this.#saving ??= DONE.then(() => this.#save(runtime));
  }

  async saved(runtime: Runtime): Promise<void> {
    await this.#saving;
    this.saveSoon(runtime);
    await this.#saving;
    if (runtime.end instanceof StoreException) throw runtime.end;
  }

  /** The batch in flight may have landed all the same, and then its senders must be told so. */
  async lose(runtime: Runtime, cause: StoreException): Promise<void> {
    await this.#saving;
    runtime.stop(cause);
    await this.close().catch(() => {});
  }

  /** Saves what is left, unless the core is gone, and frees the lock. */
  async close(runtime?: Runtime): Promise<void> {
    if (this.#closed) return;
    while (runtime && this.#saving) await this.#saving;
    if (this.#closed) return;
    if (runtime && !runtime.end) this.#store.save(this.#core)?.catch(() => {});
    this.#closed = true;
    globalThis.removeEventListener?.("pagehide", this.#onPageHide);
    await this.#store.close();
  }

  async #save(runtime: Runtime): Promise<void> {
    // Acks that went at once would keep the next sends waiting for a write of their own.
    if (!runtime.end && this.#core.batchCanWait()) await nextTask();
    const saved = runtime.end || this.#closed ? undefined : this.#store.save(this.#core);
    if (!saved) {
      this.#saving = undefined;
      return runtime.noteIfIdle();
    }
    try {
      const batch = await saved;
      if (!runtime.end) this.#core.confirm(batch);
    } catch (error) {
      runtime.stop(error as StoreException);
    }
    this.#saving = undefined;
    runtime.resume();
  }

  /** A page in the back/forward cache would keep the lock from every other tab. */
  readonly #onPageHide = (event: PageTransitionEvent): void => {
    if (!event.persisted) return;
    this.#store.release();
    this.onLoss(new StoreException("released", "The page was left, so the store was let go. Open the broker again"));
  };
}
