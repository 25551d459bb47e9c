// Other shapes of work, in memory, each at its usual size and at ten times that. A ratio near 1 means linear cost.

import { QUEUE, chunks, listen, rate, tally, texts, withBroker } from "./common.js";

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
/** With the default, a consumer that holds thousands unacknowledged stalls until the next sweep, as in ActiveMQ. */
const LARGE_PAGES = { policies: { [QUEUE]: { pageSize: 1000 } } };

/** Deliveries a second. `setUp` makes the consumers and gives the function that sends one message. */
function flow(bodies, setUp, { copies = 1, options = {} } = {}) {
  return withBroker(options, async (parts) => {
    const arrived = tally(bodies, copies);
    const { send, then } = setUp({ ...parts, arrived, producer: parts.session.createProducer() });
    const result = await rate(bodies.length * copies, async () => {
      for (let index = 0; index < bodies.length; index++) await send(bodies[index], index);
      await then?.();
      await arrived.done;
      await parts.broker.idle();
    });
    arrived.verify();
    return result;
  });
}

const toQueue =
  (optionsOf = () => {}, consumerOptions) =>
  ({ connection, session, arrived }) => {
    const producer = session.createProducer(QUEUE);
    listen(connection, QUEUE, arrived, consumerOptions);
    return { send: (body, index) => producer.send(body, optionsOf(index)) };
  };

const properties = (count) => (index) => ({
  properties: Object.fromEntries(many(count, (key) => [`key${key}`, key % 2 ? index : "red"])),
});

const destinations = (count, wildcard) =>
  flow(texts(50_000), ({ connection, producer, arrived }) => {
    const queues = many(count, (index) => `queue://shop.orders.${index}`);
    for (const queue of wildcard ? ["queue://shop.>"] : queues) listen(connection, queue, arrived);
    return { send: (body, index) => producer.send(body, { to: queues[index % count] }) };
  });

function subscribers(count, { shared = false, destination = "topic://news" } = {}) {
  const copies = destination === QUEUE ? 1 : count;
  const setUp = ({ connection, session, producer, arrived }) => {
    const listener = (message) => arrived.add(message.body);
    many(count, () =>
      (shared ? session : connection.createSession()).createConsumer(destination).setMessageListener(listener),
    );
    return { send: (body) => producer.send(body, { to: destination }) };
  };
  return flow(texts(100_000 / copies), setUp, { copies });
}

function transaction(size) {
  const bodies = texts(100_000);
  return withBroker(LARGE_PAGES, async ({ connection }) => {
    const [arrived, session] = [tally(bodies), connection.createSession("transacted")];
    const [producer, consumer] = [session.createProducer(QUEUE), session.createConsumer(QUEUE)];
    const result = await rate(bodies.length, async () => {
      for (const group of chunks(bodies, size)) {
        for (const body of group) await producer.send(body);
        await session.commit();
        for (let left = group.length; left > 0; left--) arrived.add((await consumer.receive()).body);
        await session.commit();
      }
    });
    arrived.verify();
    return result;
  });
}

/** Holds `count` messages unacknowledged, then acknowledges them in a scattered order. */
const acksOutOfOrder = (count) =>
  flow(
    texts(50_000),
    ({ connection, session, arrived }) => {
      const [producer, held] = [session.createProducer(QUEUE), []];
      connection
        .createSession("individual")
        .createConsumer(QUEUE)
        .setMessageListener((message) => {
          arrived.add(message.body);
          if (held.push(message) < count) return;
          for (let index = 0; index < count; index++) held[(index * 7919) % count].acknowledge();
          held.length = 0;
        });
      return { send: (body) => producer.send(body) };
    },
    { options: LARGE_PAGES },
  );

const priorities = (count) =>
  flow(
    texts(count),
    ({ connection, producer, arrived }) => ({
      send: (body, index) => producer.send(body, { to: QUEUE, priority: index % 10 }),
      then: () => listen(connection, QUEUE, arrived),
    }),
    { options: { policies: { [QUEUE]: { prioritized: true } } } },
  );

const scaling = (name, usual, run) => ({
  name,
  contestants: {
    [`at ${(10 * usual).toLocaleString("en")}`]: () => run(10 * usual),
    [`at ${usual.toLocaleString("en")}`]: () => run(usual),
  },
});

export default [
  scaling("Wide: text of this length", 10, (length) => flow(texts(50_000, length), toQueue())),
  scaling("Wide: long text of this length", 100_000, (length) => {
    const bodies = texts(20, length);
    return flow(
      many(50_000, (index) => bodies[index % 20]),
      toQueue(),
    );
  }),
  scaling("Wide: Chinese text of this length", 100, (length) => flow(texts(20_000, length, "消"), toQueue())),
  scaling("Wide: properties", 2, (count) => flow(texts(10_000), toQueue(properties(count)))),
  scaling("Wide: terms in a selector", 2, (count) => {
    const selector = many(count, (index) => (index % 2 ? "key1 >= 0" : "key0 LIKE 'r%'")).join(" AND ");
    return flow(texts(20_000), toQueue(properties(2), { selector }));
  }),
  scaling("Wide: prioritized backlog", 10_000, priorities),
  scaling("Wide: queues", 1000, (count) => destinations(count, false)),
  scaling("Wide: queues under one wildcard", 100, (count) => destinations(count, true)),
  scaling("Wide: subscribers", 1000, subscribers),
  scaling("Wide: subscribers on one session", 100, (count) => subscribers(count, { shared: true })),
  scaling("Wide: consumers of one queue", 10, (count) => subscribers(count, { destination: QUEUE })),
  scaling("Wide: message groups", 1000, (count) =>
    flow(
      texts(50_000),
      toQueue((index) => ({ groupId: `g${index % count}` })),
    ),
  ),
  scaling("Wide: messages in a transaction", 10_000, transaction),
  scaling("Wide: acks out of order", 1000, acksOutOfOrder),
];
