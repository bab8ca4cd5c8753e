import { formatClock } from './time.ts';

export type RollResult = 'critical success' | 'success' | 'failure' | 'critical failure';

export interface Modifier {
  reason: string;
  amount: number;
}

/** One throw of the dice as the log shows it. */
export interface LoggedRoll {
  who: string;
  /** What was rolled against (`IQ`), or for (`1d-1 burning`). */
  label: string;
  count: number;
  /** Of each die, if not six. */
  sides?: number;
  /** Empty unless the table rolled them. */
  faces: number[];
  total: number;
  how: 'rolled' | 'typed' | 'overridden';
  /** For the GM only: names this throw, for overriding it. */
  key?: string;
  /** Absent for damage. The base and the modifiers add up to the target. */
  test?: { base: number; modifiers: Modifier[]; target: number; margin: number; result: RollResult };
}

export const CUES = ['clash', 'attack', 'hit', 'turning', 'dust', 'spell'] as const;
export type Cue = (typeof CUES)[number];

export interface LogLine {
  /** `12` for what players may read, `S3` for what only the GM may. */
  number: string;
  tick: number;
  /** The rule's id in docs/rules.md, or `GM`, `Chat` or `Time`. */
  rule: string;
  text: string;
  rolls: LoggedRoll[];
  /** The ids of the creatures that the text names. */
  about: string[];
  /** What the map shows of it. */
  cue?: Cue;
}

/** An event, worded for each audience at the moment that it happens. */
export interface LogEntry {
  gm: LogLine;
  players: LogLine | null;
  /** G1: it stops a skip. */
  matters?: true;
}

export const signed = (amount: number): string => (amount < 0 ? `${amount}` : `+${amount}`);

/** `IQ 14 -1 shock = 13`, or only `IQ 14`. */
export function describeTarget(label: string, test: { base: number; modifiers: Modifier[]; target: number }): string {
  const modifiers = test.modifiers.map(({ amount, reason }) => ` ${signed(amount)} ${reason}`).join('');
  return `${label} ${test.base}${modifiers && `${modifiers} = ${test.target}`}`;
}

export function describeRoll({ who, label, faces, total, how, test }: LoggedRoll): string {
  const dice = `${total} (${faces.join('+') || how})`;
  if (!test) return `${label}: ${dice}`;
  return `${who}: ${dice} against ${describeTarget(label, test)}, ${test.result}, margin ${signed(test.margin)}`;
}

export type Struck = Record<'open' | 'secret', [first: number, last: number][]>;

/** Talk, and the notes of going back and forth, happened whatever was undone. */
export const outlastsUndo = (rule: string): boolean => rule === 'Chat' || rule === 'Time';

export function isStruck({ number, rule }: LogLine, struck: Struck): boolean {
  const [ranges, count] = number.startsWith('S')
    ? [struck.secret, Number(number.slice(1))]
    : [struck.open, Number(number)];
  return !outlastsUndo(rule) && ranges.some(([first, last]) => count >= first && count <= last);
}

export const describeLine = ({ number, tick, rule, text, rolls }: LogLine): string =>
  [
    `${`#${number}`.padEnd(5)} ${formatClock(tick)}  ${rule.padEnd(4)}  ${text}`,
    ...rolls.map((roll) => `${' '.repeat(23)}${describeRoll(roll)}`),
  ]
    // Whatever a name holds, it must not pass for a line of its own.
    .map((each) => each.replaceAll(/\p{Cc}/gu, ' '))
    .join('\n');
