// A scene for each reason, and the explanation that a person reads there, in both languages. The surprises are those
// that the conformance cases record of ActiveMQ.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, start } from "./playground.js";

const [QUEUE, TOPIC] = ["queue://q", "topic://t"];
/** A wait that outlasts the test at any speed. */
const AGES = 3e10;
const topic = { destination: TOPIC };
const durable = { ...topic, clientId: "id", durable: "all" };
const byHand = { ack: "client", manual: true };
const rollsBack = { ack: "transacted", fail: { by: "rollback" } };
const stuck = { ...rollsBack, redelivery: { initialDelay: AGES } };
const policy = (settings) => ({ policies: [{ destination: QUEUE, ...settings }] });
const typed = (type) => ({ properties: [{ name: "n", value: "5", type }] });
const prefetched = { P: { count: 3 }, A: stuck, B: {} };
const starved = { broker: policy({ pageSize: 3, expirePeriod: 0 }), P: { count: 9 }, Q: { jmsType: "w" }, A: { selector: "JMSType = 'w'" } };
const full = { broker: policy({ memoryLimit: 2000 }), P: { count: 3 } };
const topical = { P: topic, A: topic, B: { ...durable, ack: "transacted", fail: { by: "rollback", times: 1 } } };
const failover = { broker: { count: 2 }, P: { transacted: true, failover: true }, C: { ack: "transacted", manual: true, failover: true } };
const overFailover = "P send, P commit, P send, A killBroker, C commit, P commit";

/**
 * Each row has the clients (P and Q produce), what they do, what is asked about, and words from the answer in English
 * and Chinese. A number asks about a message, a name about a client, and a pair about a counter.
 */
const ROWS = [
  [{ P: {} }, "P send", 1, "queue://q, which has no consumer", "这个队列没有消费者"],
  [{ P: {}, A: { destination: "topic://q" } }, "P send", 1, "A listens to a topic of the same name", "同名的主题"],
  [{ P: {}, A: { destination: "topic://q" } }, "P send", "A", "P sends to the queue queue://q, but A listens", "互不相干"],
  [{ P: topic, A: { destination: "queue://t" } }, "P send", 1, "A reads a queue of the same name", "同名的队列"],
  [{ P: { transacted: true }, A: {} }, "P send", 1, "a transaction that is still open. The broker holds it", "还没有提交"],
  [{ P: { transacted: true }, A: {} }, "P send", "A", "No consumer sees it until P commits", "P 在事务中发送了 1 条"],
  [{ P: { transacted: true } }, "P send, P close", 1, "Commit before you close", "先提交再关闭"],
  [{ broker: { scheduler: true }, P: { delay: AGES } }, "P send", 1, "scheduler holds it for another", "调度器还要再保留"],
  [{ P: { delay: 500 } }, "P send", 1, "the delay was silently ignored", "延迟被悄悄忽略"],
  [full, "P send", 3, "queue://q take 2066 bytes, and its policy allows 2000", "允许使用 2000 字节"],
  [full, "P send", "P", "Flow control is holding up P's send", "被流量控制阻塞"],
  [{ P: {} }, "P send, A stopBroker", 1, "only a row in the store", "只是存储里的一行"],
  [{ P: { persistent: false } }, "P send, A killBroker", 1, "only in the memory of a broker that stopped", "Broker 的内存中"],
  [{ P: {}, A: { started: false }, B: {} }, "P send", 1, "A's connection is not started", "A 的连接没有启动"],
  [{ P: {}, A: { started: false }, B: {} }, "P send", "B", "A has already prefetched a message", "预取了 1 条"],
  [{ P: {}, A: { mode: "receive" } }, "P send", "A", "only when it calls receive()", "只有调用 receive()"],
  [{ P: {}, A: { processingTime: AGES } }, "P send", 1, "A is working on it", "A 正在处理它"],
  [{ P: { count: 2 }, A: { processingTime: AGES }, B: { sessionOf: "A" } }, "P send", 2, "B shares its session with A", "共用一个会话"],
  [{ P: { count: 2 }, A: { closed: true, processingTime: AGES }, B: { closed: true } }, "P send, A reconnect, B reconnect", 2, "the first one takes a whole backlog", "拿走全部积压"],
  [prefetched, "P send", 1, "After 6 more failures it moves to the dead-letter queue", "再失败 6 次"],
  [prefetched, "P send", 3, "A delivers nothing until it has retried #1", "重试 #1"],
  [prefetched, "P send", "B", "A has already prefetched 2 messages", "预取了 2 条"],
  [{ P: {}, A: byHand }, "P send", 1, "received it but not acknowledged it", "还没有确认"],
  [{ P: topic, A: { ...topic, ack: "dupsOk" } }, "P send", 1, "acknowledging in batches", "批量确认"],
  [{ P: { count: 12 }, A: { ...byHand, prefetch: 4 } }, "P send", "A", "holds 12 unacknowledged messages, though its prefetch is 4", "持有 12 条"],
  [{ P: { count: 2 }, A: { ...byHand, mode: "receive" } }, "P send, A receive, A crash", 2, "it marks everything that was prefetched", "全部标记上"],
  [{ P: {}, A: { ack: "client", fail: { text: "message 1" } } }, "P send, P send", 1, "covers all earlier messages too", "连带确认"],
  [{ P: {}, A: { mode: "receive" } }, "P send, A crashBeforeWork, A receive", 1, "receive() acknowledges before it returns", "返回之前就已经确认"],
  [{ P: {}, A: {} }, "A crashBeforeAck, P send, A reconnect", 1, "The work on it was done 2 times", "处理了 2 次"],
  [{ P: {}, A: { idempotent: true } }, "A crashBeforeAck, P send, A reconnect", 1, "A is idempotent", "A 是幂等的"],
  [{ P: {}, A: rollsBack, B: {} }, "P send, A close", 1, "delivery count fell from 4 to 2", "从 4 降到了 2"],
  [{ P: { count: 2 }, A: { ack: "transacted", manual: true, redelivery: { maxRedeliveries: 0 } } }, "P send, A rollback", 1, "2 messages were given up on together", "2 条消息被一起放弃"],
  [{ P: {}, A: byHand, B: { ack: "transacted", closed: true, redelivery: { maxRedeliveries: 1 } } }, "P send, A close, A reconnect, A close, B reconnect", 1, "B never handed it to the application", "从未把它交给"],
  [{ P: { persistent: false }, A: { fail: {} } }, "P send", 1, "a non-persistent message does not become a dead letter", "不会进入死信队列"],
  [{ P: topic, A: { ...topic, fail: {} } }, "P send", 1, "use a durable subscription or a virtual topic", "持久订阅或虚拟主题"],
  [{ P: { transacted: true }, A: { mode: "browser", sessionOf: "P" } }, "P send, A browse", 1, "Nobody called commit", "没有人调用 commit"],
  [{ P: { count: 2, transacted: true }, A: { mode: "receive", manual: true, sessionOf: "P" } }, "P send, P commit, A receive, A close", 2, "A was closed inside a transaction", "在事务中被关闭"],
  [{ broker: policy({ expirePeriod: 0 }), P: { ttl: 100 } }, "P send, P close", 1, "It stays until something looks at it", "留在原处"],
  [{ P: { ttl: 100 }, A: { closed: true } }, "P send, A reconnect", 1, "dead letter from queue://q: its time to live ran out", "超过存活时间"],
  [{ P: { priority: 9 } }, "P send", 1, "Its priority changes nothing", "优先级在这里不起作用"],
  [{ broker: policy({ prioritized: true }), P: {}, Q: { priority: 9 }, A: { mode: "receive" } }, "P send, Q send", 2, "#1 has a lower priority, but was already prefetched", "早已被预取"],
  [{ P: { persistent: false }, Q: {}, A: { closed: true } }, "P send, Q send, A reconnect", 1, "#2 was sent later, yet went first", "不是先进先出"],
  [{ P: { ...topic, count: 2 }, A: { ...topic, closed: true } }, "P send, A reconnect", "A", "had 2 messages while A was not subscribed", "收到过 2 条"],
  [{ P: { ...topic, persistent: false }, A: durable }, "A close, P send", 1, "yet ActiveMQ keeps it for the offline durable subscriber", "仍然为离线"],
  [{ P: { ...topic, connectionOf: "A" }, A: { ...topic, noLocal: true } }, "P send", "A", "sent on A's own connection", "自己的连接"],
  [{ P: { destination: "topic://price" }, A: { destination: "topic://price.>" } }, "P send", 1, "price.> matches price itself", "能匹配 price"],
  [{ P: {}, A: { exclusive: true }, B: {} }, "P send", "B", "A is the exclusive consumer", "A 是独占消费者"],
  [{ P: { count: 2, groupId: "g" }, A: { prefetch: 1, processingTime: AGES }, B: {} }, "P send", 2, "Its message group belongs to A", "固定归 A"],
  [{ P: { count: 2, groupId: "g{n}" }, A: {}, B: { closed: true } }, "P send, B reconnect, P send", 4, "the consumer with the fewest groups", "分组最少"],
  [starved, "P send, Q send", "A", "#10 waits on the queue, but A does not get it. The queue dispatches only from the 3", "一页（3 条）"],
  [{ P: typed("int"), A: { selector: "n = 1" }, B: { selector: "n = 2" } }, "P send", 1, "The selectors of A, B do not select it", "A、B 的选择器"],
  [{ P: typed("int"), A: { selector: "NOT n = 2" } }, "P send", 1, "NOT binds tighter", "NOT 的优先级"],
  [{ P: {}, A: { selector: "a = b" } }, "P send", 1, "two missing properties are equal", "都不存在时则相等"],
  [{ P: typed("byte"), A: { selector: "5 = n" } }, "P send", 1, "only on the left of a comparison", "左边的 byte"],
  [{ P: typed("string"), A: { selector: "n = 5" } }, "P send", 1, "'5' is not 5", "'5' 不等于 5"],
  [{ P: typed("int"), A: { selector: "n / 2 = 2" } }, "P send", 1, "2.5 (double)", "除法会保留小数"],
  [{ P: typed("string"), A: { selector: "n * 2 = 10" } }, "P send", 1, "arithmetic on something that is not a number", "算术运算"],
  [{ P: {}, A: byHand }, "P send, A close, A restartBroker", 1, "yet it looks new", "看起来却像新消息"],
  [failover, overFailover, 2, "sent it again to the new master", "重新发给了新的主节点"],
  [failover, overFailover, 1, "That put the transaction in doubt", "提交失败并被回滚"],
  [{ A: {} }, "A stopBroker", "A", "It does not try again by itself", "不会自己重试"],
  [{ A: { failover: true } }, "A stopBroker", "A", "it keeps trying", "不断重连"],
  [{ A: {} }, "A restartBroker", [QUEUE, 0], "an empty one is forgotten at a restart", "重启后不会保留"],
  [{ P: { count: 2 }, A: byHand }, "P send", [QUEUE, 1], "includes 2 messages that are out with consumers", "2 条已经发给消费者"],
  [{ P: { count: 2 }, A: { closed: true } }, "P send, A restartBroker, A reconnect", [QUEUE, 3], "2 messages were read back from the store", "2 条消息是从存储中恢复"],
  [{ P: { ttl: 100 }, A: { closed: true } }, "P send, A reconnect", [QUEUE, 3], "one message that expired and was never consumed", "1 条是过期的"],
  [topical, "P send, B close", [TOPIC, 3], "With 2 subscribers, one message can be dequeued 2 times", "出队 2 次"],
  [topical, "P send, B close", [TOPIC, 3], "It includes one rollback", "1 次是回滚"],
  [topical, "P send, B close", [TOPIC, 0], "one durable subscription that is offline", "1 个是离线的"],
];

/** Steps are three virtual seconds apart, which is time for a first retry or a takeover. */
function scene({ broker = {}, ...clients }, steps) {
  const all = Object.entries(clients).map(([name, settings]) => ({ name, destination: QUEUE, ...settings }));
  const produces = ({ name }) => "PQ".includes(name);
  const script = steps.split(", ").map((step, index) => ({ at: 3000 * index, on: step[0], do: step.slice(2) }));
  return { broker, producers: all.filter(produces), consumers: all.filter((it) => !produces(it)), script };
}

function subject(ui, asked) {
  if (typeof asked === "number") {
    const chipOrRow = new RegExp(`^(Message ${asked}$|#${asked} )`);
    return ui.page.locator(".stage").getByRole("button", { name: chipOrRow }).last();
  }
  if (typeof asked === "string") return ui.card(asked).locator(".state button");
  const row = ui.page.getByRole("row").filter({ has: ui.page.getByText(asked[0], { exact: true }) });
  return row.getByRole("button").nth(asked[1]);
}

test("each reason is explained", async (t) => {
  const { ui } = await start(t);
  const speak = (language) => ui.element.evaluate((element, language) => (element.lang = language), language);
  const expectAnswer = async (words) => {
    const read = async () => {
      const text = await ui.panel.textContent();
      return text.includes(words) ? words : text;
    };
    await eventually(read, words);
    assert.doesNotMatch(await ui.panel.textContent(), /[{}|]|\b(why|note|loss|idle|event|chosen)\.[a-z]/);
  };
  for (const [clients, steps, asked, english, chinese] of ROWS) {
    await t.test(english, async () => {
      await speak("en");
      await ui.load(scene(clients, steps));
      // The panel follows its subject, so it does not matter where that is when it is picked.
      await subject(ui, asked).dispatchEvent("click");
      await expectAnswer(english);
      await speak("zh-CN");
      await expectAnswer(chinese);
    });
  }
});
