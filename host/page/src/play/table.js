// Joins the drawn table to the frames that it shows, and to the pointer and keys that play on it.
import { additions } from "../additions.js";
import { hasTubes, kitOf } from "../catalog.js";
import { byId, el } from "../dom.js";
import { frame } from "../host.js";
import { TableScene } from "../scene/scene.js";
import { followKeys } from "./keys.js";
import { followPointer } from "./pointer.js";
import { Targets } from "./targets.js";

const SEATED_DEGREES = 3;

/** The table without the hands' own motion, since the scene carries and turns things by itself. */
function atRest({ table, state, choices, busy }) {
  const offered =
    state && !state.activity && !hasTubes(state.game) ? Object.keys(choices.places)[0] : null;
  const inTheAir = offered && !Object.values(table.cells).flat().includes(offered);
  return {
    cells: table.cells,
    pad: table.pad ?? (inTheAir ? offered : null),
    tiles: table.tiles.map((degrees) => {
      const detent = Math.round(degrees / 90) * 90;
      return busy || Math.abs(degrees - detent) < SEATED_DEGREES ? detent : degrees;
    }),
  };
}

/** What to draw: a position under study, or else the live table. */
function wanted(player) {
  const { position } = additions;
  if (position) {
    const { game, cells, pad, highlight } = position;
    return {
      kit: kitOf(game),
      table: { cells, pad },
      lights: { hex: "" },
      highlight: highlight ?? [],
    };
  }
  const { state, lights: hex } = frame();
  const lights = { hex, brightness: state?.settings.brightness };
  const highlight = frame().highlight ?? state?.hint?.split(" ").slice(1) ?? [];
  return { kit: player.kit, table: atRest(frame()), lights, highlight };
}

export function setTable(player, display) {
  const canvas = byId("table");
  const scene = new TableScene(canvas, byId("view"), display.canvas);
  let pointed = null;

  function hover(hit) {
    pointed = hit;
    const { piece, cell, button } = hit ?? {};
    const choosable = hit && player.mayChoose(hit);
    const tube = hasTubes(frame().state?.game);
    const turnable = player.turns.length && (cell || hit?.tile !== undefined);
    canvas.style.cursor = turnable ? "grab" : choosable || button ? "pointer" : "";
    const ghost =
      cell && player.phase !== "mishap" && (!tube || player.picked) ? player.inHand : null;
    scene.show({ hover: choosable ? { piece, cell, ghost } : null });
  }

  const targets = new Targets(byId("targets"), scene, player, hover);
  const goHome = () => scene.look();
  const reset = el("button", { id: "reset-view", hidden: true, onclick: goHome }, "Reset view");
  byId("view").append(reset);
  scene.onView = (still) => {
    targets.follow(still);
    reset.hidden = scene.orbit.atHome;
  };
  display.onChange = () => scene.screenChanged();

  player.onChange(() => {
    const known = frame().table || additions.position;
    byId("targets").style.visibility = known ? "" : "hidden";
    if (!known) return;
    const shown = wanted(player);
    scene.show({ ...shown, picked: player.picked });
    targets.update({ ...shown, state: additions.position ? null : frame().state });
    hover(pointed);
  });
  followPointer(canvas, scene, player, hover);
  followKeys(scene, player, targets);
}
