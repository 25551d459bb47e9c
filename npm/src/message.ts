import { Core, Header } from "../bindings/core.js";
import { check, isPlainObject, text } from "./checks.ts";
import { MessageFormatException, MessageNotWriteableException } from "./errors.ts";
import { Host, type Inlet } from "./host.ts";
import type { Destination } from "./options.ts";
import { stageEntries, stageHeaders } from "./staging.ts";
import { TypedValue, VALUE_TYPES, type Value, type ValueOfType, type ValueType } from "./values.ts";
import { naturalType, typeNumber } from "./values.ts";

/** Text, null text, bytes, a map, or nothing. */
export type ReceivedBody = string | null | Uint8Array | Record<string, Value> | undefined;

/** With the priority in the four bits below, these are `Flags` in crates/js/src/messages.rs. */
const PERSISTENT = 16;
/** In the order of `Header` in crates/js/src/messages.rs. */
const HEADERS = [
  "correlationId",
  "type",
  "replyTo",
  "groupId",
  "groupSequence",
  "originalDestination",
  "expiration",
  "deliveryCount",
] as const;
const NO_PROPERTIES = Object.freeze({});

/** Applies JMS's rules for reading values. It is no broker's, so that a message outlives its own. */
let reader: { core: Core; host: Host } | undefined;

/** A received message. */
export class Message {
  declare readonly body: ReceivedBody;
  declare readonly destination: Destination;
  declare readonly properties: Readonly<Record<string, Value>>;
  /** When it was sent, as `Date.now()` counts. */
  declare readonly timestamp: number;
  /** `JMSXDeliveryCount`, which is 1 the first time. */
  declare readonly deliveryCount: number;
  declare readonly correlationId?: string;
  declare readonly type?: string;
  declare readonly replyTo?: Destination;
  declare readonly groupId?: string;
  declare readonly groupSequence?: number;
  /** Where it was sent, if this is a copy or a dead letter. */
  declare readonly originalDestination?: Destination;
  /** When it expires, if it does. */
  declare readonly expiration?: number;

  readonly #inlet: Inlet | undefined;
  readonly #number: number;
  readonly #flags: number;
  /** The types that the values do not tell, of properties and then of map entries. */
  #types: [Map<string, number>, Map<string, number>] | undefined;

  /** @internal */
  constructor(inlet: Inlet | undefined, id: number, body: ReceivedBody, to: string, flags: number, timestamp: number) {
    this.#inlet = inlet;
    this.#number = id;
    this.#flags = flags;
    this.body = body;
    this.destination = to;
    this.properties = NO_PROPERTIES;
    this.timestamp = timestamp;
    this.deliveryCount = 1;
  }

  /** `JMSMessageID`. */
  get messageId(): string {
    return this.getProperty("JMSMessageID") as string;
  }

  get persistent(): boolean {
    return (this.#flags & PERSISTENT) !== 0;
  }

  get priority(): number {
    return this.#flags & (PERSISTENT - 1);
  }

  get redelivered(): boolean {
    return this.deliveryCount > 1;
  }

  /** In client mode, acknowledges all that the session has delivered; in individual mode, this message. */
  acknowledge(): void {
    this.#inlet?.acknowledge(this.#number, this.destination);
  }

  /** `getObjectProperty`, or with a type `getIntProperty` and the like. It also knows headers, such as `JMSPriority`. */
  getProperty(name: string): Value;
  getProperty<T extends ValueType>(name: string, type: T): ValueOfType[T];
  getProperty(name: string, type?: ValueType): Value {
    return this.getTypedProperty(name, type)?.value ?? null;
  }

  /** As {@link getProperty}, with the value's Java type, so that it can be sent on unchanged. */
  getTypedProperty(name: string, type?: ValueType): TypedValue | null {
    check(name, text, "The name");
    const wanted = typeNumber(type);
    const { core, host } = this.#stage({ [name]: this.#typed(false, name) });
    core.readProperty(this.#number, this.destination, this.#flags, this.timestamp, name, wanted);
    return host.value;
  }

  /** As in Java, it lists the `JMSX` headers that are in use too. */
  getPropertyNames(): string[] {
    const names = Object.keys(this.properties);
    const { core } = this.#stage(Object.fromEntries(names.map((name) => [name, this.#typed(false, name)])));
    return core.propertyNames(this.destination);
  }

  /** Always throws, as in Java. Send a new message instead. */
  setProperty(name: string, value: Value | TypedValue): never;
  setProperty(name: string): never {
    throw new MessageNotWriteableException(`Cannot set ${name}: a received message is read-only`);
  }

  /** A map message's `getObject`, or with a type `getInt` and the like. */
  getEntry(name: string): Value;
  getEntry<T extends ValueType>(name: string, type: T): ValueOfType[T];
  getEntry(name: string, type?: ValueType): Value {
    return this.getTypedEntry(name, type)?.value ?? null;
  }

  /** As {@link getEntry}, with the value's Java type. */
  getTypedEntry(name: string, type?: ValueType): TypedValue | null {
    check(name, text, "The name");
    if (!isPlainObject(this.body)) throw new MessageFormatException("The message is not a map");
    const { core, host } = openReader();
    const entry = this.#typed(true, name);
    core.readEntry(name, typeNumber(entry?.type), entry?.value, typeNumber(type));
    return host.value;
  }

  /** @internal */
  setHeader(header: Header, value: string | number): void {
    (this as Record<string, unknown>)[HEADERS[header as 0]] = value;
  }

  /** @internal */
  addEntry(inBody: boolean, name: string, type: number, value: Value): void {
    if (!inBody && this.properties === NO_PROPERTIES) (this as { properties: object }).properties = {};
    const entries = (inBody ? this.body : this.properties) as Record<string, Value>;
    // Assigning to this one name would set the prototype.
    if (name === "__proto__") Object.defineProperty(entries, name, { value, enumerable: true });
    else entries[name] = value;
    if (type !== naturalType(value)) (this.#types ??= [new Map(), new Map()])[inBody ? 1 : 0].set(name, type);
  }

  #typed(inBody: boolean, name: string): TypedValue | null | undefined {
    const entries = (inBody ? this.body : this.properties) as Record<string, Value>;
    if (!Object.hasOwn(entries, name)) return undefined;
    const value = entries[name] ?? null;
    return withType(this.#types?.[inBody ? 1 : 0].get(name) ?? naturalType(value), value);
  }

  #stage(properties: Record<string, unknown>): { core: Core; host: Host } {
    const { core, host } = openReader();
    core.unstage();
    stageHeaders(core, this);
    stageEntries(core, false, properties);
    core.stageHeader(Header.DeliveryCount, this.deliveryCount);
    if (this.expiration) core.stageHeader(Header.Expiration, this.expiration);
    if (this.originalDestination) core.stageHeader(Header.OriginalDestination, this.originalDestination);
    return { core, host };
  }
}

/** @internal */
export function withType(type: number | undefined, value: Value): TypedValue | null {
  const name = VALUE_TYPES[type ?? -1];
  return name ? new TypedValue(name, value) : null;
}

function openReader(): { core: Core; host: Host } {
  if (reader) return reader;
  const host = new Host();
  return (reader = { core: Core.inMemory(host, {}, false, 0), host });
}
