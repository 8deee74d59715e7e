// Shows each turn card by card: its lines light as they score, and its total counts up.
//
// The page is always in its final state underneath. So the show can end at any instant, and does
// as soon as the player touches the board or their hand.

import { seatClass } from "./blocks.js";
import { byId, fill, html, sync, write } from "./dom.js";
import { drawLine, hasReducedMotion } from "./motion.js";
import { play } from "./sounds.js";

/** @typedef {{turn: ShownTurn, landing: CardLanding, gain: number, isLast: boolean}} Step */

/** Milliseconds: for a card, more for a chain, and for the last look at a turn. */
const CARD = 480;
const CHAIN = 520;
const LAST_LOOK = 1300;
const COUNTING = 300;
/** With more cards than this still to come, the show goes twice as fast. */
const CROWDED = 6;

const [plane, callout, scoring] = [byId("plane"), byId("callout"), byId("scoring")];

/** @type {Step[]} */
let toCome = [];
/** @type {Set<string>} The cells whose cards are kept out of sight until their step. */
let unseen = new Set();
let timer = 0;

/** @type {(cell: Cell) => string} */
const nameOf = ({ x, y }) => `${x},${y}`;

/**
 * Call it after each drawing of the board and the scores.
 * @param {ShownTurn[]} turns that have not been shown
 * @param {Cell[]} added Cards that were not on the board before. One's own were.
 */
export function showTurns(turns, added) {
  const steps = turns.flatMap(stepsOf);
  toCome.push(...steps);
  const shown = new Set(steps.map(({ landing }) => nameOf(landing)));
  for (const cell of hasReducedMotion() ? [] : added.map(nameOf)) {
    if (shown.has(cell)) unseen.add(cell);
  }
  if (steps.length && (!timer || toCome.length === steps.length)) advance();
  else holdBack();
}

export function endShow() {
  clearTimeout(timer);
  [toCome, unseen, timer] = [[], new Set(), 0];
  callout.hidden = true;
  scoring.replaceChildren();
  holdBack();
}

/**
 * With reduced motion, a turn is one still picture with the same facts.
 * @param {ShownTurn} turn
 * @returns {Step[]}
 */
function stepsOf(turn) {
  const { landings } = turn;
  if (hasReducedMotion() && landings.length) {
    const lines = landings.flatMap((each) => each.lines);
    const chain = landings.reduce((latest, each) => each.chain || latest, "");
    const landing = { ...landings[landings.length - 1], lines, chain };
    return [{ turn, landing, gain: 0, isLast: true }];
  }
  return landings.map((landing, place) => {
    const gain = landing.total - (landings[place - 1]?.total ?? 0);
    return { turn, landing, gain, isLast: place === landings.length - 1 };
  });
}

function advance() {
  clearTimeout(timer);
  const step = toCome.shift();
  if (!step) return endShow();
  const { turn, landing, isLast } = step;
  const cell = plane.querySelector(`[data-cell="${nameOf(landing)}"]:not(.fit) .card`);
  if (unseen.delete(nameOf(landing))) {
    const drop = { transform: ["scale(1.7) rotate(-12deg)", "none"], opacity: [0, 1] };
    cell?.animate(drop, { duration: 220, easing: "ease-in" });
  }
  const lines = landing.lines.map((line) => ({ line, seat: turn.seat }));
  sync(scoring, lines, ({ line, seat }) =>
    drawLine(line, `scoring ${seatClass(seat) || "of-nobody"}`),
  );
  callOut(step, cell);
  if (landing.chain) play("chain");
  const time = CARD + (landing.chain ? CHAIN : 0) + (isLast ? LAST_LOOK : 0);
  timer = setTimeout(advance, toCome.length > CROWDED ? time / 2 : time);
  holdBack();
}

/**
 * It keeps to the half of the board where the card is not.
 * @type {(step: Step, card: Element | null) => void}
 */
function callOut({ turn, landing, gain, isLast }, card) {
  const sofar = turn.landings.slice(0, turn.landings.indexOf(landing) + 1);
  const chain = sofar.reduce((latest, each) => each.chain || latest, "");
  const [total, board] = [html("b"), byId("board").getBoundingClientRect()];
  const isCardHigh = (card?.getBoundingClientRect().bottom ?? 0) < board.top + board.height / 2;
  const notes = isLast ? turn.notes.map((note) => html("small", {}, note)) : [];
  callout.replaceChildren(
    ...(chain ? [html("strong", { "data-new": Boolean(landing.chain) }, chain)] : []),
    html("span", {}, html("bdi", {}, turn.name), landing.total ? total : undefined),
    ...notes,
  );
  fill(callout, {
    class: seatClass(turn.seat) || "of-nobody",
    "data-low": isCardHigh,
    hidden: undefined,
  });
  countUp(total, landing.total - gain, landing.total);
}

/** @type {(element: Element, from: number, to: number) => void} */
function countUp(element, from, to) {
  const began = performance.now();
  const count = () => {
    const part = Math.min(1, (performance.now() - began) / COUNTING);
    write(element, `+${Math.round(from + (to - from) * part)}`);
    if (part < 1 && from !== to) requestAnimationFrame(count);
  };
  count();
}

/** The cards and the points whose step has yet to come. */
function holdBack() {
  plane.classList.toggle("in-show", toCome.length > 0);
  for (const cell of byId("laid").children) {
    cell.classList.toggle("to-come", unseen.has(cell.getAttribute("data-cell") ?? ""));
  }
  byId("players")
    .querySelectorAll("[data-score]")
    .forEach((score, seat) => {
      const own = toCome.filter(({ turn }) => turn.seat === seat);
      const owed = own.reduce((sum, { gain }) => sum + gain, 0);
      write(score, String(Number(score.getAttribute("data-score")) - owed));
    });
}

for (const id of ["board", "hand"]) byId(id).addEventListener("pointerdown", endShow, true);
addEventListener("keydown", endShow, true);
