// The menu's form for a new game.
import { el, refill } from "../dom.js";
import { command } from "../host.js";
import { choice } from "./choice.js";
import { mayLeave } from "./confirm.js";
import { openDeck } from "./deck.js";
import { closePanel } from "./panel.js";

const GAMES = [
  ["any4", "Any4", "You choose the piece that your opponent must place."],
  ["quest", "Quest", "Nest tubes, and turn a tile after every move."],
  ["cards", "Cards", "On your own: build a pattern while the tiles turn."],
];
const TWO_PEOPLE = ["human human", "Two people"];

// For each game, its questions: the command's key, the legend and the options.
const QUESTIONS = {
  any4: [
    [
      "level",
      "Level",
      [
        ["beginner", "Beginner", "Undo, and two warnings of a risky offer."],
        ["medium", "Medium", "No undo and no warnings."],
        ["expert", "Expert", "A 2×2 square wins too."],
      ],
    ],
    ["seats", "Opponent", [["human computer", "Computer"], TWO_PEOPLE]],
  ],
  quest: [
    [
      "level",
      "Level",
      [
        ["basic", "Basic", "Turn any tile, either way."],
        ["intermediate", "Intermediate", "Turn any tile, clockwise."],
        ["advanced", "Advanced", "Turn A, B, C and D in order, clockwise."],
      ],
    ],
    [
      "lines",
      "Lines",
      [
        ["standard", "Standard", "A full cell; or one size, or 1-2-3-4, along a row or column."],
        ["diagonals", "Diagonals", "As Standard, and along the two diagonals."],
        ["straight", "Straight", "A full cell, or one size along a row or column."],
      ],
    ],
    [
      "seats",
      "Opponent",
      [
        ["human computer", "Computer", "You are black, and start."],
        ["computer human", "Computer first", "You are red."],
        TWO_PEOPLE,
      ],
    ],
  ],
  cards: [],
};

/** The form starts from the game in play. */
export function newGameForm(state) {
  const form = el("div", { class: "stack" });
  const wanted = { ...state, seats: state.seats.join(" ") };
  const ask = (key, legend, options) => {
    if (!options.some(([value]) => value === wanted[key])) wanted[key] = options[0][0];
    return choice(legend, options, wanted[key], (value) => {
      wanted[key] = value;
      draw();
    });
  };
  async function start() {
    if (!(await mayLeave())) return;
    const keys = Object.fromEntries(QUESTIONS[wanted.game].map(([key]) => [key, wanted[key]]));
    if (await command("new", { ...keys, game: wanted.game, seats: keys.seats.split(" ") }))
      closePanel();
  }
  function draw() {
    const game = ask("game", "Game", GAMES);
    const [label, onclick] =
      wanted.game === "cards" ? ["Choose a card", openDeck] : ["Start game", start];
    refill(
      form,
      game,
      QUESTIONS[wanted.game].map((question) => ask(...question)),
      el("button", { class: "primary", onclick }, label),
    );
  }
  draw();
  return form;
}
