// The players of a duplicate game, the leader first. After a round they glide to their new places.

import { byId, html, sync } from "./dom.js";
import { hasReducedMotion } from "./motion.js";

/** Milliseconds. The ranking moves once the best turn has begun to land. */
const GLIDE = {
  delay: 600,
  duration: 700,
  easing: "ease-in-out",
  fill: /** @type {const} */ ("backwards"),
};
/** With more players, each has one line. */
const FEW = 8;

const list = byId("players");

/** @type {number[]} The seats, in the order in which they are shown. */
let order = [];

/** @param {(Player & {you: string})[]} players */
export function showRanking(players) {
  const before = order;
  order = players.map(({ seat }) => seat);
  list.classList.toggle("is-packed", players.length > FEW);
  sync(list, players, drawRanked);
  if (hasReducedMotion() || order.every((seat, place) => seat === before[place])) return;
  const items = /** @type {HTMLElement[]} */ ([...list.children]);
  const corners = items.map((item) => [item.offsetLeft, item.offsetTop]);
  order.forEach((seat, place) => {
    const [from, to] = [corners[before.indexOf(seat)], corners[place]];
    if (!from || from === to) return;
    const shift = `translate(${from[0] - to[0]}px, ${from[1] - to[1]}px)`;
    items[place].animate({ transform: [shift, "none"] }, GLIDE);
  });
}

/** @param {Player & {you: string}} player */
function drawRanked({ seat, name, score, note, isMine, rank, you }) {
  const { place, climb = 0, isDone, isAway, spoken = "" } = rank ?? {};
  const mark = isDone ? "✓" : climb > 0 ? "▲" : climb < 0 ? "▼" : "";
  const looks = `seat${seat} ${isMine ? "mine" : ""}`;
  return html(
    "li",
    { class: looks, "data-done": isDone, "data-away": isAway },
    html("span", { class: "place" }, String(place)),
    html("bdi", {}, name),
    html("i", { "aria-hidden": true, "data-down": mark === "▼" }, mark),
    html("b", {}, String(score)),
    html("small", {}, note),
    html("span", { class: "label" }, isMine ? `${you} ${spoken}` : spoken),
  );
}
