// Promises alone would never let a page paint. So after each slice of work, all waits for a new task.

export const DONE: Promise<void> = Promise.resolve();
export const SLICE_MILLIS = 8;
/** `setTimeout` fires at once for any longer delay. */
const LONGEST_TIMEOUT = 2 ** 31 - 1;

/** Unlike a timer, a message is not delayed, even in a hidden tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

const MOST_GLANCES = 16;

/** `Date.now()` costs a good part of a delivery, so between quick deliveries the last reading may do. */
export class Clock {
  /** A message may expire, so no reading may be stale. */
  exact = false;
  #now = 0;
  #stride = 0;
  #glancesLeft = 0;

  read(): number {
    return (this.#now = Date.now());
  }

  /** Reads less and less often while the time stands still. */
  glance(): number {
    if (this.#glancesLeft-- > 0 && !this.exact) return this.#now;
    const before = this.#now;
    this.#stride = this.read() === before ? Math.min(this.#stride + 1, MOST_GLANCES) : 0;
    this.#glancesLeft = this.#stride;
    return this.#now;
  }
}

export class Pace {
  /** Resolves when work may go on. */
  next = DONE;
  #sliceBegan = Date.now();

  /** Call it when a new task is known to have begun. */
  beginSlice(): void {
    this.#sliceBegan = Date.now();
  }

  workedUntil(now: number): void {
    if (this.next !== DONE || Math.abs(now - this.#sliceBegan) < SLICE_MILLIS) return;
    this.next = nextTask().then(() => {
      this.next = DONE;
      this.beginSlice();
    });
  }
}

/** One timer, for the core's next deadline. */
export class Alarm {
  readonly #ring: () => void;
  #due = Infinity;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(ring: () => void) {
    this.#ring = ring;
  }

  set(due: number): void {
    if (due === this.#due) return;
    clearTimeout(this.#timer);
    this.#due = due;
    if (due === Infinity) return;
    const ring = () => {
      this.#due = Infinity;
      this.#ring();
    };
    this.#timer = setTimeout(ring, Math.min(due - Date.now(), LONGEST_TIMEOUT));
  }
}
