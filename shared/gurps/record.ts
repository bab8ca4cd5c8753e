import { idsOf, must, withoutUndefined } from '../core/collections.ts';
import { outlastsUndo, type Cue, type LoggedRoll, type LogLine, type Weight } from '../core/log.ts';
import { stream } from '../core/random.ts';
import type { RuleContext } from './context.ts';
import type { Creature } from './creature.ts';

/** A sentence whose creatures are not yet named, since the name depends on who reads it. */
export type Line = (string | Creature | { gmOnly: string } | { weight: Weight } | Sums)[];

/** Arithmetic that is kept out of the sentence. Players read it only if it is about one of their own. */
interface Sums {
  sums: string;
  of: Creature;
}

type Values = (number | Line[number])[];

const plainLine = (texts: TemplateStringsArray, ...values: Values): Line =>
  texts.flatMap((text, index) => {
    const value = values[index] ?? '';
    return [text, typeof value === 'number' ? String(value) : value];
  });

const weighing =
  (weight: Weight) =>
  (texts: TemplateStringsArray, ...values: Values): Line => [...plainLine(texts, ...values), { weight }];

/** The tag of a sentence. A weight is chosen along with the words, so that it cannot tell a player more than they do. */
export const line = Object.assign(plainLine, {
  death: weighing('death'),
  danger: weighing('danger'),
  feat: weighing('feat'),
  scene: weighing('scene'),
  find: weighing('find'),
  routine: weighing('routine'),
});

/** A roll, and the creature that it could give something away about. */
export interface Roll extends Omit<LoggedRoll, 'who'> {
  by: Creature;
}

const isCreature = (part: Line[number]): part is Creature => typeof part !== 'string' && 'sheet' in part;

const worded = (parts: Line, nameOf: (creature: Creature, opens: boolean) => string): string =>
  parts
    .filter((part) => part !== '')
    .map((part, index) => {
      if (typeof part === 'string') return part;
      if (isCreature(part)) return nameOf(part, index === 0);
      return 'gmOnly' in part ? part.gmOnly : '';
    })
    .join('');

const weightOf = (parts: Line): Weight | undefined =>
  parts.find((part) => typeof part !== 'string' && 'weight' in part)?.weight;

function sumsOf(parts: Line, forPlayers: boolean): Pick<LogLine, 'sums'> {
  const found = parts.find((part) => typeof part !== 'string' && 'sums' in part);
  return found && (!forPlayers || (found.of.player && !found.of.hidden)) ? { sums: found.sums } : {};
}

const logged = ({ by, ...roll }: Roll): LoggedRoll => ({ who: by.sheet.name, ...roll });

type LineText = Pick<LogLine, 'text' | 'rolls' | 'about' | 'sums'>;

function write(
  context: RuleContext,
  rule: string,
  gm: LineText,
  told: LineText | null,
  weight: Weight | undefined,
): void {
  const { tick, logged: count } = context.world;
  const players = context.isPreparing && !outlastsUndo(rule) ? null : told;
  const head = { number: players ? String(++count.open) : `S${++count.secret}`, tick, rule, ...(weight && { weight }) };
  if (players && !outlastsUndo(rule)) context.world.told = count.open;
  context.log.push({ gm: { ...head, ...gm }, players: players && { ...head, ...players } });
}

const creaturesIn = (parts: Line): Creature[] => [...new Set(parts.filter(isCreature))];

const inFull = (parts: Line, rolls: Roll[]): LineText => ({
  text: worded(parts, ({ sheet }) => sheet.name),
  rolls: rolls.map(logged),
  about: idsOf(creaturesIn(parts)),
  ...sumsOf(parts, false),
});

/**
 * G3: logs an event. Players read it if they know of a creature in it. They get no name that they could not know, and
 * none of the dice of the GM's creatures.
 */
export function record(context: RuleContext, rule: string, parts: Line, rolls: Roll[] = []): void {
  const known = creaturesIn(parts).filter((who) => context.isKnown(who));
  const told = {
    about: idsOf(known),
    ...sumsOf(parts, true),
    text: worded(
      parts.filter((part) => typeof part === 'string' || isCreature(part)),
      (who, opens) => (known.includes(who) ? who.sheet.name : `${opens ? 'S' : 's'}omething unseen`),
    ),
    // A key counts a creature's throws, and so would betray the secret ones.
    rolls: rolls.filter(({ by }) => by.player && !by.hidden).map(({ key: _key, ...roll }) => logged(roll)),
  };
  write(context, rule, inFull(parts, rolls), known.length > 0 ? told : null, weightOf(parts));
}

/** Logs an event for the GM alone. That is routine, unless it has dice or a weight of its own. */
export const recordSecret = (context: RuleContext, rule: string, parts: Line, rolls: Roll[] = []): void =>
  write(context, rule, inFull(parts, rolls), null, weightOf(parts) ?? (rolls.length > 0 ? undefined : 'routine'));

interface Announcement {
  rolls?: LoggedRoll[];
  secret?: boolean;
  weight?: Weight;
  /** Whose words or dice they are. */
  speaker?: Creature;
}

/** Logs the same words for everyone who reads them. */
export function announce(
  context: RuleContext,
  rule: string,
  text: string,
  { rolls = [], secret = false, weight, speaker }: Announcement = {},
): void {
  const named = speaker ? [speaker] : [];
  const told = { text, rolls, about: idsOf(named.filter((who) => context.isKnown(who))) };
  write(context, rule, { text, rolls, about: idsOf(named) }, secret ? null : told, weight);
}

/** Logs words for the GM and the players of some characters alone. Their number says nothing of other whispers. */
export function whisper(context: RuleContext, text: string, to: Creature[], rolls: LoggedRoll[] = []): void {
  const { logged: count, secret } = context.world;
  announce(context, 'Chat', text, { rolls, secret: true });
  const entry = must(context.log.at(-1), 'an entry');
  count.whispered = (count.whispered ?? 0) + 1;
  const number = `W${Math.floor(stream(secret, `whisper/${count.whispered}`)() * 1e9)}`;
  entry.players = { ...entry.gm, number, to: idsOf(to) };
}

/** G1: marks the entry just logged as one that stops a skip, if it concerns a player's creature or the whole table. */
export function markImportant(context: RuleContext, ...concerned: Creature[]): void {
  const entry = context.log.at(-1);
  if (entry && (concerned.length === 0 || concerned.some(({ player }) => player))) entry.matters ??= true;
}

/** Marks the entry just logged as one that the GM must see before any more time passes. */
export function markHalting(context: RuleContext): void {
  must(context.log.at(-1), 'an entry').matters = 'halts';
}

interface CueDetails {
  hp?: number;
  winner?: Creature;
  /** Whom it is shown on, if not the first who is named. */
  victim?: Creature;
}

/** Tells the map what to show for the entry just logged. */
export function cue(context: RuleContext, shown: Cue, { hp, winner, victim }: CueDetails = {}): void {
  const { gm, players } = context.log.at(-1) ?? {};
  for (const each of [gm, players]) {
    if (!each || (victim && !each.about.includes(victim.id))) continue;
    if (victim) each.about = [...new Set([victim.id, ...each.about])];
    Object.assign(each, withoutUndefined({ cue: shown, hp, winner: each.about.find((id) => id === winner?.id) }));
  }
}

/** `A, B and C`, as part of a log line. */
export const listed = (creatures: Creature[]): Line =>
  creatures.flatMap((each, index) => [index === 0 ? '' : index === creatures.length - 1 ? ' and ' : ', ', each]);

export const namesOf = (creatures: Creature[]): string => inFull(listed(creatures), []).text;

/** Logs what is the business of a creature's own player, or of the GM alone if it has none. */
export const recordFor = (owner: Creature): typeof record => (owner.player ? record : recordSecret);
