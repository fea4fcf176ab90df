// Elements are built, never parsed, so that users' text stays text.

/** @typedef {Node | string | number | false | null | undefined} Piece */
/** @typedef {Piece | Piece[]} Child */
/** @typedef {(event: any) => unknown} Listener */
/** @typedef {Record<string, string | number | boolean | undefined | Listener>} Attributes */

/**
 * Listeners are looked up when their event comes, so that `patch` can swap them.
 * @type {WeakMap<EventTarget, Record<string, Listener>>}
 */
const LISTENERS = new WeakMap();

/** Attributes that the browser or steady.js sets, and that a redrawing leaves alone. */
const LIVE = ["open", "data-settling"];

/** @this {EventTarget} @param {Event} event */
function relay(event) {
  LISTENERS.get(this)?.[event.type]?.(event);
}

/** @param {Element} element @param {Record<string, Listener>} listeners */
function listen(element, listeners) {
  LISTENERS.set(element, listeners);
  for (const type of Object.keys(listeners)) element.addEventListener(type, relay);
}

/**
 * @template {Element} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  /** @type {Record<string, Listener>} */
  const listeners = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") listeners[name] = value;
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  listen(element, listeners);
  fill(element, ...children);
  return element;
}

/**
 * An element. An attribute that is a function listens for that event; a false one is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * The same, in a drawing.
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Child[]} children */
function nodesOf(children) {
  const shown = children.flat().filter((child) => child || child === 0);
  return shown.map((child) => (child instanceof Node ? child : new Text(String(child))));
}

/**
 * Replaces what an element holds.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

/** @param {Node} node */
function identity(node) {
  const key = node instanceof Element && (node.getAttribute("data-key") ?? node.id);
  return `${node.nodeName} ${key}`;
}

/**
 * Like `fill`, but the nodes that are there already stay, and with them focus, typing, scrolling
 * and unfolded details. Siblings are matched by tag and by `data-key` or `id`, and else in order.
 * So a listener should reach its element by `event.currentTarget`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function patch(element, ...children) {
  /** @type {Map<string, Node[]>} */
  const present = new Map();
  for (const node of element.childNodes) {
    if (!present.get(identity(node))?.push(node)) present.set(identity(node), [node]);
  }
  const wanted = nodesOf(children).map((node) => {
    const kept = present.get(identity(node))?.shift();
    if (kept && kept !== node) update(kept, node);
    return kept ?? node;
  });
  for (const node of [...present.values()].flat()) element.removeChild(node);
  let next = element.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else element.insertBefore(node, next);
  }
}

/** @param {Node} kept @param {Node} drawn */
function update(kept, drawn) {
  if (!(kept instanceof Element && drawn instanceof Element)) {
    if (kept.nodeValue !== drawn.nodeValue) kept.nodeValue = drawn.nodeValue;
    return;
  }
  for (const name of new Set([...kept.getAttributeNames(), ...drawn.getAttributeNames()])) {
    const value = drawn.getAttribute(name);
    if (LIVE.includes(name) || value === kept.getAttribute(name)) continue;
    if (value === null) kept.removeAttribute(name);
    else kept.setAttribute(name, value);
  }
  listen(kept, LISTENERS.get(drawn) ?? {});
  patch(kept, ...drawn.childNodes);
}

/** @type {(a: {name: string}, b: {name: string}) => number} "Guard 2" comes before "Guard 10". */
export const byName = (a, b) => a.name.localeCompare(b.name, undefined, { numeric: true });
