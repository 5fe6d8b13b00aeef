// A timer of $HELD_TIMER_MS fires once the file $HELD_TIMER_FILE exists, and then deletes that file.
const { existsSync, rmSync } = require('node:fs');

const { HELD_TIMER_MS, HELD_TIMER_FILE } = process.env;
const realSetTimeout = setTimeout;

globalThis.setTimeout = (callback, ms, ...args) => {
  if (ms !== Number(HELD_TIMER_MS)) return realSetTimeout(callback, ms, ...args);
  const timer = setInterval(() => {
    if (!existsSync(HELD_TIMER_FILE)) return;
    rmSync(HELD_TIMER_FILE);
    clearInterval(timer);
    callback(...args);
  }, 20);
  return timer;
};
