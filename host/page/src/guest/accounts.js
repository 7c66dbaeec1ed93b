// @ts-check
// The names that this browser holds on this server. A browser that stores nothing can still play.
import { address, randomWord } from "./server.js";

/**
 * @typedef {{ match: string, index: number, move: string }} Unsent
 * @typedef {{ name: string, secret: string, unsent?: Unsent[] }} Account
 * @typedef {{ version: number, request: string, current: string | null, all: Account[] }} Kept
 */

const VERSION = 1;
const KEY = `fourfold ${VERSION} ${new URL(`${address}/`).pathname}`;

/** @type {Kept} */
let kept = { version: VERSION, request: randomWord(), current: null, all: [] };
export let stored = true;

/** Read afresh each time, as another tab may have written. */
export function accounts() {
  try {
    const found = stored && JSON.parse(localStorage.getItem(KEY) ?? "null");
    if (Array.isArray(found?.all)) kept = found;
  } catch {
    // What is in memory serves.
  }
  return kept;
}

/** @param {(kept: Kept) => unknown} change */
export function keep(change) {
  change(accounts());
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    stored = false;
  }
}

/** @param {string | null | undefined} secret */
export const accountOf = (secret) => accounts().all.find((account) => account.secret === secret);

/**
 * A name that the server had forgotten keeps its older secret too, for a backup may bring it back.
 * @param {Account} account
 */
export const signInAs = ({ name, secret }) =>
  keep((now) => {
    if (!now.all.some((account) => account.secret === secret)) now.all.unshift({ name, secret });
    now.current = secret;
  });
