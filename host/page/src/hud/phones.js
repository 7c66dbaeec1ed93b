// @ts-check
// The links of `fourfold play --share`, on the computer's own page.
import { el } from "../dom.js";
import { isSure } from "./confirm.js";
import { linkBox } from "./link.js";
import { openMenu } from "./menu.js";

const ROLES = [
  ["watch", "To watch", "It shows the table live, and can change nothing."],
  ["play", "For a player", "It also gives the menu, hints and library."],
];
const NOT_SHARED =
  "Only this computer can see this page. To let phones on your network in, " +
  "start Fourfold again with “fourfold play --share”.";
const REVOKING = {
  title: "Revoke this link?",
  text: "Every phone that has it is shut out at once, and you get a new one.",
  no: "Keep it",
  yes: "Yes, revoke",
};

/** @param {any} app */
async function openPhones(app) {
  const panel = app.openPanel({ title: "Phones", onBack: openMenu });
  /** @param {Record<string, string> | null} links */
  function show(links) {
    if (!links) return;
    const sections = ROLES.filter(([role]) => links[role]).map(([role, title, help]) => {
      const onclick = async () =>
        (await isSure(REVOKING)) && show(await app.post(`/api/phones/${role}/revoke`));
      const revoke = el("button", { class: "danger", "data-key": role, onclick }, "Revoke");
      return [
        el("h3", null, title),
        el("p", { class: "muted" }, help),
        linkBox(links[role], title, revoke),
      ];
    });
    panel.set(sections.length ? sections : el("p", null, NOT_SHARED));
  }
  show(await app.get("/api/phones"));
}

/** @param {any} app */
export function install(app) {
  let known = false;
  app.onFrame((/** @type {{ reachable: boolean, phone?: string }} */ { reachable, phone }) => {
    if (known || !reachable) return;
    known = true;
    const hint = "Watch or play on a phone beside the board";
    if (!phone) app.addMenuEntry({ label: "Phones", hint, open: () => openPhones(app) });
  });
}
