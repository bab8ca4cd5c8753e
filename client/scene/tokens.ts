import { Container, Graphics, Text } from 'pixi.js';
import type { CreatureView } from '../../shared/protocol/view.ts';
import { onPlane } from '../../shared/space/leg.ts';
import { distance, type Point } from '../../shared/space/vector.ts';
import type { Camera } from './camera.ts';
import { colourOf, INK } from './colours.ts';
import { FONT, type Labels } from './labels.ts';
import type { Moment } from '../../shared/protocol/moment.ts';
import { Pool } from './pool.ts';

const DRAWN_PX = 24;

const radiusPx = (camera: Camera): number => Math.min(DRAWN_PX, Math.max(8, 7 + camera.pxPerYd.peek() * 0.55));

/** Players' characters are round, and the GM's creatures six-sided. */
function makeToken({ name, player }: CreatureView, colour: string, played: boolean): Container {
  const body = new Graphics();
  const outline = (radius: number): Graphics =>
    player ? body.circle(0, 0, radius) : body.regularPoly(0, 0, radius * 1.1, 6);
  if (played)
    outline(DRAWN_PX + 7)
      .fill('#ffffff')
      .stroke({ color: INK, width: 2 });
  outline(DRAWN_PX).fill(colour).stroke({ color: INK, width: 4 });
  const [initial] = new Intl.Segmenter().segment(name.replace(/^the\s+/i, ''));
  const style = { fontFamily: FONT, fontSize: 28, fontWeight: '700', fill: INK } as const;
  return new Container({ children: [body, new Text({ text: initial?.segment.toUpperCase(), style, anchor: 0.5 })] });
}

function onScreen({ view, tick }: Moment, camera: Camera): { id: string; creature: CreatureView; at: Point }[] {
  return Object.entries(view.creatures)
    .map(([id, creature]) => ({ id, creature, at: camera.toScreen(onPlane(view.frames, creature.leg, tick)) }))
    .filter(({ at }) => camera.shows(at, 60))
    .toSorted((a, b) => Number(a.id === view.self?.id) - Number(b.id === view.self?.id));
}

/** The creature under a screen point. */
export const tokenAt = (moment: Moment, camera: Camera, point: Point): string | undefined =>
  onScreen(moment, camera)
    .filter(({ at }) => distance(at, point) <= radiusPx(camera) + 4)
    .toSorted((a, b) => distance(a.at, point) - distance(b.at, point))[0]?.id;

export class TokenLayer {
  readonly pool = new Pool<Container>();

  draw(moment: Moment, camera: Camera, labels: Labels): void {
    const { view } = moment;
    const radius = radiusPx(camera);
    const tokens = onScreen(moment, camera);
    for (const { id, creature, at } of tokens) {
      const [colour, played] = [colourOf(view, id), id === view.self?.id];
      const token = this.pool.take(`${id}/${colour}/${played}/${creature.name}`, () =>
        makeToken(creature, colour, played),
      );
      token.position.copyFrom(at);
      token.scale.set(radius / DRAWN_PX);
      token.alpha = creature.secrets?.hidden || creature.conditions.includes('dead') ? 0.55 : 1;
      token.angle = creature.conditions.some((each) => each !== 'coughing' && each !== 'stunned') ? 90 : 0;
      labels.reserve(at, radius - 1);
    }
    for (const { id, creature, at } of tokens.toReversed()) {
      const notes = creature.conditions.includes('dead') ? ['dead'] : creature.conditions;
      const state = [...(creature.secrets?.hidden ? ['hidden'] : []), ...notes].join(', ');
      labels.put(id, state ? `${creature.name} (${state})` : creature.name, '#ffffff', (half) => [
        { x: at.x, y: at.y + radius + 11 },
        { x: at.x, y: at.y - radius - 11 },
        { x: at.x + radius + 4 + half, y: at.y },
        { x: at.x - radius - 4 - half, y: at.y },
        { x: at.x, y: at.y + radius + 26 },
        { x: at.x, y: at.y - radius - 26 },
      ]);
    }
    this.pool.sweep();
  }
}
