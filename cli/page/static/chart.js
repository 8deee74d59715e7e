// Everyone's total after each turn. A line ends in its player's token, so colour is not needed.

import { svg } from "./dom.js";

const WIDTH = 320;
const HEIGHT = 150;
const LEFT = 30;
const TOKEN = 9;

/** @param {Chart} chart */
export function drawChart({ label, initials, totals }) {
  const most = Math.max(10, ...totals.flat());
  const right = WIDTH - 2 * TOKEN * totals.length;
  /** @param {number} total */
  const yOf = (total) => HEIGHT - TOKEN - (total / most) * (HEIGHT - 2 * TOKEN - 2);
  const step = [5, 10, 25, 50, 100, 250, 500, 1000].find((each) => most / each < 5) ?? most;
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  const chart = svg("svg", { class: "chart", viewBox, role: "img", "aria-label": label });
  for (let total = 0; total <= most; total += step) {
    chart.append(
      svg("path", { class: "rule", d: `M${LEFT} ${yOf(total)}H${WIDTH}` }),
      svg("text", { class: "scale", x: LEFT - 5, y: yOf(total) + 4 }, String(total)),
    );
  }
  totals.forEach((line, seat) => {
    const pitch = (right - LEFT) / Math.max(1, line.length - 1);
    const points = line.map((total, turn) => `${LEFT + turn * pitch} ${yOf(total)}`);
    const [x, y] = [right + TOKEN * (2 * seat + 1), yOf(line[line.length - 1])];
    chart.append(
      svg(
        "g",
        { class: `seat${seat}` },
        svg("path", { class: "line", d: `M${points.join("L")}H${x}` }),
        svg("circle", { cx: x, cy: y, r: TOKEN }),
        svg("text", { x, y: y + 4 }, initials[seat]),
      ),
    );
  });
  return chart;
}
