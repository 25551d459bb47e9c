// What the core tells JavaScript. It is called while the core is busy, so it never runs the application's code.

import type { Header } from "../bindings/core.js";
import type { JMSException } from "./errors.ts";
import { Message, type ReceivedBody, withType } from "./message.ts";
import type { TypedValue, Value } from "./values.ts";

/** Empties the list, and does what was on it. */
export function runAll(tasks: (() => void)[]): void {
  if (tasks.length > 0) for (const task of tasks.splice(0)) task();
}

/** Where one consumer's messages come in. */
export interface Inlet {
  readonly session: number;
  readonly connection: Link;
  listener: ((message: Message) => unknown) | null;
  /** The application has closed the consumer or its session. */
  closed: boolean;
  /** Its listener has been called and has not finished. */
  running: boolean;
  /** What is to be done once it has, before the next is called. */
  readonly afterListener: (() => void)[];
  acknowledge(id: number, destination: string): void;
}

/** What the runtime knows of a connection. */
export interface Link {
  /** How many of its listeners have returned a promise that is still pending. */
  busyListeners: number;
  closing: boolean;
  report(error: JMSException): void;
}

interface Caller {
  resolve(message: Message | null): void;
  reject(error: unknown): void;
  /** What is to be done either way, before the core goes on. */
  next?: () => void;
}

export class Host {
  readonly inlets = new Map<number, Inlet>();
  readonly links = new Map<number, Link>();
  readonly callers = new Map<number, Caller>();
  /** The inlet of the latest message. */
  inlet: Inlet | undefined;
  /** If set, it gets each message as well. */
  collected: Message[] | undefined;
  /** The latest value that was read. */
  value: TypedValue | null = null;
  /** The `next` of each call that has just ended. */
  readonly followUps: (() => void)[] = [];
  /** Why the latest send was refused. */
  refusal: JMSException | undefined;
  #latest: Message | null = null;

  take(): Message | null {
    const message = this.#latest;
    this.#latest = null;
    return message;
  }

  message(consumer: number, id: number, body: ReceivedBody, destination: string, flags: number, time: number): void {
    this.inlet = this.inlets.get(consumer);
    this.#latest = new Message(this.inlet, id, body, destination, flags, time);
    this.collected?.push(this.#latest);
  }

  header(header: Header, value: string | number): void {
    this.#latest?.setHeader(header, value);
  }

  entry(inBody: boolean, name: string, type: number, value: Value): void {
    this.#latest?.addEntry(inBody, name, type, value);
  }

  read(type: number, value: Value): void {
    this.value = withType(type, value);
  }

  refuse(error: JMSException): void {
    this.refusal = error;
  }

  returned(call: number): void {
    const message = this.take();
    this.#end(call)?.resolve(message);
  }

  failed(call: number, error: JMSException): void {
    this.#end(call)?.reject(error);
  }

  exception(connection: number, error: JMSException): void {
    const link = this.links.get(connection);
    if (link) queueMicrotask(() => link.report(error));
  }

  #end(call: number): Caller | undefined {
    const caller = this.callers.get(call);
    this.callers.delete(call);
    if (caller?.next) this.followUps.push(caller.next);
    return caller;
  }
}
