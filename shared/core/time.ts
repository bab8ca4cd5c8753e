export const TICKS_PER_SECOND = 10;
export const TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND;

export const secondOf = (tick: number): number => Math.floor(tick / TICKS_PER_SECOND);

/** The tick on which a tick's second began. */
export const startOfSecond = (tick: number): number => tick - (tick % TICKS_PER_SECOND);

/** Reads `10s`, `5m` or `1h30m` as whole seconds. Null if the text is not a duration. */
export function parseDuration(text: string): number | null {
  const match = /^(?:(\d{1,9})\s*h)?\s*(?:(\d{1,9})\s*m)?\s*(?:(\d{1,12})\s*s)?$/i.exec(text.trim());
  if (!match?.[0]) return null;
  return Number(match[1] ?? 0) * 3600 + Number(match[2] ?? 0) * 60 + Number(match[3] ?? 0);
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
