// What the workloads share. They run in the page.

export const QUEUE = "queue://work";

/** Distinct flat strings, so that nobody gains from sharing one or from a rope. */
export function texts(count, length = 100, filler = "x") {
  // Random letters, since a store compresses what it can.
  let seed = 1;
  const letter = () => String.fromCharCode(filler.charCodeAt(0) - 23 + ((seed = (seed * 48271) % 2147483647) % 26));
  const noise = Array.from({ length: length + 4096 }, letter).join("");
  const text = (index) => (index.toString(36) + noise.slice((index * 61) % 4096)).slice(0, length);
  return Array.from({ length: count }, (_, index) => JSON.parse(JSON.stringify(text(index))));
}

/** Counts what arrives. `done` resolves when all has, and `verify` throws unless it was exactly that. */
export function tally(bodies, copies = 1) {
  const expected = bodies.length * copies;
  const mark = (body) => body.length + body.charCodeAt(0) * 31 + body.charCodeAt(2);
  const wanted = bodies.reduce((sum, body) => sum + mark(body), 0) * copies;
  const { promise: done, resolve } = Promise.withResolvers();
  let [count, sum] = [0, 0];
  return {
    done,
    add(body) {
      sum += mark(body);
      if (++count === expected) resolve();
    },
    verify() {
      if (count !== expected || sum !== wanted) throw new Error(`${count} of ${expected} arrived, or the wrong ones`);
    },
  };
}

/** Messages a second. */
export async function rate(count, work) {
  const start = performance.now();
  await work();
  return count / ((performance.now() - start) / 1000);
}

export function* chunks(items, size) {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

export function expectEqual(actual, expected, what) {
  if (actual !== expected) throw new Error(`${what} is ${actual}, not ${expected}`);
}

/** Runs `use` with a broker, a started connection and a session, and closes them. */
export async function withBroker(options, use) {
  const broker = await globalThis.glassmq.openBroker(options);
  try {
    const connection = broker.createConnection();
    await connection.start();
    return await use({ broker, connection, session: connection.createSession() });
  } finally {
    await broker.close();
  }
}

/** A listener in auto mode, on a session of its own. */
export function listen(connection, destination, arrived, options) {
  const consumer = connection.createSession().createConsumer(destination, options);
  consumer.setMessageListener((message) => arrived.add(message.body));
}
