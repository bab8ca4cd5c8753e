import { Graphics } from 'pixi.js';
import type { Disc } from '../../shared/space/disc.ts';
import { add, distance, scale, type Point } from '../../shared/space/vector.ts';
import type { Camera } from './camera.ts';
import { INK } from './colours.ts';
import type { Labels } from './labels.ts';

const STEP_PX = 9;
const LABEL_TURNS = [0, 0.5, 0.125, 0.875, 0.25, 0.75, 0.375, 0.625];

interface Style {
  colour: string;
  width: number;
  dashed?: boolean;
  glow?: boolean;
  /** Which points of the plane to draw it on. */
  where?: (point: Point) => boolean;
}

/** Draws lines over the terrain, in yards of the plane. */
export class Pen {
  readonly graphics = new Graphics();

  constructor(
    readonly camera: Camera,
    readonly labels: Labels,
  ) {}

  #stroke(runs: Point[][], { colour, width, glow }: Style): void {
    if (runs.length === 0) return;
    const halo = glow ? { color: colour, width: width + 7, alpha: 0.3 } : { color: INK, width: width + 2, alpha: 0.7 };
    for (const stroke of [halo, { color: colour, width }]) {
      for (const points of runs) this.graphics.poly(points, false);
      this.graphics.stroke(stroke);
    }
  }

  line(from: Point, to: Point, style: Style): void {
    this.#stroke([[this.camera.toScreen(from), this.camera.toScreen(to)]], style);
  }

  /** A ring whose size is in pixels, whatever the zoom. */
  mark(at: Point, radiusPx: number, style: Style): void {
    this.ring({ ...at, radiusYd: radiusPx / this.camera.pxPerYd.peek() }, style);
  }

  /** Only the part of a circle near the screen is traced, since a hold can be miles across. */
  ring(disc: Disc, style: Style): void {
    const { camera } = this;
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
      if (
        (style.dashed && step % 2 !== 0) ||
        !camera.shows(at, 2 * STEP_PX) ||
        style.where?.(camera.toPlane(at)) === false
      ) {
        run = null;
        continue;
      }
      if (!run) runs.push((run = [at]));
      run.push(pointAt(step + 1));
    }
    this.#stroke(runs, style);
  }

  /** Names a disc just outside its edge, wherever that is on screen and free. */
  name(key: string, disc: Disc, text: string, colour: string): void {
    const { camera } = this;
    const centre = camera.toScreen(disc);
    const radius = disc.radiusYd * camera.pxPerYd.peek();
    const spots = LABEL_TURNS.map((turns) =>
      add(centre, scale({ x: Math.sin(turns * 2 * Math.PI), y: -Math.cos(turns * 2 * Math.PI) }, radius + 12)),
    ).filter((at) => camera.shows(at, -16));
    if (spots.length > 0)
      this.labels.put(key, text, colour, (half) => spots.filter(({ x }) => x > half && x < camera.width - half));
  }
}
