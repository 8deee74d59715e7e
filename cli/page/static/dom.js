// Making elements, and keeping them from one snapshot to the next. Text is only ever set as text.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | undefined} Child */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * An attribute that is undefined is left out, and one that begins with `--` is a CSS property.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function fill(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, String(value));
  }
  element.append(...children.filter((child) => child !== undefined));
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Only a change is written, or a screen reader would say it again.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Gives the parent a child for each item. The child of an unchanged item is left alone, so that it
 * keeps its focus, its animation and the finger that is on it.
 * @template T
 * @param {Element} parent
 * @param {T[]} items
 * @param {(item: T) => Element} draw
 */
export function sync(parent, items, draw) {
  const spare = [...parent.children];
  const focused = parent.querySelector(":focus")?.getAttribute("data-tap");
  const children = items.map((item) => {
    const key = JSON.stringify(item);
    const place = spare.findIndex((child) => drawnFrom.get(child) === key);
    const child = place < 0 ? draw(item) : spare.splice(place, 1)[0];
    drawnFrom.set(child, key);
    return child;
  });
  for (const child of spare) child.remove();
  children.forEach((child, place) => {
    if (parent.children[place] !== child)
      parent.insertBefore(child, parent.children[place] ?? null);
  });
  if (focused) focus(parent, `[data-tap="${CSS.escape(focused)}"]`);
}

/**
 * @param {Element} parent
 * @param {string} selector
 */
export function focus(parent, selector) {
  const found = parent.querySelector(selector);
  if (found instanceof HTMLElement) found.focus({ preventScroll: true });
}

/**
 * A keyboard can scroll only what it can reach.
 * @param {HTMLElement} element
 */
export function reachIfScrolling(element) {
  const { scrollHeight, clientHeight, scrollWidth, clientWidth } = element;
  const scrolls = scrollHeight > clientHeight || scrollWidth > clientWidth;
  fill(element, { tabindex: scrolls ? 0 : undefined });
}
