// @ts-check
// The link by which others watch a match, or step through it afterwards.
import { el } from "../dom.js";
import { linkBox } from "../hud/link.js";
import { openPanel } from "../hud/panel.js";
import { toast } from "../hud/toasts.js";

const ABOUT =
  "Whoever has this link can watch the match, and step through it afterwards. " +
  "They see both names, and can change nothing.";

/**
 * @param {string} link
 * @param {() => Promise<unknown>} unshare
 * @param {() => void} onBack
 */
export function openShare(link, unshare, onBack) {
  async function onclick() {
    if (!(await unshare())) return;
    toast("That link no longer works. Share makes a new one.");
    onBack();
  }
  const revoke = el("button", { class: "danger", onclick }, "Revoke");
  const body = [linkBox(link, "The link to watch by", revoke), el("p", { class: "muted" }, ABOUT)];
  openPanel({ title: "Share this match", body, onBack, onClose: null });
}
