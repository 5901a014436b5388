// What the schemas make an editor mark. Offering a value must not change that.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import {test} from 'node:test';

import YAML from 'yaml';

import {action, effect, patch, row, state, step, tween} from './places.mjs';
import {editorsWith, writeSchema} from './services.mjs';

const project = fs.readFileSync(new URL('project.yaml', import.meta.url), 'utf8');
const editors = [...editorsWith(writeSchema()), ...editorsWith(writeSchema(project))];
const move = {to: {scale: 2}};

for (const [name, data] of [
  ['a project that loads', YAML.parse(project)],
  ['a name that is newer than the schema', state({play: ['newer', 7, true], enter: {spawn: 'newer'}})],
  ['what a patch gives a key', patch(tween({to: {scale: null}, ease: [], repeat: 'often'}))],
]) {
  test(`${name} is not marked`, async () => {
    for (const editor of editors) assert.deepEqual(await editor.errors(data), [], editor.name);
  });
}

for (const [name, data, message] of [
  ['a misspelt forever', step({...move, repeat: 'forevr'}), /Valid values: "forever"/],
  ['a repeat of 0', step({...move, repeat: 0}), /minimum of 1/],
  ['a list for an ease', step({...move, ease: ['linear']}), /Expected one of string, number/],
  ['an unknown form of ease', step({...move, ease: {sprung: 1}}), /sprung is not allowed/],
  ['a misspelt built-in ease', {eases: {mine: 'back_ot'}}, /Valid values: .*"back_out"/],
  ['a misspelt inherit', effect({inherit: ['scael']}), /Valid values: "none", "rotation", "scale"/],
  ['a number for a tween', tween(5), /Expected "object/],
  ['a map for a state', row({to: {open: 1}}), /Expected one of string, number/],
  ['an event with a space', action({raise: 'a b'}), /does not match the pattern/],
  ['a key of another kind of step', step({wait: 1, ease: 'linear'}), /does not go with 'wait'/],
  ["another action as a state's play", state({play: {emit: 'a'}}), /Missing property "play"/],
  ["a misspelt key in a state's play", state({play: {paly: 'pop'}}), /paly is not allowed/],
  ['a misspelt key in a patch', patch(tween({durtion: 1})), /durtion is not allowed/],
]) {
  test(`${name} gets one message`, async () => {
    for (const editor of editors) {
      const errors = await editor.errors(data);
      assert.equal(errors.length, 1, `${editor.name}: ${errors}`);
      assert.match(errors[0], message, editor.name);
    }
  });
}
