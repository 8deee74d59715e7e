// Short cuts for a keyboard. Tab and Enter reach everything without them.

import { byId } from "./dom.js";
import { pickUp } from "./hand.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * To the nearest of its kind that way, where straight ahead counts as nearer.
 * @param {Element} from
 * @param {[number, number]} way
 */
function moveFocus(from, [across, down]) {
  const start = from.getBoundingClientRect();
  const others = [...(from.parentElement?.querySelectorAll("button") ?? [])].map((button) => {
    const { x, y } = button.getBoundingClientRect();
    const [ahead, aside] = [
      (x - start.x) * across + (y - start.y) * down,
      (x - start.x) * down + (y - start.y) * across,
    ];
    return { button, ahead, away: ahead + 2 * Math.abs(aside) };
  });
  const [nearest] = others
    .filter(({ ahead }) => ahead > start.width / 2)
    .sort((a, b) => a.away - b.away);
  nearest?.button.focus();
}

addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input")) return;
  if (event.key in ARROWS && target.matches("button")) moveFocus(target, ARROWS[event.key]);
  else if (byId("dialog").hasAttribute("open")) return;
  else if (/^[1-4]$/.test(event.key)) pickUp(Number(event.key) - 1, true);
  else if (event.key === "Escape") pickUp(undefined, true);
  else return;
  event.preventDefault();
});
