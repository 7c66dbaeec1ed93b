// Brings games in from files, or from pasted text.
import { el, refill } from "../dom.js";

const PROGRESS_MS = 1000;
const DATES = { "": "Do not guess", dmy: "1 February", mdy: "January 2" };

export function openImport(app, onBack) {
  const files = el("input", { type: "file", multiple: true });
  const pasted = el("textarea", { rows: 6, spellcheck: "false", placeholder: '[Game "any4"] …' });
  const dates = el(
    "select",
    null,
    Object.entries(DATES).map(([value, label]) => el("option", { value }, label)),
  );
  const start = el("button", { class: "primary" }, "Import games");
  const outcomes = el("div", { class: "stack", role: "status" });

  async function bring(name, file) {
    const line = el("p", null, `${name}: reading…`);
    outcomes.append(line);
    let running = true;
    const watch = setInterval(async () => {
      const { summary } = (await app.get("/api/games/import")) ?? {};
      if (summary && running) line.textContent = `${name}: ${summary} so far…`;
    }, PROGRESS_MS);
    const complaints = [];
    const path = `/api/games/import?dates=${dates.value}`;
    const done = await app.post(path, file, (problem) => complaints.push(problem));
    running = false;
    clearInterval(watch);
    line.textContent = `${name}: ${done?.summary ?? "could not be imported"}`;
    complaints.push(
      ...(done?.complaints ?? []),
      ...(done?.empty ? ["There is no game in it."] : []),
    );
    const reasons = complaints.map((text) => el("li", null, text));
    if (reasons.length) outcomes.append(el("ul", { class: "error" }, reasons));
  }

  async function onsubmit(event) {
    event.preventDefault();
    const sources = [...files.files].map((file) => [file.name, file]);
    if (pasted.value.trim()) sources.push(["Pasted text", new Blob([pasted.value])]);
    refill(outcomes, !sources.length && el("p", null, "Choose a file, or paste some games."));
    start.disabled = true;
    for (const [name, file] of sources) await bring(name, file);
    start.disabled = false;
    outcomes.scrollIntoView({ block: "nearest" });
  }

  const form = el(
    "form",
    { class: "stack", onsubmit },
    el("p", { class: "muted" }, "Importing twice adds nothing."),
    el("label", null, "Files of records", files),
    el("label", null, "Or paste them", pasted),
    el("label", null, "A date like 01/02/2026 means", dates),
    start,
  );
  app.openPanel({ title: "Import", body: [form, outcomes], onBack });
}
