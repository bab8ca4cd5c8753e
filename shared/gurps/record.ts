import type { LoggedRoll } from '../core/log.ts';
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

function write(play: Play, rule: string, parts: Line, rolls: Roll[], known: Set<Creature> | null): void {
  const { tick, logged: count } = play.world;
  const number = known ? String(++count.open) : `S${++count.secret}`;
  const gm = { number, tick, rule, text: worded(parts, ({ sheet }) => sheet.name), rolls: rolls.map(logged) };
  const players = known && {
    ...gm,
    text: worded(parts, (who, opens) => (known.has(who) ? who.sheet.name : `${opens ? 'S' : 's'}omething unseen`)),
    rolls: rolls.filter(({ by }) => by.player && known.has(by)).map(logged),
  };
  play.log.push({ gm, players });
}

/**
 * G3: logs an event. Players read it if they know of a creature in it. They get no name that they could not know, and
 * none of the dice of the GM's creatures.
 */
export function record(play: Play, rule: string, parts: Line, rolls: Roll[] = []): void {
  const known = new Set(parts.filter((part) => typeof part !== 'string').filter((who) => play.isKnown(who)));
  write(play, rule, parts, rolls, known.size > 0 ? known : null);
}

/** Logs an event for the GM alone. */
export const recordSecret = (play: Play, rule: string, parts: Line): void => write(play, rule, parts, [], null);
