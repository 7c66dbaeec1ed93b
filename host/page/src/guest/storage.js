// @ts-check
// What the guests' page keeps in the script's storage, which a browser may refuse or clear.
import { address, randomWord } from "./server.js";

/**
 * @typedef {{ name: string, secret: string }} Account
 * @typedef {{ name: string, match: string, index: number, move: string }} Unsent
 *
 * @typedef {object} Kept
 * @property {number} version
 * @property {string} request
 * @property {string | null} [current] Who is signed in. While it is absent, the cookies say.
 * @property {Account[]} loose Those that no cookie is known to hold.
 * @property {Unsent[]} unsent
 */

const VERSION = 2;

/** @param {number} version */
const keyOf = (version) => `fourfold ${version} ${new URL(`${address}/`).pathname}`;

/** @type {Kept} */
let memory = { version: VERSION, request: randomWord(), loose: [], unsent: [] };
let stored = true;

/** @param {number} version */
function found(version) {
  try {
    return stored && JSON.parse(localStorage.getItem(keyOf(version)) ?? "null");
  } catch {
    return null;
  }
}

/** Read afresh each time, as another tab may have written. */
export function kept() {
  const now = found(VERSION);
  if (Array.isArray(now?.loose) && Array.isArray(now.unsent)) memory = now;
  return memory;
}

/** @param {(kept: Kept) => unknown} change */
export function keep(change) {
  change(kept());
  try {
    localStorage.setItem(keyOf(VERSION), JSON.stringify(memory));
  } catch {
    stored = false;
  }
}

/** Take over what version 1 kept. It is added, as a tab from before the upgrade may write again. */
export function upgrade() {
  /** @type {{ request: string, current: string, all: (Account & { unsent?: Unsent[] })[] }} */
  const old = found(1);
  if (!Array.isArray(old?.all)) return;
  keep((now) => {
    now.request = old.request;
    now.current ??= old.all.find(({ secret }) => secret === old.current)?.name;
    for (const { name, secret, unsent = [] } of old.all) {
      now.loose.push({ name, secret });
      now.unsent.push(...unsent.map((move) => ({ ...move, name })));
    }
  });
  if (stored) localStorage.removeItem(keyOf(1));
}
