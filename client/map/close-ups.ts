import type { Camera } from './camera.ts';

/** A zoom that is off by more than this share was set by the user. */
const SLACK = 0.05;

/** Zooms in for as long as any reason lasts, and then goes back. A zoom by hand ends them all, and stays. */
export class CloseUps {
  readonly #zooms = new Map<string, number>();
  #usual = 0;
  #aimed = 0;

  constructor(readonly camera: Camera) {}

  /** `zoomFor` is given the zoom to go back to, and gives the least that this reason needs, or 0 if it is over. */
  set(reason: string, zoomFor: (usual: number) => number): void {
    const { camera } = this;
    if (Math.abs(camera.aimedPxPerYd / this.#aimed - 1) > SLACK) {
      this.#usual = camera.aimedPxPerYd;
      this.#zooms.clear();
    }
    this.#zooms.set(reason, zoomFor(this.#usual));
    camera.glideTo(Math.max(this.#usual, ...this.#zooms.values()));
    this.#aimed = camera.aimedPxPerYd;
  }
}
