// Uses the playground as a person does: by the names of its cards, buttons and fields.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import axe from "axe-core";
import { visit } from "./harness.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("../../www/glassmq.js").GlassMQElement} GlassMQElement */
/** @typedef {Record<string, string | number | boolean>} Fields Values by the labels of their fields. */

/** Only a test that fails waits this long. */
const PATIENCE = 30_000;

/**
 * Waits until `read` gives what is expected.
 * @param {() => Promise<unknown>} read
 * @param {unknown} expected
 */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE;
  let actual = await read();
  while (!isDeepStrictEqual(actual, expected) && Date.now() < deadline) {
    await sleep(20);
    actual = await read();
  }
  assert.deepEqual(actual, expected);
}

/**
 * Checks that axe-core finds no violation, and that nothing is wider than its room.
 * @param {Page} page
 */
export async function expectAccessible(page) {
  if (await page.evaluate(() => !("axe" in window))) await page.evaluate(axe.source);
  const { violations } = /** @type {axe.AxeResults} */ (await page.evaluate("axe.run()"));
  assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)), []);
  const frames = page.locator("html, main, .stage, .side, .lesson, .bar, .player, dialog");
  const overflowing = await frames.evaluateAll((all) =>
    all.filter((element) => element.scrollWidth > element.clientWidth + 1).map((it) => it.className || it.localName),
  );
  assert.deepEqual(overflowing, []);
}

/**
 * Opens the playground in a new browser. Unless told otherwise it runs at top speed, with no motion.
 * @param {import("node:test").TestContext} t
 * @param {import("./harness.js").Options & { scene?: object }} [options]
 */
export async function start(t, { scene, browser, ...options } = {}) {
  const viewport = { width: 1440, height: 900 };
  const site = await visit(t, { ...options, browser: { viewport, reducedMotion: "reduce", ...browser } });
  const ui = new Playground(await site.open());
  await ui.ready();
  if (scene) await ui.load(scene);
  return { site, ui, page: ui.page };
}

export class Playground {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    this.element = page.locator("glass-mq");
    this.panel = page.getByRole("complementary");
  }

  async ready() {
    await this.element.evaluate((/** @type {GlassMQElement} */ element) => element.ready);
    await this.setGear(8);
  }

  /** @param {number} gear The speed is two to this power. */
  setGear(gear) {
    return this.page.locator(".player label input").fill(String(gear));
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** @param {object} scene */
  load(scene) {
    return this.element.evaluate((/** @type {GlassMQElement} */ element, scene) => element.load(scene), scene);
  }

  /** @param {string} destination */
  stats(destination) {
    return this.element.evaluate((/** @type {GlassMQElement} */ element, name) => element.stats(name), destination);
  }

  /**
   * @param {string} destination
   * @param {[consumers: number, pending: number, enqueued: number, dequeued: number]} counts
   */
  expectStats(destination, [consumers, pending, enqueued, dequeued]) {
    return eventually(() => this.stats(destination), { consumers, pending, enqueued, dequeued });
  }

  /** @param {string} name */
  card(name) {
    return this.page.locator(".stage").getByRole("group", { name, exact: true });
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  /**
   * @param {string} card
   * @param {string} name
   */
  press(card, name) {
    return this.card(card).getByRole("button", { name, exact: true }).click();
  }

  /**
   * @param {string} card
   * @param {string} state
   */
  expectState(card, state) {
    return eventually(() => this.card(card).locator(".state").allTextContents(), [state]);
  }

  /**
   * Waits for the numbers on the chips in one place of a card.
   * @param {string} card
   * @param {string} place A selector, such as `.finished` or `.buffer`.
   * @param {number[]} numbers
   */
  expectChips(card, place, numbers) {
    const chips = this.card(card).locator(`${place} .chip`);
    const read = () => chips.evaluateAll((all) => all.map((chip) => Number(chip.firstChild?.textContent)));
    return eventually(read, numbers);
  }

  /** @param {string} label */
  field(label) {
    return this.panel.getByLabel(label, { exact: true }).last();
  }

  /** @param {Fields} fields */
  async fill(fields) {
    for (const [label, value] of Object.entries(fields)) {
      const field = this.field(label);
      const select = (await field.evaluate((element) => element.localName)) === "select";
      if (!(await field.isVisible())) await field.locator("xpath=ancestor::details/summary").click();
      if (typeof value === "boolean") await field.setChecked(value);
      else if (select) await field.selectOption(String(value));
      else await field.fill(String(value));
      await field.blur();
    }
  }

  /**
   * @param {"producer" | "consumer" | "queue" | "topic"} kind
   * @param {Fields} fields
   */
  async add(kind, fields) {
    await this.button(`Add a ${kind}`).click();
    await this.fill(fields);
    await this.button("Add to the stage").click();
    await this.card(String(fields.Name)).waitFor();
  }

  /**
   * @param {string} card
   * @param {Fields} [fields]
   */
  async edit(card, fields = {}) {
    await this.button(`Settings of ${card}`).click();
    await this.fill(fields);
  }

  /** @param {string} name */
  async tab(name) {
    await this.page.getByRole("tab", { name }).click();
    return this.page.getByRole("tabpanel", { name });
  }

  /**
   * Waits for the contents of the rows in the Store view.
   * @param {string[]} contents
   */
  async expectRows(contents) {
    const cells = (await this.tab("Store")).locator("td:nth-child(3)");
    await eventually(() => cells.allTextContents(), contents);
  }

  /**
   * Waits for the lines of a client's console that start with a word.
   * @param {string} client
   * @param {string} word
   * @param {string[]} rests What follows that word on each.
   */
  async expectConsole(client, word, rests) {
    const lines = (await this.tab("Client consoles")).getByLabel(`Console of ${client}`).getByRole("listitem");
    const read = async () => {
      const said = await lines.evaluateAll((all) => all.map((line) => line.lastChild?.textContent ?? ""));
      return said.filter((line) => line.startsWith(word)).map((line) => line.slice(word.length).trim());
    };
    await eventually(read, rests);
  }
}

/**
 * @param {number} first
 * @param {number} last
 */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
