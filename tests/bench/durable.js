// In IndexedDB with strict durability, against Dexie and the bare API. Both keep a row for each message.

import Dexie from "dexie";
import { QUEUE, chunks, expectEqual, listen, rate, tally, texts, withBroker } from "./common.js";

const STORE = "bench";

async function withStore(use) {
  await globalThis.glassmq.deleteStore(STORE);
  return withBroker({ store: STORE }, use);
}

/** Sends in groups, each awaited as a whole, and checks that a reopened store has them all. */
async function ours(bodies, size, mode) {
  const result = await withStore(({ connection }) => {
    const session = connection.createSession(mode);
    const producer = session.createProducer(QUEUE);
    return rate(bodies.length, async () => {
      for (const group of chunks(bodies, size)) {
        await Promise.all(group.map((body) => producer.send(body)));
        if (mode === "transacted") await session.commit();
      }
    });
  });
  await withBroker({ store: STORE }, ({ broker }) => expectEqual(broker.stats(QUEUE).pending, bodies.length, "Stored"));
  return result;
}

async function dexie(bodies, size) {
  await Dexie.delete(STORE);
  const database = new Dexie(STORE, { chromeTransactionDurability: "strict", cache: "disabled" });
  database.version(1).stores({ messages: "id" });
  await database.open();
  let id = 0;
  const result = await rate(bodies.length, async () => {
    for (const group of chunks(bodies, size))
      await database.messages.bulkPut(group.map((body) => ({ id: id++, body })));
  });
  expectEqual(await database.messages.count(), bodies.length, "Stored");
  database.close();
  return result;
}

const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openRaw(name, { fresh = true } = {}) {
  if (fresh) await answer(indexedDB.deleteDatabase(name));
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.result.createObjectStore("messages");
  const database = await answer(request);
  return {
    close: () => database.close(),
    read: (ask) => answer(ask(database.transaction("messages").objectStore("messages"))),
    write: (change) =>
      new Promise((resolve, reject) => {
        const transaction = database.transaction("messages", "readwrite", { durability: "strict" });
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
        change(transaction.objectStore("messages"));
        transaction.commit();
      }),
  };
}

async function rawOneByOne(bodies) {
  const database = await openRaw(STORE);
  const result = await rate(bodies.length, async () => {
    for (const [id, body] of bodies.entries()) await database.write((rows) => rows.put(body, id));
  });
  expectEqual(await database.read((rows) => rows.count()), bodies.length, "Stored");
  database.close();
  return result;
}

/** Groups of 100 sends, while a listener consumes. */
async function oursSustained(bodies) {
  const result = await withStore(async ({ broker, connection, session }) => {
    const [arrived, producer] = [tally(bodies), session.createProducer(QUEUE)];
    listen(connection, QUEUE, arrived);
    const result = await rate(bodies.length, async () => {
      for (const group of chunks(bodies, 100)) await Promise.all(group.map((body) => producer.send(body)));
      await arrived.done;
      await broker.idle();
    });
    arrived.verify();
    return result;
  });
  const database = await answer(indexedDB.open(STORE));
  expectEqual(await answer(database.transaction("records").objectStore("records").count()), 0, "What is left");
  database.close();
  return result;
}

/** One transaction stores a group and deletes the one before, with a single range. Nothing is read back. */
async function rawSustained(bodies) {
  const database = await openRaw(STORE);
  let id = 0;
  const result = await rate(bodies.length, async () => {
    for (const group of [...chunks(bodies, 100), []]) {
      await database.write((rows) => {
        rows.delete(IDBKeyRange.bound(id - 100, id - 1));
        for (const body of group) rows.put(body, id++);
      });
    }
  });
  expectEqual(await database.read((rows) => rows.count()), 0, "What is left");
  database.close();
  return result;
}

async function storeBacklog() {
  const bodies = texts(100_000);
  await ours(bodies, 1000, "auto");
  const database = await openRaw("bench-rows");
  let id = 0;
  for (const group of chunks(bodies, 10_000)) await database.write((rows) => group.map((body) => rows.put(body, id++)));
  database.close();
  return bodies.length;
}

const reopen = (count) =>
  rate(count, () =>
    withBroker({ store: STORE }, ({ broker }) => expectEqual(broker.stats(QUEUE).pending, count, "Loaded")),
  );

async function longestTask(work) {
  await globalThis.beginTrace();
  await work();
  return globalThis.longestTaskTraced();
}

export default [
  {
    name: "Durable, transactions of 100",
    target: 5,
    prepare: () => texts(10_000),
    contestants: { glassmq: (bodies) => ours(bodies, 100, "transacted"), Dexie: (bodies) => dexie(bodies, 100) },
  },
  {
    name: "Durable, 1,000 sends in flight",
    target: 10,
    prepare: () => texts(15_000),
    contestants: { glassmq: (bodies) => ours(bodies, 1000, "auto"), Dexie: (bodies) => dexie(bodies, 1000) },
  },
  {
    name: "Durable, one awaited send at a time",
    target: 0.8,
    prepare: () => texts(500),
    contestants: { glassmq: (bodies) => ours(bodies, 1, "auto"), "raw IndexedDB": rawOneByOne },
  },
  {
    name: "Durable, send, consume and delete",
    target: 4,
    prepare: () => texts(10_000),
    contestants: { glassmq: oursSustained, "raw IndexedDB": rawSustained },
  },
  {
    name: "Reopen with 100,000 stored",
    target: 3,
    prepare: storeBacklog,
    contestants: {
      glassmq: reopen,
      "raw IndexedDB": (count) =>
        rate(count, async () => {
          const database = await openRaw("bench-rows", { fresh: false });
          expectEqual((await database.read((rows) => rows.getAll())).length, count, "Loaded");
          database.close();
        }),
    },
  },
  {
    name: "Reopen with 100,000 stored, longest task",
    unit: "ms",
    target: 1,
    prepare: async () => (await ours(texts(100_000), 1000, "auto"), 100_000),
    contestants: { glassmq: (count) => longestTask(() => reopen(count)), "the limit": () => 50 },
  },
];
