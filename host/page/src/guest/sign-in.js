// @ts-check
// Finds the secret for a name: one that is kept here, one that was typed, or a new one.
import { accounts, recall, signInAs } from "./accounts.js";
import { Refusal, ask } from "./server.js";
import { keep, kept } from "./storage.js";

/** @param {string} name */
const folded = (name) =>
  name
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFKC")
    .trim()
    .replace(/\s+/g, " ")
    .toLowerCase();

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
  await recall(); // another tab may have added the name, or a backup brought it back
  const alike = accounts()
    .filter((account) => folded(account.name) === folded(name))
    .sort((a, b) => Number(b.name === name) - Number(a.name === name));
  for (const tried of secret ? [secret] : alike.map((account) => account.secret)) {
    const account = await holder(tried);
    if (account) return account;
  }
  if (secret) throw new Refusal("unknown", "this server does not know that key");
  keep(() => null); // with its request, in case the answer is lost
  return ask("v1/players", { body: { name, request: kept().request } });
}

/**
 * @param {{ name?: string, secret?: string }} given
 * @returns {Promise<import("./storage.js").Account>}
 */
export async function signIn(given) {
  const account = await found(given);
  await signInAs(account);
  return account;
}
