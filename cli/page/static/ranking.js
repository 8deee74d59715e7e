// The players of a duplicate game, the leader first. After a round they glide to their new places.

import { drawGuide } from "./blocks.js";
import { byId, fill, html, sync, write } from "./dom.js";
import { hasReducedMotion } from "./motion.js";

/** Milliseconds. The ranking moves once the best turn has begun to land. */
const GLIDE = {
  delay: 600,
  duration: 700,
  easing: "ease-in-out",
  fill: /** @type {const} */ ("backwards"),
};

const list = byId("players");

/** @type {number[]} The seats, in the order in which they are shown. */
let order = [];

/** @param {(Player & {you: string})[]} players */
export function showRanking(players) {
  const before = order;
  order = players.map(({ seat }) => seat);
  const lasting = players.map(({ seat, name, guide, guideInWords, isMine }) => {
    return { seat, name, guide, guideInWords, isMine };
  });
  sync(list, lasting, drawEntry);
  players.forEach((player, place) => {
    writeFigures(list.children[place], player);
  });
  if (hasReducedMotion() || order.every((seat, place) => seat === before[place])) return;
  requestAnimationFrame(() => glideFrom(before)); // to measure now would lay the page out twice
}

/** @param {number[]} before The order as it was. */
function glideFrom(before) {
  const items = /** @type {HTMLElement[]} */ ([...list.children]);
  const corners = items.map((item) => [item.offsetLeft, item.offsetTop]);
  order.forEach((seat, place) => {
    const [from, to] = [corners[before.indexOf(seat)], corners[place]];
    if (!from || !to || from === to) return;
    const shift = `translate(${from[0] - to[0]}px, ${from[1] - to[1]}px)`;
    items[place].animate({ transform: [shift, "none"] }, GLIDE);
  });
}

/** @param {Pick<Player, "seat" | "name" | "guide" | "guideInWords" | "isMine">} player */
const drawEntry = ({ seat, name, guide, guideInWords, isMine }) =>
  html(
    "li",
    { class: `seat${seat} ${isMine ? "mine" : ""}` },
    html("span", { class: "place" }),
    html("bdi", {}, name),
    html("i", { "aria-hidden": true }),
    html("b"),
    html("small"),
    html("span", { class: "label" }),
    drawGuide(guide, guideInWords),
  );

/**
 * They all change with each round, and to draw sixteen entries anew would be slow.
 * @type {(entry: Element, player: Player & {you: string}) => void}
 */
function writeFigures(entry, { score, note, isMine, rank, you }) {
  const { place, climb = 0, isDone, isAway, spoken = "" } = rank ?? {};
  const [number, , mark, total, small, label] = entry.children;
  const state = { "data-done": isDone, "data-away": isAway, "data-down": !isDone && climb < 0 };
  fill(/** @type {HTMLElement} */ (entry), state);
  write(number, String(place));
  write(mark, isDone ? "✓" : climb > 0 ? "▲" : climb < 0 ? "▼" : "");
  write(total, String(score));
  write(small, note);
  write(label, isMine ? `${you} ${spoken}` : spoken);
}
