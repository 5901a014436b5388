// What is chosen is kept in the address, as `#tween/pop_in`, so that it can be bookmarked.

/** @import {Choice, Kind} from './api.js' */

/** @param {Choice} choice */
export const linkTo = ({kind, name}) => `#${kind}/${encodeURIComponent(name)}`;

/** @returns {Choice | undefined} */
export function chosen() {
  const [, kind, name] = /^#(tween|machine|effect)\/(.+)$/.exec(location.hash) ?? [];
  try {
    return kind ? {kind: /** @type {Kind} */ (kind), name: decodeURIComponent(name)} : undefined;
  } catch {
    return undefined;
  }
}
