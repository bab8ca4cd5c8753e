import { outlastsUndo, type LoggedRoll, type LogLine } from '../core/log.ts';
import type { Creature } from './creature.ts';
import type { Play } from './play.ts';

/** A sentence whose creatures are not yet named, since the name depends on who reads it. */
export type Line = (string | Creature)[];

export const line = (texts: TemplateStringsArray, ...values: (string | number | Creature)[]): Line =>
  texts.flatMap((text, index) => {
    const value = values[index] ?? '';
    return [text, typeof value === 'number' ? String(value) : value];
  });

/** A roll, and the creature that it could give something away about. */
export interface Roll extends Omit<LoggedRoll, 'who'> {
  by: Creature;
}

const worded = (parts: Line, nameOf: (creature: Creature, opens: boolean) => string): string =>
  parts
    .filter((part) => part !== '')
    .map((part, index) => (typeof part === 'string' ? part : nameOf(part, index === 0)))
    .join('');

const logged = ({ by, ...roll }: Roll): LoggedRoll => ({ who: by.sheet.name, ...roll });

type Wording = Pick<LogLine, 'text' | 'rolls' | 'about'>;

function write(play: Play, rule: string, gm: Wording, players: Wording | null): void {
  const { tick, logged: count } = play.world;
  const head = { number: players ? String(++count.open) : `S${++count.secret}`, tick, rule };
  if (players && !outlastsUndo(rule)) play.world.told += 1;
  play.log.push({ gm: { ...head, ...gm }, players: players && { ...head, ...players } });
}

const creaturesIn = (parts: Line): Creature[] => [...new Set(parts.filter((part) => typeof part !== 'string'))];

const inFull = (parts: Line, rolls: Roll[]): Wording => ({
  text: worded(parts, ({ sheet }) => sheet.name),
  rolls: rolls.map(logged),
  about: creaturesIn(parts).map(({ id }) => id),
});

/**
 * G3: logs an event. Players read it if they know of a creature in it. They get no name that they could not know, and
 * none of the dice of the GM's creatures.
 */
export function record(play: Play, rule: string, parts: Line, rolls: Roll[] = []): void {
  const known = new Set(creaturesIn(parts).filter((who) => play.isKnown(who)));
  const told = {
    about: [...known].map(({ id }) => id),
    text: worded(parts, (who, opens) => (known.has(who) ? who.sheet.name : `${opens ? 'S' : 's'}omething unseen`)),
    // A key counts a creature's throws, and so would betray the secret ones.
    rolls: rolls.filter(({ by }) => by.player && known.has(by)).map(({ key: _key, ...roll }) => logged(roll)),
  };
  write(play, rule, inFull(parts, rolls), known.size > 0 ? told : null);
}

/** Logs an event for the GM alone. */
export const recordSecret = (play: Play, rule: string, parts: Line, rolls: Roll[] = []): void =>
  write(play, rule, inFull(parts, rolls), null);

/** Logs something that concerns no creature. */
export const announce = (
  play: Play,
  rule: string,
  text: string,
  { rolls = [] as LoggedRoll[], secret = false } = {},
): void => write(play, rule, { text, rolls, about: [] }, secret ? null : { text, rolls, about: [] });

/** G1: marks the entry just logged as one that stops a skip, if it concerns a player's creature or the whole table. */
export function flag(play: Play, ...concerned: Creature[]): void {
  const entry = play.log.at(-1);
  if (entry && (concerned.length === 0 || concerned.some(({ player }) => player))) entry.matters = true;
}
