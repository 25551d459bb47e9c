import { Verb } from "../bindings/core.js";
import { check, isPlainObject, sendOptions } from "./checks.ts";
import { MessageFormatException } from "./errors.ts";
import type { ProducerOptions, SendOptions } from "./options.ts";
import type { Runtime } from "./runtime.ts";
import type { Session } from "./session.ts";
import { stageBody, stageEntries, stageHeaders } from "./staging.ts";
import type { TypedValue, Value } from "./values.ts";

/** A string or null makes a text message, binary data a bytes message, and a flat object a map message. */
export type Body =
  string | null | ArrayBuffer | ArrayBufferView | Readonly<Record<string, Value | TypedValue | undefined>> | undefined;

export class Producer {
  /** Resolves once the broker has accepted the producer. See {@link Consumer.ready}. */
  readonly ready: Promise<void>;

  readonly #runtime: Runtime;
  readonly #session: Session;
  readonly #id: number;
  readonly #defaults: Required<ProducerOptions>;

  /** @internal */
  constructor(runtime: Runtime, session: Session, id: number, call: number, options: ProducerOptions) {
    const { persistent = true, priority = 4, timeToLive = 0 } = options;
    this.ready = runtime.ready(call);
    this.#runtime = runtime;
    this.#session = session;
    this.#id = id;
    this.#defaults = { persistent, priority, timeToLive };
  }

  /**
   * With a store, a persistent send outside a transaction resolves once the message is durable. Sends keep the order
   * of their calls, and those that are in flight together share a write.
   */
  send(body?: Body, options?: SendOptions): Promise<void> {
    try {
      if (options !== undefined) check(options, sendOptions, "A send's options");
      if (this.#session.committing) return this.#sendAfterCommit(body, options);
      const call = this.#send(body, options);
      return call < 0 ? Promise.reject(this.#runtime.host.refusal) : this.#runtime.answer(call);
    } catch (error) {
      return this.#refuse(error);
    }
  }

  close(): Promise<void> {
    if (this.#session.committing) return this.#session.afterCommit(() => this.close());
    return this.#runtime.close(Verb.CloseProducer, this.#id);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #send(body: Body, options: SendOptions | undefined): number {
    const core = this.#runtime.core();
    const defaults = this.#defaults;
    const persistent = options?.persistent ?? defaults.persistent;
    const timeToLive = options?.timeToLive ?? defaults.timeToLive;
    if (timeToLive > 0) this.#runtime.clock.exact = true;
    const isText = typeof body === "string";
    if (!isText) stageBody(core, body);
    else if (this.#runtime.saver && !body.isWellFormed()) {
      throw new MessageFormatException("The text has half a surrogate pair, which cannot be stored");
    }
    if (options) stageHeaders(core, options);
    if (options?.properties) stageEntries(core, false, options.properties);
    return core.send(
      this.#id,
      isText ? body : undefined,
      isText ? body.length : -1,
      persistent,
      options?.priority ?? defaults.priority,
      timeToLive,
      this.#runtime.clock.read(),
    );
  }

  /** As in Java, a closed session is the first complaint, whatever else is wrong with the message. */
  async #refuse(error: unknown): Promise<never> {
    this.#runtime.core().unstage();
    this.#session.checkOpen();
    throw error;
  }

  /** The caller may reuse its objects as soon as `send` has returned. */
  #sendAfterCommit(body: Body, options: SendOptions | undefined): Promise<void> {
    const [bodyNow, optionsNow] = [snapshot(body), snapshot(options)];
    return this.#session.afterCommit(() => this.send(bodyNow, optionsNow));
  }
}

function snapshot<T>(value: T, depth = 2): T {
  if (value instanceof ArrayBuffer) return value.slice(0) as T;
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength).slice() as T;
  if (depth === 0 || !isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, snapshot(part, depth - 1)])) as T;
}
