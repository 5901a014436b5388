// The names of all that the project defines, and the search through them.

/** @import {Choice, Kind} from './api.js' */
/** @typedef {Choice & {id: string, index: number, text: string, folded?: string}} Entry `index` is the server's. */

/** @type {Kind[]} */
const kinds = ['tween', 'machine', 'effect'];

/** Letters that differ only in case, in width or in how they are composed become the same. @param {string} text */
const fold = (text) => text.normalize('NFKC').toUpperCase();

/** @param {Record<Kind, string[]>} names @returns {Entry[]} */
export function entriesOf(names) {
  let index = 0;
  return kinds.flatMap((kind) => names[kind].map((text) => {
    const [name, id] = text.split('\n', 2);
    return {kind, name, id, index: index++, text};
  }));
}

/**
 * Those that have each word of the query: first any with that very name or id, then those that have the words in their
 * name, and then the rest.
 * @param {Entry[]} entries @param {string} query
 */
export function search(entries, query) {
  const whole = fold(query).trim();
  if (!whole) return entries;
  const words = whole.split(/\s+/);
  const hasWords = (/** @type {string} */ text) => words.every((word) => text.includes(word));
  /** @type {Entry[][]} */
  const ranks = [[], [], [], []];
  for (const entry of entries) {
    entry.folded ??= fold(entry.text);
    if (!hasWords(entry.folded)) continue;
    const [name, id] = entry.folded.split('\n', 2);
    ranks[entry.name === query.trim() ? 0 : name === whole || id === whole ? 1 : hasWords(name) ? 2 : 3].push(entry);
  }
  return ranks.flat();
}
