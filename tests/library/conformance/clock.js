// Stands in for Date.now and the timers, so that a case's sleeps take no time.

export function installClock() {
  const real = { now: Date.now, setTimeout, clearTimeout };
  const timers = new Set();
  let now = 1_700_000_000_000;
  Date.now = () => now;
  globalThis.setTimeout = (fire, delay) => {
    const timer = { fire, due: now + Math.max(delay, 0) };
    timers.add(timer);
    return timer;
  };
  globalThis.clearTimeout = (timer) => timers.delete(timer);

  return {
    async sleep(millis, settle) {
      const end = now + millis;
      for (let next; (next = [...timers].sort((a, b) => a.due - b.due)[0])?.due <= end;) {
        timers.delete(next);
        now = next.due;
        next.fire();
        await settle();
      }
      now = end;
    },
    uninstall() {
      Date.now = real.now;
      Object.assign(globalThis, { setTimeout: real.setTimeout, clearTimeout: real.clearTimeout });
    },
  };
}
