// What only the big screen has: its own look, and a switch for its sound.

import { byId, fill, html } from "./dom.js";
import { drawIcon } from "./icons.js";
import { allowSound, play } from "./sounds.js";
import { recall, remember } from "./storage.js";

const button = byId("sound");

/** Until the page has been clicked, the browser keeps it silent, and the switch shows that. */
let isOn = false;

/** @param {boolean} hasSound */
function switchSound(hasSound) {
  isOn = hasSound;
  allowSound(isOn);
  button.replaceChildren();
  fill(button, { "aria-pressed": isOn, hidden: undefined }, [drawIcon(isOn ? "sound" : "muted")]);
}

document.documentElement.classList.add("big-screen");
document.head.append(html("link", { rel: "stylesheet", href: "/static/big-screen.css" }));
switchSound(false);
addEventListener("click", (event) => {
  if (button.contains(/** @type {Node} */ (event.target))) {
    remember("muted", isOn ? "yes" : "");
    setTimeout(() => play("turn"), 100);
  }
  switchSound(!recall("muted"));
});
