// Whole files around the part that a test is about.
export const tween = (step) => ({tweens: {mine: step}});
export const step = (inner) => tween({sequence: [inner]});
export const machine = (fields) => ({machines: {mine: {states: ['idle'], ...fields}}});
export const state = (fields) => machine({states: {outer: {states: {inner: fields}}}});
export const row = (fields) => machine({transitions: [{from: 'idle', ...fields}]});
export const action = (fields) => row({do: [fields]});
export const effect = (fields) => ({effects: [{id: 'mine', file_path: 'fx', ...fields}]});
export const patch = (file) => ({patch: file});
