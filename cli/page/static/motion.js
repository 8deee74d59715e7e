// What moves to tell the player something. With reduced motion, the marks on the cards tell it.

import { SHAPES } from "./cards.js";
import { byId, svg, sync } from "./dom.js";

/** Milliseconds: one card's flight, the pause before the next, and the most for all together. */
const FLIGHT = 420;
const PAUSE = 280;
const ALL_AT_MOST = 1600;
const CONFETTI = 32;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let freeAt = 0;

/**
 * A card of someone else's flies in from their score, after any that are still on their way.
 * @param {[Element | null, number | undefined][]} cards each with its player's seat, in order
 */
export function arrive(cards) {
  if (reducedMotion.matches) return;
  const pause = Math.min(PAUSE, ALL_AT_MOST / cards.length);
  for (const [cell, seat] of cards) {
    const player = byId("players").querySelector(`.seat${seat}`);
    if (!(cell instanceof HTMLElement)) continue;
    if (!player) {
      cell.firstElementChild?.animate(
        { transform: ["scale(1.3)", "none"] },
        { duration: 160, easing: "ease-out" },
      );
      continue;
    }
    const [from, to] = [player.getBoundingClientRect(), cell.getBoundingClientRect()];
    const scale = cell.offsetWidth / to.width;
    const [x, y] = [(from.x + from.width / 2 - to.x) * scale, (from.y - to.y) * scale];
    const delay = Math.min(Math.max(0, freeAt - performance.now()), ALL_AT_MOST);
    freeAt = performance.now() + delay + pause;
    cell.animate(
      [
        { transform: `translate(${x}px, ${y}px) rotate(-25deg) scale(1.8)`, opacity: 0 },
        { opacity: 1, offset: 0.2 },
        { transform: "none" },
      ],
      { duration: FLIGHT, delay, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "backwards" },
    );
  }
}

/** @param {boolean} hasWon */
export function celebrate(hasWon) {
  const pieces = hasWon && !reducedMotion.matches ? [...Array(CONFETTI).keys()] : [];
  sync(byId("confetti"), pieces, (n) => {
    const looks = { class: "RGBO"[n % 4], "--x": Math.random(), "--wait": Math.random() };
    const shape = Object.values(SHAPES)[Math.floor(n / 4) % 4];
    return svg("svg", { viewBox: "0 0 100 100", ...looks }, svg("path", { d: shape }));
  });
}
