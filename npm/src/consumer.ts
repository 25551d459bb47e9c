import { Verb } from "../bindings/core.js";
import { callback, check, receiveOptions } from "./checks.ts";
import type { Inlet } from "./host.ts";
import type { Message } from "./message.ts";
import type { Abortable, ReceiveOptions } from "./options.ts";
import type { Runtime } from "./runtime.ts";

/** If it returns a promise, the session waits for that, and so does an automatic ack. Rejecting is throwing. */
export type MessageListener = (message: Message) => unknown;

export class Consumer {
  /**
   * Resolves once the broker has accepted the consumer, which can be used before then. A refusal is thrown by the
   * call that creates it, unless the broker is busy with its store or is down: then it rejects this,
   * and goes to `onError`.
   */
  readonly ready: Promise<void>;

  readonly #runtime: Runtime;
  readonly #id: number;
  readonly #inlet: Inlet;
  readonly #retire: () => void;

  /** @internal */
  constructor(runtime: Runtime, id: number, call: number, inlet: Inlet, retire: () => void) {
    this.ready = runtime.ready(call);
    this.#runtime = runtime;
    this.#id = id;
    this.#inlet = inlet;
    this.#retire = retire;
  }

  /** How many messages wait in its prefetch buffer. */
  get buffered(): number {
    return this.#runtime.core().buffered(this.#id);
  }

  setMessageListener(listener: MessageListener | null): void {
    if (listener !== null) check(listener, callback, "The listener");
    this.#runtime.coreNow().call(listener ? Verb.Listen : Verb.StopListening, this.#id);
    this.#inlet.listener = listener;
  }

  /** The next message, or null if the time runs out or the consumer is closed. An abort loses no message. */
  receive(options?: ReceiveOptions): Promise<Message | null> {
    try {
      if (options !== undefined) check(options, receiveOptions, "The options");
      const { timeout = Infinity, signal } = options ?? {};
      // What is on its way to the prefetch buffer must get there first.
      if (timeout === 0) return this.#runtime.caughtUp().then(() => this.#receive(0, signal));
      return this.#receive(timeout, signal);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  receiveNoWait(): Promise<Message | null> {
    return this.receive({ timeout: 0 });
  }

  /** Receives until the consumer is closed. So in auto mode a message is acknowledged before the loop's body has it. */
  async *messages({ signal }: Abortable = {}): AsyncGenerator<Message, void, undefined> {
    const options = signal && { signal };
    while (!this.#inlet.closed && !this.#inlet.connection.closing) {
      const message = await this.receive(options);
      if (!message) return;
      yield message;
    }
  }

  [Symbol.asyncIterator](): AsyncGenerator<Message, void, undefined> {
    return this.messages();
  }

  /**
   * Waits for its listener as {@link Connection.close} does. Inside a transaction that has received something, it takes
   * effect when the transaction ends.
   */
  close(): Promise<void> {
    this.#inlet.closed = true;
    return this.#runtime.closeAfterListener(this.#inlet, () => {
      const closing = this.#runtime.close(Verb.CloseConsumer, this.#id);
      this.#retire();
      return closing;
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #receive(timeout: number, signal: AbortSignal | undefined): Promise<Message | null> {
    signal?.throwIfAborted();
    return this.#runtime.message(this.#runtime.coreNow().receive(this.#id, timeout), signal);
  }
}
