// Where the page starts: the door, with its one question, and then the table.

import "./keys.js";
import { drawCard } from "./cards.js";
import { connect, greet, hasSeat, join, listen, Refusal } from "./connection.js";
import { hideDialog } from "./dialog.js";
import { byId, write } from "./dom.js";
import { recall, remember } from "./storage.js";
import { showTable, showTrouble, tell } from "./table.js";

const RETRY = 1500;
const EMBLEM = ["Rc1", "Gs2", "Bt3", "Ox4"];

const [door, table, parting] = [byId("door"), byId("table"), byId("parting")];
const nameField = /** @type {HTMLInputElement} */ (byId("name"));

/** @type {Labels} */
let labels = {};

const otherLanguage = () =>
  labels.languages.split(" ").find((code) => code !== document.documentElement.lang) ?? "";

/** @type {(language: string, words: Labels) => void} */
function speak(language, words) {
  labels = words;
  document.documentElement.lang = language;
  for (const each of document.querySelectorAll("[data-text]")) {
    write(each, words[each.getAttribute("data-text") ?? ""]);
  }
  for (const each of document.querySelectorAll("[data-label]")) {
    each.setAttribute("aria-label", words[each.getAttribute("data-label") ?? ""]);
  }
  write(byId("language"), words[otherLanguage()]);
}

/** @param {{asks?: boolean, offersReturn?: boolean, text?: string}} what */
function showDoor({ asks = false, offersReturn = false, text = "" }) {
  hideDialog();
  [door.hidden, table.hidden] = [false, true];
  byId("joining").hidden = byId("language").hidden = !asks;
  byId("come-back").hidden = !offersReturn;
  document.title = labels.title ?? document.title;
  write(parting, text);
}

/** @param {unknown} error */
const explain = (error) => (error instanceof Refusal ? error.message : labels.unreachable);

async function enter() {
  try {
    const { language, name, words } = await greet();
    speak(language, words);
    if (hasSeat()) return connect();
    nameField.value ||= name || recall("name");
    showDoor({ asks: true });
  } catch (error) {
    if (error instanceof Refusal) showDoor({ text: error.message });
    else setTimeout(enter, RETRY);
  }
}

listen({
  view(snapshot) {
    if (snapshot.language !== document.documentElement.lang)
      remember("language", snapshot.language);
    speak(snapshot.language, snapshot.labels);
    [door.hidden, table.hidden] = [true, false];
    showTable(snapshot);
  },
  trouble: (text = labels.unreachable) => (table.hidden ? showDoor({ text }) : showTrouble(text)),
  parted: (text) => showDoor({ offersReturn: true, text }),
  unknown: enter,
  refused: (text) =>
    byId("dialog").hasAttribute("open")
      ? write(byId("fault"), text)
      : tell({ text, style: "fault" }),
});

byId("joining").addEventListener("submit", async (event) => {
  event.preventDefault();
  remember("name", nameField.value);
  await join(nameField.value).catch((error) => write(parting, explain(error)));
});
nameField.addEventListener("input", () => write(parting, ""));
byId("come-back").addEventListener("click", connect);
byId("language").addEventListener("click", () => {
  remember("language", otherLanguage());
  enter();
});
byId("emblem").append(...EMBLEM.map((face) => drawCard({ name: "", face })));
enter();
