// What can be done with a game under study: play on from it, export it, delete it.
import { isSolo, kindNamed, optionsOf } from "../catalog.js";
import { el, refill, setText } from "../dom.js";

const OPPONENTS = [
  ["Against the computer", "computer"],
  ["As two people", "human"],
];

/** The keys of the protocol that describe a game's position after `count` moves. */
export function positionOf(game, count) {
  const moves = game.moves.split(" ").slice(0, count).join(" ");
  return { game: game.game, ...optionsOf(game), moves };
}

/** `shown()` is the count of moves in the position shown. The person becomes the player to act. */
export function playOnRow(app, game, shown) {
  async function playOn(opponent) {
    if (!(await app.mayLeave())) return;
    const keys = positionOf(game, shown());
    const first = game.scenes[shown()].to_act === 1;
    if (opponent) keys.seats = first ? ["human", opponent] : [opponent, "human"];
    if (await app.command("new", keys)) app.closePanel();
  }

  const hint = el("small");
  const opponents = OPPONENTS.slice(kindNamed(game.game).computer ? 0 : 1);
  const buttons = (isSolo(game.game) ? [["With this card"]] : opponents).map(([label, opponent]) =>
    el("button", { onclick: () => playOn(opponent) }, label),
  );
  return {
    nodes: [el("h3", null, "Play on from here", hint), el("div", { class: "row fill" }, buttons)],
    update() {
      const over = !game.scenes[shown()].to_act;
      setText(hint, over ? "step back first" : shown() ? "counts as assisted" : "");
      for (const button of buttons) button.disabled = over;
    },
  };
}

/** `shown()` is the count of moves in the position shown. */
export function pictureRow({ number }, shown) {
  const link = (label) => el("a", { class: "button", download: true }, label);
  const links = { png: link("PNG"), svg: link("SVG"), gif: link("Whole game") };
  return {
    nodes: [
      el("h3", null, "Save a picture", el("small", null, "of this position, or animated")),
      el("div", { class: "row fill" }, Object.values(links)),
    ],
    update() {
      for (const [kind, node] of Object.entries(links))
        node.href = `/api/games/${number}/picture.${kind}${kind === "gif" ? "" : `?move=${shown()}`}`;
    },
  };
}

export function keepingRow(app, { number }, onDeleted) {
  const row = el("div", { class: "row fill keeping" });
  const remove = async () => (await app.post(`/api/games/${number}/delete`)) && onDeleted();
  // "Keep it" takes the place of "Delete", so that a double click deletes nothing.
  const ask = () =>
    refill(
      row,
      el("button", { "data-key": "delete", onclick: offer }, "Keep it"),
      el("button", { class: "danger", onclick: remove }, "Delete for good"),
      el(
        "p",
        { class: "muted" },
        "Whatever it counts for in the standings and achievements goes too.",
      ),
    );
  const href = `/api/games/export?number=${number}`;
  const offer = () =>
    refill(
      row,
      el("button", { class: "danger", "data-key": "delete", onclick: ask }, "Delete"),
      el("a", { class: "button", href, download: true }, "Export"),
    );
  offer();
  return row;
}

/** Carry on an unfinished game as the same game, unless it is the one on the table. */
export function resumeButton(app, game) {
  async function onclick() {
    if ((await app.mayLeave()) && (await app.post(`/api/games/${game.number}/resume`)))
      app.closePanel();
  }
  const away = game.resumable && game.id !== app.frame().state?.id;
  return away && el("button", { class: "primary", onclick }, "Resume this game");
}
