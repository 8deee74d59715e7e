// The one dialog. The host says when it is open, so it is still there after a reload.

import { drawBlock, drawButton } from "./blocks.js";
import { tap } from "./connection.js";
import { byId, fill, focus, html, reachIfScrolling, sync, write } from "./dom.js";
import { isSlip } from "./gestures.js";
import { drawIcon } from "./icons.js";

const ENTRY = "dialog";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
const [reading, answers] = [byId("reading"), byId("answers")];

/** @type {Panel | null} */
let shown = null;
let isGoingBack = false;

/** @param {Panel | null} panel */
export function showDialog(panel) {
  const before = shown;
  shown = panel;
  const isAnother = panel?.heading !== before?.heading || !dialog.open;
  const wasAtEnd = reading.scrollTop + reading.clientHeight >= reading.scrollHeight - 8;
  write(byId("heading"), panel?.heading ?? "");
  write(byId("fault"), panel?.fault ?? "");
  sync(reading, panel?.blocks ?? [], drawBlock);
  if (panel?.field) sync(answers, [{ ...panel.field, sent: 0 }], drawField);
  else sync(answers, panel?.buttons ?? [], drawButton);
  if (!panel) return hideDialog();
  if (panel.field?.sent !== before?.field?.sent) answers.querySelector("form")?.reset();
  if (!dialog.open) dialog.showModal();
  keepHistory();
  if (isAnother) focus(byId("table"), panel.field ? "#line" : "#dialog");
  if (isAnother || (wasAtEnd && panel.isReadFromEnd)) {
    reading.scrollTop = panel.isReadFromEnd ? reading.scrollHeight : 0;
  }
  reachIfScrolling(reading);
}

/** @param {NonNullable<Panel["field"]>} field */
function drawField({ label, submit }) {
  const looks = { type: "text", autocomplete: "off", enterkeyhint: "send", placeholder: label };
  const input = /** @type {HTMLInputElement} */ (
    html("input", { id: "line", "aria-label": label, ...looks })
  );
  const form = html(
    "form",
    {},
    input,
    fill(drawButton(submit), { type: "submit", "data-tap": undefined }),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    tap({ id: submit.id, words: input.value });
  });
  return form;
}

/** What has been typed stays in it. */
export function hideDialog() {
  dialog.close();
  keepHistory();
}

/** An open dialog has an entry in the history, so that going back closes it, and not the page. */
function keepHistory() {
  if (isGoingBack || dialog.open === (history.state === ENTRY)) return;
  if (dialog.open) return history.pushState(ENTRY, "");
  isGoingBack = true;
  history.back();
}

/** At once, since the host may be out of reach. */
function close() {
  hideDialog();
  tap({ id: "close" });
}

fill(byId("close"), {}, [drawIcon("close")]);
dialog.addEventListener("cancel", close);
addEventListener("popstate", () => {
  const wasOurs = isGoingBack;
  isGoingBack = false;
  if (dialog.open && !wasOurs) close();
  else keepHistory();
});
dialog.addEventListener("click", (event) => {
  const isClosing =
    event.target === dialog || byId("close").contains(/** @type {Node} */ (event.target));
  if (isClosing && !(event.detail && isSlip(event, dialog))) close();
});
