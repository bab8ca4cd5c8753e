/** Just slower than the 30 frames a second of a phone that is saving power. */
const SLOW_MS = 36;
const FAST_MS = 18;
/** It goes by the middle one of this many paintings, since one hitch says nothing about the chip. */
const SAMPLES = 5;
/** A graphics chip works behind the page, so a painting may hold up any of this many frames. */
const LATE_FRAMES = 3;
/** A slow machine paints once in this many times what a painting takes, or sooner if someone is waiting to see it. */
const REST = 6;
const SHORT_REST = 2;
const LONGEST_REST_MS = 1000;
const FIRST_WAIT = 20;

/** Says when the terrain may be painted again, so that a weak graphics chip gives up motion and stays sharp. */
export class RepaintPace {
  #slow = false;
  /** The longest frame after each of the last few paintings, the latest first. */
  #costsMs: number[] = Array.from({ length: SAMPLES }, () => 0);
  #paintedMs = -Infinity;
  #framesSince = Infinity;
  #fastPaintings = 0;
  #wait = FIRST_WAIT;

  /** Whether motion that is only decoration should stop. */
  get slow(): boolean {
    return this.#slow;
  }

  get #usualMs(): number {
    return this.#costsMs.toSorted((a, b) => a - b)[Math.floor(SAMPLES / 2)] ?? 0;
  }

  /** Takes the time from each chance to draw to the next. */
  observe(intervalMs: number): void {
    if (this.#framesSince++ < LATE_FRAMES) this.#costsMs[0] = Math.max(this.#costsMs[0] ?? 0, intervalMs);
  }

  allows(nowMs: number, awaited: boolean): boolean {
    const usualMs = this.#usualMs;
    const restMs = Math.max(SHORT_REST * usualMs, awaited ? 0 : Math.min(LONGEST_REST_MS, REST * usualMs));
    return !this.#slow || nowMs - this.#paintedMs >= restMs;
  }

  painted(nowMs: number): void {
    const usualMs = this.#usualMs;
    this.#fastPaintings = usualMs < FAST_MS ? this.#fastPaintings + 1 : 0;
    if (usualMs > SLOW_MS) this.#slow = true;
    else if (this.#slow && this.#fastPaintings >= this.#wait) {
      this.#slow = false;
      // Each try at full motion waits longer than the last, so that the picture does not keep starting and stopping.
      this.#wait *= 2;
    }
    this.#costsMs = [0, ...this.#costsMs.slice(0, -1)];
    this.#paintedMs = nowMs;
    this.#framesSince = 0;
  }
}
