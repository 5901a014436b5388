// The names on the stage, placed so that none covers another.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{lines: string[], box: Box, ink: string, isInside?: boolean, isAbove?: boolean}} Label */

const lineHeight = 14;
const longestLine = 32;
/** A label that would cover another moves away by up to this many lines, and is else left out. */
const mostShifts = 3;

/** @param {Box} one @param {Box} other */
const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/** Names mostly differ at their ends. @param {string} text */
function shortened(text) {
  const letters = [...text];
  return letters.length > longestLine
    ? `${letters.slice(0, 8).join('')}…${letters.slice(9 - longestLine).join('')}` : text;
}

/** The middle of its top edge. @param {Label} label @param {number} width @param {number} height */
function firstPlaceOf({box, isInside, isAbove}, width, height) {
  const middle = (box.left + box.right) / 2;
  const room = box.bottom - box.top;
  if (isInside && box.right - box.left > width && room > height - 3) {
    // Other shapes often lie on a large one.
    return room > 5 * height ? [box.left + width / 2 + 2, box.top + 2] : [middle, box.top + (room - height) / 2];
  }
  return [middle, isAbove ? box.top - height - 2 : box.bottom + 4];
}

/**
 * Earlier ones have first choice.
 * @param {CanvasRenderingContext2D} context @param {Label[]} labels @param {string} halo
 */
export function drawLabels(context, labels, halo) {
  /** @type {Box[]} */
  const taken = [];
  for (const label of labels) {
    const lines = label.lines.map(shortened);
    const width = Math.max(...lines.map((text) => context.measureText(text).width)) + 6;
    const height = lineHeight * lines.length;
    const [x, first] = firstPlaceOf(label, width, height);
    const away = label.isAbove ? -lineHeight : lineHeight;
    const box = Array.from({length: mostShifts + 1}, (_, shift) => first + shift * away)
      .map((top) => ({left: x - width / 2, right: x + width / 2, top, bottom: top + height - 3}))
      .find((tried) => !taken.some((other) => overlap(tried, other)));
    if (!box) continue;
    taken.push(box);
    context.fillStyle = halo;
    context.globalAlpha = 0.8;
    context.fillRect(box.left, box.top + 1, width, height - 2);
    context.globalAlpha = 1;
    context.fillStyle = label.ink;
    lines.forEach((text, line) => context.fillText(text, x, box.top + 11 + lineHeight * line));
  }
}
