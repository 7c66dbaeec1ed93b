// @ts-check
// The names that this browser holds on this server. Their secrets are in the server's cookies, and
// in the script's storage only until a cookie is seen to hold them. A browser that stores nothing
// can still play.
import { Refusal, ask } from "./server.js";
import { keep, kept } from "./storage.js";

/** @typedef {import("./storage.js").Account} Account */

const KEYRING = "v1/keyring/names";

/** @type {Account[]} What the cookies held when they were last sent. */
let held = [];

export const accounts = () => [...held, ...kept().loose];

export const currentAccount = () => accounts().find(({ name }) => name === kept().current);

/** @param {string} secret */
export const inCookie = (secret) => held.some((account) => account.secret === secret);

/**
 * Read the cookies, which renews them.
 * @param {typeof ask} asking
 * @param {object} body
 */
async function read(asking, body = {}) {
  /** @type {{ names: (Account & { current: boolean })[] }} */
  const { names } = await asking(KEYRING, { body });
  held = names.map(({ name, secret }) => ({ name, secret }));
  keep((now) => {
    // The server's spelling of a name is the one that holds.
    for (const { name, secret } of now.loose) {
      const spelled = held.find((account) => account.secret === secret)?.name ?? name;
      if (now.current === name) now.current = spelled;
      for (const move of now.unsent) if (move.name === name) move.name = spelled;
    }
    now.loose = now.loose.filter(({ secret }) => !inCookie(secret));
    if (now.current === undefined) now.current = names.find(({ current }) => current)?.name;
  });
  return names.find(({ current }) => current)?.secret;
}

/**
 * Learn what the cookies hold, and give them what they lack.
 * @param {typeof ask} asking
 */
export async function recall(asking = ask) {
  const noted = await read(asking);
  const { loose } = kept();
  for (const { secret } of loose) await asking(KEYRING, { body: { add: secret } });
  const current = currentAccount()?.secret;
  if (loose.length || current !== noted) await read(asking, { current: current ?? "" });
}

/** If the server is away, the storage has the change until the page is next loaded. */
const recallIfAble = () =>
  recall().catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });

/**
 * A name that the server had forgotten keeps its older secret too, for a backup may bring it back.
 * @param {Account} account
 */
export function signInAs({ name, secret }) {
  keep((now) => {
    if (!now.loose.some((account) => account.secret === secret))
      now.loose.unshift({ name, secret });
    now.current = name;
  });
  return recallIfAble();
}

export function signOutHere() {
  keep((now) => (now.current = null));
  return recallIfAble();
}
