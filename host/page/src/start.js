// @ts-check
// What every page has: the table, the prompt and the header.
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/table.css";
import "./styles/panel.css";
import "./styles/sharing.css";
import { byId, el } from "./dom.js";
import { showControls } from "./hud/controls.js";
import { showHeader } from "./hud/header.js";
import { showPrompt } from "./hud/prompt.js";
import { actOnce } from "./once.js";
import { Player } from "./play/player.js";
import { setTable } from "./play/table.js";

const NO_WEBGL =
  "The table cannot be drawn, because this browser has no WebGL 2. " +
  "Turn it on in the browser's settings, or open this page in another browser.";

export async function start() {
  // The board's lettering is painted once, so its font must be here first.
  await document.fonts.load("600 16px Fraunces").catch(reportError);

  actOnce();
  const player = new Player();
  const display = showControls();
  showPrompt(player);
  try {
    setTable(player, display);
  } catch (error) {
    byId("view")?.append(el("p", { class: "error", role: "alert" }, NO_WEBGL));
    console.error(error);
  }
  showHeader(player);
  return player;
}
