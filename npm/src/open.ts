import init, { Core, Store } from "../bindings/core.js";
import { Broker } from "./broker.ts";
import { CLAIMS, brokerOptions, check, storeName } from "./checks.ts";
import { JMSException, type StoreException } from "./errors.ts";
import { Host } from "./host.ts";
import type { BrokerOptions } from "./options.ts";
import { Runtime } from "./runtime.ts";
import { Saver } from "./saver.ts";

let loading: Promise<unknown> | undefined;

/**
 * Starts a broker, in memory or over a `store` in IndexedDB. If another tab or worker has that store, it waits as a
 * standby until the store is free or `signal` aborts.
 */
export async function openBroker(options: BrokerOptions = {}): Promise<Broker> {
  check(options, brokerOptions, "openBroker's options");
  const { store, restartable = false, signal } = options;
  await load();
  signal?.throwIfAborted();
  const host = new Host();
  if (store !== undefined) return new Broker(await openStored(store, host, options), options);
  const core = Core.inMemory(host, options, restartable || (options.brokers ?? 1) > 1, Date.now());
  return new Broker(new Runtime(core, host, undefined, options), options);
}

/** Deletes a store and all its messages. A broker that has it open stops. */
export async function deleteStore(name: string): Promise<void> {
  check(name, storeName, "The store");
  await load();
  await Store.delete(name);
}

async function openStored(name: string, host: Host, options: BrokerOptions): Promise<Runtime> {
  const { ifLocked = "wait", signal } = options;
  let onLoss: (cause: StoreException) => void = () => {};
  let giveUp = () => {};
  const givenUp = new Promise<void>((resolve) => (giveUp = () => resolve()));
  signal?.addEventListener("abort", giveUp);
  const opening = Store.open(name, CLAIMS.indexOf(ifLocked), givenUp, (cause: StoreException) => onLoss(cause));
  const store = await opening.finally(() => signal?.removeEventListener("abort", giveUp));
  if (!store) throw signal?.reason;
  try {
    const core = store.start(host, options, Date.now());
    const saver = new Saver(store, core);
    const runtime = new Runtime(core, host, saver, options);
    onLoss = saver.onLoss = (cause) => saver.lose(runtime, cause);
    return runtime;
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** Once for all brokers. After a failure the next call tries again. */
function load(): Promise<unknown> {
  // Written so that bundlers find the file.
  const url = new URL("./broker.wasm", import.meta.url);
  const read = async () => {
    const files = url.protocol === "file:" ? globalThis.process?.getBuiltinModule?.("node:fs/promises") : undefined;
    return init({ module_or_path: files ? await files.readFile(url) : url });
  };
  return (loading ??= read().catch((cause) => {
    loading = undefined;
    throw new JMSException(`Cannot load ${url}: ${cause}`, { cause });
  }));
}
