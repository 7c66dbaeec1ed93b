// @ts-check
// Takes the lines that the page has for the virtual hands, and makes moves of them.
import { toast } from "../hud/toasts.js";
import { isTube } from "../names.js";

const PATIENCE_MS = 1500; // after this the page goes on, and says that the move is not sent yet

export class Hands {
  /** @type {{ at: string, put: [string, string] } | null} A tube whose tile has not turned. */
  #open = null;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /**
   * The piece that is down on this table but is not in the server's scene, and its place.
   * @param {import("./frames.js").Table} table
   * @param {string | undefined} unsent
   * @returns {[string, string] | null}
   */
  put(table, unsent) {
    if (unsent?.includes("/")) return [unsent.slice(0, 2), unsent.slice(2, 4)];
    if (unsent) return table.scene.pad ? [table.scene.pad, unsent] : [unsent, "pad"];
    return this.#open?.at === placeOf(table) ? this.#open.put : null;
  }

  /**
   * @param {import("./desk.js").Desk} desk
   * @param {string} line
   */
  async work(desk, line) {
    const [verb, what, where] = line.split(" ");
    const { table } = desk;
    if (!table) return false;
    const open = this.put(table, undefined);
    if (verb === "turn" && !table.choices.turns.includes(what + where[0])) {
      toast("That turn is not allowed now. Use one of the arrows.");
      return false;
    }
    this.#open = verb === "put" && isTube(what) ? { at: placeOf(table), put: [what, where] } : null;
    const moves = /** @type {Record<string, string | null>} */ ({
      pad: what,
      put: this.#open ? null : where,
      turn: open && `${open.join("")}/${what}${where?.[0]}`,
    });
    const move = moves[verb];
    if (move)
      await Promise.race([desk.play(move), new Promise((end) => setTimeout(end, PATIENCE_MS))]);
    this.changed();
    return true;
  }
}

/** @param {import("./frames.js").Table} table */
const placeOf = ({ id, moves, status }) => `${id} ${status} ${moves}`;
