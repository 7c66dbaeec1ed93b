// @ts-check
// Watches a match by a link: live, or a move at a time.
import { add } from "../additions.js";
import { publish } from "../host.js";
import { moveWords } from "../hud/glyph.js";
import { capital } from "../names.js";
import { NO_MATCH, frameOf } from "./frames.js";
import { Refusal, WAIT_SECONDS, patiently } from "./server.js";

/** @type {import("./frames.js").Match | null} */
let match = null;
/** @type {import("./frames.js").Scene[]} After each count of moves. */
let scenes = [];
let stepped = Infinity; // it follows the match while this is past the end

const at = () => Math.min(stepped, scenes.length - 1);

/** @param {import("./frames.js").Match} match */
function wordsOf({ status, players, moves, result, termination }) {
  const [scene, count] = [scenes[at()], scenes.length - 1];
  const mover = scenes[at() - 1]?.to_act ?? 1;
  const last = at()
    ? `${players[mover - 1]}: ${moveWords(moves.split(" ")[at() - 1], mover)}.`
    : "";
  if (at() < count) return [at() ? `Move ${at()} of ${count}` : "The start", last];
  if (status === "waiting") return ["The match has not begun"];
  if (status === "cancelled") return ["The match was called off"];
  if (status === "playing") return [`${players[(scene.to_act ?? 1) - 1]} to move`, last];
  const winner = players[["player1", "player2"].indexOf(result)];
  const why = termination ? [termination] : scene.wins;
  return [
    winner ? `${winner} wins` : "No one wins",
    why.map((text) => `${capital(text)}.`).join(" "),
  ];
}

function draw() {
  if (!match) return;
  const players = match.players.map((name) => name ?? "…");
  publish({ ...frameOf(match, scenes[at()]), players, words: wordsOf(match) });
}

/** @param {number} count */
function step(count) {
  stepped = count >= scenes.length - 1 ? Infinity : Math.max(0, count);
  draw();
}

/** @type {[string, string, string, () => number][]} */
const STEPS = [
  ["First position", "«", "Home", () => 0],
  ["Previous move", "‹", "ArrowLeft", () => at() - 1],
  ["Next move", "›", "ArrowRight", () => at() + 1],
  ["Last position", "»", "End", () => Infinity],
];

/** @param {string} secret */
async function follow(secret) {
  const onTrouble = (/** @type {string | null} */ trouble) =>
    publish({ note: trouble && `${capital(trouble)}. Trying again…` });
  for (;;) {
    const query = `after=${match?.revision ?? 0}&from=${scenes.length}&wait=${WAIT_SECONDS}`;
    const now = await patiently(`v1/watch?${query}`, { secret, onTrouble });
    // A server that comes back from a backup may have lost moves.
    const follows = now.moves.startsWith(match?.moves ?? "");
    [match, scenes] = follows ? [now, [...scenes, ...now.scenes]] : [null, []];
    draw();
  }
}

/** @param {string} key */
export async function watch(key) {
  const buttons = STEPS.map(([label, sign, , to]) => [label, () => step(to()), false, sign]);
  add({ menu: () => null, actions: () => (match ? buttons : []) });
  addEventListener(
    "keydown",
    (event) => {
      const to = STEPS.find(([, , name]) => name === event.key)?.[3];
      if (!to || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      step(to());
    },
    true,
  );
  try {
    await follow(key);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    match = null;
    publish({
      ...NO_MATCH,
      note: null,
      words: ["This link does not work", `${capital(error.message)}.`],
    });
  }
}
