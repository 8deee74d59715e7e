// The one dialog. The host says when it is open, so it is still there after a reload.

import { drawBlock, drawButton } from "./blocks.js";
import { tap } from "./connection.js";
import { byId, fill, focus, reachIfScrolling, sync, write } from "./dom.js";
import { drawField, followField } from "./field.js";
import { isSlip } from "./gestures.js";
import { keepHistory, onBack } from "./history.js";
import { drawIcon } from "./icons.js";
import { placeNews } from "./news.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
const [reading, answers] = [byId("reading"), byId("answers")];

/** @type {Panel | null} */
let shown = null;
/** Of the screen that lies under it. */
let depth = 0;

/**
 * @param {Panel | null} panel
 * @param {PageScreen} under
 */
export function showDialog(panel, under) {
  const before = shown;
  [shown, depth] = [panel, under.depth ?? 0];
  followField(panel);
  const isAnother = panel?.heading !== before?.heading || !dialog.open;
  const wasAtEnd = reading.scrollTop + reading.clientHeight >= reading.scrollHeight - 8;
  write(byId("heading"), panel?.heading ?? "");
  write(byId("fault"), panel?.fault ?? "");
  sync(reading, panel?.blocks ?? [], drawBlock);
  if (panel?.field) {
    const { label, submit } = panel.field;
    sync(answers, [{ heading: panel.heading, label, submit }], drawField);
  } else sync(answers, panel?.buttons ?? [], drawButton);
  if (!panel) return hideDialog();
  dialog.classList.toggle("has-field", Boolean(panel.field));
  if (!dialog.open) dialog.showModal();
  keepHistory(depth + 1);
  placeNews();
  if (isAnother) focus(byId("table"), panel.field ? "#line" : "#dialog");
  if (isAnother || (wasAtEnd && panel.isReadFromEnd)) {
    reading.scrollTop = panel.isReadFromEnd ? reading.scrollHeight : 0;
  }
  reachIfScrolling(reading);
}

/** What has been typed stays in it. */
export function hideDialog() {
  dialog.close();
  keepHistory(depth);
  placeNews();
}

/** At once, since the host may be out of reach. */
function close() {
  hideDialog();
  return tap({ id: "close" });
}

fill(byId("close"), {}, [drawIcon("close")]);
dialog.addEventListener("cancel", close);
onBack(() => (dialog.open ? close() : tap({ id: "leave" })));
dialog.addEventListener("click", (event) => {
  const isClosing =
    event.target === dialog || byId("close").contains(/** @type {Node} */ (event.target));
  if (isClosing && !(event.detail && isSlip(event, dialog))) close();
});
