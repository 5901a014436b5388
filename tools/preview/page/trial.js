// What the user tries on a tween in place of what its data says: parameters, roles, places and chance.
import {html, keepChildren} from './dom.js';
import * as format from './format.js';
import {recall, remember} from './memory.js';
import {NumberBox} from './number_box.js';
import {button, field, iconButton, note, toggle} from './widgets.js';

/** @import {Actor, Parameter, Tween} from './api.js' */
/** @typedef {boolean | number[]} Value */
/** @typedef {'params' | 'roles' | 'places' | 'chance'} Group */
/** @typedef {{element: HTMLElement, show: (value: Value) => void}} Control */

const mostMembers = 200;
const mostSeed = 1e9;
/** The server takes no more than so many of each group. */
const mostTried = 200;

/** @param {number} most @returns {(text: string) => number} */
const wholeUpTo = (most) => (text) => {
  const amount = format.readNumber(text);
  return Number.isInteger(amount) && amount >= 0 && amount <= most ? amount : NaN;
};

/** @param {Value} one @param {Value} other */
const isShapedAlike = (one, other) =>
  (Array.isArray(one) && Array.isArray(other) ? one.length === other.length : typeof one === typeof other);

/** @param {string} label @param {() => number[]} levels @param {(value: number[]) => void} change @returns {Control} */
function colorControl(label, levels, change) {
  const element = html('input', {type: 'color', 'aria-label': `${label} colour`});
  element.addEventListener('change', () => change(levels().map((level, at) =>
    (at < 3 ? parseInt(element.value.slice(1 + 2 * at, 3 + 2 * at), 16) / 255 : level))));
  const hexOf = (/** @type {number} */ level) =>
    Math.round(255 * format.clamped(level)).toString(16).padStart(2, '0');
  return {element, show: () => (element.value = `#${levels().slice(0, 3).map(hexOf).join('')}`)};
}

/** For a button that is about to go, if the keyboard is on it. @param {Element} pressed @param {Element} fields */
function passFocus(pressed, fields) {
  if (pressed.matches(':focus-visible')) /** @type {HTMLElement} */ (fields.querySelector('input, summary')).focus();
}

export class Trial {
  element = html('div', 'fields scroll');
  /** Shown while anything is tried. */
  resetButton = button('Reset', () => this.#reset(), {class: 'reset', title: 'Back to what the data says'});
  #key;
  #changed;
  /** A role's value is whether it is given, or a list's count. @type {Record<Group, Map<string, Value>>} */
  #tried;
  /** @type {Tween | undefined} */
  #tween;
  /** For each field, what brings it up to date. @type {WeakMap<Element, () => void>} */
  #updates = new WeakMap();
  #places = html('details', {}, html('summary', {}, 'Places'));

  /** @param {string} name the tween's @param {() => void} changed */
  constructor(name, changed) {
    this.#key = `trial ${name}`;
    this.#changed = changed;
    /** @type {Record<Group, [string, Value][]>} */
    const kept = recall(this.#key, {params: [], roles: [], places: [], chance: []});
    this.#tried = {params: new Map(kept.params), roles: new Map(kept.roles), places: new Map(kept.places),
      chance: new Map(kept.chance)};
    this.#update();
  }

  /** For the server's calls. */
  get fields() {
    const {params, roles, places} = this.#tried;
    const counts = [...roles].flatMap(([role, value]) => (Array.isArray(value) ? [[role, value[0]]] : []));
    return {params: Object.fromEntries(params), places: Object.fromEntries(places), counts: Object.fromEntries(counts),
      absent: [...roles.keys()].filter((role) => roles.get(role) === false), seed: this.#seed};
  }

  /** Returns whether it has dropped a parameter that a save gave another type. @param {Tween} tween */
  setTween(tween) {
    this.#tween = tween;
    const params = this.#tried.params.size;
    this.#keepOnly('params', (name, value) =>
      tween.params.some((param) => param.name === name && isShapedAlike(param.value, value)));
    this.#keepOnly('roles', (name, value) =>
      tween.roles.some((role) => role.name === name && Array.isArray(value) === 'count' in role));
    this.#keepOnly('places', (name) => tween.targets.some((actor) => actor.name === name));
    const names = tween.targets.map((actor) => actor.name);
    keepChildren(this.element, [tween.params, tween.roles, tween.has_chance], () => {
      const fields = [...tween.params.map((param) => this.#parameterField(param)),
        ...tween.roles.map((role) => this.#roleField(role)),
        tween.has_chance && this.#chanceField()].filter(Boolean);
      return [...fields, fields.length === 0 && note('This tween has none.'), this.#places];
    });
    keepChildren(this.#places, names, () =>
      [this.#places.firstElementChild, ...names.map((name) => this.#placeField(name))]);
    this.#update();
    return this.#tried.params.size < params;
  }

  /** @param {string} name an actor's @param {number[]} way */
  move(name, way) {
    this.#places.open = true;
    this.#set('places', name, this.#placeOf(name).map((part, axis) => Number((part + way[axis]).toPrecision(7))));
    const index = this.#tween?.targets.findIndex((actor) => actor.name === name) ?? 0;
    this.#places.querySelectorAll('.field')[index]?.scrollIntoView({block: 'nearest'});
  }

  get #seed() {
    return /** @type {number[] | undefined} */ (this.#tried.chance.get('seed'))?.[0] ?? 0;
  }

  /** @param {string} name */
  #placeOf(name) {
    return /** @type {number[]} */ (this.#tried.places.get(name)
      ?? this.#tween?.targets.find((actor) => actor.name === name)?.place ?? [0, 0, 0]);
  }

  /** @param {Group} group @param {(name: string, value: Value) => boolean} fits */
  #keepOnly(group, fits) {
    this.#tried[group] = new Map([...this.#tried[group]].filter(([name, value]) => fits(name, value)));
  }

  /** @param {Group} group @param {string} name @param {Value} [value] none to take it back */
  #set(group, name, value) {
    const tried = this.#tried[group];
    if (value === undefined) tried.delete(name);
    else if (tried.size < mostTried || tried.has(name)) tried.set(name, value);
    this.#update();
    this.#changed();
  }

  #reset() {
    passFocus(this.resetButton, this.element);
    for (const tried of Object.values(this.#tried)) tried.clear();
    this.#update();
    this.#changed();
  }

  #update() {
    const groups = Object.entries(this.#tried);
    remember(this.#key, Object.fromEntries(groups.map(([group, tried]) => [group, [...tried]])));
    const count = groups.reduce((sum, [, tried]) => sum + tried.size, 0);
    this.resetButton.hidden = count === 0;
    this.resetButton.dataset.count = `${count} tried`;
    for (const element of this.element.querySelectorAll('.field')) this.#updates.get(element)?.();
  }

  /**
   * A field that is marked while it differs from the data, with a button to take it back.
   * @param {Group} group @param {string} name @param {string} label @param {() => Value} usual
   * @param {{read?: (text: string) => number, isColor?: boolean}} [form]
   */
  #field(group, name, label, usual, {read, isColor} = {}) {
    const value = () => this.#tried[group].get(name) ?? usual();
    const numbers = () => /** @type {number[]} */ (value());
    const isUsual = (/** @type {Value} */ given) => group !== 'places' && String(given) === String(usual());
    const change = (/** @type {Value} */ given) => this.#set(group, name, isUsual(given) ? undefined : given);
    /** @type {Control[]} */
    let controls;
    if (typeof usual() === 'boolean') {
      const element = toggle(label, false, change);
      controls = [{element, show: (shown) => (element.checked = shown === true)}];
    } else {
      controls = numbers().map((_, at, {length}) => {
        const box = new NumberBox(length > 1 ? `${label} ${(isColor ? 'rgba' : 'xyzw')[at]}` : label,
          (typed) => change(numbers().map((part, index) => (index === at ? typed : part))),
          {read, write: isColor ? format.number : undefined});
        return {element: box.element, show: () => box.show(numbers()[at])};
      });
      if (isColor) controls.unshift(colorControl(label, numbers, change));
    }
    const takeBack = iconButton('restart', `Take back ${label}`, '', () => {
      passFocus(takeBack, element);
      this.#set(group, name);
    });
    const element = field(label, ...controls.map((control) => control.element), takeBack);
    this.#updates.set(element, () => {
      element.classList.toggle('tried', this.#tried[group].has(name));
      for (const control of controls) control.show(value());
    });
    return element;
  }

  /** @param {Parameter} param */
  #parameterField({name, value, is_color: isColor}) {
    return this.#field('params', name, name, () => value, {isColor, read: format.readTime});
  }

  /** @param {Tween['roles'][number]} role */
  #roleField({name, count}) {
    return count === undefined ? this.#field('roles', name, `role ${name}`, () => true)
      : this.#field('roles', name, `count of ${name}`, () => [count], {read: wholeUpTo(mostMembers)});
  }

  #chanceField() {
    const element = this.#field('chance', 'seed', 'seed', () => [0], {read: wholeUpTo(mostSeed)});
    element.firstElementChild?.after(button('Roll again', () =>
      this.#set('chance', 'seed', [(this.#seed + 1) % mostSeed])));
    return element;
  }

  /** @param {Actor['name']} name */
  #placeField(name) {
    return this.#field('places', name, name, () => this.#placeOf(name));
  }
}
