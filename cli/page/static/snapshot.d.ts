// What the host sends. `cli/page/snapshot.py` defines and explains it.

interface Cell {
  x: number;
  y: number;
}

interface Button {
  id: string;
  label: string;
  icon?: string;
  style?: "primary" | "danger" | "quiet";
  isDisabled?: boolean;
  badge?: number;
  look?: string;
  isFinal?: boolean;
}

interface Picture {
  name: string;
  face?: string;
  isJoker?: boolean;
}

interface Paragraph {
  kind: "paragraph";
  text: string;
  style?: string;
}

interface GridCard {
  card: Picture;
  id?: string;
  isChosen?: boolean;
  isGone?: boolean;
}

interface ListItem {
  kind: "listitem";
  name: string;
  seat?: number;
  initial?: string;
  note?: string;
  cards?: Picture[];
  points?: string;
  isFirst?: boolean;
  isFree?: boolean;
  spoken?: string;
}

interface Crowd {
  kind: "crowd";
  players: ListItem[];
}

interface Highlight {
  kind: "highlight";
  text: string;
  cards: Picture[];
}

interface Chart {
  kind: "chart";
  label: string;
  initials: string[];
  totals: number[][];
}

interface Code {
  kind: "code";
  label: string;
  rows: string[];
}

interface FormRow {
  kind: "formrow";
  button: Button;
  value: string;
  about: string;
  extras: Button[];
}

interface Month {
  kind: "month";
  weekdays: string[];
  days: ({ id: string; number: number; mark: string; label: string } | null)[];
}

interface Copyable {
  kind: "copyable";
  text: string;
  label: string;
  done: string;
}

type Block =
  | Paragraph
  | ListItem
  | Crowd
  | FormRow
  | Month
  | Copyable
  | Highlight
  | Chart
  | Code
  | { kind: "cards"; cards: GridCard[]; columns: number }
  | { kind: "column"; blocks: Block[] }
  | { kind: "buttons"; buttons: Button[]; isRow?: boolean };

interface Laid extends Cell {
  card: Picture;
  label: string;
  mark?: "fresh" | "tentative" | "best";
  number?: number;
  seat?: number;
}

type Line = [number, number][];

interface CardLanding extends Cell {
  lines: Line[];
  total: number;
  chain: string;
}

interface ShownTurn {
  number: number;
  seat: number;
  name: string;
  landings: CardLanding[];
  notes: string[];
}

interface Board {
  game: string;
  turns: number;
  cards: Laid[];
  id?: string;
  faults?: [number, number][];
  spokenOf?: [number, number][];
  hinted?: [number, number];
  chains?: Line[];
  missed?: Line[];
  latest?: ShownTurn[];
  room?: [number, number][];
}

interface Fit extends Cell {
  label: string;
  kind: "lit" | "swap" | "unlit";
  points?: string;
}

interface Slot {
  id: string;
  card: Picture;
  fits: Fit[];
  advice: string;
  isNudged?: boolean;
}

interface Turn {
  hand: (Slot | null)[];
  remark: Paragraph | null;
  sum: string;
  advice: Paragraph[];
}

interface Player {
  seat: number;
  name: string;
  initial: string;
  score: number;
  note: string;
  total: string;
  guide: string;
  guideInWords: string;
  isMine: boolean;
  isToMove: boolean;
  rank?: { place: number; climb: number; isDone: boolean; isAway: boolean; spoken: string };
}

interface Panel {
  heading: string;
  blocks: Block[];
  buttons?: Button[];
  field?: { label: string; submit: Button; sent: number };
  fault?: string;
  isReadFromEnd?: boolean;
}

interface PageScreen {
  id?: string;
  depth?: number;
  banner: Paragraph;
  call?: string;
  seconds?: number;
  tools?: Button[];
  players?: Player[];
  colours?: number[];
  question?: Panel;
  blocks?: Block[];
  board?: Board;
  pile?: string;
  endWarning?: string;
  reactions?: Button[];
  turn?: Turn;
  caption?: Block[];
  history?: Block[];
  buttons?: Button[];
  isForReading?: boolean;
  isOver?: boolean;
  celebrates?: boolean;
}

interface News {
  number: number;
  text: string;
  style: string;
}

type Labels = Record<string, string>;

interface Snapshot {
  number: number;
  name: string;
  language: string;
  labels: Labels;
  screen: PageScreen;
  isBusy: boolean;
  hasSound: boolean;
  dialog: Panel | null;
  news: News[];
}

interface Tap {
  id: string;
  words?: string;
  at?: [number, number];
}

/** Who has come to the door. `../../guests/web/guests.py` has the same types. */
interface Arrival {
  name: string;
  is?: "that person" | "another";
  tokens?: string[];
}

interface Namesakes {
  question: string;
  answers: { label: string; arrival?: Arrival }[];
}
