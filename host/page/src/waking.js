// @ts-check
// A phone that has slept, or changed its network, is not told that its connections are dead.

/** @param {() => void} listener */
export function onWaking(listener) {
  addEventListener("online", listener);
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}

/**
 * Take a value out of the address, after its `#`.
 * @param {string} name
 */
export const linked = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

/**
 * Change what the address has after its `#`, so that the address bar holds nothing to leak.
 * @param {string} text
 */
export const relink = (text) =>
  history.replaceState(null, "", location.pathname + location.search + (text && `#${text}`));
