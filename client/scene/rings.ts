// The lines over the terrain: claimed rings, spreading edges, and what the player is about to do.
import { Graphics } from 'pixi.js';
import { FEATURES } from '../../shared/rules/limbo/features.ts';
import { filledYd, reachYd, shapedYd } from '../../shared/rules/limbo/land.ts';
import { LAYERS } from '../../shared/rules/limbo/state.ts';
import { covers, discAt, sameDisc, shiftDisc, type Disc } from '../../shared/space/disc.ts';
import { inFrame } from '../../shared/space/leg.ts';
import { add, distance, scale, type Point } from '../../shared/space/vector.ts';
import type { Tool } from '../session.ts';
import { capital, holderName, yards } from '../words.ts';
import type { Camera } from './camera.ts';
import { colourOf, INK } from './colours.ts';
import type { Labels } from './labels.ts';
import { positionIn, type Moment } from '../../shared/protocol/moment.ts';

const STEP_PX = 9;
const FRONT = '#fffbe0';

interface Style {
  colour: string;
  width: number;
  dashed?: boolean;
  glow?: boolean;
  /** Which points of the plane to draw it on. */
  where?: (point: Point) => boolean;
}

export class RingLayer {
  readonly graphics = new Graphics();

  /** Only the part of a circle near the screen is traced, since a hold can be miles across. */
  #ring(camera: Camera, disc: Disc, { colour, width, dashed, glow, where }: Style): void {
    const centre = camera.toScreen(disc);
    const radius = disc.radiusYd * camera.pxPerYd.peek();
    const middle = { x: camera.width / 2, y: camera.height / 2 };
    const [away, screenRadius] = [distance(centre, middle), Math.hypot(middle.x, middle.y) + STEP_PX];
    if (radius < 1 || Math.abs(away - radius) > screenRadius) return;
    const steps = 2 * Math.max(16, Math.round((Math.PI * radius) / STEP_PX));
    const stepAngle = (2 * Math.PI) / steps;
    const halfAngle = away > screenRadius ? Math.asin(screenRadius / away) : Math.PI;
    const first = Math.floor((Math.atan2(middle.y - centre.y, middle.x - centre.x) - halfAngle) / stepAngle);
    const pointAt = (step: number): Point =>
      add(centre, scale({ x: Math.cos(step * stepAngle), y: Math.sin(step * stepAngle) }, radius));
    const runs: Point[][] = [];
    let run: Point[] | null = null;
    for (let step = first; step < first + Math.min(steps, (2 * halfAngle) / stepAngle + 2); step++) {
      const at = pointAt(step);
      if ((dashed && step % 2 !== 0) || !camera.shows(at, 2 * STEP_PX) || where?.(camera.toPlane(at)) === false) {
        run = null;
        continue;
      }
      if (!run) runs.push((run = [at]));
      run.push(pointAt(step + 1));
    }
    if (runs.length === 0) return;
    const halo = glow ? { color: colour, width: width + 7, alpha: 0.3 } : { color: INK, width: width + 2, alpha: 0.7 };
    for (const stroke of [halo, { color: colour, width }]) {
      for (const points of runs) this.graphics.poly(points, false);
      this.graphics.stroke(stroke);
    }
  }

  #holds({ view, land, tick }: Moment, camera: Camera, labels: Labels): void {
    for (const [rank, { hold, disc, offset }] of [...land.holds.entries()].toReversed()) {
      const controlled = (point: Point): boolean =>
        !land.holds.slice(0, rank).some((higher) => covers(higher.disc, point));
      const colour = colourOf(view, hold.holder);
      const reach = shapedYd(hold, tick);
      const spreading = land
        .shapesOn(hold.island)
        .filter(({ feature, spread }) => !feature && spread.sinceTick !== null)
        .map((shape) => ({ front: discAt(shape.origin, reachYd(shape.spread, tick)), within: shape.disc }))
        .filter(({ front, within }) => front.radiusYd < within.radiusYd && covers(disc, add(front, offset)))
        .map(({ front }) => shiftDisc(front, offset));
      const filling = LAYERS.map((layer) => discAt(disc, filledYd(hold, layer, tick))).filter(
        (front) => front.radiusYd < hold.radiusYd,
      );
      const fronts = [...spreading, ...filling];
      for (const front of fronts.filter(
        (each, index) => fronts.findIndex((other) => sameDisc(each, other)) === index,
      )) {
        this.#ring(camera, front, {
          colour: FRONT,
          width: 2,
          glow: true,
          where: (at) => covers(disc, at) && controlled(at),
        });
      }
      // Dashes say that the ground inside the ring is claimed, but not all of it shaped.
      this.#ring(camera, disc, { colour, width: 3, dashed: reach < hold.radiusYd, where: controlled });
      this.#ring(camera, disc, { colour, width: 1, dashed: true, where: (at) => !controlled(at) });

      const centre = camera.toScreen(disc);
      const radius = disc.radiusYd * camera.pxPerYd.peek();
      if (radius < 24) continue;
      const text = `${hold.haven ? 'The haven' : capital(holderName(view, hold))} · ${yards(hold.radiusYd)}`;
      labels.put(hold.id, text, colour, (half) =>
        [0, 0.5, 0.125, 0.875, 0.25, 0.75, 0.375, 0.625]
          .map((turns) =>
            add(centre, scale({ x: Math.sin(turns * 2 * Math.PI), y: -Math.cos(turns * 2 * Math.PI) }, radius + 12)),
          )
          .filter((at) => camera.shows(at, -16) && at.x > half && at.x < camera.width - half),
      );
    }
  }

  #path(moment: Moment, camera: Camera): void {
    const { self, frames } = moment.view;
    const position = positionIn(moment, self?.id);
    if (!self?.goal || !position) return;
    const [from, to] = [camera.toScreen(position), camera.toScreen(inFrame(frames, self.goal, null, moment.tick))];
    for (const stroke of [
      { color: INK, width: 4, alpha: 0.5 },
      { color: '#ffffff', width: 1.5 },
    ]) {
      this.graphics.moveTo(from.x, from.y).lineTo(to.x, to.y).circle(to.x, to.y, 5).stroke(stroke);
    }
  }

  #preview({ view, tick }: Moment, camera: Camera, tool: Tool, pointer: Point | null): void {
    const hover = pointer && camera.toPlane(pointer);
    const style = { colour: '#ffffff', width: 2, dashed: true };
    if (tool.kind === 'feature' && hover) this.#ring(camera, discAt(hover, FEATURES[tool.feature].radiusYd), style);
    if (tool.kind !== 'pocket') return;
    const centre = tool.place ? inFrame(view.frames, tool.place, null, tick) : hover;
    if (!centre) return;
    const at = camera.toScreen(centre);
    if (tool.place)
      this.graphics
        .circle(at.x, at.y, Math.min(5000, tool.radius * camera.pxPerYd.peek()))
        .fill({ color: '#ffffff', alpha: 0.3 });
    this.#ring(camera, discAt(centre, tool.radius), style);
  }

  draw(moment: Moment, camera: Camera, labels: Labels, tool: Tool, pointer: Point | null): void {
    this.graphics.clear();
    this.#holds(moment, camera, labels);
    this.#path(moment, camera);
    this.#preview(moment, camera, tool, pointer);
  }
}
