// A line of news, which goes by itself or at a tap. It never lies over a question or a task, and
// no tap goes through it.

import { byId, html } from "./dom.js";

/** Milliseconds for which it is shown. */
const GLANCE = 2000;
const PER_LETTER = 50;
/** At once. */
const BUBBLES = 2;

const log = byId("news");

/** @param {{text: string, style: string}} news */
export function tell({ text, style }) {
  if (style === "bubble") return showBubble(text);
  if (log.querySelector(".fault") && style !== "fault") return;
  const line = html("p", { class: style }, text);
  log.replaceChildren(line);
  placeNews();
  setTimeout(() => line.remove(), GLANCE + PER_LETTER * text.length);
}

/**
 * A reaction or a hint floats by. It hides no score, and takes no tap.
 * @param {string} text
 */
function showBubble(text) {
  const [line, bubbles] = [html("p", {}, text), byId("bubbles")];
  const others = [...bubbles.children].filter((each) => each.textContent !== text);
  bubbles.replaceChildren(...others.slice(1 - BUBBLES), line);
  setTimeout(() => line.remove(), GLANCE + 1000);
}

/** Over the scores if it fits there. Nothing can lie over an open dialog but what is inside it. */
export function placeNews() {
  const parent = byId(byId("dialog").hasAttribute("open") ? "dialog" : "table");
  if (log.parentElement !== parent) parent.append(log);
  if (!log.firstChild) return;
  log.classList.add("over-scores");
  log.classList.toggle("over-scores", log.offsetHeight <= byId("players").offsetHeight);
}

export const forgetNews = (which = "p") => log.querySelector(which)?.remove();

log.addEventListener("click", () => forgetNews());
