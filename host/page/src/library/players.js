// @ts-check
// Everyone who has a name here: add a person, or give one another name.
import { el, refill } from "../dom.js";

export const LONGEST_NAME = 40;
const MERGING = "A name that is already here makes the two one person, with the games of both.";

/** @typedef {(path: string, body: object) => Promise<unknown>} Change */

/**
 * @param {string} label
 * @param {string} value
 * @param {string} action
 * @param {(name: string) => unknown} onName
 */
function nameForm(label, value, action, onName) {
  const keys = { "aria-label": label, "data-key": label, placeholder: label };
  const input = el("input", { ...keys, value, maxlength: LONGEST_NAME, required: true });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    return onName(input.value);
  }
  return el("form", { class: "naming", onsubmit }, input, el("button", null, action));
}

/**
 * @param {{ name: string, games: number }} person
 * @param {Change} change
 */
function personRow({ name, games }, change) {
  const row = el("li");
  function onclick() {
    const rename = (/** @type {string} */ typed) =>
      change("/api/players/rename", { old: name, new: typed });
    refill(row, nameForm(`New name for ${name}`, name, "Save", rename), el("small", null, MERGING));
    row.querySelector("input").select();
  }
  refill(
    row,
    el("bdi", null, name),
    el("small", null, games === 1 ? "1 game" : `${games} games`),
    el("button", { "aria-label": `Rename ${name}`, onclick }, "Rename"),
  );
  return row;
}

/**
 * @param {{ name: string, games: number }[]} people
 * @param {Change} change
 */
export function playersSection(people, change) {
  const rows = people.map((person) => personRow(person, change));
  return [
    el("h3", null, "Players", el("small", null, "can be chosen for any game")),
    nameForm("New player", "", "Add", (name) => change("/api/players/add", { name })),
    el("ul", { class: "players", "aria-label": "Players" }, rows),
  ];
}
