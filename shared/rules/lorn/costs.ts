import { idsOf, withId } from '../../core/collections.ts';
import { someOf } from '../../core/words.ts';
import { sharing, type Cost } from '../../gurps/refusal.ts';
import { creatureById } from '../../gurps/world.ts';
import type { LornWorld } from './state.ts';

/** The castings and the spells that a command would end. */
export function magicCosts(now: LornWorld, after: LornWorld, minds: (creature: string) => boolean): Cost[] {
  const castings = Object.entries(now.lorn.mages).flatMap(([id, { casting }]) =>
    casting && after.lorn.mages[id]?.casting?.sinceTick !== casting.sinceTick && minds(id)
      ? {
          id: `casting/${id}`,
          text: `The ${casting.spell.name} that ${creatureById(now, id).sheet.name} is casting would come to nothing.`,
        }
      : [],
  );
  const ended = now.lorn.activeSpells.filter(
    ({ id, subject }) => !withId(after.lorn.activeSpells, id) && minds(subject),
  );
  const names = someOf(ended.map(({ name, subject }) => `${name} on ${creatureById(now, subject).sheet.name}`));
  return [...castings, ...sharing('magic', idsOf(ended), `${names} would end.`)];
}
