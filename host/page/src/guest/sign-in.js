// @ts-check
// Finds the secret for a name: one that is kept here, one that was typed, or a new one.
import { accounts, keep, signInAs } from "./accounts.js";
import { Refusal, ask } from "./server.js";

/** @param {string} name */
const folded = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** @param {string} secret */
async function holder(secret) {
  try {
    return { name: String((await ask("v1/me", { secret })).name), secret };
  } catch (error) {
    if (error instanceof Refusal && error.code === "unauthorized") return null;
    throw error;
  }
}

/** @param {{ name?: string, secret?: string }} given */
async function found({ name = "", secret }) {
  const kept = accounts().all.filter((account) => folded(account.name) === folded(name));
  for (const tried of secret ? [secret] : kept.map((account) => account.secret)) {
    const account = await holder(tried);
    if (account) return account;
  }
  if (secret) throw new Refusal("unknown", "this server does not know that key");
  keep(() => null); // with its request, in case the answer is lost
  return ask("v1/players", { body: { name, request: accounts().request } });
}

/**
 * @param {{ name?: string, secret?: string }} given
 * @returns {Promise<import("./accounts.js").Account>}
 */
export async function signIn(given) {
  const account = await found(given);
  signInAs(account);
  return account;
}
