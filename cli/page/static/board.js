// The board. It knows no rule: it is handed the cards, and the cells where the held one fits.

import { seatClass } from "./blocks.js";
import { Camera, COMFORTABLE } from "./camera.js";
import { drawCard, STAR } from "./cards.js";
import { byId, fill, html, svg, sync } from "./dom.js";
import { distance, isWithin, onGestures, pointOf } from "./gestures.js";
import { drawIcon } from "./icons.js";
import { endShow, showTurns } from "./moments.js";
import { drawLine, settle } from "./motion.js";

/** @typedef {import("./gestures.js").Point} Point */

/** Pixels from a cell's middle within which a tap means it, however small it is drawn. */
const REACH = 22;
/** A tap that is no nearer than this to one cell than to another is not guessed at. */
const DOUBT = 7;
/** Of a cell's side. A tap so near its middle means that cell, even if the card does not fit. */
const MIDDLE = 0.3;

const [frame, plane, zoomButton] = [byId("board"), byId("plane"), byId("zoom")];
const [cardLayer, lineLayer, ringLayer, hintLayer, fitLayer] = [
  "laid",
  "lines",
  "rings",
  "hinted",
  "fits",
].map(byId);
const camera = new Camera(frame, plane, showZoomButton);

/** @type {Board | undefined} */
let board;
/** @type {Fit[]} */
let fits = [];
/** @type {Labels} */
let labels = {};
/** A zoom that the player chose lasts, but one that they were given ends with the turn. */
let keepsZoom = false;

/** @type {(cell: Cell) => {"--x": number, "--y": number, "data-cell": string}} */
const placed = ({ x, y }) => ({ "--x": x, "--y": y, "data-cell": `${x},${y}` });
/** @type {(laid: Laid) => string} */
const keyOf = ({ x, y, card }) => `${x},${y} ${card.face} ${card.isJoker}`;
/** @type {(cell: Cell) => Element | null} */
const elementAt = ({ x, y }) => cardLayer.querySelector(`[data-cell="${x},${y}"]`);

/**
 * @param {Board | undefined} next
 * @param {Labels} words
 */
export function showBoard(next, words) {
  const before = board;
  [board, labels] = [next, words];
  byId("felt").hidden = !next;
  sync(cardLayer, next?.cards ?? [], drawLaid);
  const rings = [
    ...(next?.faults ?? []).map(([x, y]) => ({ x, y, kind: "fault" })),
    ...(next?.spokenOf ?? []).map(([x, y]) => ({ x, y, kind: "spoken-of" })),
  ];
  sync(ringLayer, rings, drawRing);
  const hinted = next?.hinted ? [{ x: next.hinted[0], y: next.hinted[1], kind: "spoken-of" }] : [];
  sync(hintLayer, hinted, drawRing);
  const lines = [
    ...(next?.chains ?? []).map((line) => ({ line, kind: "chain" })),
    ...(next?.missed ?? []).map((line) => ({ line, kind: "missed" })),
  ];
  sync(lineLayer, lines, ({ line, kind }) => drawLine(line, kind));
  if (!next || next.game !== before?.game || next.turns < before.turns) endShow();
  if (!next) return;
  if (next.game !== before?.game) {
    camera.cells = extent();
    return camera.fit(false);
  }
  const known = new Set(before.cards.map(keyOf));
  const added = next.cards.filter((laid) => !known.has(keyOf(laid)));
  const hasTurnEnded = next.turns !== before.turns;
  const isAllInSight = added.every((laid) => camera.shows(laid));
  if (!isAllInSight || (hasTurnEnded && !(keepsZoom && camera.isZoomed))) fit();
  const unshown = (next.latest ?? []).filter((turn) => turn.number > before.turns);
  showTurns(unshown, added);
  for (const laid of unshown.length ? [] : added) if (laid.mark) settle(elementAt(laid));
  showZoomButton();
}

/**
 * Unless the player has zoomed it, the board keeps all of these in sight. It moves only for that,
 * or to come closer to them where its cells are small.
 * @param {Fit[]} next
 */
export function showFits(next) {
  const areNew = next.length > 0 && JSON.stringify(next) !== JSON.stringify(fits);
  fits = next;
  sync(fitLayer, fits, drawFit);
  const laid = board?.cards.filter((each) => each.mark === "tentative") ?? [];
  plane.classList.toggle("is-in-use", fits.length + laid.length > 0);
  if (areNew && !(keepsZoom && camera.isZoomed)) {
    keepsZoom = false;
    if (!camera.closeIn(fits) && !fits.every((cell) => camera.shows(cell))) fit();
  }
  showZoomButton();
}

/**
 * They belong to the host's remark, and go when it does.
 * @param {boolean} areShown
 */
export function showRings(areShown) {
  ringLayer.hidden = !areShown;
}

/**
 * The cell that a dragged card would be dropped on, which is lit up.
 * @param {Point} [point]
 */
export function aimAt(point) {
  const isOver = point && isWithin(point, frame.getBoundingClientRect());
  const cell = isOver ? (withinReach(point)[0]?.cell ?? cellUnder(point)) : undefined;
  for (const each of fitLayer.children) {
    each.classList.toggle("aimed", each.getAttribute("data-cell") === `${cell?.x},${cell?.y}`);
  }
  return cell;
}

/**
 * @param {(cell: Cell, isByKey: boolean) => void} choose
 * @param {(laid: Laid, to: Point) => void} carry A card of this turn is being dragged.
 * @param {(at?: Point) => void} drop
 */
export function onCell(choose, carry, drop) {
  /** @type {WeakMap<Element, Laid | undefined>} It is remembered after it has left the board. */
  const cards = new WeakMap();

  onGestures(frame, {
    tap(target, point) {
      if (!point) return choose(cellOf(target), true);
      const [nearest, second] = withinReach(point);
      if (second && camera.size < COMFORTABLE / 1.5 && second.away - nearest.away < DOUBT) {
        keepsZoom = false;
        return camera.zoom(point, COMFORTABLE / camera.size, true);
      }
      choose(nearest?.cell ?? cellUnder(point), false);
    },
    drag(from, to, target) {
      if (target?.matches(".tentative") && !cards.has(target)) {
        const cell = cellOf(target);
        cards.set(
          target,
          board?.cards.find((each) => distance(each, cell) === 0),
        );
      }
      const laid = target && cards.get(target);
      if (laid) carry(laid, to);
      else camera.pan(from, to);
    },
    drop,
    pinch: zoomByChoice,
  });
}

/** @returns {Cell[]} */
const extent = () => [...(board?.cards ?? []), ...(board?.room ?? []).map(([x, y]) => ({ x, y }))];

function fit() {
  camera.cells = extent();
  camera.fit();
}

/** @type {(about: Point, factor: number, glides?: boolean) => void} */
function zoomByChoice(about, factor, glides) {
  keepsZoom = true;
  camera.cells = extent();
  camera.zoom(about, factor, glides);
}

/**
 * The cells that fit, and the cards that can be returned. The nearest is first.
 * @param {Point} point
 */
function withinReach(point) {
  const at = camera.cellAt(point);
  const laid = board?.cards.filter((each) => each.mark === "tentative") ?? [];
  const others = laid.filter((each) => fits.every((cell) => distance(cell, each) > 0));
  const [targets, under] = [[...fits, ...others], cellUnder(point)];
  if (distance(under, at) <= MIDDLE && targets.every((cell) => distance(cell, under) > 0))
    return [];
  return targets
    .map((cell) => ({ cell, away: distance(cell, at) * camera.size }))
    .filter(({ away }) => away <= REACH)
    .sort((a, b) => a.away - b.away);
}

/** @param {Point} point */
function cellUnder(point) {
  const { x, y } = camera.cellAt(point);
  return { x: Math.round(x), y: Math.round(y) };
}

/** @param {Element} element */
function cellOf(element) {
  const [x, y] = (element.getAttribute("data-cell") ?? "0,0").split(",").map(Number);
  return { x, y };
}

/** @param {Laid} laid */
function drawLaid(laid) {
  const { card, label, mark = "", number, seat } = laid;
  const classes = `cell ${mark} ${seatClass(seat)}`;
  const attributes = {
    class: classes,
    "aria-label": label,
    "data-number": number,
    ...placed(laid),
  };
  return mark === "tentative"
    ? html("button", { type: "button", ...attributes }, drawCard(card))
    : html("div", { role: "img", ...attributes }, drawCard(card));
}

/** @param {Cell & {kind: string}} ring */
const drawRing = (ring) =>
  html("div", { class: `cell ${ring.kind}`, "aria-hidden": true, ...placed(ring) });

/** @param {Fit} cell */
function drawFit(cell) {
  const star = svg(
    "svg",
    { viewBox: "0 0 100 100", "aria-hidden": true },
    svg("path", { d: STAR }),
  );
  const attributes = {
    type: "button",
    class: `cell fit ${cell.kind}`,
    "aria-label": cell.label,
    ...placed(cell),
  };
  const mark = cell.kind === "swap" ? star : cell.points;
  return html("button", { ...attributes, "data-digits": cell.points?.length }, mark);
}

/** It counts the lit cells that are out of sight. */
function showZoomButton() {
  const hidden = fits.filter((cell) => cell.kind !== "unlit" && !camera.shows(cell)).length;
  const [icon, label] = camera.isZoomed ? ["fit", labels.fit] : ["zoom-in", labels.zoomIn];
  sync(
    fill(zoomButton, { "aria-label": label, "data-hidden": hidden || undefined }),
    [icon],
    (name) => drawIcon(name) ?? html("span"),
  );
}

function switchZoom() {
  if (camera.isZoomed) return fit();
  const { left, top, width, height } = frame.getBoundingClientRect();
  const factor = Math.max(1.5, COMFORTABLE / camera.size);
  zoomByChoice({ x: left + width / 2, y: top + height / 2 }, factor, true);
}

zoomButton.addEventListener("click", switchZoom);
frame.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    zoomByChoice(pointOf(event), Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)));
  },
  { passive: false },
);

// A browser brings the focus into sight by scrolling, which the camera would not know of.
frame.addEventListener("scroll", () => frame.scrollTo(0, 0));
frame.addEventListener("focusin", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (target.matches(".cell:focus-visible") && !camera.shows(cellOf(target)))
    camera.centre(cellOf(target));
});

new ResizeObserver(() => board && !(keepsZoom && camera.isZoomed) && camera.fit(false)).observe(
  frame,
);
