// Snapshots come down a stream, and taps go up as requests.
//
// A stream can die and still say that it is open, as when a phone is locked. So it is closed when
// the page is hidden, opened afresh when the page is seen, and given up when its beat is missed.

import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Listener
 * @property {(snapshot: Snapshot) => void} view
 * @property {(text?: string) => void} trouble We keep trying. With no text, the host is out of reach.
 * @property {(text: string) => void} parted Only `connect` brings the guest back.
 * @property {() => void} unknown The host wants a name.
 * @property {(text: string) => void} refused
 */

/** Milliseconds: between tries, without a beat, and for an answer. */
const RETRY = 1500;
const SILENCE = 7000;
const PATIENCE = 5000;

const LINK = location.pathname.replace(/\/$/, "");
const TOKEN = `token ${LINK}`;

/** @type {Listener} */
let listener;
/** @type {EventSource | undefined} */
let stream;
let timer = 0;
let number = 0;
let wantsSeat = false;
/** The host's own word for why it is gone, which says more than that it cannot be reached. */
let farewell = "";

export class Refusal extends Error {}

/** @param {Listener} to */
export function listen(to) {
  listener = to;
}

export const hasSeat = () => Boolean(recall(TOKEN));

/** @returns {Promise<{language: string, name: string, words: Labels}>} */
export const greet = () => request("hello");

/** @param {string} name */
export async function join(name) {
  remember(TOKEN, (await request("join", { name })).token);
  connect();
}

export function connect() {
  disconnect();
  wantsSeat = true;
  const opened = new EventSource(addressOf("events", { token: recall(TOKEN) }));
  let isFirst = true;
  stream = opened;
  expectBeat();
  opened.addEventListener("beat", expectBeat);
  opened.addEventListener("error", () => retry(RETRY));
  opened.addEventListener("end", (event) => end(JSON.parse(event.data)));
  opened.addEventListener("view", (event) => {
    if (isFirst) [number, farewell, isFirst] = [0, "", false];
    expectBeat();
    receive(JSON.parse(event.data));
  });
}

/**
 * It is never sent again: the next snapshot shows whether it arrived.
 * @param {Tap} what
 */
export async function tap(what) {
  try {
    receive(await request("tap", { number, ...what }));
  } catch (error) {
    if (error instanceof Refusal) listener.refused(error.message);
    else if (stream) retry(0);
  }
}

/** @param {Snapshot} snapshot */
function receive(snapshot) {
  if (!stream || snapshot.number <= number) return;
  number = snapshot.number;
  listener.view(snapshot);
}

/** @param {{why: string, text: string}} ending */
function end({ why, text }) {
  disconnect();
  if (why === "renew") return connect();
  if (why === "closed") {
    farewell = text;
    return retry(RETRY);
  }
  wantsSeat = why === "replaced";
  if (why !== "unknown") return listener.parted(text);
  remember(TOKEN, "");
  listener.unknown();
}

function disconnect() {
  clearTimeout(timer);
  stream?.close();
  stream = undefined;
}

function expectBeat() {
  clearTimeout(timer);
  timer = setTimeout(() => retry(0), SILENCE);
}

/** @param {number} wait */
function retry(wait) {
  disconnect();
  listener.trouble(farewell || undefined);
  timer = setTimeout(connect, wait);
}

/** @type {(route: string, query?: Record<string, string>) => string} */
function addressOf(route, query = {}) {
  const lang = recall("language");
  return `${LINK}/${route}?${new URLSearchParams(lang ? { ...query, lang } : query)}`;
}

/**
 * Throws a `Refusal` with the host's sentence, and any other error if the host is out of reach.
 * @param {string} route
 * @param {object} [body]
 */
async function request(route, body) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE);
  const headers = { "Content-Type": "application/json", "X-Iota-Token": recall(TOKEN) };
  const post = body && { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(addressOf(route), { ...post, signal: giveUp.signal });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

function wake() {
  if (wantsSeat && !document.hidden) connect();
}

document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : wake()));
addEventListener("pagehide", disconnect);
addEventListener("pageshow", (event) => event.persisted && wake());
addEventListener("online", () => stream && wake());
addEventListener("offline", () => stream && retry(RETRY));
