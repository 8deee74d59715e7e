// The hand, and the card that is held. A card is picked up here, with no word to the host.

import { drawBlock } from "./blocks.js";
import { aimAt, onCell, showFits, showRings } from "./board.js";
import { drawCard } from "./cards.js";
import { tap } from "./connection.js";
import { byId, fill, focus, html, reachIfScrolling, sync } from "./dom.js";
import { onGestures } from "./gestures.js";

/** @typedef {import("./gestures.js").Point} Point */

const [hand, comments] = [byId("hand"), byId("comments")];

/** @type {PageScreen | undefined} */
let screen;
/** @type {{id: string, face?: string} | undefined} */
let held;
/** The host's remark is about an earlier tap once a card has been picked up. */
let hasPickedSince = false;
/** @type {HTMLElement | undefined} */
let dragged;
/** @type {Promise<void> | undefined} Of a card that is dragged off the board, back into the hand. */
let lifting;

const slots = () => screen?.turn?.hand ?? [];
const heldSlot = () =>
  slots().find((slot) => held && slot?.id === held.id && slot.card.face === held.face);

/** @param {PageScreen} next */
export function showHand(next) {
  const [was, is] = [screen?.turn, next.turn];
  if (is?.remark?.text !== was?.remark?.text || is?.sum !== was?.sum) hasPickedSince = false;
  screen = next;
  if (!heldSlot()) held = undefined;
  hand.hidden = !next.turn;
  const pictures = slots().map((slot, place) => ({ place, card: slot?.card }));
  sync(hand, pictures, ({ place, card }) =>
    card
      ? html(
          "button",
          { type: "button", class: "bare", "aria-label": card.name, "data-place": place },
          drawCard(card),
        )
      : html("span", { class: "gap" }),
  );
  showComments();
}

/**
 * Or puts the card down, if it is the one that is held.
 * @param {number | undefined} place
 */
export function pickUp(place, isByKey = false) {
  const slot = place === undefined ? undefined : slots()[place];
  held = slot && slot !== heldSlot() ? { id: slot.id, face: slot.card.face } : undefined;
  hasPickedSince = true;
  showHeld();
  if (isByKey) focus(byId("table"), held ? ".fit" : "#hand button");
}

/** Call it after each drawing of the board. */
export function showHeld() {
  const slot = heldSlot();
  slots().forEach((each, place) => {
    const state = { "aria-pressed": each === slot, "data-nudged": each?.isNudged };
    if (each) fill(/** @type {HTMLElement} */ (hand.children[place]), state);
  });
  showFits(slot?.fits ?? []);
  showRings(!hasPickedSince);
  showComments();
  reachIfScrolling(comments);
}

function showComments() {
  sync(comments, screen?.turn ? commentsOn(screen.turn) : (screen?.caption ?? []), drawBlock);
}

/**
 * @param {Turn} turn
 * @returns {Paragraph[]}
 */
function commentsOn({ remark, sum, advice }) {
  const slot = heldSlot();
  /** @type {Paragraph[]} */
  const lines = [];
  if (remark && !hasPickedSince) lines.push(remark);
  else if (slot)
    lines.push({ kind: "paragraph", text: slot.advice, style: slot.fits.length ? "dim" : "fault" });
  if (sum) lines.push({ kind: "paragraph", text: sum, style: "sum" });
  return lines.length ? lines : advice;
}

/** @type {(cell: Cell, isByKey?: boolean) => Promise<void>} */
async function choose({ x, y }, isByKey) {
  const id = heldSlot()?.id ?? screen?.board?.id;
  if (!id) return;
  hasPickedSince = false;
  await tap({ id, at: [x, y] });
  if (isByKey && !held) focus(byId("table"), "#hand button, #buttons .primary");
}

/** @param {Element} button */
const placeOf = (button) =>
  button === hand ? undefined : Number(button.getAttribute("data-place"));

/** @type {(card: Picture, to: Point) => void} */
function carry(card, to) {
  dragged ??= byId("table").appendChild(html("div", { class: "dragged" }, drawCard(card)));
  fill(dragged, { "--x": `${to.x}px`, "--y": `${to.y}px` });
  const cell = aimAt(to);
  dragged.dataset.points =
    heldSlot()?.fits.find(({ x, y }) => x === cell?.x && y === cell.y)?.points ?? "";
}

/** @param {Laid} laid */
async function lift({ x, y, card }) {
  pickUp(undefined);
  await choose({ x, y });
  const isIt = (/** @type {Picture} */ each) =>
    card.isJoker ? each.isJoker : each.face === card.face;
  pickUp(slots().findIndex((slot) => slot && isIt(slot.card)));
}

/** @param {Point} [point] */
async function drop(point) {
  if (!dragged) return;
  dragged.remove();
  dragged = undefined;
  await lifting;
  lifting = undefined;
  const cell = held && aimAt(point);
  aimAt();
  if (cell) choose(cell);
}

onCell(
  choose,
  (laid, to) => {
    lifting ??= lift(laid);
    carry(laid.card, to);
  },
  drop,
);
onGestures(hand, {
  tap: (target, point) => pickUp(placeOf(target), !point),
  drag(_from, to, target = hand) {
    const slot = slots()[placeOf(target) ?? -1];
    if (!dragged && slot && slot !== heldSlot()) pickUp(placeOf(target));
    if (slot) carry(slot.card, to);
  },
  drop,
});
