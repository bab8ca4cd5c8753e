import { SmoothGraphics } from 'pixi.js';
import type { Box } from '../../shared/space/box.ts';
import type { Disc } from '../../shared/space/disc.ts';
import { segmentsOf } from '../../shared/space/stroke.ts';
import { add, distance, headingVector, scale, toward, type Point } from '../../shared/space/vector.ts';
import type { Camera } from './camera.ts';
import { INK, WHITE } from './colours.ts';
import type { Labels } from './labels.ts';
import type { PlacedToken } from './token-layout.ts';

const STEP_PX = 9;
/** The sides of a disc that its name may take, best first. */
const LABEL_SIDES = [0, 180, 45, 315, 90, 270, 135, 225].map(headingVector);

export interface LineStyle {
  /** White and two pixels wide, unless these say otherwise. */
  colour?: string;
  width?: number;
  dashed?: boolean;
  glow?: boolean;
  /** Which points of the plane to draw it on. */
  where?: (point: Point) => boolean;
}

/** Draws lines over the terrain, in yards of the plane. */
export class Overlay {
  readonly graphics = new SmoothGraphics();

  constructor(
    readonly camera: Camera,
    readonly labels: Labels,
  ) {}

  #stroke(runs: Point[][], { colour = WHITE, width = 2, glow }: LineStyle = {}): void {
    if (runs.length === 0) return;
    const halo = glow ? { color: colour, width: width + 7, alpha: 0.3 } : { color: INK, width: width + 2, alpha: 0.7 };
    for (const stroke of [halo, { color: colour, width }]) {
      for (const points of runs) this.graphics.poly(points, false);
      this.graphics.stroke(stroke);
    }
  }

  path(points: Point[], style?: LineStyle): void {
    this.lines([points], style);
  }

  /** The outline of a rectangle, where that is near the screen. */
  box([west, south, east, north]: Box, style: LineStyle = {}): void {
    const { camera } = this;
    const [from, to] = [camera.toScreen({ x: west, y: north }), camera.toScreen({ x: east, y: south })];
    const clamp = (px: number, most: number): number => Math.max(-STEP_PX, Math.min(most + STEP_PX, px));
    const [left, right] = [clamp(from.x, camera.width), clamp(to.x, camera.width)];
    const [top, bottom] = [clamp(from.y, camera.height), clamp(to.y, camera.height)];
    const corners = [
      { x: left, y: top },
      { x: right, y: top },
      { x: right, y: bottom },
      { x: left, y: bottom },
      { x: left, y: top },
    ];
    const dashes = (ends: [Point, Point]): Point[][] =>
      Array.from({ length: Math.ceil(distance(...ends) / STEP_PX / 2) }, (_, dash) =>
        [0, 1].map((end) => toward(...ends, Math.min(distance(...ends), (2 * dash + end) * STEP_PX))),
      );
    this.#stroke(style.dashed ? segmentsOf(corners).flatMap(dashes) : [corners], style);
  }

  /** Many straight lines at once. */
  lines(ends: Point[][], style?: LineStyle): void {
    this.#stroke(
      ends.map((points) => points.map((point) => this.camera.toScreen(point))),
      style,
    );
  }

  /** A small square on its corner, whatever the zoom. */
  gem(at: Point, colour: string): void {
    const { x, y } = this.camera.toScreen(at);
    this.graphics
      .poly([x, y - 9, x + 8, y, x, y + 9, x - 8, y])
      .fill(colour)
      .stroke({ color: INK, width: 2, join: 'round' });
  }

  shade(disc: Disc, color = WHITE, alpha = 0.35): void {
    const { x, y } = this.camera.toScreen(disc);
    this.graphics.circle(x, y, Math.min(5000, disc.radiusYd * this.camera.pxPerYd)).fill({ color, alpha });
  }

  /** An arrowhead at a screen point. */
  arrow(at: Point, { x, y }: Point, colour: string): void {
    if (!this.camera.shows(at, 12)) return;
    const corners = (
      [
        [9, 0],
        [-6, 8],
        [-2, 0],
        [-6, -8],
      ] as const
    ).map(([along, across]) => ({ x: at.x + x * along - y * across, y: at.y + y * along + x * across }));
    this.graphics.poly(corners).fill(colour).stroke({ color: INK, width: 1.5, join: 'round' });
  }

  /** A ring whose size is in pixels, whatever the zoom. */
  mark(at: Point, radiusPx: number, style?: LineStyle): void {
    this.ring({ ...at, radiusYd: radiusPx / this.camera.pxPerYd }, style);
  }

  /** A ring that many pixels outside a token. */
  halo({ at, radiusPx }: Pick<PlacedToken, 'at' | 'radiusPx'>, gapPx: number, style?: LineStyle): void {
    this.mark(this.camera.toPlane(at), radiusPx + gapPx, style);
  }

  /** Only the part of a circle near the screen is traced, since a hold can be miles across. */
  ring(disc: Disc, style: LineStyle = {}): void {
    const { camera } = this;
    const centre = camera.toScreen(disc);
    const radius = disc.radiusYd * camera.pxPerYd;
    const { middle } = camera;
    const away = distance(centre, middle);
    const screenRadius = Math.hypot(middle.x, middle.y) + STEP_PX;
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
  name(key: string, disc: Disc, text: string, colour = WHITE): void {
    const { camera } = this;
    const awayYd = disc.radiusYd + 12 / camera.pxPerYd;
    const spots = LABEL_SIDES.map((side) => camera.toScreen(add(disc, scale(side, awayYd)))).filter((at) =>
      camera.shows(at, -16),
    );
    if (spots.length > 0)
      this.labels.put(key, text, colour, (half) => spots.filter(({ x }) => x > half && x < camera.width - half));
  }
}
