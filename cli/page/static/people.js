// The people who have used this browser, each with the token that proves it to the host.

import { recall, remember } from "./storage.js";

/** @typedef {{name: string, token: string}} Person */

/** The host reads no more than this. */
const MOST = 12;

export const LINK = location.pathname.replace(/\/$/, "");
/** It shows the table to the room, and is nobody's. */
export const IS_BIG_SCREEN = LINK.endsWith("/screen");
const CURRENT = `token ${LINK}`;

/** Each tab keeps its own, so that two people can have a tab each. */
let token = recall(CURRENT);

/** Of whoever is using this tab. Empty at the door. */
export const currentToken = () => token;

/** @param {string} chosen */
export function playWith(chosen) {
  token = chosen;
  remember(CURRENT, chosen);
}

/** @returns {Person[]} The latest first. */
export const knownPeople = () => JSON.parse(recall("people") || "[]");

/**
 * Once the host has let them in, and again whenever they change their name.
 * @param {string} name
 */
export function noteName(name) {
  const others = knownPeople().filter((each) => each.token !== token && each.name !== name);
  remember("people", JSON.stringify([{ name, token }, ...others].slice(0, MOST)));
  remember("name", name);
}

/** The host does not know the current token. */
export function forgetToken() {
  remember("people", JSON.stringify(knownPeople().filter((each) => each.token !== token)));
  playWith("");
}
