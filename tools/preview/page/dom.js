// Making elements. Text only ever becomes text nodes and attribute values, so a name in the data is never markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | undefined>} Attributes */

/**
 * @template {Element} Made
 * @param {Made} element @param {Attributes} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== '') element.setAttribute(name, String(value));
  }
  setChildren(element, children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function setChildren(element, children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @type {WeakMap<Element, string>} */
const madeFor = new WeakMap();

/**
 * For controls, which the user may be typing in or pressing: they are made anew only if `shape` differs from the last.
 * @param {Element} element @param {unknown} shape compared as JSON @param {() => Child[]} make
 */
export function keepChildren(element, shape, make) {
  const key = JSON.stringify(shape);
  if (madeFor.get(element) === key) return;
  madeFor.set(element, key);
  setChildren(element, make());
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} [attributes] a string is its classes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), typeof attributes === 'string' ? {class: attributes} : attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * For text that is set every frame: the same text again costs no layout and keeps the user's selection.
 * @param {Element} element @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {number} fraction */
export const percent = (fraction) => `${(100 * fraction).toFixed(3)}%`;
