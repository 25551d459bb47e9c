// JavaScript's habits, which no conformance case covers. All in Node, in memory.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as glassmq from "../../npm/dist/broker.js";

const { openBroker, typed } = glassmq;
const QUEUE = "queue://orders";

async function open(t, { mode, connection: connectionOptions, ...options } = {}) {
  const errors = [];
  const broker = await openBroker({ onError: (error) => errors.push(error), ...options });
  t.after(() => broker.close());
  const connection = broker.createConnection(connectionOptions);
  const session = connection.createSession(mode);
  await connection.start();
  return {
    broker,
    connection,
    session,
    errors,
    producer: session.createProducer(QUEUE),
    consumer: session.createConsumer(QUEUE),
  };
}

test("the package exports these names", () => {
  const names = Object.keys(glassmq).filter((name) => !name.endsWith("Exception"));
  assert.deepEqual(names, ["deleteStore", "openBroker", "typed"]);
});

test("every kind of body and value comes back as it was sent", async (t) => {
  const { producer, consumer } = await open(t);
  const bytes = Uint8Array.of(0, 255, 7);
  const values = {
    text: "订单😀",
    int: -7,
    long: 2 ** 40,
    huge: 2n ** 62n + 1n,
    real: 1.5,
    zero: -0,
    nan: NaN,
    yes: true,
    nothing: null,
  };
  for (const body of ["", "\ufeff订单\0😀", "x".repeat(1 << 20), null, undefined, bytes, { ...values, bytes }]) {
    await producer.send(body, { properties: values });
    const message = await consumer.receive();
    assert.deepEqual([message.body, message.properties], [body, values]);
  }
  await producer.send(new DataView(bytes.buffer, 1), { properties: JSON.parse('{"__proto__": "plain"}') });
  const message = await consumer.receive();
  assert.deepEqual(
    [message.body, Object.entries(message.properties)],
    [Uint8Array.of(255, 7), [["__proto__", "plain"]]],
  );
});

test("headers arrive, and can be read after the broker has closed", async (t) => {
  const { broker, producer, consumer } = await open(t);
  const headers = {
    correlationId: "c",
    type: "t",
    replyTo: "topic://r",
    groupId: "g",
    groupSequence: 2,
    priority: 7,
    persistent: false,
  };
  await producer.send("m", { ...headers, timeToLive: 60_000, properties: { n: typed("byte", 5) } });
  const message = await consumer.receive();
  await broker.close();
  for (const [name, value] of Object.entries(headers)) assert.equal(message[name], value, name);
  assert.equal(message.expiration, message.timestamp + 60_000);
  assert.deepEqual([message.messageId, message.getProperty("n", "string")], ["ID:glassmq:1", "5"]);
  assert.equal(message.getTypedProperty("n").type, "byte");
});

test("an automatic ack waits for an async listener, and a rejection is a throw", async (t) => {
  const { broker, producer, consumer, errors } = await open(t, { connection: { redelivery: { initialDelay: 0 } } });
  const seen = [];
  consumer.setMessageListener(async ({ body, deliveryCount }) => {
    await sleep(1);
    seen.push([body, deliveryCount, broker.stats(QUEUE).dequeued]);
    if (seen.length === 1) throw new Error("once");
  });
  await Promise.all([producer.send("a"), producer.send("b")]);
  await broker.idle();
  assert.deepEqual(seen, [
    ["a", 1, 0],
    ["a", 2, 0],
    ["b", 1, 1],
  ]);
  assert.deepEqual(errors.map(String), ["Error: once"]);
});

test("a listener is never called from inside a call, and may call anything", async (t) => {
  const { broker, connection, producer, consumer } = await open(t);
  const seen = [];
  consumer.setMessageListener(({ body }) => {
    seen.push(body);
    connection.createSession().createConsumer("topic://other").close();
    if (body.length < 3) producer.send(`${body}+`);
    else consumer.close();
  });
  producer.send("m");
  assert.deepEqual(seen, []);
  await broker.idle();
  assert.deepEqual(seen, ["m", "m+", "m++"]);
  assert.deepEqual(broker.stats(QUEUE), { consumers: 0, pending: 0, enqueued: 3, dequeued: 3 });
});

for (const what of ["connection", "broker"]) {
  for (const when of ["at once", "after an await"]) {
    test(`a listener can await the close of its own ${what} ${when}`, async (t) => {
      const parts = await open(t, { closeTimeout: when === "at once" ? 1e9 : 10 });
      await new Promise((resolve) => {
        parts.consumer.setMessageListener(async () => {
          if (when !== "at once") await sleep(1);
          resolve(await parts[what].close());
        });
        parts.producer.send("m");
      });
      await parts.broker.close();
      assert.equal(await parts.broker.closed, undefined);
    });
  }
}

test("close waits for a running listener, whose message is then acknowledged", async (t) => {
  const { broker, connection, producer, consumer } = await open(t, { closeTimeout: 1e9 });
  consumer.setMessageListener(() => sleep(20));
  await producer.send("m");
  await connection.close();
  assert.equal(broker.stats(QUEUE).dequeued, 1);
});

for (const what of ["consumer", "session"]) {
  test(`closing a ${what} does not acknowledge for a listener that then fails`, async (t) => {
    const parts = await open(t, { closeTimeout: 1e9 });
    let calls = 0;
    parts.consumer.setMessageListener(() => (calls++, sleep(5).then(() => Promise.reject(new Error("late")))));
    await Promise.all([parts.producer.send("a"), parts.producer.send("b")]);
    await parts[what].close();
    assert.deepEqual([calls, parts.broker.stats(QUEUE)], [1, { consumers: 0, pending: 2, enqueued: 2, dequeued: 0 }]);
  });
}

test("endless work lets timers run", async (t) => {
  const { producer, consumer } = await open(t);
  let going = true;
  consumer.setMessageListener(async () => going && producer.send("again"));
  setTimeout(() => (going = false), 1);
  while (going) await producer.send("more");
});

test("for await ends with its consumer, and an abort loses nothing", async (t) => {
  const { producer, consumer } = await open(t);
  const controller = new AbortController();
  const waiting = consumer.messages({ signal: controller.signal }).next();
  controller.abort(new Error("enough"));
  await assert.rejects(waiting, /enough/);
  assert.equal(await consumer.receive({ timeout: 5 }), null);

  const seen = [];
  for (const body of ["a", "b", "c"]) producer.send(body);
  for await (const { body } of consumer) if (seen.push(body) === 2) await consumer.close();
  assert.deepEqual(seen, ["a", "b"]);
});

test("a message that expires behind a slow listener is not delivered", async (t) => {
  const { broker, producer, consumer } = await open(t);
  const real = Date.now;
  let [now, seen] = [real(), 0];
  Date.now = () => now;
  t.after(() => (Date.now = real));
  consumer.setMessageListener(() => (++seen === 500 ? (now += 5000) : 0));
  for (let count = 0; count < 600; count++) producer.send("m", { timeToLive: 1000 });
  await broker.idle();
  assert.equal(seen, 500);
});

test("calls made behind a commit that waits keep their order and their contents", async (t) => {
  const { broker, session, producer, consumer } = await open(t, {
    restartable: true,
    mode: "transacted",
    connection: { failover: true },
  });
  await producer.send("first");
  await broker.stop();
  const bytes = Uint8Array.of(1);
  const calls = [session.commit(), producer.send("undone"), session.rollback(), producer.send(bytes), session.commit()];
  bytes[0] = 2;
  await broker.start();
  await Promise.all(calls);
  const received = [await consumer.receive(), await consumer.receive(), await consumer.receiveNoWait()];
  assert.deepEqual(
    received.map((message) => message?.body),
    ["first", Uint8Array.of(1), undefined],
  );
});

test("a send waits at the memory limit until there is room", async (t) => {
  const { broker, producer, consumer } = await open(t, { memoryLimit: 1000 });
  await producer.send("a");
  let sent = false;
  const sending = producer.send("b").then(() => (sent = true));
  await broker.idle();
  assert.equal(sent, false);
  await consumer.receive();
  await sending;
});

test("the operator's calls work", async (t) => {
  const { broker, session, producer, consumer } = await open(t, { connection: { clientId: "c" } });
  await consumer.close();
  await producer.send("m");
  await broker.purge(QUEUE);
  assert.equal(broker.stats(QUEUE).pending, 0);
  await session.createDurableSubscriber("topic://t", "s").close();
  assert.deepEqual(broker.durableSubscriptions(), [
    { clientId: "c", name: "s", destination: "topic://t", online: false },
  ]);
  await broker.deleteSubscription("c", "s");
  await broker.deleteDestination("topic://t");
  await broker.createDestination("queue://new");
  assert.deepEqual(broker.destinations(), ["queue://new", QUEUE]);

  broker.reconfigure({ scheduler: true });
  await producer.send("later", { properties: { AMQ_SCHEDULED_DELAY: 20 } });
  assert.equal(broker.stats(QUEUE).pending, 0);
  assert.equal((await session.createConsumer(QUEUE).receive()).body, "later");
  await assert.rejects(broker.stop(), /restartable/);
});

test("a lost connection tells its exception listener, and a standby takes over", async (t) => {
  const { broker, connection } = await open(t, { brokers: 2 });
  const told = new Promise((resolve) => connection.setExceptionListener(resolve));
  await broker.kill(0);
  assert((await told) instanceof glassmq.JMSException);
  await broker.idle();
  assert.deepEqual([broker.status(0), broker.status(1)], ["killed", "master"]);
});

test("bad input names its cause, and leaves nothing behind", async (t) => {
  const { broker, connection, session, producer, consumer } = await open(t);
  const cases = [
    [() => openBroker({ stor: "shop" }), "IllegalArgumentException", /has no stor; it has .*store/],
    [() => openBroker({ store: "shop" }), "StoreException", /IndexedDB is not available/],
    [() => openBroker({ policies: { orders: {} } }), "InvalidDestinationException", /queue:\/\//],
    [() => broker.createConnection({ prefetch: -1 }), "IllegalArgumentException", /prefetch must be a whole number/],
    [() => connection.createSession("manual"), "IllegalArgumentException", /one of auto, client/],
    [() => session.createProducer("orders"), "InvalidDestinationException", /must start with queue:\/\//],
    [() => session.createConsumer(QUEUE, { selector: "a = = 1" }), "InvalidSelectorException", /./],
    [() => session.commit(), "IllegalStateException", /not transacted/],
    [() => producer.send(42), "MessageFormatException", /not 42/],
    [() => producer.send([1]), "MessageFormatException", /Array/],
    [() => producer.send({ a: 1, nested: {} }), "MessageFormatException", /nested/],
    [() => producer.send("m", { type: "t", properties: { when: new Date() } }), "MessageFormatException", /when/],
    [() => producer.send("m", { ttl: 5 }), "IllegalArgumentException", /timeToLive/],
    [() => producer.send("m", { to: "queue://other" }), "UnsupportedOperationException", /only send to/],
    [() => typed("byte", 128), "MessageFormatException", /not a valid byte/],
  ];
  for (const [call, name, message] of cases) {
    await assert.rejects(
      async () => call(),
      (error) => error instanceof glassmq[name] && message.test(error.message),
      String(call),
    );
  }
  await producer.send();
  const { body, type, properties } = await consumer.receive();
  assert.deepEqual([body, type, properties], [undefined, undefined, {}]);
});

test("disposal closes, and a closed broker refuses calls", async (t) => {
  const { broker, connection, session, producer, consumer } = await open(t);
  const waiting = consumer.receive();
  await broker[Symbol.asyncDispose]();
  assert.equal(await waiting, null);
  await assert.rejects(producer.send("m"), glassmq.IllegalStateException);
  assert.throws(() => broker.stats(QUEUE), /The broker is closed/);
  for (const part of [producer, consumer, session, connection]) await part[Symbol.asyncDispose]();
});
