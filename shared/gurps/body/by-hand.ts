// B6, B7: HP and FP that a player marks on their own sheet, for what happens outside the game's own rules.
import { z } from 'zod';
import { oneOf, wholeNumber } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { checkAwake } from '../combat/seconds.ts';
import { creatureCommand } from '../command.ts';
import type { Creature } from '../creature.ts';
import { refuse, type Cost, type Refusal } from '../refusal.ts';
import type { BaseWorld } from '../world.ts';
import { tire } from './fatigue.ts';
import { injure } from './injury.ts';
import { heal, refresh } from './recovery.ts';
import { markedOf, missingOf, POOLS, type Pool } from './pools.ts';

const fields = { points: oneOf(POOLS), amount: wholeNumber(1, LIMITS.points) };

/** Nobody wakes, comes round or rises from the dead by their own word, or gets out of a roll that is waiting. */
function checkMarking(world: BaseWorld, pool: Pool, creature: Creature): Refusal | undefined {
  const { name } = creature.sheet;
  const senseless = checkAwake(creature);
  if (senseless) return refuse(`${senseless.reason} Only the GM can change HP and FP now.`);
  if (creature[pool] === null) return refuse(`${name} never tires.`);
  return world.prompts.some(({ who }) => who === creature.id) ? refuse('Answer the open question first.') : undefined;
}

/** A slip of the thumb can be put right only by someone who is still conscious. */
function dangersOf({ id, sheet, hp, fp }: Creature, pool: Pool, amount: number): Cost[] {
  const hpLeft = hp - (pool === 'hp' ? amount : Math.max(0, amount - Math.max(0, fp ?? 0)));
  const fpLeft = (fp ?? 0) - amount;
  const danger = (kind: string, text: string): Cost[] => [{ id: `${kind}/${id}`, text: `${sheet.name} ${text}.` }];
  if (hpLeft <= -5 * sheet.hp) return danger('death', 'would die');
  if (hpLeft < hp && hpLeft <= 0)
    return danger('wounds', `would be at ${hpLeft} HP, and may ${hpLeft <= -sheet.hp ? 'die' : 'pass out'}`);
  if (hp - hpLeft > sheet.hp / 2)
    return danger('majorWound', 'would take a major wound, and may be knocked down or out');
  return pool === 'fp' && fpLeft <= 0 ? danger('fatigue', 'would have no FP left, and may collapse') : [];
}

const lose = creatureCommand({
  about: 'Takes HP or FP off one’s own character, with all that follows from injury or fatigue.',
  label: 'Lose HP or FP',
  free: true,
  fields,
  check: (world: BaseWorld, { points }, creature) => checkMarking(world, points, creature),
  costs: (_queries, { points, amount }, creature) => dangersOf(creature, points, amount),
  run(context, { points, amount }, creature) {
    const others = (pool: Pool): number => missingOf(creature, pool) - markedOf(creature, pool);
    const before = { hp: others('hp'), fp: others('fp') };
    if (points === 'hp') injure(context, creature, amount, 'a wound marked by hand');
    else tire(context, creature, 'effort marked by hand', amount);
    creature.marked = { hp: missingOf(creature, 'hp') - before.hp, fp: missingOf(creature, 'fp') - before.fp };
  },
});

const regain = creatureCommand({
  about:
    'Gives one’s own character HP or FP back, up to its full. With no GM at the table, a player regains only what was taken off by lose.',
  label: 'Regain HP or FP',
  rehearse: false,
  free: true,
  fields,
  check: (world: BaseWorld, { points }, creature) =>
    checkMarking(world, points, creature) ??
    (missingOf(creature, points) > 0 ? undefined : refuse(`${creature.sheet.name} has full ${points.toUpperCase()}.`)),
  run(context, { points, amount }, creature) {
    const left = (pool: Pool): number => Math.max(0, markedOf(creature, pool) - (pool === points ? amount : 0));
    creature.marked = { hp: left('hp'), fp: left('fp') };
    if (points === 'hp') heal(context, creature, amount, 'B10', ', marked by hand');
    else refresh(context, creature, amount, 'B10', ', marked by hand');
  },
});

export const byHandCommands = { lose, regain };

const regaining = z.object(fields);

/** For a player's `regain` while no GM is there to see it. Otherwise nothing in the game could hurt them. */
export function checkUnwatched(creature: Creature | undefined, command: unknown): Refusal | undefined {
  const { points, amount = 0 } = regaining.safeParse(command).data ?? {};
  if (!creature || !points) return undefined;
  const marked = markedOf(creature, points);
  const unit = points.toUpperCase();
  return Math.min(amount, missingOf(creature, points)) > marked
    ? refuse(`With no GM here, you can regain only the ${unit} that you took off yourself: ${marked || 'none'} now.`)
    : undefined;
}
