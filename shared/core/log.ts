import { z } from 'zod';
import { id } from './fields.ts';
import { count, list, object, tick } from './saved.ts';
import { formatClock } from './time.ts';

const rollResult = z.enum(['critical success', 'success', 'failure', 'critical failure']);
export type RollResult = z.infer<typeof rollResult>;

export const modifierSchema = object({ reason: z.string(), amount: z.number() });
export type Modifier = z.infer<typeof modifierSchema>;

/** One throw of the dice as the log shows it. */
const loggedRoll = object({
  who: z.string(),
  /** What was rolled against (`IQ`), or for (`1d-1 burning`). */
  label: z.string(),
  count,
  /** Of each die, if not six. */
  sides: count.optional(),
  /** Empty unless the table rolled them. */
  faces: z.array(count),
  total: count,
  how: z.enum(['rolled', 'typed', 'overridden']),
  /** For the GM only: names this throw, for overriding it. */
  key: z.string().optional(),
  /** Absent for damage. The base and the modifiers add up to the target. */
  test: object({
    base: z.number(),
    modifiers: z.array(modifierSchema),
    target: z.number(),
    margin: z.number(),
    result: rollResult,
  }).optional(),
});
export type LoggedRoll = z.infer<typeof loggedRoll>;

const cue = z.enum(['clash', 'attack', 'hit', 'healing', 'turning', 'dust', 'spell']);
export type Cue = z.infer<typeof cue>;

/**
 * How much an event counts in the story, if it is not an ordinary one. A `feat` is ground or a fight won, a `scene`
 * is a turn in the story, such as an arrival, and a `find` is something taken or shown. It says nothing that the line's words do not.
 */
const weight = z.enum(['death', 'danger', 'feat', 'scene', 'find', 'routine']);
export type Weight = z.infer<typeof weight>;

const logLine = object({
  /** `12` for what players may read, `S3` for what only the GM may, and `W` and any digits for a whisper. */
  number: z.string().regex(/^[SW]?\d+$/),
  /** For a whisper: the characters whose players may read it. */
  to: list(id).optional(),
  tick,
  /** The rule's id in docs/rules.md, or `GM`, `Chat` or `Time`. */
  rule: z.string(),
  text: z.string(),
  rolls: z.array(loggedRoll),
  /** How damage came to the injury that the text gives. */
  sums: z.string().optional(),
  /** The ids of the creatures that the text names. Whoever is hit comes first. */
  about: list(id),
  weight: weight.optional(),
  /** What the map shows of it. */
  cue: cue.optional(),
  /** For a cue: the HP lost or regained, or who prevailed in a clash, if the text names them. */
  hp: count.optional(),
  winner: id.optional(),
});
export interface LogLine extends z.infer<typeof logLine> {}

/** An event, worded for each audience at the moment that it happens. */
export const logEntrySchema = object({ gm: logLine, players: logLine.nullable() });

export interface LogEntry extends z.infer<typeof logEntrySchema> {
  /** G1: it stops a skip. One that `halts` stops the clock too, whatever the table's rulings. */
  matters?: true | 'halts';
}

const INTEREST: Record<Weight, number> = { death: 4, danger: 3, feat: 3, scene: 3, find: 3, routine: 0 };

/** How much a line has to say, for where there is room for only some. */
export const interestOf = ({ weight, hp, rolls }: Pick<LogLine, 'weight' | 'hp'> & Partial<LogLine>): number =>
  weight ? INTEREST[weight] : hp || rolls?.length ? 2 : 1;

export const isSecret = ({ number }: LogLine): boolean => number.startsWith('S');

/** Whether the player of that character, or of none, may read one of the players' lines. */
export const isFor = ({ to }: LogLine, character: string | undefined): boolean => !to || to.includes(character ?? '');

const SAYS = ' says: ';

/** The text of a line of chat. */
export const spoken = (who: string, words: string): string => `${who}${SAYS}${words}`;

/** Who said what, if a line is speech. */
export function speechIn({ rule, rolls, text }: LogLine): { who: string; words: string } | undefined {
  const at = rule === 'Chat' && rolls.length === 0 ? text.indexOf(SAYS) : -1;
  return at < 0 ? undefined : { who: text.slice(0, at), words: text.slice(at + SAYS.length) };
}

/** A modifier of 0 is not shown. */
export const counts = ({ amount }: Modifier): boolean => amount !== 0;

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

const ranges = z.array(z.tuple([count, count]));

/** The first and last numbers of each run of log entries that has been taken back. */
export const struckSchema = object({ open: ranges, secret: ranges });
export type Struck = z.infer<typeof struckSchema>;

/** Talk, and the notes of going back and forth, happened whatever was undone. */
export const outlastsUndo = (rule: string): boolean => rule === 'Chat' || rule === 'Time';

const isInRanges = (count: number, runs: Struck['open']): boolean =>
  runs.some(([first, last]) => count >= first && count <= last);

export function isStruck({ number, rule }: LogLine, struck: Struck): boolean {
  const [ranges, count] = number.startsWith('S')
    ? [struck.secret, Number(number.slice(1))]
    : [struck.open, Number(number)];
  return !outlastsUndo(rule) && isInRanges(count, ranges);
}

/** Whether one of the players' lines is left over from a rehearsal, and so is not for them. */
export const isRehearsed = (line: LogLine, { struck, rehearsedTo }: { struck: Struck; rehearsedTo: number }): boolean =>
  Number(line.number) <= rehearsedTo && (line.rule === 'Time' || isInRanges(Number(line.number), struck.open));

export const describeLine = ({ number, tick, rule, text, rolls, sums }: LogLine): string =>
  [
    `${`#${number}`.padEnd(5)} ${formatClock(tick)}  ${rule.padEnd(4)}  ${text}`,
    ...[...rolls.map(describeRoll), ...(sums ? [sums] : [])].map((detail) => `${' '.repeat(23)}${detail}`),
  ]
    // Whatever a name holds, it must not pass for a line of its own.
    .map((each) => each.replaceAll(/\p{Cc}/gu, ' '))
    .join('\n');
