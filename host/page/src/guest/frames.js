// @ts-check
// From the server's words to what the page shows. Nothing here touches the page, or knows a rule.

/**
 * @typedef {object} Match As the server's routes give it.
 * @property {string} id
 * @property {number} revision
 * @property {string} game
 * @property {Record<string, string>} options
 * @property {string} status
 * @property {number} seat
 * @property {(string | null)[]} players
 * @property {string | null} code
 * @property {string} moves
 * @property {number | null} to_act
 * @property {string} result
 * @property {string | null} termination
 * @property {boolean} rematch_offered
 *
 * @typedef {object} Scene
 * @property {Record<string, string[]>} cells
 * @property {string | null} pad
 * @property {number[]} tiles
 * @property {string[]} highlight
 * @property {string[]} wins
 * @property {number | null} to_act
 *
 * @typedef {{ offers: string[], places: Record<string, string[]>, turns: string[] }} Choices
 * @typedef {Match & { scene: Scene, choices: Choices }} Table
 */

/** @type {Choices} */
const NO_CHOICES = { offers: [], places: {}, turns: [] };

export const NO_MATCH = {
  reachable: true,
  connected: true,
  virtual: true,
  state: null,
  table: { cells: {}, pad: null, tiles: [0, 0, 0, 0] },
  choices: NO_CHOICES,
  lights: "",
  highlight: [],
};

/** @param {Match} match */
export const countOf = ({ moves }) => (moves ? moves.split(" ").length : 0);

/** @param {Match} match */
export const opponentIn = ({ players, seat }) => players[2 - seat];

/** @param {Match} match */
export const awaitsUs = ({ to_act, seat }) => to_act === seat;

/**
 * A row of the list of matches, as a host gives it.
 * @param {Match} match
 * @param {boolean} shown
 * @param {boolean} unsent
 */
export function rowOf(match, shown, unsent) {
  const { id, game, options, status, code, termination, rematch_offered, result, seat } = match;
  const outcome = { [`player${seat}`]: "won", [`player${3 - seat}`]: "lost" }[result] ?? "drawn";
  return {
    ...{ id, game, ...options, status, code, termination, rematch_offered, outcome, unsent },
    opponent: opponentIn(match),
    moves: countOf(match),
    your_move: awaitsUs(match),
    on_board: shown,
  };
}

/**
 * What a player is told when a match changes. The table itself shows the one that it holds.
 * @param {Match} before
 * @param {Match} after
 * @param {boolean} shown
 */
export function newsOf(before, after, shown) {
  const name = opponentIn(after);
  const changed = before.status !== after.status && after.status;
  if (after.rematch_offered && !before.rematch_offered) return `${name} would like to play again.`;
  if (changed === "playing") return `Your match with ${name} has begun.`;
  if (changed === "cancelled" && before.status === "playing")
    return `The match with ${name} was called off.`;
  if (shown) return null;
  if (changed === "over") return `The match with ${name} is over.`;
  return awaitsUs(after) && !awaitsUs(before) ? `Your move against ${name}.` : null;
}

/**
 * @param {Match} match
 * @param {Scene} scene
 */
export function frameOf(match, { cells, pad, tiles, highlight, wins }) {
  const { id, game, options, moves, to_act, result, termination, seat, status } = match;
  const state = {
    ...{ id, game, ...options, moves, to_act, result, termination },
    seats: [1, 2].map((player) => (player === seat ? "human" : "remote")),
    wins: wins.map((text) => ({ text })),
    status: status === "over" ? "The match is over" : "Your move",
    online: true,
    open: /** @type {string | null} */ (null),
    steps: [],
    settings: {},
  };
  return { ...NO_MATCH, state, table: { cells, pad, tiles }, highlight };
}

/**
 * A player's table, with the piece that has been put down before the server has the move.
 * @param {Table} table
 * @param {[string, string] | null} put The piece, and its cell or `pad`.
 * @param {boolean} unsent
 */
export function playersFrame(table, put, unsent) {
  const frame = { ...frameOf(table, table.scene), choices: unsent ? NO_CHOICES : table.choices };
  if (put) {
    const [piece, place] = put;
    const { cells } = frame.table;
    frame.highlight = [];
    frame.table.pad = place === "pad" ? piece : null;
    if (place !== "pad")
      frame.table.cells = { ...cells, [place]: [...(cells[place] ?? []), piece] };
    if (!unsent) frame.state.open = put.join(" ");
  }
  if (unsent && table.to_act) frame.state.to_act = 3 - table.seat;
  return frame;
}
