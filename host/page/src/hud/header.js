// The top of the page: the game's name, the status pill, Undo and Menu; and the host's note.
import { additions } from "../additions.js";
import { kindNamed, strengthTitle } from "../catalog.js";
import { byId, setText } from "../dom.js";
import { frame } from "../host.js";
import { capital } from "../names.js";
import { pillFor } from "../play/situation.js";
import { toggleMenu } from "./menu.js";
import { openRules } from "./rules.js";

const ASKED = ["offer", "place", "turn"];

function matchName({ state, virtual, role }) {
  if (!state) return role ? "Any4 and Quest" : "";
  const level = state.online ? "Online" : state.lesson ? "Lesson" : capital(state.level ?? "");
  return [kindNamed(state.game).title, level, !virtual && "Live from the board"]
    .filter(Boolean)
    .join(" · ");
}

function against({ state, online, players, role }) {
  if (state && role === "spectator") return ` · ${players.join(" against ")}`;
  if (state?.online) return online?.opponent ? ` · against ${online.opponent}` : "";
  if (!state || state.lesson) return "";
  const computer = state.seats.includes("computer") && `${strengthTitle(state.strength)} computer`;
  const sides = [...(players ?? []), computer].filter(Boolean);
  return sides.length ? ` · ${sides.join(" against ")}` : "";
}

export function showHeader(player) {
  byId("open-menu").onclick = toggleMenu;
  byId("open-rules").onclick = () => openRules();
  byId("undo").onclick = () => player.undo();
  player.onChange(() => {
    const { state, note, reachable } = frame();
    const { phase, ready } = player;
    const offline = frame().role ? "No match is open" : reachable ? "No board" : "Not connected";
    const status =
      phase === "absent" || !state ? offline : pillFor(phase, frame(), additions.position);
    setText(byId("status"), status);
    byId("status").title = status;
    setText(byId("match"), matchName(frame()));
    setText(byId("against"), against(frame()));
    byId("undo").hidden = !state?.undo || state.online || ["absent", "study"].includes(phase);
    byId("undo").disabled = !ready;
    const notes =
      phase === "absent" ? "" : [note, ...(state?.faults ?? [])].filter(Boolean).join(" · ");
    setText(byId("note"), notes);
    byId("note").hidden = !notes;
    const { id = "", moves = "", result = "" } = state ?? {};
    const role = frame().role ?? frame().phone ?? "";
    Object.assign(document.body.dataset, { phase, ready, id, moves, result, role });
    const asked = ASKED.includes(phase) && state.seats.some((seat) => seat !== "human");
    const title = asked || frame().awaited ? "Your move · Fourfold" : "Fourfold";
    if (document.title !== title) document.title = title;
  });
}
