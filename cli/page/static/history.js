// The browser's Back steps out of a dialog or a screen, and leaves the page only from the table.
// For that, each level above the table has an entry in the history, which holds its number.

let wanted = 0;
let isOurOwnStep = false;

const current = () => Number(history.state) || 0;

/** @param {number} depth */
export function keepHistory(depth) {
  wanted = depth;
  if (isOurOwnStep) return;
  while (current() < wanted) history.pushState(current() + 1, "");
  isOurOwnStep = current() > wanted;
  if (isOurOwnStep) history.go(wanted - current());
}

/** @param {() => Promise<void>} goBack */
export function onBack(goBack) {
  addEventListener("popstate", async () => {
    const isByThePlayer = !isOurOwnStep && current() < wanted;
    isOurOwnStep = false;
    if (isByThePlayer) await goBack();
    keepHistory(wanted);
  });
}
