import { signal } from '@preact/signals';
import type { Disc } from '../../shared/space/disc.ts';
import { frameOffset, inFrame, type FramePoint, type Frames } from '../../shared/space/leg.ts';
import { add, between, distance, ORIGIN, subtract, type Point } from '../../shared/space/vector.ts';

const CLOSEST_PX_PER_YD = 120;
const FURTHEST_PX_PER_YD = 0.004;

const allowedZoom = (pxPerYd: number): number => Math.min(CLOSEST_PX_PER_YD, Math.max(FURTHEST_PX_PER_YD, pxPerYd));

/** Which part of the plane is on screen. Screen points are CSS pixels, with y down. */
export class Camera {
  /** Whether it keeps to the played creature, or failing that the party. */
  readonly following = signal(true);
  /** Pixels a yard, for what has to follow it. */
  readonly zoom = signal(8);
  width = 1;
  height = 1;
  centre: Point = ORIGIN;
  /** It rides an island's frame, so that the island stands still on screen while the plane slides by. */
  #anchor: FramePoint = { frame: null, at: ORIGIN };
  #placed = false;
  /** The zoom that is still to be glided through. */
  #glide = 1;

  update(frames: Frames, tick: number, subject: FramePoint | null, elapsedMs: number): void {
    const step = Math.abs(Math.log(this.#glide)) < 0.01 ? this.#glide : this.#glide ** (1 - Math.exp(-elapsedMs / 90));
    if (step !== 1) this.zoomBy(step);
    this.#glide /= step;
    const anchor = this.#anchor;
    if (anchor.frame !== null && !frames[anchor.frame]) this.#anchor = { frame: null, at: this.centre };
    if (subject && this.following.value) {
      const at = inFrame(frames, this.#anchor, subject.frame, tick);
      // After an undo or a teleport, it is better to be there than to fly there.
      const near = this.#placed && distance(at, subject.at) * this.pxPerYd < 2 * this.width;
      const share = near ? 1 - Math.exp(-elapsedMs / 120) : 1;
      this.#anchor = { frame: subject.frame, at: between(at, subject.at, share) };
      this.#placed = true;
    }
    this.centre = add(this.#anchor.at, frameOffset(frames, this.#anchor.frame, tick));
  }

  toScreen({ x, y }: Point): Point {
    const scale = this.pxPerYd;
    return { x: this.width / 2 + (x - this.centre.x) * scale, y: this.height / 2 - (y - this.centre.y) * scale };
  }

  toPlane({ x, y }: Point): Point {
    const scale = this.pxPerYd;
    return { x: this.centre.x + (x - this.width / 2) / scale, y: this.centre.y - (y - this.height / 2) / scale };
  }

  get pxPerYd(): number {
    return this.zoom.peek();
  }

  /** What the zoom will be when it has stopped gliding. */
  get aimedPxPerYd(): number {
    return allowedZoom(this.pxPerYd * this.#glide);
  }

  /** The middle of the screen. */
  get middle(): Point {
    return { x: this.width / 2, y: this.height / 2 };
  }

  /** The frame that it rides. */
  get frame(): string | null {
    return this.#anchor.frame;
  }

  shows({ x, y }: Point, marginPx: number): boolean {
    return x > -marginPx && y > -marginPx && x < this.width + marginPx && y < this.height + marginPx;
  }

  /** It errs toward yes. */
  showsPartOf(disc: Disc): boolean {
    return distance(disc, this.centre) < disc.radiusYd + Math.hypot(this.width, this.height) / 2 / this.pxPerYd;
  }

  goTo(place: FramePoint): void {
    this.#anchor = place;
    this.following.value = false;
  }

  panBy(pixels: Point): void {
    const scale = this.pxPerYd;
    const by = { x: -pixels.x / scale, y: pixels.y / scale };
    this.#anchor = { frame: this.#anchor.frame, at: add(this.#anchor.at, by) };
    this.centre = add(this.centre, by);
    this.following.value = false;
  }

  /** Zooms about a screen point, or about the middle while following. */
  zoomBy(factor: number, about?: Point): void {
    const fixed = about && !this.following.value && this.toPlane(about);
    this.zoom.value = allowedZoom(this.zoom.value * factor);
    if (fixed) this.panBy(subtract(about, this.toScreen(fixed)));
  }

  /** Zooms over the next few frames. */
  glideBy(factor: number): void {
    this.#glide *= factor;
  }

  glideTo(pxPerYd: number): void {
    this.#glide = pxPerYd / this.pxPerYd;
  }

  zoomToFit(radiusYd: number): number {
    return Math.min(this.width, this.height) / (2.3 * radiusYd);
  }

  fit(radiusYd: number): void {
    this.glideTo(this.zoomToFit(radiusYd));
  }
}
