export const TICKS_PER_SECOND = 10;
export const TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND;

export const secondOf = (tick: number): number => Math.floor(tick / TICKS_PER_SECOND);

/** The tick on which a tick's second began. */
export const startOfSecond = (tick: number): number => tick - (tick % TICKS_PER_SECOND);

const unit = (digits: number, names: string): string => `(?:(\\d{1,${digits}})\\s*(?:${names})\\.?(?:,|\\s+and)?\\s*)?`;
const DURATION = new RegExp(
  `^${unit(7, 'd|days?')}${unit(9, 'h|hrs?|hours?')}${unit(9, 'm|mins?|minutes?')}${unit(12, 's|secs?|seconds?')}$`,
  'i',
);

/** Reads `10s`, `1h30m`, `10 min` or `1 hour and 5 minutes` as whole seconds. Null if the text is not a duration. */
export function parseDuration(text: string): number | null {
  const [whole, ...counts] = DURATION.exec(text.trim()) ?? [];
  return whole
    ? [86_400, 3600, 60, 1].reduce((sum, seconds, index) => sum + seconds * Number(counts[index] ?? 0), 0)
    : null;
}

export function formatDuration(seconds: number): string {
  const parts = [
    [Math.floor(seconds / 3600), 'h'],
    [Math.floor(seconds / 60) % 60, 'm'],
    [seconds % 60, 's'],
  ] as const;
  return parts.map(([count, unit]) => (count ? `${count}${unit}` : '')).join('') || '0s';
}

const twoDigits = (count: number): string => String(count % 60).padStart(2, '0');

/** Game time as `h:mm:ss`. */
export function formatClock(tick: number): string {
  const seconds = secondOf(tick);
  return `${Math.floor(seconds / 3600)}:${twoDigits(Math.floor(seconds / 60))}:${twoDigits(seconds)}`;
}
