// Everyone's total after each turn. A line ends in its player's token, so colour is not needed.

import { html, svg } from "./dom.js";

const WIDTH = 320;
const HEIGHT = 150;
const LEFT = 38;
const TOKEN = 9;

/** @param {Chart} chart */
export function drawChart({ label, initials, totals }) {
  const most = Math.max(10, ...totals.flat());
  const right = WIDTH - 4 * TOKEN;
  /** @param {number} total */
  const yOf = (total) => HEIGHT - TOKEN - (total / most) * (HEIGHT - 2 * TOKEN - 2);
  const step = [5, 10, 25, 50, 100, 250, 500, 1000].find((each) => most / each < 5) ?? most;
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  const chart = svg("svg", { class: "chart", viewBox, role: "img", "aria-label": label });
  for (let total = 0; total <= most; total += step) {
    chart.append(
      svg("path", { class: "rule", d: `M${LEFT} ${yOf(total)}H${right}` }),
      svg("text", { class: "scale", x: LEFT - 5, y: yOf(total) + 4 }, String(total)),
    );
  }
  const ends = apart(totals.map((line) => yOf(line[line.length - 1])));
  totals.forEach((line, seat) => {
    const pitch = (right - LEFT) / Math.max(1, line.length - 1);
    const points = line.map((total, turn) => `${LEFT + turn * pitch} ${yOf(total)}`);
    const [x, y] = [WIDTH - TOKEN - 1, ends[seat]];
    chart.append(
      svg(
        "g",
        { class: `seat${seat}` },
        svg("path", { class: "line", d: `M${points.join("L")}L${x} ${y}` }),
        svg("circle", { cx: x, cy: y, r: TOKEN }),
        svg("text", { x, y: y + 4 }, initials[seat]),
      ),
    );
  });
  return html("figure", {}, html("figcaption", { "aria-hidden": true }, label), chart);
}

/**
 * The tokens' heights, in the same order, moved so that none lies on another or off the chart.
 * @param {number[]} wanted
 */
function apart(wanted) {
  const pitch = 2 * TOKEN + 2;
  const order = [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]);
  const found = [...wanted];
  order.forEach((seat, place) => {
    const below = place ? found[order[place - 1]] + pitch : 0;
    const lowest = HEIGHT - TOKEN - pitch * (order.length - 1 - place);
    found[seat] = Math.min(Math.max(wanted[seat], below), lowest);
  });
  return found;
}
