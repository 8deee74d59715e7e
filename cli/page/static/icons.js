// Line drawings, 24 units a side, by the id of what they stand for. An offer needs none.

import { svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 1 0 0-18";
const LENS = "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 1 0 0-13M15.5 15.5 21 21";
const CELL = "M7 4h10q3 0 3 3v10q0 3-3 3H7q-3 0-3-3V7q0-3 3-3";
const SPEAKER = "M3 9h4l5-4v14l-5-4H3z";
const PERSON = "M10 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 1 0 0-7M3 20c0-8 14-8 14 0";

/** @type {Record<string, string>} */
const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6 6 18",
  chat: "M6 4h12q3 0 3 3v7q0 3-3 3h-7l-5 4v-4q-3 0-3-3V7q0-3 3-3",
  "zoom-in": `${LENS}M8 10.5h5M10.5 8v5`,
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  pass: "M4 8h15l-4-4M20 16H5l4 4",
  return: "M12 3v11M7 10l5 5 5-5M4 16v4h16v-4",
  "take-back": "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  skip: "M6 5l9 7-9 7zM19 5v14",
  "to-table": "M3 9h18M6 9v11M18 9v11M5 5h14l2 4H3z",
  first: "M18 5l-9 7 9 7zM5 5v14",
  "offer-seat": `${PERSON}M16 8h7M20 5l3 3-3 3`,
  earlier: "M15 5l-7 7 7 7",
  later: "M9 5l7 7-7 7",
  "next-miss": `${RING}M12 7v6M12 16.5v.5`,
  try: "M7 4l13 8-13 8z",
  best: "M12 3l2.7 6 6.3.6-4.8 4.3 1.4 6.4L12 17l-5.6 3.3 1.4-6.4L3 9.6 9.3 9z",
  board: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6zM9 9h6v6H9z",
  result: "M7 4h10v6a5 5 0 0 1-10 0zM12 15v5M8 20h8M7 6H3q0 6 4 6M17 6h4q0 6-4 6",
  review: LENS,
  invite: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h3v3h3v3M14 20h2M20 14v.1",
  learn: "M2 9l10-5 10 5-10 5zM6 11v6q6 5 12 0v-6",
  rules: "M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14",
  moves: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  turns: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  unseen: "M8 8h12v12H8zM4 16V4h12",
  table: `${RING}M12 11v6M12 7v.5`,
  standings: "M9 20V5h6v15M3 20v-9h6M15 14h6v6H3",
  rename: "M4 20l1-5L16 4l4 4L9 19z",
  "other-player": PERSON,
  "close-round": "M6 5l9 7-9 7zM19 5v14",
  "take-seat": `${PERSON}M17 8h6M20 5v6`,
  "play-next": "M4 6l7 6-7 6zM13 6l7 6-7 6z",
  "leave-queue": `${PERSON}M17 8h6`,
  home: "M3 11l9-8 9 8M6 9v11h12V9M10 20v-6h4v6",
  "set-up": "M4 7h16M4 17h16M9 4v6M15 14v6",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  "add-bot": "M5 8h14v11H5zM12 8V4M9 13v.5M15 13v.5",
  "head-start": "M4 17l6-6 4 4 6-8M15 7h5v5",
  change: "M4 8h15l-4-4M20 16H5l4 4",
  remove: `${PERSON}M17 8h6`,
  readmit: `${PERSON}M17 8h6M20 5v6`,
  deputy: `${PERSON}M17 8l2 2 4-4`,
  "no-deputy": `${PERSON}M18 6l4 4M22 6l-4 4`,
  "start-now": "M6 5l9 7-9 7zM19 5v14",
  cover: "M5 8h14v11H5zM12 8V4M9 13v.5M15 13v.5",
  calendar: "M4 6h16v14H4zM4 10h16M8 3v4M16 3v4",
  grade: "M4 20v-5M12 20V10M20 20V4",
  share: "M12 15V3M7 8l5-5 5 5M4 14v6h16v-6",
  guide: `${CELL}M12 12v.1`,
  "guide-points": `${CELL}M9 8h6l-4 9`,
  "guide-cells": CELL,
  "guide-none": `${CELL}M3 21 21 3`,
  "limit-guide": `${CELL}M8 12h8`,
  "lift-limit": `${PERSON}M20 12V4M17 7l3-3 3 3`,
  "restore-limit": `${PERSON}M20 4v8M17 9l3 3 3-3`,
  recolour: "M12 3c4 5 7 8 7 11a7 7 0 0 1-14 0c0-3 3-6 7-11",
  sound: `${SPEAKER}M16 9q3 3 0 6M19 6q5 6 0 12`,
  muted: `${SPEAKER}M16 9l6 6M22 9l-6 6`,
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
};

/** @param {string} [name] */
export const drawIcon = (name = "") =>
  name in ICONS
    ? svg(
        "svg",
        { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
        svg("path", { d: ICONS[name] }),
      )
    : undefined;
