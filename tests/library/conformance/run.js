// Runs a conformance case through the library's public API, in Node or in a page. It knows no rule of JMS.

import { installClock } from "./clock.js";
import { formatBytes, formatName, formatValue, list, parse, parseValue, quote, unquote } from "./syntax.js";

/** The options that the API does not call by the case's name in camel case. */
const RENAMED = {
  ttl: "timeToLive",
  "dlq-non-persistent": "deadLetterNonPersistent",
  "dlq-expired": "deadLetterExpired",
};
const REDELIVERY = ["maxRedeliveries", "initialDelay", "delay", "backoff", "maxDelay", "nonBlocking"];
const TEXTS = ["client-id", "selector", "durable", "correlation-id", "type"];
/** A paused consumer has messages in its buffer and hands over none, however often it is asked. */
const RECEIVE_TRIES = 20;

/** Gives the first line that differs, or undefined if the case passes. */
export async function runCase(library, text, brokerOptions) {
  const lines = parse(text);
  const clock = installClock();
  const settings = { brokers: 2, policies: {}, onError() {}, ...brokerOptions };
  while (["broker", "policy"].includes(lines[0]?.op)) configure(settings, lines.shift());
  const broker = await library.openBroker(settings);
  try {
    await broker.stop(1);
    const program = new Program(library, broker, clock);
    for (const line of lines) {
      const actual = await program.execute(line);
      if (actual !== line.result) return `line ${line.number}: ${line.text}\n  gave: ${actual}`;
    }
  } finally {
    await broker.close();
    clock.uninstall();
  }
}

function configure(settings, line) {
  const { dlq, ...options } = plainOptions(line);
  if (line.op === "broker") return Object.assign(settings, options);
  const pattern = namedDestination(line.args[0]);
  delete settings.policies[pattern];
  settings.policies[pattern] = { ...options, individualDeadLetters: dlq === "individual" };
}

function plainOptions(line) {
  const entries = [...line.options].filter(([key]) => /^\w/.test(key));
  const value = (key, token) =>
    TEXTS.includes(key) || !/^(true|false|-?\d+)$/.test(token) ? unquote(token) : JSON.parse(token);
  const name = (key) => RENAMED[key] ?? key.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  return Object.fromEntries(entries.map(([key, token]) => [name(key), value(key, token)]));
}

function namedDestination(token) {
  const [, kind, name] = /^(queue|topic):(.*)$/.exec(token);
  return `${kind}://${unquote(name)}`;
}

class Program {
  objects = new Map();
  /** For each consumer, all that it has handed over, and what its listener got since the last `heard`. */
  inboxes = new Map();
  master = 0;

  constructor(library, broker, clock) {
    Object.assign(this, { library, broker, clock });
  }

  async execute(line) {
    try {
      const target = this.objects.get(line.args[0]);
      return await (this.ops[line.op] ?? (() => target[line.op]())).call(this, target, line.args, line);
    } catch (error) {
      if (!(error instanceof this.library.JMSException)) throw error;
      return `error ${error.name}`;
    } finally {
      await this.broker.idle();
    }
  }

  /** `start`, `stop`, `commit`, `rollback`, `recover`, `close` and `crash` are just the methods of those names. */
  ops = {
    async connect(_, [name], line) {
      const [options, redelivery] = [plainOptions(line), {}];
      for (const key of REDELIVERY) {
        redelivery[key] = options[key] !== -1 ? options[key] : key === "maxRedeliveries" ? Infinity : undefined;
        delete options[key];
      }
      await this.bind(name, this.broker.createConnection({ ...options, redelivery }));
    },
    "client-id": (connection, [, id]) => connection.setClientId(unquote(id)),
    async session(_, [name, connection, mode]) {
      await this.bind(name, this.objects.get(connection).createSession(mode));
      this.objects.get(name).connection = this.objects.get(connection);
    },
    "temp-queue": (_, [name, session]) => this.bindTemporary(name, session, "createTemporaryQueue"),
    "temp-topic": (_, [name, session]) => this.bindTemporary(name, session, "createTemporaryTopic"),
    delete: ({ connection, destination }) => connection.deleteTemporary(destination),
    producer(_, [name, session, to]) {
      return this.bind(name, this.objects.get(session).createProducer(this.optionalDestination(to)));
    },
    async consumer(_, [name, session, from], line) {
      await this.bind(name, this.objects.get(session).createConsumer(this.destination(from), plainOptions(line)));
      this.inboxes.set(name, { session: this.objects.get(session), delivered: [], unreported: [] });
    },
    async send(producer, [, ...bodies], line) {
      const options = { ...plainOptions(line), properties: this.values(line, "@") };
      options.to = this.optionalDestination(line.options.get("to"));
      options.replyTo = this.optionalDestination(line.options.get("reply-to"));
      if (options.timeToLive < 0) options.timeToLive = 0;
      for (const token of bodies) {
        const body = token === "map" ? this.values(line, ".") : token === "empty" ? undefined : parseValue(token);
        await producer.send(body, options);
        await this.broker.idle();
      }
    },
    listen(consumer, [name], line) {
      const { session, delivered, unreported } = this.inboxes.get(name);
      const { then = "return", fail = "throw" } = plainOptions(line);
      const badText = unquote(line.options.get("fail-on"));
      let failuresLeft = Number(line.options.get("fail-times") ?? Infinity);
      consumer.setMessageListener((message) => {
        delivered.push(message);
        unreported.push(message);
        const reaction = badText !== undefined && message.body === badText && failuresLeft-- > 0 ? fail : then;
        if (reaction === "throw") throw new Error("The case asked for this");
        return reaction === "ack" ? message.acknowledge() : session[reaction]?.();
      });
    },
    async receive(_, [name], line) {
      const message = await this.receive(name);
      return this.describe(message ? [message] : [], line);
    },
    async drain(_, [name], line) {
      const found = [];
      for (let message; (message = await this.receive(name));) found.push(message);
      return this.describe(found, line);
    },
    heard: (_, [name], line) => this.describe(this.inboxes.get(name).unreported.splice(0), line),
    async browse(session, [, queue], line) {
      const found = [];
      const options = { selector: unquote(line.options.get("selector")) };
      for await (const message of session.browse(this.destination(queue), options)) found.push(message);
      return this.describe(found, line);
    },
    ack(_, [name, text]) {
      const { delivered } = this.inboxes.get(name);
      if (delivered.length === 0) return "nothing";
      delivered.findLast(({ body }) => text === undefined || body === unquote(text)).acknowledge();
    },
    unsubscribe: (session, [, name]) => session.unsubscribe(unquote(name)),
    get: (_, [name, field], line) => this.field(this.latest(name), field, line.options.get("as")),
    set(_, [name], line) {
      for (const [key, value] of Object.entries(this.values(line, "@"))) this.latest(name).setProperty(key, value);
    },
    properties: (_, [name]) => list(this.latest(name).getPropertyNames().sort()),
    buffered: (consumer) => String(consumer.buffered),
    stats(_, [token]) {
      const destination = this.destination(token);
      const counters = Object.entries(this.broker.stats(destination) ?? {});
      const shown = counters.filter(([name]) => name !== "pending" || /^(temp-)?queue:/.test(destination));
      return shown.map(([name, count]) => `${name}=${count}`).join(" ") || "absent";
    },
    rows: (_, [token]) => list(this.broker.storedMessages(this.destination(token)).map(formatBody)),
    destinations() {
      const listed = this.broker.destinations().filter((it) => !it.includes("://ActiveMQ.Advisory."));
      return list(listed.map((destination) => this.nameOf(destination)).sort());
    },
    subscriptions() {
      const format = (it) => `${formatName(it.clientId)} ${formatName(it.name)} ${it.online ? "online" : "offline"}`;
      return list(this.broker.durableSubscriptions().map(format).sort());
    },
    sleep: (_, [millis]) => this.clock.sleep(Number(millis), () => this.broker.idle()),
    restart: () => this.restart(this.master),
    failover: () => this.restart(1 - this.master),
  };

  async bind(name, object) {
    await object.ready;
    this.objects.set(name, object);
  }

  bindTemporary(name, sessionName, create) {
    const session = this.objects.get(sessionName);
    return this.bind(name, { connection: session.connection, destination: session[create]() });
  }

  async restart(next) {
    await this.broker.stop(this.master);
    await this.broker.idle();
    await this.broker.start((this.master = next));
  }

  async receive(name) {
    const consumer = this.objects.get(name);
    for (let tries = RECEIVE_TRIES; ;) {
      const message = await consumer.receiveNoWait();
      await this.broker.idle();
      if (message) this.inboxes.get(name).delivered.push(message);
      // Throwing away an expired message frees a prefetch slot, and the broker may refill it.
      if (message || consumer.buffered === 0 || --tries === 0) return message;
    }
  }

  latest(consumer) {
    return this.inboxes.get(consumer).delivered.at(-1);
  }

  values(line, prefix) {
    const entries = [...line.options].filter(([key]) => key.startsWith(prefix));
    return Object.fromEntries(entries.map(([key, token]) => [key.slice(1), parseValue(token, this.library.typed)]));
  }

  /** Java's null is no valid destination, and neither is an empty string. */
  destination(token) {
    return this.optionalDestination(token) ?? "";
  }

  optionalDestination(token) {
    if (token?.startsWith("temp:")) return this.objects.get(unquote(token.slice(5))).destination;
    if (token?.startsWith("reply:")) return this.latest(unquote(token.slice(6))).replyTo;
    return token && namedDestination(token);
  }

  nameOf(destination) {
    if (destination === undefined) return "null";
    for (const [name, object] of this.objects) if (object.destination === destination) return `temp:${name}`;
    const [, kind, name] = /^(?:temp-)?(\w+):\/\/(.*)$/s.exec(destination);
    return `${kind}:${formatName(name)}`;
  }

  describe(messages, line) {
    const fields = line.options.get("show")?.split(",") ?? [];
    const describeOne = (message) => [
      formatBody(message),
      ...(message.redelivered ? [`deliveries=${message.deliveryCount}`] : []),
      ...fields.map((field) => `${field}=${this.field(message, field)}`),
    ];
    return list(messages.map((message) => describeOne(message).join(" ")));
  }

  field(message, field, getter) {
    const [name, type] = [field.slice(1), getter === "object" ? undefined : getter];
    if (field[0] === "@") return formatValue(message.getTypedProperty(name, type));
    if (field[0] === ".") return formatValue(message.getTypedEntry(name, type));
    const value = message[field.replace(/-(.)/g, (_, letter) => letter.toUpperCase())];
    if (["destination", "reply-to", "original-destination"].includes(field)) return this.nameOf(value);
    if (field === "expires") return String(message.expiration !== undefined);
    return typeof value === "string" ? quote(value) : String(value ?? null);
  }
}

function formatBody(message) {
  const { body } = message;
  if (body === undefined) return "empty";
  if (body === null) return "null";
  if (typeof body === "string") return quote(body);
  if (body instanceof Uint8Array) return formatBytes(body);
  const keys = Object.keys(body).sort();
  return ["map", ...keys.map((key) => `.${key}=${formatValue(message.getTypedEntry(key))}`)].join(" ");
}
