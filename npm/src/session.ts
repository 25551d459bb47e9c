import { Verb } from "../bindings/core.js";
import { browseOptions, check, consumerOptions, producerOptions, text } from "./checks.ts";
import { Consumer } from "./consumer.ts";
import type { Inlet, Link } from "./host.ts";
import type { Message } from "./message.ts";
import type { BrowseOptions, ConsumerOptions, Destination, ProducerOptions } from "./options.ts";
import { Producer } from "./producer.ts";
import type { Runtime } from "./runtime.ts";

/** @internal In the order of `MODES` in crates/js/src/jms.rs. */
export const ACKNOWLEDGE_MODES = ["auto", "client", "dups-ok", "individual", "transacted"] as const;
export type AcknowledgeMode = "auto" | "client" | "dups-ok" | "individual" | "transacted";

/** Calls its listeners one at a time. For work in parallel, make several sessions. */
export class Session {
  readonly mode: AcknowledgeMode;
  /** Resolves once the broker has accepted the session. See {@link Consumer.ready}. */
  readonly ready: Promise<void>;
  /** @internal A commit waits for the store. */
  committing = false;

  readonly #runtime: Runtime;
  readonly #id: number;
  readonly #siblings: Set<Session>;
  readonly #link: Link;
  readonly #consumers = new Set<number>();
  /** Consumers that were closed inside a transaction, and may get messages until it ends. */
  #lingering: number[] = [];
  /** The calls that wait behind the commit, oldest first from `#nextWaiting`. */
  #waiting: (() => void)[] = [];
  #nextWaiting = 0;

  /** @internal */
  constructor(runtime: Runtime, siblings: Set<Session>, connection: number, link: Link, mode: AcknowledgeMode) {
    const [id = 0, call = 0] = runtime.coreNow().createSession(connection, ACKNOWLEDGE_MODES.indexOf(mode));
    this.mode = mode;
    this.ready = runtime.ready(call);
    this.#runtime = runtime;
    this.#id = id;
    this.#link = link;
    this.#siblings = siblings.add(this);
  }

  /** Without a destination, each send must name one as `to`. The options are the defaults of its sends. */
  createProducer(destination?: Destination, options: ProducerOptions = {}): Producer {
    if (destination !== undefined) check(destination, text, "The destination");
    check(options, producerOptions, "A producer's options");
    const [id = 0, call = 0] = this.#runtime.coreNow().createProducer(this.#id, destination);
    return new Producer(this.#runtime, this, id, call, options);
  }

  createConsumer(destination: Destination, options: ConsumerOptions = {}): Consumer {
    check(destination, text, "The destination");
    check(options, consumerOptions, "A consumer's options");
    const [id = 0, call = 0] = this.#runtime.coreNow().createConsumer(this.#id, destination, options);
    return new Consumer(this.#runtime, id, call, this.#openInlet(id), () => this.#retire(id));
  }

  /** Short for `createConsumer` with the option `durable`. The connection needs a client id. */
  createDurableSubscriber(topic: Destination, name: string, options: Omit<ConsumerOptions, "durable"> = {}): Consumer {
    check(name, text, "The name");
    return this.createConsumer(topic, { ...options, durable: name });
  }

  /** Lists a queue's messages and leaves them there. As in ActiveMQ, it needs a started connection, and it commits. */
  async *browse(queue: Destination, options: BrowseOptions = {}): AsyncGenerator<Message, void, undefined> {
    check(queue, text, "The queue");
    check(options, browseOptions, "The options");
    const runtime = this.#runtime;
    const [id = 0, call = 0] = runtime.coreNow().createBrowser(this.#id, queue, options.selector ?? "");
    await runtime.answer(call);
    try {
      for (let message; (message = await runtime.message(runtime.coreNow().browseNext(id)));) yield message;
    } finally {
      await runtime.close(Verb.CloseConsumer, id);
    }
  }

  /** It lasts as long as the connection, which alone may consume from it. */
  createTemporaryQueue(): Destination {
    return this.#runtime.coreNow().createTemporary(this.#id, true);
  }

  createTemporaryTopic(): Destination {
    return this.#runtime.coreNow().createTemporary(this.#id, false);
  }

  /** Removes a durable subscription that is offline. */
  async unsubscribe(name: string): Promise<void> {
    check(name, text, "The name");
    return this.#runtime.answer(this.#runtime.coreNow().unsubscribe(this.#id, name));
  }

  /** With a store, resolves once the transaction is durable. What is sent meanwhile belongs to the next one. */
  commit(): Promise<void> {
    return this.#endTransaction(Verb.Commit);
  }

  rollback(): Promise<void> {
    return this.#endTransaction(Verb.Rollback);
  }

  /** Delivers again all that is not acknowledged. */
  recover(): void {
    this.#runtime.coreNow().call(Verb.Recover, this.#id);
  }

  /** Rolls back an open transaction. It waits for a running listener as {@link Connection.close} does. */
  close(): Promise<void> {
    const inlets = [...this.#consumers].map((id) => this.#runtime.host.inlets.get(id));
    const running = inlets.find((inlet) => inlet?.running);
    return this.#runtime.closeAfterListener(running, () => {
      if (this.committing) return this.afterCommit(() => this.close());
      const closing = this.#runtime.close(Verb.CloseSession, this.#id);
      this.forget();
      return closing;
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** @internal In Java the session's thread would be blocked. Here its later calls wait their turn. */
  afterCommit(call: () => Promise<void>): Promise<void> {
    return new Promise((resolve) => this.#waiting.push(() => resolve(call())));
  }

  /** @internal Throws if the session is closed. */
  checkOpen(): void {
    this.#runtime.core().call(Verb.CheckSession, this.#id);
  }

  /** @internal */
  forget(): void {
    for (const id of this.#consumers) this.#closeInlet(id);
    this.#siblings.delete(this);
  }

  async #endTransaction(verb: Verb): Promise<void> {
    if (this.committing) return this.afterCommit(() => this.#endTransaction(verb));
    const call = this.#runtime.coreNow().call(verb, this.#id);
    for (const id of this.#lingering.splice(0)) this.#closeInlet(id);
    this.committing = call !== 0 && verb === Verb.Commit;
    // Before the next delivery, which would otherwise join a transaction that a waiting call is to end.
    return this.#runtime.answer(call, this.committing ? () => this.#letWaitingCallsGo() : undefined);
  }

  #letWaitingCallsGo(): void {
    this.committing = false;
    while (!this.committing && this.#nextWaiting < this.#waiting.length) this.#waiting[this.#nextWaiting++]?.();
    if (2 * this.#nextWaiting < this.#waiting.length) return;
    this.#waiting = this.#waiting.slice(this.#nextWaiting);
    this.#nextWaiting = 0;
  }

  #openInlet(consumer: number): Inlet {
    const [runtime, session, mode] = [this.#runtime, this.#id, ACKNOWLEDGE_MODES.indexOf(this.mode)];
    const inlet: Inlet = {
      session,
      connection: this.#link,
      listener: null,
      closed: false,
      running: false,
      afterListener: [],
      acknowledge: (id, destination) => runtime.core().acknowledge(session, mode, consumer, id, destination),
    };
    this.#consumers.add(consumer);
    runtime.host.inlets.set(consumer, inlet);
    return inlet;
  }

  #retire(consumer: number): void {
    if (this.mode === "transacted") this.#lingering.push(consumer);
    else this.#closeInlet(consumer);
  }

  #closeInlet(consumer: number): void {
    const inlet = this.#runtime.host.inlets.get(consumer);
    if (inlet) inlet.closed = true;
    this.#consumers.delete(consumer);
    this.#runtime.host.inlets.delete(consumer);
  }
}
