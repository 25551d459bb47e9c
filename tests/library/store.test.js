// The library over IndexedDB, in Chromium with a profile on disk.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { visit } from "../browser/harness.js";
import { CASES } from "./conformance/cases.js";

const runner = ["run.js", "clock.js", "syntax.js"].map((name) => [
  name,
  readFileSync(new URL(`conformance/${name}`, import.meta.url)),
]);
const files = {
  ...Object.fromEntries(runner),
  "app.html": '<!doctype html><title>App</title><script type="module" src="app.js"></script>',
  "app.js": `
    import * as glassmq from "./broker.js";
    globalThis.glassmq = glassmq;
    globalThis.shop = async (options, mode) => {
      const broker = await glassmq.openBroker({ store: "shop", onError() {}, ...options });
      const connection = broker.createConnection();
      const session = connection.createSession(mode);
      await connection.start();
      const bodies = () => broker.storedMessages("queue://orders").map((message) => message.body);
      return (globalThis.app = { broker, connection, session, bodies, producer: session.createProducer("queue://orders") });
    };`,
  "worker.js": `
    import "./app.js";
    const { broker, producer } = await shop();
    await producer.send("from a worker");
    postMessage(await broker.close());`,
};

/* global app, glassmq, shop */
const stored = (page) => page.evaluate(async () => (await shop()).bodies());

test(`all ${CASES.length} conformance cases pass through the API, over IndexedDB`, async (t) => {
  const page = await (await visit(t, { files })).open("app.html");
  const failures = await page.evaluate(async (cases) => {
    const { runCase } = await import("./run.js");
    const failures = [];
    for (const [name, text] of cases) {
      const failure = await runCase(glassmq, text, { store: name }).catch((error) => error.stack);
      if (failure) failures.push(`${name}: ${failure}`);
    }
    return failures;
  }, CASES);
  assert.deepEqual(failures, []);
});

test("a send or a commit resolves only after a strict transaction has completed", async (t) => {
  const page = await (await visit(t, { files })).open("app.html");
  const order = await page.evaluate(async () => {
    const { connection, producer } = await shop();
    const [order, begin] = [[], IDBDatabase.prototype.transaction];
    IDBDatabase.prototype.transaction = function (...args) {
      const transaction = begin.apply(this, args);
      transaction.addEventListener("complete", () => order.push(transaction.durability));
      return transaction;
    };
    await Promise.all(["a", "b", "c"].map(async (body) => (await producer.send(body), order.push(body))));
    const session = connection.createSession("transacted");
    await session.createProducer("queue://orders").send("d");
    order.push("uncommitted");
    await session.commit();
    return [...order, "committed"];
  });
  assert.deepEqual(order, ["strict", "a", "b", "c", "uncommitted", "strict", "committed"]);
});

test("a listener that does not await its commit still gets one transaction for each message", async (t) => {
  const page = await (await visit(t, { files })).open("app.html");
  const counts = await page.evaluate(async () => {
    const { broker, connection, producer } = await shop();
    await Promise.all(["a", "b", "c", "d"].map((body) => producer.send(body)));
    const session = connection.createSession("transacted");
    const [counts, onward] = [[], session.createProducer("queue://done")];
    session.createConsumer("queue://orders").setMessageListener(({ body }) => {
      counts.push([broker.stats("queue://orders").dequeued, broker.stats("queue://done").enqueued].join());
      onward.send(body);
      session.commit();
    });
    await broker.idle();
    return counts;
  });
  assert.deepEqual(counts, ["0,0", "1,1", "2,2", "3,3"]);
});

test("acks share the write of the sends that follow them", async (t) => {
  const page = await (await visit(t, { files })).open("app.html");
  const writes = await page.evaluate(async () => {
    const { session, producer } = await shop();
    session.createConsumer("queue://orders").setMessageListener(() => {});
    // A clock that stands still never asks for a pause.
    const [now, begin] = [Date.now(), IDBDatabase.prototype.transaction];
    Date.now = () => now;
    let writes = 0;
    IDBDatabase.prototype.transaction = function (...args) {
      writes++;
      return begin.apply(this, args);
    };
    for (let round = 0; round < 5; round++) await Promise.all([producer.send("a"), producer.send("b")]);
    return writes;
  });
  assert.equal(writes, 5);
});

test("what was promised outlives the browser, and what was consumed does not", async (t) => {
  const site = await visit(t, { files });
  const firstId = await (
    await site.open("app.html")
  ).evaluate(async () => {
    const { broker, session, producer } = await shop({}, "client");
    await producer.send("consumed");
    const consumer = session.createConsumer("queue://orders");
    const message = await consumer.receive();
    message.acknowledge();
    await producer.send("\ufeff订单😀");
    await producer.send("not persistent", { persistent: false });
    await producer.send({ n: 1 });
    await consumer.receive();
    await broker.idle();
    return message.messageId;
  });
  await site.relaunch();
  const page = await site.open("app.html");
  assert.deepEqual(await stored(page), ["\ufeff订单😀", { n: 1 }]);
  const [refusal, nextId] = await page.evaluate(async () => {
    await app.broker.purge("queue://orders");
    await app.broker.close();
    const { session, producer } = await shop();
    await producer.send("new");
    const refusal = await producer.send("\ud83d").catch((error) => error.name);
    return [refusal, (await session.createConsumer("queue://orders").receive()).messageId];
  });
  assert.equal(refusal, "MessageFormatException");
  assert.notEqual(nextId, firstId);
});

test("a non-persistent text that becomes a dead letter is stored", async (t) => {
  const page = await (await visit(t, { files })).open("app.html");
  const bodies = await page.evaluate(async () => {
    const { broker, producer } = await shop({ policies: { "queue://>": { deadLetterNonPersistent: true } } });
    const connection = broker.createConnection({ redelivery: { maxRedeliveries: 0 } });
    connection
      .createSession()
      .createConsumer("queue://orders")
      .setMessageListener(() => Promise.reject(new Error()));
    await Promise.all([connection.start(), producer.send("毒", { persistent: false })]);
    await broker.idle();
    await broker.close();
    return (await shop()).broker.storedMessages("queue://ActiveMQ.DLQ").map((message) => message.body);
  });
  assert.deepEqual(bodies, ["毒"]);
});

for (const insecure of [false, true]) {
  test(`a second tab stands by, abortably, ${insecure ? "without" : "with"} Web Locks`, async (t) => {
    const site = await visit(t, { files, insecure });
    const [first, second] = [await site.open("app.html"), await site.open("app.html")];
    await first.evaluate(async () => (await shop()).producer.send("kept"));
    const refusals = await second.evaluate(async () => [
      await shop({ signal: AbortSignal.timeout(50) }).catch((error) => error.name),
      await shop({ ifLocked: "fail" }).catch((error) => error.code),
    ]);
    assert.deepEqual(refusals, ["TimeoutError", "locked"]);
    const standby = stored(second);
    await first.close();
    assert.deepEqual(await standby, ["kept"]);
  });
}

test("a broker that is taken over fails its calls, and says why", async (t) => {
  const site = await visit(t, { files });
  const [first, second] = [await site.open("app.html"), await site.open("app.html")];
  await first.evaluate(async () => {
    const { session, connection } = await shop();
    app.told = new Promise((resolve) => connection.setExceptionListener(resolve));
    app.waiting = session
      .createConsumer("queue://empty")
      .receive()
      .catch((error) => error);
  });
  await second.evaluate(async () => void (await shop({ ifLocked: "take-over" })));
  const codes = await first.evaluate(async () => {
    const errors = await Promise.all([app.broker.closed, app.told, app.waiting]);
    errors.push(await app.producer.send("lost").catch((error) => error));
    await app.broker.close();
    return errors.map((error) => error.code);
  });
  assert.deepEqual(codes, Array(4).fill("taken-over"));
});

for (const code of ["full", "browser"])
  test(`a write that fails rejects its send, as ${code}`, async (t) => {
    const page = await (await visit(t, { files })).open("app.html");
    const outcome = await page.evaluate(async (code) => {
      const { broker, producer } = await shop();
      await producer.send("kept");
      const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (...args) {
        if (code === "full") throw new DOMException("", "QuotaExceededError");
        queueMicrotask(() => this.transaction.abort());
        return put.apply(this, args);
      };
      const error = await producer.send("refused").catch((error) => error);
      IDBObjectStore.prototype.put = put;
      return [error instanceof glassmq.StoreException, error.code, (await broker.closed).code];
    }, code);
    assert.deepEqual(outcome, [true, code, code]);
    assert.deepEqual(await stored(page), ["kept"]);
  });

test("a page that enters the back/forward cache lets go of its store", async (t) => {
  const page = await (await visit(t, { files })).open("app.html");
  const code = await page.evaluate(async () => {
    const { broker } = await shop();
    dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true }));
    return (await broker.closed).code;
  });
  assert.equal(code, "released");
  assert.deepEqual(await stored(page), []);
});

test("it runs in a worker, and deleteStore forgets everything", async (t) => {
  const page = await (await visit(t, { files })).open("app.html");
  await page.evaluate(
    () => new Promise((resolve) => (new Worker("worker.js", { type: "module" }).onmessage = () => resolve())),
  );
  assert.deepEqual(await stored(page), ["from a worker"]);
  assert.equal(
    await page.evaluate(async () => (await glassmq.deleteStore("shop"), (await app.broker.closed).code)),
    "deleted",
  );
  assert.deepEqual(await stored(page), []);
});
