// Snapshots come down a stream, and taps go up as requests.
//
// A stream can die and still say that it is open, as when a phone is locked. So it is closed when
// the page is hidden, opened afresh when the page is seen, and given up when its beat is missed.

import { currentToken, forgetToken, IS_BIG_SCREEN, knownPeople, LINK, playWith } from "./people.js";
import { recall } from "./storage.js";

/**
 * @typedef {object} Listener
 * @property {(snapshot: Snapshot) => void} view
 * @property {(text?: string) => void} trouble We keep trying. With no text, the host is out of reach.
 * @property {(text: string) => void} parted Only `connect` brings the guest back.
 * @property {(text: string) => void} keptOut We keep trying.
 * @property {(text: string) => void} unknown The host wants a name.
 * @property {() => void} handedOver
 * @property {(text: string) => void} refused
 */

/** Milliseconds: between tries, without a beat, and for an answer. */
const RETRY = 1500;
const SILENCE = 7000;
const PATIENCE = 5000;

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

/** @returns {Promise<{language: string, words: Labels}>} */
export const greet = () => request("hello");

/**
 * Connects, unless the name is taken. Then it gives the host's question of who is meant.
 * @param {Arrival} arrival
 * @returns {Promise<Namesakes | undefined>}
 */
export async function join(arrival) {
  const tokens = knownPeople().map((each) => each.token);
  const answer = await request("join", { ...arrival, tokens });
  if (!answer.token) return answer;
  playWith(answer.token);
  connect();
}

/** Their seat waits, as it does for a locked phone. */
export function handOver() {
  disconnect();
  [wantsSeat, farewell] = [false, ""];
  playWith("");
  listener.handedOver();
}

export function connect() {
  disconnect();
  wantsSeat = true;
  const opened = new EventSource(addressOf("events", { token: currentToken() }));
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

/** @param {Tap} what */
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
  if (why === "waiting") {
    timer = setTimeout(connect, RETRY);
    return listener.keptOut(text);
  }
  if (why === "handed_over") return handOver();
  wantsSeat = why === "replaced";
  if (why !== "unknown") return listener.parted(text);
  forgetToken();
  listener.unknown(text);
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
  const lang = IS_BIG_SCREEN
    ? new URLSearchParams(location.search).get("lang")
    : recall("language");
  return `${LINK}/${route}?${new URLSearchParams(lang ? { ...query, lang } : query)}`;
}

/**
 * Throws a `Refusal` with the host's sentence, and any other error if the host is out of reach.
 *
 * Safari may send it on a connection that has died, and never tries a POST again, so we do. A tap
 * that had arrived after all counts only once, since it has the number of its snapshot.
 * @param {string} route
 * @param {object} [body]
 */
async function request(route, body) {
  const [response, answer] = await send(route, body).catch(() => send(route, body));
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/** @type {(route: string, body?: object) => Promise<[Response, any]>} */
async function send(route, body) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE);
  const headers = { "Content-Type": "application/json", "X-Iota-Token": currentToken() };
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(addressOf(route), { ...post, headers, signal: giveUp.signal });
  return [response, await response.json()];
}

function wake() {
  if (wantsSeat && !document.hidden) connect();
}

document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : wake()));
addEventListener("pagehide", disconnect);
addEventListener("pageshow", (event) => event.persisted && wake());
addEventListener("online", () => stream && wake());
addEventListener("offline", () => stream && retry(RETRY));
