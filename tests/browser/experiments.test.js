// The experiments that JMS tutorials set, done by clicking.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, range, start } from "./playground.js";

const ORDERS = "queue://orders";

async function closeConsumers(ui) {
  await ui.press("Billing", "Close");
  await ui.press("Shipping", "Close");
  await ui.expectStats(ORDERS, [0, 0, 0, 0]);
}

test("the first click delivers a message", async (t) => {
  const { ui } = await start(t);
  await ui.press("Checkout", "Send");
  await ui.expectStats(ORDERS, [2, 0, 1, 1]);
  await ui.expectChips("Billing", ".finished", [1]);
  await ui.expectConsole("Checkout", "sent", ["#1 order 1"]);
  await ui.expectConsole("Billing", "received", ["#1 order 1"]);

  await ui.press("Billing", "Message 1");
  assert.equal(await ui.panel.locator("pre").textContent(), "order 1");
  assert.match(await ui.panel.innerText(), /JMSDeliveryMode\s+PERSISTENT/);
});

test("a queue keeps ten messages for a later consumer, and two consumers split the next ten", async (t) => {
  const { ui } = await start(t);
  await closeConsumers(ui);
  await ui.edit("Checkout", { "Messages for each Send": 10 });
  await ui.press("Checkout", "Send 10");
  const table = await ui.tab("Broker console");
  await eventually(() => table.locator("th, td").allTextContents(), [
    ...["Name", "Number Of Consumers", "Number Of Pending Messages", "Messages Enqueued", "Messages Dequeued"],
    ...[ORDERS, "0", "10", "10", "0"],
  ]);

  await ui.press("Billing", "Reconnect");
  await ui.expectChips("Billing", ".finished", range(1, 10));
  await ui.press("Shipping", "Reconnect");
  await ui.expectStats(ORDERS, [2, 0, 10, 10]);
  await ui.press("Checkout", "Send 10");
  await ui.expectStats(ORDERS, [2, 0, 20, 20]);
  const shipped = (await ui.card("Shipping").locator(".finished .chip").allTextContents()).map(Number);
  assert.deepEqual(shipped, [0, 2, 4, 6, 8].map((gap) => shipped[0] + gap));
});

test("a topic has nothing for late subscribers, and a copy for each that is there", async (t) => {
  const { ui, page } = await start(t);
  await ui.add("topic", { Name: "news" });
  await ui.add("producer", { Name: "Desk", "Messages for each Send": 10 });
  await ui.press("Desk", "Send 10");
  await ui.expectStats("topic://news", [0, 0, 10, 0]);
  await page.locator(".gone").getByRole("button", { name: "Message 10" }).click();
  await ui.panel.getByText("It is gone. The topic had no subscription").waitFor();

  await ui.add("consumer", { Name: "Ann" });
  await ui.add("consumer", { Name: "Bob", Destination: "news" });
  await ui.press("Desk", "Send 10");
  await ui.expectChips("Ann", ".finished", range(11, 20));
  await ui.expectChips("Bob", ".finished", range(11, 20));
});

test("a durable subscription keeps messages while it is offline, even across a reload", async (t) => {
  const { ui } = await start(t);
  await ui.edit("Checkout", { Destination: "topic://news" });
  await ui.edit("Billing", { Destination: "topic://news", "Client id": "billing", "Durable subscription name": "all" });
  await ui.expectRows(["Durable · billing:all"]);
  await ui.press("Billing", "Close");
  await ui.press("Checkout", "Send");
  await ui.expectRows(["Durable · billing:all", "order 1"]);

  await ui.reload();
  await ui.expectChips("news", ".subscription", [1]);
  await ui.press("Billing", "Reconnect");
  await ui.expectChips("Billing", ".finished", [1]);
});

test("a transacted producer's messages arrive on commit, and never after a rollback or a close", async (t) => {
  const { ui } = await start(t);
  await ui.edit("Checkout", { Transacted: true, "Messages for each Send": 3 });
  for (const [ending, numbers] of [["Rollback", [1, 2, 3]], ["Close", [4, 5, 6]], ["Commit", [7, 8, 9]]]) {
    await ui.press("Checkout", "Send 3");
    await ui.expectChips("Broker A", ".transaction", numbers);
    await ui.expectStats(ORDERS, [2, 0, 0, 0]);
    await ui.press("Checkout", ending);
    await ui.expectChips("Broker A", ".transaction", []);
    if (ending === "Close") await ui.press("Checkout", "Reconnect");
  }
  await ui.expectStats(ORDERS, [2, 0, 3, 3]);
  await ui.expectChips("Billing", ".finished", [7, 9]);
});

test("a transacted consumer gets the same messages again until it commits", async (t) => {
  const { ui } = await start(t);
  await closeConsumers(ui);
  await ui.edit("orders", { Name: "MY_FIRST QUEUE" });
  await ui.edit("Checkout", { "Messages for each Send": 3 });
  await ui.press("Checkout", "Send 3");
  await ui.add("consumer", {
    Name: "Reader",
    "How it receives": "loop",
    Acknowledgement: "transacted",
    "I press Acknowledge or Commit": true,
  });
  await ui.expectChips("Reader", ".held", [1, 2, 3]);
  await ui.press("Reader", "Close");
  await ui.expectStats("queue://MY_FIRST QUEUE", [0, 3, 3, 0]);

  await ui.press("Reader", "Reconnect");
  await ui.expectChips("Reader", ".held", [1, 2, 3]);
  await ui.press("Reader", "Commit");
  await ui.expectStats("queue://MY_FIRST QUEUE", [1, 0, 3, 3]);
});

test("send seven, reload, see seven rows, consume them, see none", async (t) => {
  const { ui } = await start(t);
  const bodies = range(1, 7).map((n) => `msg---->${n}`);
  await closeConsumers(ui);
  await ui.edit("Checkout", { Body: "msg---->{n}", "Messages for each Send": 7 });
  await ui.press("Checkout", "Send 7");
  await ui.expectRows(bodies);

  await ui.reload();
  await ui.expectRows(bodies);
  await ui.expectStats(ORDERS, [0, 7, 0, 0]);
  await ui.edit("Billing", { "How it receives": "receive" });
  await ui.press("Billing", "Reconnect");
  for (const taken of range(1, 7)) {
    await ui.press("Billing", "Receive");
    await ui.expectRows(bodies.slice(taken));
  }
  await ui.expectChips("Billing", ".finished", range(1, 7));

  await ui.reload();
  await ui.expectRows([]);
});

test("a restart keeps only persistent messages, and resets the counters", async (t) => {
  const { ui } = await start(t);
  await closeConsumers(ui);
  await ui.press("Checkout", "Send");
  await ui.edit("Checkout", { Persistent: false });
  await ui.press("Checkout", "Send");
  await ui.expectStats(ORDERS, [0, 2, 2, 0]);
  await ui.press("Broker A", "Restart");
  await ui.expectStats(ORDERS, [0, 1, 0, 0]);
  await ui.expectChips("orders", ".tray", [1]);
});

test("a standby takes over, and only failover clients follow it", async (t) => {
  const { ui } = await start(t);
  await ui.edit("Broker A", { "Number of brokers": 3 });
  await ui.edit("Checkout", { "Use a failover: URL": true });
  await ui.edit("Billing", { "Use a failover: URL": true });
  await ui.expectState("Broker B", "standby");
  await ui.press("Broker A", "Pull the plug");
  await ui.press("Checkout", "Send");

  await ui.expectState("Broker B", "master");
  await ui.expectState("Shipping", "failed");
  await ui.expectChips("Billing", ".finished", [1]);
  await ui.card("Store").getByText("locked by B").waitFor();
  await ui.press("Broker A", "Start");
  await ui.expectState("Broker A", "standby");
});

test("a poison message in a pipeline ends as a dead letter, and its forwards are rolled back", async (t) => {
  const { ui } = await start(t);
  await ui.edit("Shipping", { Destination: "paid" });
  await ui.edit("Billing", {
    Acknowledgement: "transacted",
    "Forward or reply to each message": true,
    "Forward to": "paid",
    "Body to send": "paid {body}",
    "Fail on some messages": true,
    "Only if the body is": "order 2",
    "On failure": "rollback",
    "Fail after forwarding": true,
    "Maximum redeliveries": 2,
  });
  await ui.edit("Checkout", { "Messages for each Send": 3 });
  await ui.press("Checkout", "Send 3");

  await ui.expectStats("queue://paid", [1, 0, 2, 2]);
  const chip = ui.card("ActiveMQ.DLQ").locator(".chip");
  const number = (await chip.getAttribute("aria-label")).replace("Message ", "#");
  await ui.expectConsole("Billing", "failed on", [number, number, number]);
  await ui.expectRows(["order 2"]);
  await chip.click();
  await ui.panel.getByText("This is a dead letter from queue://orders: it used up").waitFor();
});

test("a selector picks messages by a property set in the form", async (t) => {
  const { ui } = await start(t);
  await ui.edit("Billing", { Selector: "weight > 2" });
  await ui.edit("Shipping", { Selector: "weight <= 2" });
  await ui.edit("Checkout", { "Messages for each Send": 4 });
  await ui.panel.getByText("Type and properties").click();
  await ui.button("Add a property").click();
  await ui.fill({ Key: "weight", Type: "int", Value: "{n}" });
  await ui.press("Checkout", "Send 4");
  await ui.expectChips("Billing", ".finished", [3, 4]);
  await ui.expectChips("Shipping", ".finished", [1, 2]);
});

for (const [ack, left] of [["individual", [1, 3]], ["client", []]]) {
  test(`acknowledging the second of three messages in ${ack} mode leaves ${left.length}`, async (t) => {
    const { ui } = await start(t);
    await ui.press("Shipping", "Close");
    await ui.edit("Billing", { Acknowledgement: ack, "I press Acknowledge or Commit": true });
    await ui.edit("Checkout", { "Messages for each Send": 3 });
    await ui.press("Checkout", "Send 3");
    await ui.expectChips("Billing", ".held", [1, 2, 3]);
    await ui.press("Billing", "Message 2");
    await ui.button("Acknowledge this message").click();
    await ui.expectRows(left.map((n) => `order ${n}`));
  });
}

test("a queue's memory limit blocks its producer until a consumer makes room", async (t) => {
  const { ui } = await start(t);
  await closeConsumers(ui);
  await ui.edit("orders", { "Memory limit (bytes)": 3000 });
  await ui.card("Broker A").getByText("takes effect when you restart").waitFor();
  await ui.press("Broker A", "Restart");
  await ui.press("Checkout", "Reconnect");
  await ui.edit("Checkout", { "Messages for each Send": 5 });
  await ui.press("Checkout", "Send 5");
  await ui.expectChips("Checkout", ".blocked", [4]);
  await ui.press("Billing", "Reconnect");
  await ui.expectStats(ORDERS, [1, 0, 5, 5]);
});
