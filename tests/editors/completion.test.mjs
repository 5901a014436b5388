// What the schemas make an editor offer, in each style of file, both before and after the first letter is typed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import {describe, test} from 'node:test';

import {action, effect, machine, patch, row, state, step, tween} from './places.mjs';
import {editorsWith, KEY, VALUE, writeSchema} from './services.mjs';

const project = fs.readFileSync(new URL('project.yaml', import.meta.url), 'utf8');

const among = (...part) => ({part});
const keys = {[KEY]: null};
const move = {to: {scale: 2}};

/** Each case is its name, a file, and what is offered: a list of everything, or `among` for a part of it. */
function check(title, schema, cases) {
  const editors = editorsWith(schema);
  describe(title, () => {
    for (const [name, data, expected] of cases) {
      test(name, async () => {
        const words = [...(expected.part ?? expected)].sort();
        const actual = {};
        const wanted = {};
        for (const editor of editors) {
          // Whatever the schema, yaml-language-server offers no key within braces until a letter is typed.
          const needsLetter = editor.name === 'flow YAML' && JSON.stringify(data).includes(KEY);
          const letter = words.at(-1)[0];
          for (const typed of needsLetter ? [letter] : ['', letter]) {
            const offers = await editor.offers(data, typed);
            const place = `${editor.name}, after '${typed}'`;
            actual[place] = expected.part ? offers.filter((word) => words.includes(word)) : offers;
            wanted[place] = words;
          }
        }
        assert.deepEqual(actual, wanted);
      });
    }
  });
}

/** Cases for a key that takes one word or a list of them. */
const oneOrMore = (name, file, words) => [
  [name, file(VALUE), words],
  [`${name}, in a list`, file([VALUE]), words],
  [`${name}, later in a list`, file([words.at(-1), VALUE]), words],
];

const eases = among('back_out', 'linear', 'sine_in_out');
const properties = among('opacity', 'position.x');
const builtIn = [
  ["a tween's ease", tween({...move, ease: VALUE}), eases],
  ["a step's ease", step({...move, ease: VALUE}), eases],
  ["a property's own ease", step({to: {scale: {value: 2, ease: VALUE}}}), eases],
  ['the ease of the step under do', step({each: 'all', do: {...move, ease: VALUE}}), eases],
  ['a named ease', {eases: {mine: VALUE}}, eases],
  ['the eases that take arguments', step({...move, ease: keys}), among('back_out', 'spring')],
  ['repeat', step({...move, repeat: VALUE}), ['1', 'forever']],
  ['repeat_mode', step({...move, repeat_mode: VALUE}), ['continue', 'refresh', 'restart', 'yoyo']],
  ["a property's type", {properties: {mine: VALUE}}, among('quat', 'vec3')],
  ["a property's type, in a map", {properties: {mine: {type: VALUE}}}, among('quat', 'vec3')],
  ["a column's type", {effect_columns: {mine: VALUE}}, among('path', 'tween')],
  ["a role's kind", tween({...move, roles: {hand: VALUE}}), ['list', 'one', 'optional']],
  ["a state's type", state({type: VALUE}), ['deep_history', 'final', 'history', 'parallel']],
  ['any, in from', row({from: VALUE}), among('any')],
  ['overflow', effect({overflow: VALUE}), ['oldest', 'reject']],
  ...oneOrMore('inherit', (inherit) => effect({inherit}), ['none', 'rotation', 'scale']),
  ['the sections', keys, among('machines', 'patch', 'tweens')],
  ["a tween's keys", tween(keys), among('extends', 'params', 'to')],
  ["a step's keys", step({...move, ...keys}), among('duration', 'ease')],
  ['the properties to move', step({to: keys}), properties],
  ["the keys of a property's value", step({to: {scale: keys}}), among('ease', 'follow', 'value')],
  ["a state's keys", state(keys), among('enter', 'play')],
  ["the keys of a state's play", state({play: {play: 'pop', ...keys}}), among('speed', 'with')],
  ["a lone action's keys", state({enter: keys}), among('emit', 'spawn')],
  ["a row's keys", row(keys), among('event', 'to')],
  ["an effect's keys", effect(keys), among('duration', 'tween')],
  ['an ease beside extends', tween({extends: 'pop', ease: VALUE}), eases],
  ['a keyword in a patch', patch({effects: {spark: {overflow: VALUE}}}), ['oldest', 'reject']],
  ['a boolean in a patch', patch({effects: {spark: {loop: VALUE}}}), ['false', 'true']],
  ['an ease in the steps of a patch', patch(step({...move, ease: VALUE})), eases],
  ['the eases that take arguments, in a patch', patch(tween({ease: keys})), among('back_out', 'spring')],
  ...oneOrMore('inherit in a patch', (inherit) => patch({effects: {spark: {inherit}}}), ['none', 'rotation', 'scale']),
  ['a named ease in a patch', patch({eases: {snappy: VALUE}}), eases],
  ['the properties in a patch', patch(tween({to: keys})), properties],
  ["a state's keys in a patch", patch(state(keys)), among('enter', 'play')],
];

const tweens = ['fade', 'pop'];
const effects = ['smoke', 'spark'];
const machines = ['door', 'latch'];
const states = ['closed', 'open', 'stuck'];
const events = ['knock', 'push'];
const own = [
  ['its own ease', step({...move, ease: VALUE}), among('snappy')],
  ['its own property', step({to: keys}), among('glow')],
  ["a tween's play", tween({play: VALUE}), tweens],
  ["a step's play", step({play: VALUE}), tweens],
  ["a step's spawn", step({spawn: VALUE}), effects],
  ["a step's target", step({...move, target: VALUE}), ['hand']],
  ['each', step({each: VALUE}), ['hand']],
  ['follow', step({to: {position: {follow: VALUE}}}), ['hand']],
  ['the parameters under with', step({play: 'pop', with: keys}), ['size']],
  ['exclusive', tween({...move, exclusive: VALUE}), ['body']],
  ...oneOrMore('tags', (tags) => tween({...move, tags}), ['ui']),
  ...['play', 'stop', 'complete'].map((verb) => [`the action ${verb}`, action({[verb]: VALUE}), tweens]),
  ['the action spawn', action({spawn: VALUE}), effects],
  ['the action call', action({call: VALUE}), ['rumble']],
  ['the action raise', action({raise: VALUE}), events],
  ['the action cancel', action({cancel: VALUE}), ['timer']],
  ['the role that send is to', action({send: 'push', to: VALUE}), ['hand']],
  ['the variables under set', action({set: keys}), ['tries']],
  ['a lone action under then', action({if: 'ready', then: {play: VALUE}}), tweens],
  ['a lone action under enter', state({enter: {spawn: VALUE}}), effects],
  ...oneOrMore("a state's play", (play) => state({play}), tweens),
  ...oneOrMore("a state's spawn", (spawn) => state({spawn}), effects),
  ["a state's play, as an action", state({play: {play: VALUE}}), tweens],
  ['use', state({use: VALUE}), machines],
  ...oneOrMore('from', (from) => row({from}), ['any', ...states]),
  ...oneOrMore('to', (to) => row({to}), states),
  ...oneOrMore('event', (event) => row({event}), events),
  ...oneOrMore("a machine's initial", (initial) => machine({initial}), states),
  ["a state's initial", state({initial: VALUE}), states],
  ["a history state's default", state({type: 'history', default: VALUE}), states],
  ["an effect's tween", effect({tween: VALUE}), tweens],
  ["an effect's group", effect({group: VALUE}), ['impacts']],
  ['res_type', effect({res_type: VALUE}), ['1', 'sprite']],
  ['a row of a keyed table', {effects: {mine: {file_path: 'fx', tween: VALUE}}}, tweens],
  ['a row of a bare table', effect({tween: VALUE}).effects, tweens],
  ['its own columns', effect(keys), among('on_hit', 'surface')],
  ['a column of tweens', effect({on_hit: VALUE}), among(...tweens)],
  ['a column with values', effect({surface: VALUE}), among('stone', 'wood')],
  ['a column of lists, with one effect', effect({leaves: VALUE}), among(...effects)],
  ['a column of lists of effects', effect({leaves: [VALUE]}), among(...effects)],
  ['a column of lists with values', effect({moods: [VALUE]}), among('calm', 'wild')],
  ["a column's default", {effect_columns: {mine: {type: 'tween', default: VALUE}}}, among(...tweens)],
  ['the tween to extend', tween({extends: VALUE}), tweens],
  ['the effect to extend', effect({extends: VALUE}), effects],
  ['the machine to extend', machine({extends: VALUE}), machines],
  ['a name beside extends', effect({extends: 'spark', tween: VALUE}), tweens],
  ['the tweens to patch', patch({tweens: keys}), tweens],
  ['the eases to patch', patch({eases: keys}), ['snappy']],
  ['the effects to patch', patch({effects: keys}), effects],
  ['the effects to patch, in a list', patch({effects: [{id: VALUE}]}), effects],
  ['the groups to patch', patch({effect_groups: keys}), ['impacts']],
  ['the machines to patch', patch({machines: keys}), machines],
  ['a state in a patch', patch(row({to: VALUE})), states],
  ...oneOrMore("a state's play in a patch", (play) => patch(state({play})), tweens),
  ['an action in a patch', patch(action({spawn: VALUE})), effects],
  ['what a table goes into', {tables: [{file: 'a.csv', into: VALUE}]}, ['effects', 'machines.door', 'machines.latch']],
  ["a table's columns", {tables: [{file: 'a.csv', columns: keys}]}, among('file_path', 'on_hit')],
];

check('the plain schema offers', writeSchema(), builtIn);
check("a project's schema offers", writeSchema(project), [...builtIn, ...own]);
check("a project's schema for effect tables offers", writeSchema(project, 'effects.schema.json'), [
  ['a tween', effect({tween: VALUE}).effects, tweens],
  ['a res_type, in a keyed table', {mine: {file_path: 'fx', res_type: VALUE}}, ['1', 'sprite']],
]);

test("a project's schema lists its names a fixed number of times, however many columns take them", () => {
  const mentions = (columns) => {
    const more = Array.from({length: columns}, (_, index) => `  more${index}: {type: effect, list: true}\n`);
    return writeSchema(project.replace('effect_columns:\n', `$&${more.join('')}`)).split('"smoke"').length - 1;
  };
  assert.deepEqual([mentions(0), mentions(20)], [2, 2]);
});
