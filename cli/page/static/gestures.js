// One reading of fingers and the mouse, for the board and the hand: a tap, a drag or a pinch.

/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} Gestures
 * @property {(target: Element, at?: Point) => void} tap With no point from a key or a screen reader.
 * @property {(from: Point, to: Point, target?: Element) => void} drag With no target for a pinch.
 * @property {(at?: Point) => void} [drop] With no point if the system took the gesture away.
 * @property {(about: Point, factor: number) => void} [pinch]
 */

/** Pixels that a finger may slide and still have tapped. */
const SLACK = 8;
/** Milliseconds in which a second tap on one spot is a slip, if something else is there by then. */
const DOUBLED = 300;
const SPOT = 24;
/** The same for a button that cannot be undone, anywhere on which the first tap may have been. */
const DOUBLED_BEFORE_FINAL = 1000;

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @type {(event: MouseEvent) => Point} */
export const pointOf = (event) => ({ x: event.clientX, y: event.clientY });
/** @type {(a: Point, b: Point) => Point} */
const between = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** @type {(point: Point, box: DOMRect) => boolean} */
export const isWithin = ({ x, y }, box) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

let last = { time: -Infinity, at: { x: 0, y: 0 }, what: /** @type {unknown} */ (null) };

/**
 * Whether this is the second half of a double tap, whose first half has changed what is there.
 * @param {MouseEvent} event
 * @param {unknown} what
 * @param {DOMRect} [finalButton]
 */
export function isSlip(event, what, finalButton) {
  const [before, at] = [last, pointOf(event)];
  const isSecond = finalButton
    ? event.timeStamp - before.time < DOUBLED_BEFORE_FINAL && isWithin(before.at, finalButton)
    : event.timeStamp - before.time < DOUBLED && distance(at, before.at) < SPOT;
  if (isSecond && what !== before.what) return true;
  last = { time: event.timeStamp, at, what };
  return false;
}

/**
 * @param {HTMLElement} element
 * @param {Gestures} gestures
 */
export function onGestures(element, { tap, drag, drop, pinch }) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let target = /** @type {Element} */ (element);
  let hasMoved = false;
  let liftedAt = -Infinity;

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !(event.isPrimary || pinch)) return;
    if (event.isPrimary) {
      fingers.clear();
      target = /** @type {Element} */ (event.target).closest("button") ?? element;
    }
    hasMoved = fingers.size > 0;
    fingers.set(event.pointerId, pointOf(event));
    element.setPointerCapture(event.pointerId);
  });

  element.addEventListener("pointermove", (event) => {
    const [from, to] = [fingers.get(event.pointerId), pointOf(event)];
    if (!from || (!hasMoved && distance(from, to) < SLACK)) return;
    hasMoved = true;
    fingers.set(event.pointerId, to);
    const other = [...fingers.values()].find((finger) => finger !== to);
    if (!other) return drag(from, to, target);
    drag(between(from, other), between(to, other));
    pinch?.(between(to, other), distance(to, other) / Math.max(1, distance(from, other)));
  });

  /** @param {PointerEvent} event */
  function lift(event) {
    const from = fingers.get(event.pointerId);
    fingers.delete(event.pointerId);
    if (!from || fingers.size) return;
    liftedAt = event.timeStamp;
    if (event.type === "pointercancel") drop?.();
    else if (hasMoved) drop?.(pointOf(event));
    else if (!isSlip(event, target)) tap(target, from);
  }
  element.addEventListener("pointerup", lift);
  element.addEventListener("pointercancel", lift);

  element.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    const followsFinger = event.detail > 0 && event.timeStamp - liftedAt < DOUBLED;
    if (button && !followsFinger) tap(button);
  });
  // Or the browser adds a click, which may land on a dialog that the touch has just opened, or a
  // fling, which swallows the next tap.
  element.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}
