// How the log's lines are grouped for reading, and which of them are new.
import { interestOf, isSecret, isStruck, type LogLine, type Struck } from '../../shared/core/log.ts';

/** A fold shows its newest line, so one of two would hide no more than its own button takes up. */
const LEAST_FOLDED = 3;

/** One line, or a run that is folded. */
export interface Passage {
  /** Newest first. */
  lines: [LogLine, ...LogLine[]];
  struck: boolean;
}

/**
 * Newest first. Routine lines fold, and so do those taken back, but never with each other, nor secret with open ones.
 * With `isHurried`, so does any roll or blow that decides nothing big.
 */
export function passagesOf(log: LogLine[], takenBack: Struck, isHurried = false): Passage[] {
  const runs: (Passage & { kind: string | null })[] = [];
  for (const line of log.toReversed()) {
    const struck = isStruck(line, takenBack);
    const isRoutine = line.weight === 'routine' || (isHurried && !line.weight && line.rule !== 'Chat');
    const kind = struck || isRoutine ? `${struck} ${isSecret(line)}` : null;
    const run = runs.at(-1);
    if (kind && run?.kind === kind) run.lines.push(line);
    else runs.push({ lines: [line], struck, kind });
  }
  return runs.flatMap(({ lines, struck }): Passage[] =>
    lines.length >= LEAST_FOLDED ? [{ lines, struck }] : lines.map((line) => ({ lines: [line], struck })),
  );
}

/** The lines that have been added to a log. One that has been sent afresh shares no line with the old, and has no news. */
export function newsIn(log: LogLine[], before: LogLine[]): LogLine[] {
  const last = before.at(-1);
  return last ? log.slice(log.lastIndexOf(last) + 1 || log.length) : log;
}

/** The lines that say the most, in their order. The later of two equals is the one that is kept. */
export function headlinesOf(lines: LogLine[], count: number): LogLine[] {
  const best = lines.toSorted((a, b) => interestOf(a) - interestOf(b)).slice(-count);
  return lines.filter((line) => best.includes(line));
}
