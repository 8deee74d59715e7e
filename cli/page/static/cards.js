// A card, 100 units a side. Each colour also has a corner of its own, with a sign there: a heart,
// a leaf, a drop or a sun.

import { svg } from "./dom.js";

/** @type {Record<string, string>} */
export const SHAPES = {
  c: "M50 17a33 33 0 1 0 0 66 33 33 0 1 0 0-66z",
  s: "M24 24h52v52H24z",
  t: "M50 13 84 75H16z",
  x: "M36 14h28v22h22v28H64v22H36V64H14V36h22z",
};
/** @type {Record<string, string>} */
const NUMERALS = {
  1: "M-6-7 2-13v26",
  2: "M-8-7c1-9 16-8 16 1C8 0-3 6-8 13H9",
  3: "M-8-9c4-7 16-5 15.5 2.5C7-2 3-1-1-1c5 0 9.5 2 9.5 7 0 9-13.5 9.5-17 3",
  4: "M4 13v-26L-10 6h20",
};
/** @type {Record<string, {turn: number, sign: string}>} */
const CORNERS = {
  R: { turn: 0, sign: "M12 18.5C-1 10 8 2 12 8.5 16 2 25 10 12 18.5z" },
  G: { turn: 90, sign: "M82 18c-2-9 4-13 13-13 0 9-4 15-13 13z" },
  B: { turn: 180, sign: "M88 80c3 5 5.5 7 5.5 10a5.5 5.5 0 0 1-11 0c0-3 2.5-5 5.5-10z" },
  O: {
    turn: 270,
    sign: "M12 80l1.7 4 4-1.7-1.7 4 4 1.7-4 1.7 1.7 4-4-1.7-1.7 4-1.7-4-4 1.7 1.7-4-4-1.7 4-1.7-1.7-4 4 1.7z",
  },
};
const CORNER = "M0 13A13 13 0 0 1 13 0h14A27 27 0 0 1 0 27z";
const RAY = "M50 50 38 38 50 10 62 38z";
export const STAR = "M50 8 62 38 92 50 62 62 50 92 38 62 8 50 38 38z";

/** @param {Picture} card */
export function drawCard({ face, isJoker }) {
  const card = svg(
    "svg",
    { viewBox: "0 0 100 100", class: isJoker ? "card joker" : "card", "aria-hidden": true },
    svg("rect", { class: "paper", width: 100, height: 100, rx: 13 }),
  );
  if (!face) {
    for (const [colour, { turn }] of Object.entries(CORNERS)) {
      card.append(svg("path", { class: `ray ${colour}`, d: RAY, transform: about(turn) }));
    }
    return card;
  }
  const [colour, shape, number] = face;
  const { turn, sign } = CORNERS[colour];
  const middle = `translate(50 ${shape === "t" ? 55 : 50})`;
  card.classList.add(colour);
  card.append(
    svg("path", { class: "corner", d: CORNER, transform: about(turn) }),
    svg("path", { class: "sign", d: sign }),
    svg("path", { class: "shape", d: SHAPES[shape] }),
    svg("path", { class: "numeral", d: NUMERALS[number], transform: middle }),
  );
  if (isJoker) {
    card.append(
      svg("path", { class: "star", d: STAR, transform: `${about(turn + 180)} scale(.3)` }),
    );
  }
  return card;
}

/** @param {number} degrees */
const about = (degrees) => `rotate(${degrees} 50 50)`;
