// Buttons, and the pieces of anything that is there to be read.

import { drawCard } from "./cards.js";
import { drawChart } from "./chart.js";
import { html, svg } from "./dom.js";
import { drawIcon } from "./icons.js";

const QUIET_ZONE = 4;
/** Players. More than these are packed closer. */
export const FEW = 8;

/** @param {number} [seat] */
export const seatClass = (seat) => (seat === undefined || seat < 0 ? "" : `seat${seat}`);

/** @param {Button} button */
export function drawButton({ id, label, icon, style, isDisabled, badge, look, isFinal }) {
  const colour = look?.startsWith("player") ? look : undefined;
  const picture = colour ? drawToken() : drawIcon(icon);
  return html(
    "button",
    {
      type: "button",
      class: style ?? (picture && `with-icon ${colour ?? ""}`),
      disabled: isDisabled,
      "aria-current": look === "key" || undefined,
      "data-tap": id,
      "data-final": isFinal,
    },
    picture,
    html("span", { class: "label" }, label),
    badge ? html("span", { class: "badge" }, String(badge)) : undefined,
  );
}

/**
 * @param {Block} block
 * @returns {Element}
 */
export function drawBlock(block) {
  switch (block.kind) {
    case "paragraph":
      return html("p", { class: block.style }, block.text);
    case "listitem":
      return drawRow(block);
    case "crowd":
      return html(
        "div",
        { class: "crowd", "data-few": block.players.length <= FEW },
        ...block.players.map(drawRow),
      );
    case "cards":
      return html(
        "div",
        { class: "cards", "--columns": block.columns },
        ...block.cards.map(drawGridCard),
      );
    case "buttons":
      return html(
        "div",
        { class: block.isRow ? "button-row" : "choices" },
        ...block.buttons.map(drawButton),
      );
    case "column":
      return html("div", { class: "blocks column" }, ...block.blocks.map(drawBlock));
    case "highlight":
      return html(
        "div",
        { class: "highlight" },
        html("span", { class: "laid" }, ...block.cards.map((card) => drawGridCard({ card }))),
        html("p", {}, block.text),
      );
    case "formrow":
      return drawFormRow(block);
    case "month":
      return drawMonth(block);
    case "copyable":
      return drawCopyable(block);
    case "chart":
      return drawChart(block);
    case "code":
      return drawCode(block);
  }
}

/** @type {(guide: string, inWords: string) => Element | undefined} A bot has none. */
export function drawGuide(guide, inWords) {
  const mark = { class: `guide ${guide}`, role: "img", "aria-label": inWords };
  return guide ? html("span", mark, drawIcon(`guide-${guide}`)) : undefined;
}

/** @param {string} [initial] */
export const drawToken = (initial) =>
  html("span", { class: "token", "aria-hidden": true }, initial);

/** @param {ListItem} row */
function drawRow({ name, seat, initial, note, cards = [], points, isFirst, isFree, spoken }) {
  const looks = { class: `row ${seatClass(seat)}`, "data-first": isFirst, "data-free": isFree };
  return html(
    "div",
    { ...looks, role: spoken && "img", "aria-label": spoken },
    drawToken(initial),
    html("bdi", {}, name),
    html("span", { class: "laid" }, ...cards.map((card) => drawGridCard({ card }))),
    points && html("b", {}, points),
    note && html("small", {}, note),
  );
}

/** @param {FormRow} row */
function drawFormRow({ button, value, about, extras }) {
  const main = html(
    "button",
    { type: "button", "data-tap": button.id },
    html("bdi", {}, button.label),
    value ? html("b", {}, value) : undefined,
    about ? html("small", {}, about) : undefined,
  );
  return html("div", { class: "form-row" }, main, ...extras.map(drawButton));
}

/** @param {Month} month */
function drawMonth({ weekdays, days }) {
  const cells = days.map((day) => {
    if (!day) return html("span");
    const state = { disabled: day.id ? undefined : true, "data-tap": day.id || undefined };
    const looks = { type: "button", "aria-label": day.label, "data-mark": day.mark || undefined };
    return html("button", { ...looks, ...state }, String(day.number));
  });
  const names = weekdays.map((name) => html("small", { "aria-hidden": true }, name));
  return html("div", { class: "month" }, ...names, ...cells);
}

/**
 * Plain http has no `navigator.clipboard`, but may copy what is selected in a field.
 * @param {Copyable} copyable
 */
function drawCopyable({ text, label, done }) {
  const looks = { readonly: true, rows: text.split("\n").length + 1, "aria-labelledby": "heading" };
  const field = /** @type {HTMLTextAreaElement} */ (html("textarea", looks, text));
  const button = html("button", { type: "button", class: "primary" }, label);
  button.addEventListener("click", () => {
    field.focus();
    field.setSelectionRange(0, text.length);
    if (document.execCommand("copy")) button.textContent = done;
  });
  return html("div", { class: "copyable" }, field, button);
}

/** @param {GridCard} item */
function drawGridCard({ card, id, isChosen, isGone }) {
  if (isGone) return html("span", { class: "gone" }, drawCard(card));
  if (!id) return html("span", { role: "img", "aria-label": card.name }, drawCard(card));
  const state = { "aria-label": card.name, "aria-pressed": isChosen, "data-tap": id };
  return html("button", { type: "button", class: "bare", ...state }, drawCard(card));
}

/** @param {Code} code */
function drawCode({ label, rows }) {
  const side = rows.length + 2 * QUIET_ZONE;
  const modules = rows.flatMap((row, y) =>
    [...row].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const attributes = { class: "code", viewBox, role: "img", "aria-label": label };
  return svg("svg", attributes, svg("path", { d: modules.join("") }));
}
