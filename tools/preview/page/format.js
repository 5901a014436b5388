// Numbers, times and places as text, and the numbers and times that the user types.

/** @import {Line} from './api.js' */

export const ticksPerSecond = 720_000;

/**
 * Three decimals, or three digits of a small number. The server sends null for a number that is not finite.
 * @param {number | null} amount
 */
export function number(amount) {
  if (amount === null) return '–';
  if (Math.abs(amount) >= 1e9) return amount.toExponential(2);
  return String(Number(Math.abs(amount) < 0.1 ? amount.toPrecision(3) : amount.toFixed(3)));
}

/** All of a number but the noise of its arithmetic, for a box in which it can be edited. @param {number} amount */
export const exact = (amount) => String(Number(amount.toPrecision(15)));

/** A property's value, or one component of it. @param {boolean | number | number[] | null} held */
export const value = (held) => (typeof held === 'boolean' ? String(held) : [held].flat().map(number).join(', '));

/** With as many decimals as it takes to name the very tick, and no fewer than three. @param {number} moment */
export function time(moment) {
  const tickOf = (/** @type {number} */ at) => Math.round(at * ticksPerSecond);
  return moment.toFixed([3, 4, 5].find((decimals) => tickOf(Number(moment.toFixed(decimals))) === tickOf(moment)) ?? 6);
}

/** @param {number} length */
export const seconds = (length) => `${Number(time(length))} s`;

/** @param {number} amount */
export const count = (amount) => amount.toLocaleString('en');

/** @param {number} amount @param {string} noun */
export const counted = (amount, noun) => `${count(amount)} ${noun}${amount === 1 ? '' : 's'}`;

/** @param {Line} place @param {boolean} [isShort] without the folders */
export function line({file, line: at, sheet}, isShort = false) {
  const name = isShort ? file.slice(file.lastIndexOf('/') + 1) : file;
  return sheet ? `${name}, ${sheet}, row ${at}` : `${name}:${at}`;
}

/** Kept within 0 and 1. @param {number} share */
export const clamped = (share) => Math.max(0, Math.min(share, 1));

/** @param {number[]} levels red, green, blue and perhaps alpha, from 0 to 1 */
export function color(levels) {
  const [red, green, blue, alpha = 1] = levels.map(clamped);
  return `rgb(${255 * red} ${255 * green} ${255 * blue} / ${alpha})`;
}

/** The first of 1, 2, 5, 10, 20 and so on, in either direction, that is no less than `least`. @param {number} least */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** @param {number} amount @param {number} step */
export const roundTo = (amount, step) => Number((Math.round(amount / step) * step).toPrecision(12));

/**
 * Full-width digits and a decimal comma will do. NaN for anything else, and for `1,500`, which may be either.
 * @param {string} typed
 */
export function readNumber(typed) {
  const text = typed.normalize('NFKC').trim().replace('−', '-');
  const isNumber = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(text) && !/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text);
  const amount = Number(text.replace(',', '.'));
  return isNumber && Number.isFinite(amount) ? amount : NaN;
}

/** As the data writes it: seconds, or with `s` or `ms`. @param {string} typed */
export function readTime(typed) {
  const [, amount, unit] = /^(.*?)(ms|s)?$/i.exec(typed.normalize('NFKC').trim()) ?? [];
  return readNumber(amount) / (unit?.length === 2 ? 1000 : 1);
}
