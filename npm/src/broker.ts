import { BrokerVerb, DestinationVerb } from "../bindings/core.js";
import { brokerIndex, brokerSettings, check, connectionOptions, text } from "./checks.ts";
import { Connection } from "./connection.ts";
import { IllegalArgumentException, IllegalStateException, type StoreException } from "./errors.ts";
import type { Message } from "./message.ts";
import type { BrokerOptions, BrokerSettings, ConnectionOptions, Destination } from "./options.ts";
import type { Runtime } from "./runtime.ts";

/** The counters of ActiveMQ's web console. */
export interface Stats {
  consumers: number;
  /** Always 0 for a topic. */
  pending: number;
  enqueued: number;
  dequeued: number;
}

export interface DurableSubscription {
  clientId: string;
  name: string;
  destination: Destination;
  online: boolean;
}

export type BrokerStatus = "master" | "standby" | "stopped" | "killed";

export class Broker {
  /** Resolves when the broker has ended: to nothing after `close`, and to the cause if it lost its store. */
  readonly closed: Promise<StoreException | undefined>;

  readonly #runtime: Runtime;
  readonly #connections = new Set<Connection>();
  readonly #keepsRows: boolean;
  #settings: BrokerSettings;
  #closing: Promise<void> | undefined;

  /** @internal */
  constructor(runtime: Runtime, options: BrokerOptions) {
    this.#runtime = runtime;
    this.#settings = { ...options };
    this.#keepsRows = runtime.saver !== undefined || Boolean(options.restartable) || (options.brokers ?? 1) > 1;
    this.closed = runtime.closed;
  }

  /** It delivers nothing until it is started. */
  createConnection(options: ConnectionOptions = {}): Connection {
    check(options, connectionOptions, "A connection's options");
    if (options.failover && options.broker !== undefined) {
      throw new IllegalArgumentException("A connection with failover cannot be tied to one broker");
    }
    if (this.#closing) throw new IllegalStateException("The broker is closed");
    return new Connection(this.#runtime, this.#connections, options);
  }

  /** Undefined if there is no such destination. */
  stats(destination: Destination): Stats | undefined {
    check(destination, text, "The destination");
    const counters = this.#runtime.core().stats(destination);
    const [consumers = 0, pending = 0, enqueued = 0, dequeued = 0] = counters;
    return counters.length > 0 ? { consumers, pending, enqueued, dequeued } : undefined;
  }

  destinations(): Destination[] {
    return this.#runtime.core().destinations();
  }

  durableSubscriptions(): DurableSubscription[] {
    const fields = this.#runtime.core().subscriptions();
    return Array.from({ length: fields.length / 4 }, (_, index) => {
      const [clientId, name, destination, online] = fields.slice(4 * index, 4 * index + 4);
      return { clientId, name, destination, online };
    });
  }

  /** The destination's rows in the store, oldest first. */
  storedMessages(destination: Destination): Message[] {
    check(destination, text, "The destination");
    this.#needRows();
    const { host } = this.#runtime;
    try {
      const found = (host.collected = []);
      this.#runtime.core().storedMessages(destination);
      return found;
    } finally {
      host.collected = undefined;
      host.take();
    }
  }

  /** Sending to a destination or consuming from it creates it too. */
  createDestination(destination: Destination): Promise<void> {
    return this.#onDestination(DestinationVerb.Create, destination);
  }

  /** Drops every message of a queue. */
  purge(queue: Destination): Promise<void> {
    return this.#onDestination(DestinationVerb.Purge, queue);
  }

  /** Fails while the destination has a consumer or a durable subscription. */
  deleteDestination(destination: Destination): Promise<void> {
    return this.#onDestination(DestinationVerb.Delete, destination);
  }

  /** Fails while the subscription is online. */
  async deleteSubscription(clientId: string, name: string): Promise<void> {
    check(clientId, text, "The client id");
    check(name, text, "The name");
    this.#runtime.coreNow().deleteSubscription(clientId, name);
    await this.#runtime.stored();
  }

  /** Changes the given settings. New policies replace all the old ones, and apply to destinations made from now on. */
  reconfigure(settings: BrokerSettings): void {
    check(settings, brokerSettings, "The settings");
    if ((settings.brokers ?? 1) > 1) this.#needRows();
    const merged = { ...this.#settings, ...settings };
    this.#runtime.coreNow().reconfigure(merged);
    this.#settings = merged;
  }

  /** Of one of the simulated brokers, counted from 0. */
  status(index = 0): BrokerStatus {
    check(index, brokerIndex, "The broker");
    const status = this.#runtime.core().brokerStatus(index);
    if (!status) throw new IllegalArgumentException(`There is no broker ${index}: raise the option brokers`);
    return status as BrokerStatus;
  }

  /** Stops a simulated broker in an orderly way. Only what is persistent will be there for the next master. */
  stop(index = 0): Promise<void> {
    return this.#onBroker(BrokerVerb.Stop, index);
  }

  /** As {@link stop}, but what it has not begun to store is lost. */
  kill(index = 0): Promise<void> {
    return this.#onBroker(BrokerVerb.Kill, index);
  }

  /** Starts a simulated broker again, as master or else as a standby. */
  start(index = 0): Promise<void> {
    return this.#onBroker(BrokerVerb.Start, index);
  }

  /** Resolves once nothing more can happen until time passes: no listener runs, and all is stored. For tests. */
  idle(): Promise<void> {
    return this.#runtime.idle();
  }

  /** Closes every connection, stores what is left, and frees the store. */
  async close(): Promise<void> {
    const runtime = this.#runtime;
    this.#closing ??= this.#shutDown();
    if (runtime.isInListener()) this.#closing.catch(runtime.onError);
    else await this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #shutDown(): Promise<void> {
    const runtime = this.#runtime;
    if (runtime.end) return runtime.saver?.close().catch(() => {});
    const closings = Promise.allSettled([...this.#connections].map((connection) => connection.beginClosing()));
    // If a listener made this call, it must first have returned or shown that it is async.
    await runtime.answer(0);
    await runtime.outwaitListeners(closings, [...runtime.host.links.values()]);
    try {
      await runtime.saver?.close(runtime);
    } finally {
      runtime.stop();
    }
  }

  async #onDestination(verb: DestinationVerb, destination: Destination): Promise<void> {
    check(destination, text, "The destination");
    this.#runtime.coreNow().onDestination(verb, destination);
    await this.#runtime.stored();
  }

  async #onBroker(verb: BrokerVerb, index: number): Promise<void> {
    this.status(index);
    this.#needRows();
    this.#runtime.coreNow().onBroker(verb, index);
    await this.#runtime.stored();
  }

  #needRows(): void {
    if (!this.#keepsRows) throw new IllegalStateException("This needs a broker opened with a store, or as restartable");
  }
}
