// Where the page starts: the door, which asks who has come, and then the table.

import "./keys.js";
import { drawCard } from "./cards.js";
import { connect, greet, handOver, join, listen, Refusal } from "./connection.js";
import { hideDialog } from "./dialog.js";
import { byId, html, write } from "./dom.js";
import { tell } from "./news.js";
import { currentToken, IS_BIG_SCREEN, knownPeople, noteName, playWith } from "./people.js";
import { allowSound } from "./sounds.js";
import { recall, remember } from "./storage.js";
import { forgetTable, showTable, showTrouble } from "./table.js";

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
  // Even the same language, if it were set again, would restyle the whole page.
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
  for (const each of document.querySelectorAll("[data-text]")) {
    write(each, words[each.getAttribute("data-text") ?? ""]);
  }
  for (const each of document.querySelectorAll("[data-label]")) {
    each.setAttribute("aria-label", words[each.getAttribute("data-label") ?? ""]);
  }
  write(byId("language"), words[otherLanguage()]);
}

/** @param {HTMLElement} part */
function showOnly(part) {
  for (const each of [byId("starting"), door, table]) each.hidden = each !== part;
}

/** @type {(label: string, run: () => void) => HTMLElement} */
function choice(label, run) {
  const button = html("button", { type: "button" }, label);
  button.addEventListener("click", run);
  return button;
}

/** @param {{asks?: boolean, offersReturn?: boolean, text?: string, choices?: Element[]}} what */
function showDoor({ asks = false, offersReturn = false, text = "", choices = [] }) {
  hideDialog();
  showOnly(door);
  byId("joining").hidden = byId("language").hidden = !asks;
  byId("come-back").hidden = !offersReturn;
  byId("switch-player").hidden = !currentToken();
  const others = knownPeople().filter(({ name }) => asks && name !== nameField.value);
  byId("known").replaceChildren(...others.map(playAs));
  byId("which").replaceChildren(...choices);
  document.title = labels.title ?? document.title;
  write(parting, text);
}

/** @param {import("./people.js").Person} person */
const playAs = ({ name, token }) =>
  choice(
    labels.playAs.replace("{name}", () => name),
    () => {
      playWith(token);
      connect();
    },
  );

/** @param {Arrival} arrival */
async function arrive(arrival) {
  try {
    const asked = await join(arrival);
    if (!asked) return;
    const answers = asked.answers.map((each) =>
      choice(each.label, () => (each.arrival ? arrive(each.arrival) : showDoor({ asks: true }))),
    );
    showDoor({ text: asked.question, choices: answers });
  } catch (error) {
    write(parting, explain(error));
  }
}

/** @param {unknown} error */
const explain = (error) => (error instanceof Refusal ? error.message : labels.unreachable);

/** @param {string} [text] Why a name is wanted again. */
async function enter(text) {
  try {
    const { language, words } = await greet();
    speak(language, words);
    if (currentToken() || IS_BIG_SCREEN) return connect();
    showDoor({ asks: true, text });
  } catch (error) {
    if (error instanceof Refusal) showDoor({ text: error.message });
    else setTimeout(enter, RETRY);
  }
}

/** @param {Snapshot} snapshot */
function followPerson({ language, name, hasSound }) {
  if (language !== document.documentElement.lang) remember("language", language);
  if (name !== nameField.value || table.hidden) noteName(name);
  nameField.value = name;
  allowSound(hasSound);
}

listen({
  view(snapshot) {
    if (!IS_BIG_SCREEN) followPerson(snapshot);
    speak(snapshot.language, snapshot.labels);
    showOnly(table);
    showTable(snapshot);
  },
  trouble: (text = labels.unreachable) => (table.hidden ? showDoor({ text }) : showTrouble(text)),
  parted: (text) => showDoor({ offersReturn: true, text }),
  keptOut: (text) => showDoor({ text }),
  unknown: enter,
  handedOver() {
    nameField.value = "";
    forgetTable();
    showDoor({ asks: true });
  },
  refused: (text) =>
    byId("dialog").hasAttribute("open")
      ? write(byId("fault"), text)
      : tell({ text, style: "fault" }),
});

byId("joining").addEventListener("submit", (event) => {
  event.preventDefault();
  remember("name", nameField.value);
  arrive({ name: nameField.value });
});
nameField.addEventListener("input", () => write(parting, ""));
byId("come-back").addEventListener("click", connect);
byId("switch-player").addEventListener("click", handOver);
byId("language").addEventListener("click", () => {
  remember("language", otherLanguage());
  enter();
});
byId("emblem").append(...EMBLEM.map((face) => drawCard({ name: "", face })));
nameField.value = recall("name");
if (IS_BIG_SCREEN) import("./big-screen.js");
if (window.HTMLDialogElement) enter(); // or else the browser is too old, as the page says so far
