// @ts-check
// What the Online panel asks of a host, done here for a guest. Each may throw a Refusal.
import { Refusal, address, ask, randomWord } from "./server.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** The same wish is the same request until it is answered, so a lost answer opens no second match. */
let seeking = { wish: "", request: "" };

/**
 * @param {Desk} desk
 * @param {object} wanted
 */
async function seek(desk, wanted) {
  const wish = JSON.stringify([desk.name, wanted]);
  if (seeking.wish !== wish) seeking = { wish, request: randomWord() };
  const match = await desk.change("matches", { ...wanted, request: seeking.request });
  seeking.wish = "";
  return match;
}

/**
 * Do what a path of `/api/online/` names. It may give a match to show, or a link.
 * @param {Desk} desk
 * @param {string} path
 * @param {object} body
 * @returns {Promise<{ match?: import("./frames.js").Match, link?: string }>}
 */
export async function errand(desk, path, body) {
  const [first, id, verb] = path.split("/");
  const asking = { secret: desk.secret, body: {} };
  if (first === "join") return { match: await desk.change("join", body) };
  if (!id) return { match: await seek(desk, { ...body, invite: first === "invite" }) };
  if (verb === "open") return { match: desk.matches.get(id) };
  if (verb === "share")
    return { link: `${address}/#watch=${(await ask(`v1/${path}`, asking)).key}` };
  if (verb === "unshare") return ask(`v1/${path}`, asking);
  const match = await desk.change(path);
  if (verb === "cancel" && match.status !== "cancelled")
    throw new Refusal("conflict", "the match has begun: play on, or resign");
  return verb === "again" ? { match } : {};
}
