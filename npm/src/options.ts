import type { JMSException } from "./errors.ts";
import type { TypedValue, Value } from "./values.ts";

/** Such as `queue://orders`, `topic://price.>` or the composite `queue://a,topic://b`. */
export type Destination = string;

export interface Abortable {
  signal?: AbortSignal;
}

/** What {@link Broker.reconfigure} can change. */
export interface BrokerSettings {
  /** Obeys the `AMQ_SCHEDULED_*` properties, which are otherwise ignored. */
  scheduler?: boolean;
  /** Sends wait while the broker holds this many bytes, counting 1 KiB extra for each message. Default 2 GiB. */
  memoryLimit?: number;
  /** By destination or wildcard. Only the most specific match applies. */
  policies?: Record<Destination, Policy>;
  /** How many simulated brokers, up to 3, share the store as master and standbys. Default 1. */
  brokers?: number;
  /** The milliseconds that a simulated standby takes to notice that the master is gone. Default 0. */
  takeoverDelay?: number;
}

export interface BrokerOptions extends BrokerSettings, Abortable {
  /** The name of an IndexedDB database. Without one, messages are only in memory. */
  store?: string;
  /** What to do if another tab or worker has the store. Default `"wait"`, which `signal` can end. */
  ifLocked?: "wait" | "fail" | "take-over";
  /** Without a `store`, keeps rows in memory so that the simulated brokers can be stopped and started. */
  restartable?: boolean;
  /** The milliseconds that a `close` waits for running listeners. Default 2000. */
  closeTimeout?: number;
  /** Told what a listener throws, and of any failure that no call or exception listener hears. Default `console.warn`. */
  onError?: (error: unknown) => void;
}

/** ActiveMQ's `PolicyEntry`. */
export interface Policy {
  /** Dispatches higher priorities first. */
  prioritized?: boolean;
  /** Fills one consumer's prefetch before the next gets a turn. */
  strictOrder?: boolean;
  /** Default 200. */
  pageSize?: number;
  /** The milliseconds between sweeps for expired messages; 0 for none. Default 30000. */
  expirePeriod?: number;
  /** Stores the redelivered flag before a message first goes out. */
  persistRedelivered?: boolean;
  /** Keeps a topic's last message for retroactive subscribers. */
  lastImage?: boolean;
  /** `ActiveMQ.DLQ.Queue.NAME` or `ActiveMQ.DLQ.Topic.NAME` instead of `ActiveMQ.DLQ`. */
  individualDeadLetters?: boolean;
  deadLetterNonPersistent?: boolean;
  /** Default true. */
  deadLetterExpired?: boolean;
  /** Sends wait while the destination holds this many bytes. */
  memoryLimit?: number;
}

export interface ConnectionOptions {
  /** Needed for durable subscriptions. */
  clientId?: string;
  /** Outlives a stopped broker, and restores its state on the next master. */
  failover?: boolean;
  /** Connects only to this simulated broker, counted from 0. */
  broker?: number;
  /** For every consumer. Otherwise 1000 on queues, 32767 on topics, and 100 when durable (1000 in auto mode). */
  prefetch?: number;
  /** ActiveMQ's `messagePrioritySupported`: sorts the prefetch buffers by priority. */
  clientPriority?: boolean;
  redelivery?: RedeliveryPolicy;
}

/** Times are in milliseconds. */
export interface RedeliveryPolicy {
  /** Default 6. `Infinity` for no limit. */
  maxRedeliveries?: number;
  /** Default 1000. */
  initialDelay?: number;
  /** Default 1000. */
  delay?: number;
  /** The multiplier of exponential back-off. */
  backoff?: number;
  maxDelay?: number;
  /** Lets later messages overtake one that waits for its retry. */
  nonBlocking?: boolean;
}

export interface ConsumerOptions {
  selector?: string;
  /** Leaves out what this connection sends to the topic. */
  noLocal?: boolean;
  /** The name of a durable subscription. */
  durable?: string;
  prefetch?: number;
  exclusive?: boolean;
  /** From -128 to 127. A queue serves higher ones first. */
  priority?: number;
  /** Starts with the topic's last image. */
  retroactive?: boolean;
}

export interface BrowseOptions {
  selector?: string;
}

export interface ReceiveOptions extends Abortable {
  /** Milliseconds. With 0 it does not wait; without one it waits for ever. */
  timeout?: number;
}

export interface ProducerOptions {
  /** Default true. */
  persistent?: boolean;
  /** From 0 to 9, to which any other is clamped. Default 4. */
  priority?: number;
  /** Milliseconds. The default, 0, never expires. */
  timeToLive?: number;
}

export interface SendOptions extends ProducerOptions {
  /** For a producer that has no destination of its own. */
  to?: Destination;
  properties?: Readonly<Record<string, Value | TypedValue | undefined>>;
  correlationId?: string;
  type?: string;
  replyTo?: Destination;
  groupId?: string;
  groupSequence?: number;
}

export type ExceptionListener = (error: JMSException) => void;
