// Which part of the board is in sight, and how large. A cell's middle is at its whole coordinates.

import { fill } from "./dom.js";

/** @typedef {import("./gestures.js").Point} Point */

/** Pixels for a cell: as the style sheet draws it, and the most that zooming gives. */
const DRAWN = 64;
const AT_MOST = 140;
/** In rem, so that a big screen has big cards. */
const FITTED_AT_MOST = 5.5;
/** Of a cell's side, between a cell and the edge, for its frame and its number. */
const MARGIN = 0.15;
/** A cell that is easy to hit. */
export const COMFORTABLE = 46;
/** One that is not, and how much larger it must become for the board to move. */
const SMALL = 34;
const WORTH_MOVING = 1.12;

const SCALE_STEP = 1.3;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @param {Cell[]} cells */
function boundsOf(cells) {
  const [xs, ys] = [cells.map((cell) => cell.x), cells.map((cell) => cell.y)];
  return {
    left: Math.min(...xs),
    right: Math.max(...xs),
    top: Math.min(...ys),
    bottom: Math.max(...ys),
  };
}

export class Camera {
  size = DRAWN;
  middle = { x: 0, y: 0 };
  /** What a fitted board shows. */
  cells = [{ x: 0, y: 0 }];
  isZoomed = false;

  /**
   * @param {HTMLElement} frame
   * @param {HTMLElement} plane
   * @param {() => void} onMove
   */
  constructor(frame, plane, onMove) {
    this.frame = frame;
    this.plane = plane;
    this.onMove = onMove;
  }

  /** With a cell to spare on every side, and with two while that leaves the cards large. */
  get fittedSize() {
    const sizeWith = (/** @type {number} */ spare) => this.#sizeFor(this.cells, spare);
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const least = Math.min((COMFORTABLE * rem) / 16, sizeWith(1.02 + MARGIN));
    return clamp(sizeWith(2.02 + MARGIN), least, FITTED_AT_MOST * rem);
  }

  fit(glides = true) {
    const { left, right, top, bottom } = boundsOf(this.cells);
    this.#go({ x: (left + right) / 2, y: (top + bottom) / 2 }, this.fittedSize, glides);
  }

  /**
   * Where the whole board would be small, shows just these, as large as they can all be.
   * @param {Cell[]} cells
   * @returns {boolean} whether that was worth doing
   */
  closeIn(cells) {
    const { left, right, top, bottom } = boundsOf(cells);
    const size = Math.min(COMFORTABLE, this.#sizeFor(cells, 0.02 + MARGIN));
    if (this.fittedSize >= SMALL || size < WORTH_MOVING * this.fittedSize) return false;
    this.#go({ x: (left + right) / 2, y: (top + bottom) / 2 }, size, true);
    return true;
  }

  /** @type {(cells: Cell[], spare: number) => number} */
  #sizeFor(cells, spare) {
    const { left, right, top, bottom } = boundsOf(cells);
    const { clientWidth: width, clientHeight: height } = this.frame;
    return Math.min(
      width / (right - left + 1 + 2 * spare),
      height / (bottom - top + 1 + 2 * spare),
    );
  }

  /**
   * @param {Point} about stays where it is on the screen
   * @param {number} factor
   */
  zoom(about, factor, glides = false) {
    const size = clamp(this.size * factor, this.fittedSize, AT_MOST);
    const [{ x, y }, kept] = [this.cellAt(about), this.size / size];
    this.#go(
      { x: x + (this.middle.x - x) * kept, y: y + (this.middle.y - y) * kept },
      size,
      glides,
    );
  }

  /** @type {(from: Point, to: Point) => void} */
  pan(from, to) {
    const { x, y } = this.middle;
    this.#go(
      { x: x + (from.x - to.x) / this.size, y: y + (from.y - to.y) / this.size },
      this.size,
      false,
    );
  }

  /** @param {Cell} cell */
  centre(cell) {
    this.#go(cell, this.size, true);
  }

  /** @param {Cell} cell */
  shows({ x, y }) {
    const half = 0.5 + MARGIN;
    const [across, down] = [Math.abs(x - this.middle.x) + half, Math.abs(y - this.middle.y) + half];
    return (
      2 * across * this.size <= this.frame.clientWidth &&
      2 * down * this.size <= this.frame.clientHeight
    );
  }

  /**
   * By where the board is now, which in a glide is not yet where it is going.
   * @param {Point} point
   * @returns {Cell} with fractions
   */
  cellAt({ x, y }) {
    const { left, top, width } = this.plane.getBoundingClientRect();
    return { x: (x - left) / width - 0.5, y: (y - top) / width - 0.5 };
  }

  /** @type {(middle: Cell, size: number, glides: boolean) => void} */
  #go(middle, size, glides) {
    if (!(size > 0)) return; // the board is hidden
    const { left, right, top, bottom } = boundsOf(this.cells);
    /** Half of the frame stays on the board, so that the board cannot be lost. */
    this.middle = { x: clamp(middle.x, left, right), y: clamp(middle.y, top, bottom) };
    this.size = size;
    this.isZoomed = size > this.fittedSize * 1.02 || !this.cells.every((cell) => this.shows(cell));
    const [scale, { x, y }] = [size / DRAWN, this.middle];
    this.plane.style.transform = `translate(${-x * size}px, ${-y * size}px) scale(${scale})`;
    // Outlines go by --scale. Each change of it restyles every card, so it changes in steps.
    const roughly = SCALE_STEP ** Math.round(Math.log(scale) / Math.log(SCALE_STEP));
    fill(this.plane, { "data-glides": glides, "data-small": size < SMALL, "--scale": roughly });
    this.onMove();
  }
}
