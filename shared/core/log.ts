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
  /** Empty when the total was typed in. */
  faces: number[];
  total: number;
  /** Absent for damage. The base and the modifiers add up to the target. */
  test?: { base: number; modifiers: Modifier[]; target: number; margin: number; result: RollResult };
}

export interface LogLine {
  /** `12` for what players may read, `S3` for what only the GM may. */
  number: string;
  tick: number;
  /** The rule's id in docs/rules.md, or `GM`. */
  rule: string;
  text: string;
  rolls: LoggedRoll[];
}

/** An event, worded for each audience at the moment that it happens. */
export interface Entry {
  gm: LogLine;
  players: LogLine | null;
}

export const signed = (amount: number): string => (amount < 0 ? `${amount}` : `+${amount}`);

/** `IQ 14 -1 shock = 13`, or only `IQ 14`. */
export function describeTarget(label: string, test: NonNullable<LoggedRoll['test']>): string {
  const modifiers = test.modifiers.map(({ amount, reason }) => ` ${signed(amount)} ${reason}`).join('');
  return `${label} ${test.base}${modifiers && `${modifiers} = ${test.target}`}`;
}

export function describeRoll({ who, label, faces, total, test }: LoggedRoll): string {
  const dice = `${total} (${faces.join('+') || 'typed'})`;
  if (!test) return `${label}: ${dice}`;
  return `${who}: ${dice} against ${describeTarget(label, test)}, ${test.result}, margin ${signed(test.margin)}`;
}
