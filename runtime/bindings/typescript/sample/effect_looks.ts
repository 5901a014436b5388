// Draws the effects of data/. The world says when and where; this says what each looks like.
import type {Backend, Pose} from 'kinecue';
import {Container, Graphics, Text} from 'pixi.js';

/** Shapes are drawn in hundredths of a unit, since PixiJS rounds its curves to whole ones. */
export const fine = 100;

function drawLook(filePath: string): Container {
  const shape = new Graphics();
  if (filePath === 'fx/damage') {
    return new Text({style: {fill: 0xffffff, fontSize: 40, fontWeight: 'bold'}, anchor: 0.5, scale: {x: 1, y: -1}});
  }
  if (filePath.endsWith('coin')) return shape.circle(0, 0, filePath === 'fx/coin' ? 18 : 9).fill(0xffd166);
  if (filePath === 'fx/slash') return shape.arc(20, 0, 75, -1.1, 1.1).stroke({color: 0xffffff, width: 8});
  if (filePath === 'fx/missile') return shape.poly([20, 0, -15, 9, -15, -9]).fill(0x8be9fd);
  return shape.star(0, 0, 8, 35, 12).fill({color: 0xffe9b0, alpha: 0.8});
}

function place(object: Container, pose: Pose): void {
  object.position.copyFrom(pose.position);
  object.scale.set(pose.scale.x / fine, pose.scale.y / fine);
  object.angle = pose.angle;
  object.alpha = pose.opacity;
}

export function effectLooks(layer: Container): Backend<Container> {
  return {
    create: (row) => layer.addChild(new Container({visible: false, children: [drawLook(row.filePath)]})),
    setInstance(object, instance) {
      const [look] = object.children;
      if (look instanceof Text) look.text = instance.target?.get('amount') ?? '';
    },
    start(object, pose) {
      object.visible = true;
      place(object, pose);
    },
    move: place,
    stop: (object) => void (object.visible = false),
    destroy: (object) => object.destroy({children: true}),
  };
}
