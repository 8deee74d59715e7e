// Draws a snapshot, and reports the taps on its buttons.

import { drawBlock, drawButton, drawGuide, drawToken, FEW } from "./blocks.js";
import { showBoard } from "./board.js";
import { tap } from "./connection.js";
import { hideDialog, showDialog } from "./dialog.js";
import { byId, fill, html, reachIfScrolling, sync, write } from "./dom.js";
import { forgetDrafts } from "./field.js";
import { isSlip } from "./gestures.js";
import { showHand, showHeld } from "./hand.js";
import { celebrate } from "./motion.js";
import { forgetNews, tell } from "./news.js";
import { showRanking } from "./ranking.js";
import { play } from "./sounds.js";

const HURRY_SECONDS = 5;
/** Milliseconds. A question comes unasked, so a tap that is sooner was meant for what was there. */
const TIME_TO_NOTICE = 600;
/** Cards, past which a small screen gives the board all the room that it can. */
const LATE_BOARD = 28;
const BUZZ = [120, 80, 120];

const [table, clock] = [byId("table"), byId("clock")];

/** @type {Snapshot | undefined} */
let shown;
let clockTimer = 0;
let askedAt = -Infinity;

/** @param {Snapshot} snapshot */
export function showTable(snapshot) {
  const { screen, labels } = snapshot;
  const before = shown;
  shown = snapshot;
  table.classList.toggle("has-board", Boolean(screen.board));
  table.classList.toggle("reads", Boolean(screen.isForReading));
  table.classList.toggle("reviews", Boolean(screen.isForReading && !screen.pile));
  table.classList.toggle("is-late", (screen.board?.cards.length ?? 0) > LATE_BOARD);
  table.classList.remove("is-cut-off");
  write(byId("trouble"), "");
  table.classList.toggle("calls", Boolean(screen.call));
  document.title = screen.call ? `${screen.banner.text} · ${labels.title}` : labels.title;
  write(fill(byId("banner"), { class: screen.banner.style }), screen.banner.text);
  screen.colours?.forEach((colour, seat) => {
    table.style.setProperty(`--seat${seat}`, `var(--player${colour})`);
    table.style.setProperty(`--seat-tint${seat}`, `var(--tint${colour})`);
  });
  write(byId("pile"), screen.pile ?? "");
  write(byId("end-warning"), screen.endWarning ?? "");
  sync(byId("reactions"), screen.reactions ?? [], drawReaction);
  byId("strip").classList.toggle("is-tall", Boolean(screen.reactions));
  sync(byId("tools"), screen.tools ?? [], drawButton);
  showPlayers(screen.players?.map((player) => ({ ...player, you: labels.you })) ?? []);
  sync(byId("question"), screen.question ? [screen.question] : [], drawQuestion);
  sync(fill(byId("text"), { "aria-busy": snapshot.isBusy }), screen.blocks ?? [], drawBlock);
  if (screen.id !== before?.screen.id) {
    byId("text").scrollTop = document.documentElement.scrollTop = 0;
    forgetNews("p:not(.fault)");
  }
  if (screen.question && screen.call !== before?.screen.call) {
    byId("question").scrollIntoView({ block: "nearest" }); // a page that is zoomed in scrolls
  }
  sync(byId("history"), screen.history ?? [], drawBlock);
  sync(byId("buttons"), screen.buttons ?? [], drawButton);
  runClock(screen.seconds);
  showHand(screen); // first, since the board is fitted to the room that is left
  showBoard(screen.board, labels);
  showHeld();
  showDialog(snapshot.dialog, screen);
  reachIfScrolling(byId("text"));
  celebrate(Boolean(screen.celebrates));
  if (!before) return;
  const told = Math.max(0, ...before.news.map((news) => news.number));
  snapshot.news.filter((news) => news.number > told).forEach(tell);
  if (screen.isOver && !before.screen.isOver && before.screen.board) play("end");
  if (screen.call && screen.call !== before.screen.call) {
    play("turn");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ);
  }
}

/** Another person is to use this device. */
export function forgetTable() {
  shown = undefined;
  forgetNews();
  forgetDrafts();
  byId("answers").replaceChildren();
}

/** @param {string} text */
export function showTrouble(text) {
  hideDialog();
  table.classList.add("is-cut-off");
  write(byId("trouble"), text);
}

/** @param {(Player & {you: string})[]} players */
function showPlayers(players) {
  const [list, isRanked] = [byId("players"), players.some(({ rank }) => rank)];
  table.classList.toggle("has-ranking", isRanked);
  list.classList.toggle("is-ranked", isRanked);
  list.classList.toggle("is-packed", players.length > FEW);
  list.classList.toggle("is-crowded", !isRanked && players.length > 2);
  if (isRanked) showRanking(players);
  else sync(list, players, drawPlayer);
}

/** @param {Player & {you: string}} player */
function drawPlayer(player) {
  const { seat, name, initial, score, note, total, guide, isMine, isToMove } = player;
  return html(
    "li",
    { class: `seat${seat} ${isMine ? "mine" : ""}`, "aria-current": isToMove },
    drawToken(initial),
    html("bdi", {}, name),
    html(
      "span",
      { class: "score" },
      html("b", { "data-score": score }, String(score)),
      " ",
      html("small", {}, note),
      drawGuide(guide, player.guideInWords),
    ),
    total ? html("small", {}, total) : undefined,
    isMine ? html("span", { class: "label" }, player.you) : undefined,
  );
}

/** @param {Button} reaction whose icon is an emoji */
const drawReaction = ({ id, label, icon }) =>
  html("button", { type: "button", class: "round", "aria-label": label, "data-tap": id }, icon);

/** @param {Panel} question */
function drawQuestion({ blocks, buttons = [] }) {
  askedAt = performance.now();
  return html("div", {}, ...blocks.map(drawBlock), ...buttons.map(drawButton));
}

/** @param {number | undefined} seconds */
function runClock(seconds) {
  clearInterval(clockTimer);
  clock.hidden = seconds === undefined;
  if (seconds === undefined) return;
  const deadline = performance.now() + 1000 * seconds;
  const tick = () => {
    const left = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
    write(clock, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    clock.classList.toggle("hurry", left <= HURRY_SECONDS);
  };
  tick();
  clockTimer = setInterval(tick, 250);
}

/** @type {(event: MouseEvent, button: Element) => boolean} */
function isMeant(event, button) {
  const isFinal = button.hasAttribute("data-final");
  if (isFinal && button.closest("#question") && event.timeStamp - askedAt < TIME_TO_NOTICE) {
    return false;
  }
  const what = `${button.getAttribute("data-tap")} ${isFinal ? button.textContent : ""}`;
  return !isSlip(event, what, isFinal ? button.getBoundingClientRect() : undefined);
}

table.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("[data-tap]");
  const [id, isByKey] = [button?.getAttribute("data-tap"), !event.detail];
  if (button && id && (isByKey || isMeant(event, button))) tap({ id });
});
