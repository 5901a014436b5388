// What the tests of the TypeScript package share. tools/scripts/typescript.sh builds it and runs them.
import {load, World} from '../../runtime/bindings/typescript/dist/node.js';

export * from '../../runtime/bindings/typescript/dist/node.js';

// PixiJS asks for this as it loads, and Node has it only from version 21.
globalThis.navigator ??= {userAgent: ''};

/** A module of one of the package's development dependencies. */
export const dependency = (path) => import(`../../runtime/bindings/typescript/node_modules/${path}`);

export const game = `
properties: {gold: int, visible: {type: bool, default: true}}
host: {eases: [mine], actions: [roar], guards: [is_ready]}
effect_columns: {sound: string, hits: {type: time, list: true}, tint: color}
tweens:
  slide: {params: {goal: 8}, to: {position.x: $goal}, duration: 1, tags: [ui]}
  pop: {from: {scale: 0, opacity: 0}, duration: 1}
  ping: {roles: [foe], sequence: [{wait: 0.5}, {emit: half, target: foe, with: {power: 3}}, {wait: 0.5}]}
  deal: {roles: {cards: list}, each: cards, do: {set: {position.y: index + 1}}}
  spin: {by: {angle: 90}, duration: 1, repeat: forever}
  once: {if_playing: ignore, wait: 1}
  curved: {to: {opacity: 0}, duration: 1, ease: mine}
  rise: {by: {position.y: 4}, duration: 1}
  cash_in: {sequence: [{to: {gold: 100}, duration: 1}, {set: {visible: false}}]}
effects:
  - {id: 7, name: spark, file_path: fx/spark, repeat_count: 1, tween: rise, sound: hiss,
     hits: [0.5, 250ms], tint: "#f00"}
  - {id: smoke, file_path: fx/smoke, repeat_count: 0}
machines:
  beast:
    variables: {hp: 3, angry: false}
    states: {calm: {}, wild: {play: pop, enter: {call: roar, with: {volume: hp}}}, dead: {type: final}}
    transitions:
      - {from: calm, event: poke, if: is_ready, to: wild}
      - {from: any, event: hit, do: {set: {hp: hp - event.damage}}}
      - {from: any, if: hp <= 0, to: dead}
`;

export const loadText = (data) => load({name: 'game.yaml', data});

/** A world that ends with the test, and the messages of its errors. */
export async function makeWorld(context, options = {}, data = game) {
  const world = new World(await loadText(data), options);
  context.after(() => world.dispose());
  const errors = [];
  world.on('error', (event) => errors.push(event.message));
  return {world, errors};
}

export const makeSprite = () => ({x: 0, y: 0, alpha: 1, rotation: 0, scale: {x: 1, y: 1}});

/** The errors that the work leaves uncaught. */
export function thrownBy(context, work) {
  const thrown = [];
  const mock = context.mock.method(globalThis, 'queueMicrotask', (task) => {
    try {
      task();
    } catch (error) {
      thrown.push(error.message);
    }
  });
  work();
  mock.mock.restore();
  return thrown;
}
