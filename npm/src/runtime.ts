// Drives the core in real time. A call gets its answer from the broker at once if it can, but listeners and timers
// run in a later microtask, when the core is not busy. So a listener may call anything.

import { type Core, Ending, type Verb } from "../bindings/core.js";
import { IllegalStateException, type JMSException, type StoreException } from "./errors.ts";
import { type Host, type Inlet, type Link, runAll } from "./host.ts";
import type { Message } from "./message.ts";
import type { BrokerOptions } from "./options.ts";
import { Alarm, Clock, DONE, Pace, SLICE_MILLIS } from "./pace.ts";
import type { Saver } from "./saver.ts";

export class Runtime {
  readonly host: Host;
  readonly clock = new Clock();
  readonly saver: Saver | undefined;
  readonly onError: (error: unknown) => void;
  /** Resolves once the core is gone, to the failure if that was why. */
  readonly closed: Promise<StoreException | undefined>;
  /** Why the core is gone. */
  end: JMSException | undefined;

  readonly #core: Core;
  readonly #closeTimeout: number;
  readonly #pace = new Pace();
  readonly #alarm = new Alarm(() => this.resume());
  #announceClosed: (failure: StoreException | undefined) => void = () => {};
  readonly #idlers: (() => void)[] = [];
  #awake = false;
  #busyListeners = 0;
  /** Whose listener is on the stack. */
  #calling: Link | undefined;

  constructor(core: Core, host: Host, saver: Saver | undefined, options: BrokerOptions) {
    const { onError = console.warn, closeTimeout = 2000 } = options;
    this.#core = core;
    this.host = host;
    this.saver = saver;
    // Stored messages may expire too.
    this.clock.exact = saver !== undefined;
    // In a microtask of its own, so that nothing is left half done if it throws.
    this.onError = (error) => queueMicrotask(() => onError(error));
    this.#closeTimeout = closeTimeout;
    this.closed = new Promise((resolve) => (this.#announceClosed = resolve));
    this.#wake();
  }

  /** The core, for a call that tells it the time itself, or needs none. */
  core(): Core {
    if (this.end) throw this.end;
    this.#wake();
    return this.#core;
  }

  coreNow(): Core {
    const core = this.core();
    core.advance(this.clock.read());
    return core;
  }

  /** The end of a call, by the number that the core gave it. With 0 it is over, and only its effects are awaited. */
  answer(call: number, next?: () => void): Promise<void> {
    if (call === 0) return this.#pace.next;
    return new Promise((resolve, reject) => this.host.callers.set(call, { resolve: () => resolve(), reject, next }));
  }

  /** For an object's `ready`, which nobody need look at. */
  ready(call: number): Promise<void> {
    const ready = this.answer(call);
    ready.catch(this.onError);
    return ready;
  }

  hasMaster(): boolean {
    return !this.end && [0, 1, 2].some((index) => this.#core.brokerStatus(index) === "master");
  }

  async call(verb: Verb, id: number): Promise<void> {
    return this.answer(this.coreNow().call(verb, id));
  }

  /** Closing twice, or after the broker, does nothing. */
  close(verb: Verb, id: number): Promise<void> {
    return this.end ? DONE : this.call(verb, id);
  }

  /** The message that a `receive` or a browser gets. */
  message(call: number, signal?: AbortSignal): Promise<Message | null> {
    if (call === 0) {
      const message = this.host.take();
      return this.#pace.next === DONE ? Promise.resolve(message) : this.#pace.next.then(() => message);
    }
    const answer = new Promise<Message | null>((resolve, reject) => this.host.callers.set(call, { resolve, reject }));
    if (!signal) return answer;
    const abort = () => {
      if (!this.end && this.core().cancelReceive(call)) this.host.failed(call, signal.reason);
    };
    signal.addEventListener("abort", abort);
    return answer.finally(() => signal.removeEventListener("abort", abort));
  }

  /** Waits for a close, which waits for listeners. One of those may be what awaits it, and would wait for ever. */
  async outwaitListeners(closing: Promise<unknown>, links: Link[]): Promise<void> {
    if (!links.some((link) => link.busyListeners > 0)) return void (await closing);
    let timer;
    const timeout = new Promise((resolve) => (timer = setTimeout(resolve, this.#closeTimeout)));
    try {
      await Promise.race([closing, timeout]);
    } finally {
      clearTimeout(timer);
    }
  }

  /** Closing at once would acknowledge the message of a listener that may yet fail. */
  async closeAfterListener(inlet: Inlet | undefined, close: () => Promise<void>): Promise<void> {
    if (!inlet?.running) return close();
    const closing = new Promise<void>((resolve) => inlet.afterListener.push(() => resolve(close())));
    return this.awaitClose(closing, inlet.connection);
  }

  async awaitClose(closing: Promise<void>, link: Link): Promise<void> {
    if (this.isInListener(link)) closing.catch(this.onError);
    else await this.outwaitListeners(closing, [link]);
  }

  /** Whether one of the connection's listeners, or with none named any listener, is making the present call. */
  isInListener(link = this.#calling): boolean {
    return link !== undefined && link === this.#calling;
  }

  /** Resolves once the core has had its turn. */
  caughtUp(): Promise<void> {
    this.core();
    return this.#pace.next;
  }

  /** Resolves once all changes so far are durable. */
  async stored(): Promise<void> {
    await this.caughtUp();
    await this.saver?.saved(this);
  }

  idle(): Promise<void> {
    if (this.end) return DONE;
    this.#wake();
    return new Promise((resolve) => this.#idlers.push(resolve));
  }

  /** Goes on, in a task that has just begun. */
  resume(): void {
    this.clock.read();
    this.#pace.beginSlice();
    this.#run();
  }

  /** Lets go of the core. Every call that still waits fails. */
  stop(failure?: StoreException): void {
    if (this.end) return;
    const { host } = this;
    const end = (this.end = failure ?? new IllegalStateException("The broker is closed"));
    for (const call of host.callers.keys()) host.failed(call, end);
    if (failure) for (const connection of host.links.keys()) host.exception(connection, failure);
    if (failure && host.links.size === 0) this.onError(failure);
    runAll(host.followUps);
    host.inlets.clear();
    this.#alarm.set(Infinity);
    this.#core.free();
    runAll(this.#idlers);
    this.#announceClosed(failure);
  }

  #wake(): void {
    if (this.#awake) return;
    this.#awake = true;
    this.#pace.next.then(this.#run);
  }

  readonly #run = (): void => {
    if (this.end) return;
    const { host, clock } = this;
    const core = this.#core;
    let now = clock.glance();
    const until = now + SLICE_MILLIS;
    let session = 0;
    let ending = Ending.Open;
    let more = false;
    this.#awake = true;
    while (!more && core.next(session, ending, now)) {
      const message = host.take();
      ending = Ending.Open;
      if (message && host.inlet) {
        session = host.inlet.session;
        ending = this.#callListener(host.inlet, message);
      }
      runAll(host.followUps);
      // The delay before a retry counts from here.
      now = ending === Ending.Threw ? clock.read() : clock.glance();
      more = now >= until;
    }
    this.#awake = false;
    this.#pace.workedUntil(now);
    if (more) this.core().finishListener(session, ending, now);
    this.#alarm.set(core.deadline());
    if (this.saver) this.saver.saveSoon(this);
    else this.noteIfIdle();
  };

  noteIfIdle(): void {
    if (!this.#awake && this.#busyListeners === 0) runAll(this.#idlers);
  }

  /** Gives what the core has yet to be told. */
  #callListener(inlet: Inlet, message: Message): Ending {
    const { listener } = inlet;
    let ending = Ending.Returned;
    inlet.running = true;
    this.#calling = inlet.connection;
    try {
      const result = listener?.(message) as PromiseLike<unknown> | undefined;
      if (typeof result?.then === "function") {
        ending = Ending.Open;
        this.#awaitListener(inlet, result);
      }
    } catch (error) {
      ending = Ending.Threw;
      this.onError(error);
    }
    this.#calling = undefined;
    inlet.running = ending === Ending.Open;
    if (inlet.running || inlet.afterListener.length === 0) return ending;
    this.#finishListener(inlet, ending);
    return Ending.Open;
  }

  async #awaitListener(inlet: Inlet, result: PromiseLike<unknown>): Promise<void> {
    this.#busyListeners++;
    inlet.connection.busyListeners++;
    let ending = Ending.Returned;
    try {
      await result;
    } catch (error) {
      ending = Ending.Threw;
      this.onError(error);
    }
    this.#busyListeners--;
    inlet.connection.busyListeners--;
    this.#finishListener(inlet, ending);
  }

  #finishListener(inlet: Inlet, ending: Ending): void {
    inlet.running = false;
    if (!this.end) this.core().finishListener(inlet.session, ending, this.clock.read());
    runAll(inlet.afterListener);
  }
}
