// What the types promise, checked for callers who have no compiler.

import { IllegalArgumentException } from "./errors.ts";
import type * as Options from "./options.ts";

/** Gives what the value should have been, unless it is fine. */
type Check = (value: unknown, name: string) => string | false;
type Shape<T> = Record<keyof T, Check>;

export function check(value: unknown, rule: Check, name: string): void {
  const wanted = rule(value, name);
  if (wanted) throw new IllegalArgumentException(`${name} must be ${wanted}, not ${describe(value)}`);
}

export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  return Object(value) === value ? `an instance of ${(value as object).constructor?.name ?? "Object"}` : String(value);
}

/** Also true for an object from another frame. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

export const text: Check = (value) =>
  typeof value === "string" ? !value.isWellFormed() && "a string without half a surrogate pair" : "a string";
export const callback: Check = (value) => typeof value !== "function" && "a function";
export const oneOf =
  (words: readonly string[]): Check =>
  (value) =>
    !words.includes(value as string) && `one of ${words.join(", ")}`;
const whole =
  (least: number, most: number): Check =>
  (value) =>
    !(Number.isInteger(value) && (value as number) >= least && (value as number) <= most) &&
    `a whole number from ${least} to ${most}`;
const flag: Check = (value) => typeof value !== "boolean" && "true or false";
const amount: Check = (value) => !(typeof value === "number" && value >= 0) && "a number of 0 or more";
const record: Check = (value) => !isPlainObject(value) && "a plain object";
const signal: Check = (value) => typeof (value as AbortSignal)?.throwIfAborted !== "function" && "an AbortSignal";
const count = whole(0, 2 ** 31 - 1);
const int = whole(-(2 ** 31), 2 ** 31 - 1);
const millis = whole(0, Number.MAX_SAFE_INTEGER);
const bytes = whole(1, 2 ** 31);
export const brokerIndex = whole(0, 2);

/** An option that is undefined counts as left out. */
function shape<T>(checks: Shape<T>): Check {
  const known = new Map<string, Check>(Object.entries(checks));
  return (options, name) => {
    if (!isPlainObject(options)) return "a plain object";
    for (const key in options) {
      const rule = known.get(key);
      if (!rule) {
        throw new IllegalArgumentException(`${name} has no ${key}; it has ${[...known.keys()].join(", ")}`);
      }
      if (options[key] !== undefined) check(options[key], rule, key);
    }
    return false;
  };
}

const policy = shape<Options.Policy>({
  prioritized: flag,
  strictOrder: flag,
  pageSize: whole(1, 2 ** 31 - 1),
  expirePeriod: millis,
  persistRedelivered: flag,
  lastImage: flag,
  individualDeadLetters: flag,
  deadLetterNonPersistent: flag,
  deadLetterExpired: flag,
  memoryLimit: bytes,
});

const settings: Shape<Options.BrokerSettings> = {
  scheduler: flag,
  memoryLimit: bytes,
  policies: (policies, name) => {
    if (isPlainObject(policies)) for (const key in policies) check(policies[key], policy, `The policy for ${key}`);
    return record(policies, name);
  },
  brokers: whole(1, 3),
  takeoverDelay: millis,
};

/** In the order of `CLAIMS` in crates/js/src/store.rs. */
export const CLAIMS = ["wait", "fail", "take-over"] as const;
export const storeName: Check = (value, name) => (value === "" ? "a name" : text(value, name));

export const brokerSettings = shape(settings);
export const brokerOptions = shape<Options.BrokerOptions>({
  ...settings,
  store: storeName,
  ifLocked: oneOf(CLAIMS),
  restartable: flag,
  closeTimeout: count,
  onError: callback,
  signal,
});

export const connectionOptions = shape<Options.ConnectionOptions>({
  clientId: text,
  failover: flag,
  broker: brokerIndex,
  prefetch: count,
  clientPriority: flag,
  redelivery: shape<Options.RedeliveryPolicy>({
    maxRedeliveries: (value, name) => value !== Infinity && count(value, name),
    initialDelay: millis,
    delay: millis,
    backoff: amount,
    maxDelay: millis,
    nonBlocking: flag,
  }),
});

export const consumerOptions = shape<Options.ConsumerOptions>({
  selector: text,
  noLocal: flag,
  durable: text,
  prefetch: count,
  exclusive: flag,
  priority: whole(-128, 127),
  retroactive: flag,
});
export const browseOptions = shape<Options.BrowseOptions>({ selector: text });
export const receiveOptions = shape<Options.ReceiveOptions>({ timeout: amount, signal });

const delivery: Shape<Options.ProducerOptions> = { persistent: flag, priority: int, timeToLive: millis };
export const producerOptions = shape(delivery);
export const sendOptions = shape<Options.SendOptions>({
  ...delivery,
  to: text,
  properties: record,
  correlationId: text,
  type: text,
  replyTo: text,
  groupId: text,
  groupSequence: int,
});
