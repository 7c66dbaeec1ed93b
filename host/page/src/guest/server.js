// @ts-check
// Speaks to the match server that sent this page. Every request is safe to repeat.
import { onWaking } from "../waking.js";

export const WAIT_SECONDS = 25;
const ANSWER_SECONDS = 10;
const PAUSES_MS = [500, 1000, 2000, 3000, 5000];
const AWAY = "the server is out of reach";

/** The server's address, which may have a path if a proxy gives it one. */
export const address = new URL(".", location.href).href.slice(0, -1);

/** @type {Set<() => void>} What to cut short when the phone wakes. */
const waits = new Set();
onWaking(() => [...waits].forEach((end) => end()));

export class Refusal extends Error {
  /**
   * @param {string} code The server's own, or `away` if asking again later may help.
   * @param {string} message
   */
  constructor(code, message, seconds = 0) {
    super(message);
    this.code = code;
    this.seconds = seconds;
  }
}

export const randomWord = () =>
  [...crypto.getRandomValues(new Uint32Array(6))].map((part) => part.toString(36)).join("-");

/**
 * @typedef {object} Asking
 * @property {string} [secret]
 * @property {object} [body]
 * @property {(trouble: string | null) => void} [onTrouble]
 * @property {AbortSignal} [until] Gives the request up.
 *
 * @param {string} path
 * @param {Asking} asking
 * @returns {Promise<any>}
 */
export async function ask(path, { secret, body, until } = {}) {
  const held = /[?&]wait=[1-9]/.test(path);
  const cutter = new AbortController();
  const cut = () => cutter.abort();
  const timer = setTimeout(cut, 1000 * (ANSWER_SECONDS + (held ? WAIT_SECONDS : 0)));
  if (held) waits.add(cut);
  until?.addEventListener("abort", cut);
  let response, answer;
  try {
    response = await fetch(`${address}/${path}`, {
      signal: cutter.signal,
      cache: "no-store",
      headers: {
        ...(secret && { Authorization: `Bearer ${encodeURIComponent(secret)}` }),
        ...(body && { "Content-Type": "application/json" }),
      },
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    answer = await response.json();
  } catch {
    throw new Refusal("away", AWAY);
  } finally {
    clearTimeout(timer);
    waits.delete(cut);
    until?.removeEventListener("abort", cut);
  }
  if (response.ok) return answer;
  const passing = response.status >= 500 || [408, 429].includes(response.status);
  const seconds = Number(response.headers.get("Retry-After")) || 0;
  throw new Refusal(passing ? "away" : answer.error, answer.message ?? AWAY, seconds);
}

/** @param {number} ms */
const pause = (ms) =>
  new Promise((resolve) => {
    const end = () => resolve(waits.delete(end));
    waits.add(end);
    setTimeout(end, ms);
  });

/**
 * Ask until the server says yes or no. One failure is not yet trouble, as waking causes one.
 * @param {string} path
 * @param {Asking} asking
 * @returns {Promise<any>}
 */
export async function patiently(path, asking = {}) {
  for (let failures = 0; ; failures++) {
    try {
      // After trouble the answer is wanted at once, so that the page can say that it is over.
      const answer = await ask(failures > 1 ? path.replace(/wait=\d+/, "wait=0") : path, asking);
      asking.onTrouble?.(null);
      return answer;
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "away" || asking.until?.aborted)
        throw error;
      if (failures) asking.onTrouble?.(error.message);
      const ms = PAUSES_MS[Math.min(failures, PAUSES_MS.length - 1)];
      // Spread out, so that a server that comes back is not met by everyone at once.
      await pause(Math.max(1000 * error.seconds, ms) * (1 + Math.random() / 4));
    }
  }
}
