// Lights and flourishes. With reduced motion, the marks on the cards tell the same.

import { SHAPES } from "./cards.js";
import { byId, html, svg, sync } from "./dom.js";

const CONFETTI = 32;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const hasReducedMotion = () => reducedMotion.matches;

/**
 * An outline round some cells in a row or a column.
 * @type {(line: Line, kind: string) => Element}
 */
export function drawLine(line, kind) {
  const [[x, y], [lastX, lastY]] = [line[0], line[line.length - 1]];
  const place = { "--x": x, "--y": y, "--columns": lastX - x + 1, "--rows": lastY - y + 1 };
  return html("div", { class: `line ${kind}`, "data-length": line.length, ...place });
}

/** @param {Element | null} cell with a card that has just been put there */
export function settle(cell) {
  if (hasReducedMotion()) return;
  const timing = { duration: 160, easing: "ease-out" };
  cell?.firstElementChild?.animate({ transform: ["scale(1.3)", "none"] }, timing);
}

/** @param {boolean} hasWon */
export function celebrate(hasWon) {
  const pieces = hasWon && !hasReducedMotion() ? [...Array(CONFETTI).keys()] : [];
  sync(byId("confetti"), pieces, (n) => {
    const looks = { class: "RGBO"[n % 4], "--x": Math.random(), "--wait": Math.random() };
    const shape = Object.values(SHAPES)[Math.floor(n / 4) % 4];
    return svg("svg", { viewBox: "0 0 100 100", ...looks }, svg("path", { d: shape }));
  });
}
