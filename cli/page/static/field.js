// The line that is typed into a dialog. Nothing of it is lost, to a closed dialog or a slow host.

import { drawButton } from "./blocks.js";
import { tap } from "./connection.js";
import { fill, html } from "./dom.js";

/** @type {Map<string, string>} What has been typed and not sent, by its dialog's heading. */
const drafts = new Map();
/** @type {Panel | null} */
let shown = null;
/** Lines go one at a time, since each needs the snapshot that answered the one before. */
let sending = Promise.resolve();

/** @param {Panel | null} panel */
export function followField(panel) {
  shown = panel;
}

export const forgetDrafts = () => drafts.clear();

/** @param {{heading: string, label: string, submit: Button}} field */
export function drawField({ heading, label, submit }) {
  const looks = { type: "text", autocomplete: "off", enterkeyhint: "send", placeholder: label };
  const input = /** @type {HTMLInputElement} */ (
    html("input", { id: "line", "aria-label": label, value: drafts.get(heading), ...looks })
  );
  const button = fill(drawButton(submit), { type: "submit", "data-tap": undefined });
  const form = html("form", {}, input, button);

  /** @param {string} text */
  function set(text) {
    input.value = text;
    drafts.set(heading, text);
  }

  /** @param {string} words */
  async function send(words) {
    const sentBefore = shown?.field?.sent;
    await tap({ id: submit.id, words });
    const isStillAsked = shown?.heading === heading && shown.field?.sent === sentBefore;
    if (isStillAsked) set([words, input.value].filter(Boolean).join(" "));
  }

  input.addEventListener("input", () => drafts.set(heading, input.value));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const words = input.value;
    set("");
    if (words.trim()) sending = sending.then(() => send(words));
  });
  return form;
}
