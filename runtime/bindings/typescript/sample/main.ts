// A hero and a slime, run by the machines, tweens and effects of data/. The game only walks the slime and deals blows.
import {load, type Machine, type Target, World} from 'kinecue';
import {Application, Container, Graphics} from 'pixi.js';

import {effectLooks, fine} from './effect_looks.js';

/** The data's own properties are bound too, because a figure has fields of their names. */
class Figure extends Container {
  private readonly body = this.addChild(new Container({scale: 1 / fine}));
  private readonly glare: Graphics;
  private readonly blade = new Graphics().rect(0, -4, 70, 8).fill(0xd8dee9);

  constructor(width: number, height: number, color: number, hasSword: boolean) {
    super();
    const outline = () => new Graphics().roundRect(-width / 2, 0, width, height, 24);
    this.glare = outline().fill(0xffffff);
    this.body.addChild(outline().fill(color), this.glare, this.blade);
    Object.assign(this.blade, {x: 20, y: 45, visible: hasSword, angle: 50});
    this.flash = 0;
  }

  get flash(): number {
    return this.glare.alpha;
  }

  set flash(amount: number) {
    this.glare.alpha = amount;
  }

  get lift(): number {
    return this.body.y;
  }

  set lift(height: number) {
    this.body.y = height;
  }

  get sword(): number {
    return this.blade.angle;
  }

  set sword(degrees: number) {
    this.blade.angle = degrees;
  }
}

const element = (id: string) => document.getElementById(id)!;

const app = new Application();
await app.init({width: 800, height: 360, background: 0x232738, antialias: true});
element('stage').append(app.canvas);
// In the data, y is up and the hero is one unit tall.
const scene = app.stage.addChild(new Container({x: 240, y: 300, scale: {x: 90, y: -90}}));
scene.addChild(new Graphics().rect(-10, -1, 20, 1).fill(0x343a52));
const heroFigure = scene.addChild(new Figure(56, 100, 0x5e9cff, true));
const slimeFigure = scene.addChild(new Figure(80, 60, 0x6fd08c, false));
const looks = effectLooks(scene.addChild(new Container()));

const world = new World(await load('data.kcpack'), {backends: {1: looks, 2: looks}});
const hero = world.add(heroFigure);
const slime = world.add(slimeFigure);

/** Brings a figure on, with a new machine. */
function enter(target: Target, x: number, machine: string, roles = {}): Machine {
  target.set('position', [x, 0]);
  target.set('scale', 1);
  target.set('opacity', 1);
  target.play('pop_in');
  return target.start(machine, {roles});
}

let brains = {hero: enter(hero, 0, 'hero'), slime: enter(slime, 4, 'enemy', {foe: hero})};

world.on('emitted', (event) => {
  const damage = event.number('damage');
  const isInReach = slimeFigure.x - heroFigure.x < 1.6;
  if ((event.name === 'strike' && isInReach) || event.name === 'blast') brains.slime.send('hit', {damage, from: 0});
  if (event.name === 'launch') world.effects.spawn('missile', {position: heroFigure.position, roles: {foe: slime}});
  if (event.name === 'hurt') {
    const position = [(event.target!.object as Figure).x, 0.7];
    world.effects.spawn('hit_spark', {position});
    world.effects.spawn('damage', {position, with: {damage}});
  }
});
world.on('machineFinished', (event) => {
  if (event.target === slime) slime.play('coin_burst', {roles: {collector: hero}});
});

element('attack').onclick = () => brains.hero.send('attack');
element('save').onclick = () => {
  const saved = {bytes: world.save(), brains};
  element('restore').removeAttribute('disabled');
  element('restore').onclick = () => {
    world.restore(saved.bytes);
    ({brains} = saved);
  };
};

app.ticker.add(({deltaMS}) => {
  const dt = deltaMS / 1000;
  if (brains.slime.isIn('chase')) slimeFigure.x -= 1.5 * dt;
  brains.slime.set({distance: slimeFigure.x - heroFigure.x, facing: -1});
  if (brains.slime.timeIn('dead') > 2 && brains.slime.stop())
    brains = {...brains, slime: enter(slime, 4, 'enemy', {foe: hero})};
  if (brains.hero.timeIn('dead') > 2 && brains.hero.stop()) brains = {...brains, hero: enter(hero, 0, 'hero')};
  world.update(dt);
  element('status').textContent =
    `Hero: ${brains.hero.get('hp')} hp. Slime: ${brains.slime.get('hp')} hp, ${brains.slime.state}.`;
});
