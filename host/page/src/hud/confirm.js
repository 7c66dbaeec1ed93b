// @ts-check
// Asks before a click costs the player a game, or its ranking.
import { el } from "../dom.js";
import { frame } from "../host.js";

/**
 * Ask, with the focus on the answer that changes nothing.
 * @param {{ title: string, text: string, no: string, yes: string }} words
 * @returns {Promise<boolean>}
 */
export function isSure({ title, text, no, yes }) {
  /** @param {string} answer */
  const close = (answer) => () => dialog.close(answer);
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    {
      "aria-labelledby": "confirm-title",
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.stopPropagation(),
    },
    el("h2", { id: "confirm-title" }, title),
    el("p", null, text),
    el(
      "div",
      { class: "row" },
      el("button", { class: "primary", autofocus: true, onclick: close("no") }, no),
      el("button", { onclick: close("yes") }, yes),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}

export function inLocalGame() {
  /** @type {{ result: string, moves: string, setup: number, online: boolean, lesson?: boolean } | null} */
  const state = /** @type {any} */ (frame().state);
  const played = state?.moves ? state.moves.split(" ").length - state.setup : 0;
  return played > 0 && state?.result === "unfinished" && !state.online && !state.lesson;
}

/** Whether another game may take the table. It asks if that would cut a local game short. */
export async function mayLeave() {
  if (!inLocalGame()) return true;
  return isSure({
    title: "Leave the game in progress?",
    text: "It stays in the library, where it can be resumed.",
    no: "Play on",
    yes: "Leave it",
  });
}

export const HELP_COST =
  "The game then counts as assisted: it earns no ranking, rating or best time.";

/**
 * Whether the player will pay for some help. It asks unless the game is assisted already.
 * @param {{ title: string, no: string, yes: string }} words
 */
export async function mayAssist(words) {
  return /** @type {any} */ (frame().state)?.assisted || isSure({ ...words, text: HELP_COST });
}
