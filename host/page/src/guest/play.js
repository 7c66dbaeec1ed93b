// @ts-check
// A guest at the table. It stands in for the host, towards the table and the Online panel.
import { add } from "../additions.js";
import { app as usual } from "../app.js";
import { lendHands, publish } from "../host.js";
import { closePanel, panelTitle } from "../hud/panel.js";
import { toast } from "../hud/toasts.js";
import { capital } from "../names.js";
import { openOnline } from "../online/panel.js";
import { linked, relink } from "../waking.js";
import { currentAccount, recall, signOutHere } from "./accounts.js";
import { Desk } from "./desk.js";
import { errand } from "./errands.js";
import { keyForm, signInForm } from "./forms.js";
import { NO_MATCH, awaitsUs, newsOf, opponentIn, playersFrame, rowOf } from "./frames.js";
import { Hands } from "./hands.js";
import { Refusal, address, ask, patiently } from "./server.js";
import { signIn } from "./sign-in.js";
import { upgrade } from "./storage.js";

/** @typedef {import("./frames.js").Match} Match */

const TITLE = "Menu";
const FINISHED_SHOWN = 10;
const ORDER = ["waiting", "playing", "over"];
const WELCOME = ["Play Any4 or Quest", "Find an opponent, invite a friend, or open a match."];

/** @type {Desk | null} */
let desk = null;
const hands = new Hands(draw);
const app = { ...usual, get, post };

const openMenu = () =>
  openOnline(app, { title: TITLE, signInForm, more: () => desk && keyForm(desk.secret) });

function draw() {
  const { table, trouble, matches } = desk ?? {};
  const unsent = table ? desk?.unsentIn(table)?.move : undefined;
  publish({
    ...(table ? playersFrame(table, hands.put(table, unsent), Boolean(unsent)) : NO_MATCH),
    words: table ? null : WELCOME,
    online: table && { opponent: opponentIn(table), unsent: Boolean(unsent), trouble },
    note: trouble && `${capital(trouble)}. Trying again…`,
    awaited: [...(matches?.values() ?? [])].some(
      (match) => awaitsUs(match) && !desk?.unsentIn(match),
    ),
  });
}

/** @param {Match} match */
async function open({ id }) {
  relink(`match=${id}`);
  await desk?.show(id);
  if (panelTitle() === TITLE) closePanel();
}

/**
 * @param {Match} before
 * @param {Match} after
 */
function moved(before, after) {
  const news = newsOf(before, after, after.id === desk?.table?.id);
  if (news) toast(news);
  const begun = before.status === "waiting" && after.status === "playing";
  if (begun && desk?.table?.status !== "playing") open(after);
}

function signOut() {
  desk?.close();
  desk = null;
  signOutHere();
  if (!linked("join")) relink("");
  draw();
}

/** @param {Refusal} refusal */
function refused({ code, message }) {
  toast(`${capital(message)}.`, "error");
  if (["conflict", "not-found"].includes(code) && linked("join")) relink(""); // it is spent
  if (code !== "unauthorized") return;
  signOut();
  openMenu();
}

/**
 * Take up the link's invitation; or go back to the match that was open, or that wants a move.
 * @param {import("./storage.js").Account} account
 */
async function sitDown(account) {
  desk?.close();
  const mine = (desk = new Desk(account, { changed: draw, moved, refused }));
  await mine.listed;
  const code = linked("join");
  const joined = code && (await post("/api/online/join", { code }));
  if (desk !== mine || joined) return;
  const running = [...mine.matches.values()].filter(({ status }) => status === "playing");
  const last = mine.matches.get(linked("match") ?? "");
  const match =
    last && ORDER.indexOf(last.status) > 0 ? last : (running.find(awaitsUs) ?? running[0]);
  if (match && !code) await open(match);
  else if (!panelTitle()) openMenu();
}

function view() {
  if (!desk) return { name: null, server: address };
  const { name, trouble, table, unsentIn } = desk;
  const newest = [...desk.matches.values()].sort((a, b) => b.revision - a.revision);
  const matches = ORDER.flatMap((status) =>
    newest
      .filter((match) => match.status === status)
      .slice(0, status === "over" ? FINISHED_SHOWN : undefined),
  ).map((match) => rowOf(match, match.id === table?.id, Boolean(unsentIn(match))));
  const { exposed } = /** @type {any} */ (app.frame());
  return { name, server: address, trouble: trouble && `${capital(trouble)}.`, matches, exposed };
}

/**
 * @template T
 * @param {() => Promise<T>} work
 */
async function answered(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refused(error);
    return null;
  }
}

/** @param {string} path */
function get(path) {
  return answered(async () => (path.endsWith("leaderboard") ? ask("v1/leaderboard") : view()));
}

/**
 * @param {string} route
 * @param {object} body
 */
function post(route, body = {}) {
  const path = route.slice("/api/online/".length);
  return answered(async () => {
    if (path === "sign-in") sitDown(await signIn(body));
    if (path === "sign-out") signOut();
    if (!desk || path.startsWith("sign-")) return view();
    const { match, link } = await errand(desk, path, body);
    if (match && match.status !== "waiting") await open(match);
    return { ...view(), link };
  });
}

async function playAgain() {
  const table = desk?.table;
  const asked = table && (await post(`/api/online/matches/${table.id}/again`));
  if (asked && desk?.table?.id === table.id)
    toast(`Waiting for ${opponentIn(table)} to play again.`);
  return true;
}

export async function play() {
  upgrade();
  await answered(() => recall(patiently));
  const idle = () => [[desk ? "New match" : "Sign in", openMenu, true]];
  add({
    menu: openMenu,
    actions: (/** @type {string} */ phase) => (phase === "absent" ? idle() : null),
    playAgain: [playAgain],
  });
  lendHands(async (/** @type {string} */ line) => Boolean(desk && (await hands.work(desk, line))));
  draw();
  const account = currentAccount();
  if (account) sitDown(account);
  else openMenu();
}
