/** Shares of the screen's resolution, finest first. */
const LEVELS = [1, 0.7, 0.5, 0.35, 0.25];
const WINDOW = 6;
/** Just slower than the 30 frames a second of a phone that is saving power. */
const SLOW_MS = 36;
const FAST_MS = 18;
const FIRST_WAIT_WINDOWS = 30;

/** Chooses how finely to draw the terrain, so that a weak graphics chip gets a softer picture and not a jerky one. */
export class DetailLevel {
  #level = 0;
  #intervals: number[] = [];
  #fastWindows = 0;
  #waitWindows = FIRST_WAIT_WINDOWS;

  get share(): number {
    return LEVELS[this.#level] ?? 1;
  }

  /** Takes the time from one drawn frame to the next chance to draw. */
  observe(intervalMs: number): void {
    if (this.#intervals.push(intervalMs) < WINDOW) return;
    // The longest is left out, since one hitch says nothing about the chip.
    const usualMs = (this.#intervals.reduce((a, b) => a + b) - Math.max(...this.#intervals)) / (WINDOW - 1);
    this.#intervals = [];
    this.#fastWindows = usualMs < FAST_MS ? this.#fastWindows + 1 : 0;
    if (usualMs > SLOW_MS) this.#level = Math.min(LEVELS.length - 1, this.#level + 1);
    else if (this.#level > 0 && this.#fastWindows >= this.#waitWindows) {
      this.#level -= 1;
      this.#fastWindows = 0;
      // Each try at a finer level waits longer than the last, so that the picture does not keep flipping.
      this.#waitWindows *= 2;
    }
  }
}
