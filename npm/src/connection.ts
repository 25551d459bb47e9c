import { Verb } from "../bindings/core.js";
import { callback, check, oneOf, text } from "./checks.ts";
import type { Link } from "./host.ts";
import type { ConnectionOptions, Destination, ExceptionListener } from "./options.ts";
import { DONE } from "./pace.ts";
import type { Runtime } from "./runtime.ts";
import { ACKNOWLEDGE_MODES, type AcknowledgeMode, Session } from "./session.ts";

export class Connection {
  /** Resolves once the broker has accepted the `clientId` option. See {@link Consumer.ready}. */
  readonly ready: Promise<void> = DONE;

  readonly #runtime: Runtime;
  readonly #id: number;
  readonly #siblings: Set<Connection>;
  readonly #sessions = new Set<Session>();
  readonly #link: Link = {
    busyListeners: 0,
    closing: false,
    report: (error) => (this.#exceptionListener ?? this.#runtime.onError)(error),
  };
  #exceptionListener: ExceptionListener | null = null;

  /** @internal */
  constructor(runtime: Runtime, siblings: Set<Connection>, options: ConnectionOptions) {
    this.#runtime = runtime;
    this.#siblings = siblings;
    this.#id = runtime.coreNow().createConnection(options);
    siblings.add(this);
    runtime.host.links.set(this.#id, this.#link);
    if (options.clientId === undefined) return;
    try {
      this.ready = runtime.ready(runtime.core().setClientId(this.#id, options.clientId));
    } catch (error) {
      this.beginClosing().catch(runtime.onError);
      throw error;
    }
  }

  /** Only as the first call on the connection. */
  async setClientId(clientId: string): Promise<void> {
    check(clientId, text, "The client id");
    return this.#runtime.answer(this.#runtime.coreNow().setClientId(this.#id, clientId));
  }

  /** Told when the connection fails, or a call that had already returned does. */
  setExceptionListener(listener: ExceptionListener | null): void {
    if (listener !== null) check(listener, callback, "The listener");
    this.#exceptionListener = listener;
  }

  createSession(mode: AcknowledgeMode = "auto"): Session {
    check(mode, oneOf(ACKNOWLEDGE_MODES), "A session's mode");
    return new Session(this.#runtime, this.#sessions, this.#id, this.#link, mode);
  }

  /** Begins or resumes delivery. */
  start(): Promise<void> {
    return this.#runtime.call(Verb.StartConnection, this.#id);
  }

  /** Pauses delivery. Sending goes on. */
  stop(): Promise<void> {
    return this.#runtime.call(Verb.StopConnection, this.#id);
  }

  /** Deletes a temporary queue or topic before the connection that made it closes. */
  async deleteTemporary(destination: Destination): Promise<void> {
    check(destination, text, "The destination");
    return this.#runtime.answer(this.#runtime.coreNow().deleteTemporary(destination));
  }

  /** Simulates a network failure. With `failover` the connection comes back. */
  cut(): Promise<void> {
    return this.#runtime.call(Verb.CutConnection, this.#id);
  }

  /** Simulates the death of the client's process: the broker hears nothing, and calls that wait get no answer. */
  crash(): Promise<void> {
    this.#forget();
    return this.#runtime.call(Verb.CrashConnection, this.#id);
  }

  /**
   * Closes its sessions once their running listeners have finished. The promise waits for that for at most the
   * broker's `closeTimeout`, and not at all if one of those listeners is making the call.
   */
  close(): Promise<void> {
    return this.#runtime.awaitClose(this.beginClosing(), this.#link);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** @internal */
  async beginClosing(): Promise<void> {
    this.#link.closing = true;
    // Calls that were made earlier, and wait behind a commit, go first.
    for (const session of this.#sessions) {
      if (session.committing && this.#runtime.hasMaster()) await session.afterCommit(() => DONE);
    }
    await this.#runtime.close(Verb.CloseConnection, this.#id).finally(() => this.#forget());
  }

  #forget(): void {
    for (const session of this.#sessions) session.forget();
    this.#runtime.host.links.delete(this.#id);
    this.#siblings.delete(this);
  }
}
