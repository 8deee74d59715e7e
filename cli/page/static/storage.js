// What this browser remembers. Where storage is blocked, it is remembered until the page closes.

/** @type {Map<string, string>} */
const inMemory = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(key) ?? inMemory.get(key) ?? "";
  } catch {
    return inMemory.get(key) ?? "";
  }
}

/** @type {(key: string, value: string) => void} */
export function remember(key, value) {
  inMemory.set(key, value);
  try {
    localStorage.setItem(key, value);
  } catch {
    // The guest then needs a yes from the host to get their seat again.
  }
}
