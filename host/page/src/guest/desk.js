// @ts-check
// One signed-in guest's matches: it follows them on the server, and sends moves until they arrive.
import { countOf } from "./frames.js";
import { Refusal, WAIT_SECONDS, ask, patiently } from "./server.js";
import { keep, kept } from "./storage.js";

/**
 * @typedef {import("./frames.js").Match} Match
 * @typedef {import("./storage.js").Unsent} Unsent
 *
 * @typedef {object} Listeners
 * @property {() => void} changed
 * @property {(before: Match, after: Match) => void} moved A match that was known has changed.
 * @property {(refusal: Refusal) => void} refused
 */

const PAGE = 50;

export class Desk {
  /** @type {Map<string, Match>} */
  matches = new Map();
  /** @type {import("./frames.js").Table | null} The match that is shown. */
  table = null;
  /** @type {string | null} */
  trouble = null;
  /** @type {string | null} */
  #wanted = null;
  #asked = 0;
  #answered = 0; // an answer that a later one has overtaken is not shown
  #closer = new AbortController();

  /**
   * @param {import("./storage.js").Account} account
   * @param {Listeners} listeners
   */
  constructor({ name, secret }, listeners) {
    this.name = name;
    this.secret = secret;
    this.listeners = listeners;
    /** Settles once every match has been heard of. */
    this.listed = new Promise((resolve) => this.#quietly(this.#follow(resolve)));
    for (const move of this.#unsent) this.#quietly(this.#deliver(move));
  }

  close() {
    this.#closer.abort();
  }

  /**
   * Ask once, for something that a person is waiting for. The answer is a match.
   * @param {string} path
   * @param {object} body
   * @returns {Promise<Match>}
   */
  async change(path, body = {}) {
    const match = await ask(`v1/${path}`, { secret: this.secret, body });
    this.#adopt(match);
    return match;
  }

  /** @param {string | null} id */
  async show(id) {
    this.#wanted = id;
    const asked = ++this.#asked;
    const table = id && (await this.#quietly(this.#patiently(`matches/${id}/table`)));
    if (this.#wanted !== id || asked < this.#answered) return;
    this.#answered = asked;
    this.table = table && table.status !== "cancelled" ? table : null;
    this.listeners.changed();
  }

  /**
   * A move that the table does not have yet.
   * @param {Match} match
   */
  unsentIn = (match) =>
    this.#unsent.find(({ match: id, index }) => id === match.id && index >= countOf(match));

  /**
   * Make a move on the table. It is kept over a reload, until the server has taken or refused it.
   * @param {string} move
   */
  play(move) {
    if (!this.table) return Promise.resolve();
    const unsent = { name: this.name, match: this.table.id, index: countOf(this.table), move };
    this.#unsent = [...this.#unsent, unsent];
    this.listeners.changed();
    return this.#quietly(this.#deliver(unsent));
  }

  get #unsent() {
    return kept().unsent.filter(({ name }) => name === this.name);
  }

  set #unsent(unsent) {
    keep(
      (now) => (now.unsent = [...now.unsent.filter(({ name }) => name !== this.name), ...unsent]),
    );
  }

  /** @param {Unsent} unsent */
  async #deliver({ match, index, move }) {
    try {
      this.#adopt(await this.#patiently(`matches/${match}/moves`, { index, move }), false);
    } catch (error) {
      if (!(error instanceof Refusal) || ["away", "unauthorized"].includes(error.code)) throw error;
      this.listeners.refused(error);
    }
    if (this.#wanted === match) await this.show(match);
    this.#unsent = this.#unsent.filter((other) => other.match !== match || other.index !== index);
    this.listeners.changed();
  }

  /** @param {(value: null) => void} onListed */
  async #follow(onListed) {
    for (let [after, wait] = [0, 0]; ;) {
      const { matches } = await this.#patiently(`matches?after=${after}&wait=${wait}`);
      for (const match of matches) this.#adopt(match);
      after = matches.at(-1)?.revision ?? after;
      wait = matches.length < PAGE ? WAIT_SECONDS : 0;
      if (wait) onListed(null);
    }
  }

  /** @param {Match} match */
  #adopt(match, redraw = true) {
    const before = this.matches.get(match.id);
    if (before && before.revision >= match.revision) return;
    this.matches.set(match.id, match);
    if (before) this.listeners.moved(before, match);
    if (redraw && match.id === this.#wanted) this.show(match.id);
    this.listeners.changed();
  }

  /**
   * @param {string} path
   * @param {object} [body]
   */
  #patiently(path, body) {
    const onTrouble = (/** @type {string | null} */ trouble) => {
      const over = this.trouble && !trouble;
      if (trouble === this.trouble) return;
      this.trouble = trouble;
      this.listeners.changed();
      if (over) this.show(this.#wanted); // the server may have come back from a backup
    };
    return patiently(`v1/${path}`, {
      secret: this.secret,
      body,
      onTrouble,
      until: this.#closer.signal,
    });
  }

  /** @param {Promise<any>} work */
  #quietly(work) {
    return work.catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      if (!this.#closer.signal.aborted) this.listeners.refused(error);
    });
  }
}
