// In memory, against smqp. Ours awaits each send; smqp's publish is synchronous.

import { Broker } from "smqp";
import { QUEUE, expectEqual, listen, rate, tally, texts, withBroker } from "./common.js";

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** `fill` sends everything before any consumer exists. */
function ours(bodies, { destination = QUEUE, consumers = 1, copies = 1, fill = false }) {
  return withBroker({}, async ({ broker, connection, session }) => {
    const arrived = tally(bodies, copies);
    const consume = () => many(consumers, () => listen(connection, destination, arrived));
    const producer = session.createProducer(destination);
    if (!fill) consume();
    const result = await rate(bodies.length, async () => {
      for (let index = 0; index < bodies.length; index++) await producer.send(bodies[index]);
      if (fill) consume();
      await arrived.done;
      await broker.idle();
    });
    arrived.verify();
    expectEqual(broker.stats(destination).dequeued, bodies.length * copies, "The number acknowledged");
    return result;
  });
}

/** Straight to the queue where there is one, which is quicker than through an exchange. */
async function smqp(bodies, { consumers = 1, copies = 1, fill = false }) {
  const [broker, arrived] = [new Broker(), tally(bodies, copies)];
  const queues = many(copies, (index) => broker.assertQueue(`work${index}`, { autoDelete: false }));
  const exchange = broker.assertExchange("news", "topic");
  if (copies > 1) queues.forEach((queue) => broker.bindQueue(queue.name, "news", "news"));
  const onMessage = (_key, message) => {
    arrived.add(message.content);
    message.ack();
  };
  const consume = () =>
    many(consumers, (index) => queues[index % copies].consume(onMessage, { prefetch: fill ? 100 : 1 }));
  const send = copies > 1 ? (body) => exchange.publish("news", body) : (body) => queues[0].queueMessage({}, body);
  if (!fill) consume();
  const result = await rate(bodies.length, async () => {
    for (let index = 0; index < bodies.length; index++) send(bodies[index]);
    if (fill) consume();
    await arrived.done;
  });
  arrived.verify();
  return result;
}

const versus = (name, target, count, shape) => ({
  name,
  target,
  prepare: () => texts(count),
  contestants: { glassmq: (bodies) => ours(bodies, shape), smqp: (bodies) => smqp(bodies, shape) },
});

const backlog = (count, slowdown) => ({
  name: `Backlog of ${count.toLocaleString("en")}, filled then drained`,
  target: 1 / slowdown,
  prepare: () => texts(count),
  contestants: {
    glassmq: (bodies) => ours(bodies, { fill: true }),
    async "glassmq at 10,000"(bodies) {
      let seconds = 0;
      for (let round = 0; round < 10; round++) seconds += 1 / (await ours(bodies.slice(0, 10_000), { fill: true }));
      return 10 / seconds;
    },
  },
});

const HELD = 100_000;

/** The growth of the JavaScript heap and of wasm's memory, bodies included. */
async function bytesEach(fill) {
  const before = await globalThis.memoryInUse();
  await fill(texts(HELD));
  return ((await globalThis.memoryInUse()) - before) / HELD;
}

export default [
  versus("Queue with acks, 1 consumer", 3, 200_000, {}),
  versus("Queue with acks, 4 consumers", 3, 200_000, { consumers: 4 }),
  versus("Topic, fan-out to 10", 8, 30_000, { destination: "topic://news", consumers: 10, copies: 10 }),
  backlog(100_000, 1.5),
  backlog(1_000_000, 2),
  {
    name: "Memory for each queued message",
    unit: "bytes",
    target: 1,
    // Wasm's memory never shrinks, so what an earlier run freed would be counted as free.
    freshPage: true,
    contestants: {
      glassmq: () =>
        withBroker({}, async ({ broker, session }) => {
          const producer = session.createProducer(QUEUE);
          const bytes = await bytesEach(async (bodies) => {
            for (const body of bodies) await producer.send(body);
          });
          expectEqual(broker.stats(QUEUE).pending, HELD, "The backlog");
          return bytes;
        }),
      async smqp() {
        const queue = new Broker().assertQueue("work");
        const bytes = await bytesEach((bodies) => bodies.forEach((body) => queue.queueMessage({}, body)));
        expectEqual(queue.messageCount, HELD, "The backlog");
        return bytes;
      },
    },
  },
];
