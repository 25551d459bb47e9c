// Serves the built site and drives it in a real Chromium.
//
//   test("opens", async (t) => {
//     const site = await visit(t);
//     const page = await site.open();
//   });

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const DIST = path.resolve(process.env.GLASSMQ_DIST ?? fileURLToPath(new URL("../../dist", import.meta.url)));
/** Not the root, so that an absolute path in the site fails a test. */
const SUB_PATH = "/some/sub-path/";
/** The flags tell Chromium that this name is 127.0.0.1, but it is not trusted as localhost is. */
const INSECURE_HOST = "glassmq.test";
/** @type {string[]} They keep Chromium off the network. Playwright adds --headless and --no-sandbox. */
const FLAGS = JSON.parse(await readFile(new URL("harness.flags.json", import.meta.url), "utf8"));
/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * @typedef {object} Options
 * @property {Record<string, string>} [files] More files to serve beside the site, such as a host page, by name.
 * @property {boolean} [insecure] Visit over plain http, where there are no Web Locks.
 * @property {Parameters<typeof chromium.launchPersistentContext>[1]} [browser] Locale, viewport and the like.
 */

/**
 * @typedef {object} Site
 * @property {string} url Where the site is served. It ends in a slash.
 * @property {import("playwright-core").BrowserContext} context
 * @property {(address?: string) => Promise<import("playwright-core").Page>} open Opens a new tab, relative to `url`.
 * @property {() => Promise<void>} relaunch Quits the browser and starts it again on the same profile.
 * @property {string[]} problems Page errors and foreign requests. A test that expects one takes it out.
 */

/**
 * Starts a server, and a browser with a new profile on disk: an incognito one would keep IndexedDB in memory. Both
 * stop when the test ends, and the test fails if a page threw, logged an error or asked another origin for anything.
 * @param {import("node:test").TestContext} t
 * @param {Options} [options]
 * @returns {Promise<Site>}
 */
export async function visit(t, { files = {}, insecure = false, browser = {} } = {}) {
  assert(existsSync(DIST), `${DIST} is missing: run \`cargo xtask build\`, or set GLASSMQ_DIST`);
  const executablePath = findChromium();
  const server = await serve(files);
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const url = `http://${insecure ? INSECURE_HOST : "127.0.0.1"}:${port}${SUB_PATH}`;
  const profile = await mkdtemp(path.join(tmpdir(), "glassmq-profile-"));
  /** @type {string[]} */
  const problems = [];
  /** @type {import("playwright-core").BrowserContext | undefined} */
  let running;

  async function launch() {
    await running?.close();
    running = await chromium.launchPersistentContext(profile, { executablePath, args: FLAGS, ...browser });
    watch(running, new URL(url).origin, problems);
    return running;
  }

  t.after(async () => {
    await running?.close();
    server.close().closeAllConnections();
    await rm(profile, { recursive: true, force: true, maxRetries: 3 });
    assert.deepEqual(problems, []);
  });

  /** @type {Site} */
  const site = {
    url,
    problems,
    context: await launch(),
    async open(address = "") {
      const page = await site.context.newPage();
      await page.goto(new URL(address, url).href);
      return page;
    },
    async relaunch() {
      site.context = await launch();
    },
  };
  return site;
}

/**
 * @param {import("playwright-core").BrowserContext} context
 * @param {string} origin
 * @param {string[]} problems
 */
function watch(context, origin, problems) {
  context.on("weberror", (event) => problems.push(`page error: ${event.error().stack ?? event.error()}`));
  context.on("console", (message) => {
    if (message.type() === "error") problems.push(`console error: ${message.text()} (${message.location().url})`);
  });
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol !== "data:" && url.origin !== origin) problems.push(`request to another origin: ${url}`);
  });
}

/** @param {Record<string, string>} files */
async function serve(files) {
  /** @param {string} pathname */
  async function read(pathname) {
    if (!pathname.startsWith(SUB_PATH)) throw new Error("outside the site");
    const name = decodeURIComponent(pathname.slice(SUB_PATH.length)) || "index.html";
    const file = path.join(DIST, name);
    if (!file.startsWith(DIST + path.sep)) throw new Error("outside the site");
    return { type: CONTENT_TYPES[path.extname(name)], body: files[name] ?? (await readFile(file)) };
  }

  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    read(pathname).then(
      ({ type, body }) => response.writeHead(200, { "content-type": type ?? "application/octet-stream" }).end(body),
      // The browser asks for an icon by itself, and would log its absence as an error.
      () => response.writeHead(pathname === "/favicon.ico" ? 204 : 404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
  const onPath = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env.GLASSMQ_CHROMIUM ?? onPath.find((file) => existsSync(file));
  assert(found, "Chromium is not on PATH: run `cargo xtask test`, or set GLASSMQ_CHROMIUM");
  return found;
}
