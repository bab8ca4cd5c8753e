// L17.
import { z } from 'zod';
import { TICKS_PER_SECOND } from '../../../core/time.ts';
import { creatureCommand, refuse } from '../../../gurps/command.ts';
import { creatureById, positionOf } from '../../../gurps/context.ts';
import { line, record } from '../../../gurps/record.ts';
import { checkTarget, succeeded } from '../../../gurps/dice/roll.ts';
import { tooSoon } from '../../../gurps/combat/seconds.ts';
import { attempt, trial } from '../../../gurps/dice/deferred-rolls.ts';
import { steer } from '../../../gurps/movement/walking.ts';
import { id, oneOf } from '../../../core/fields.ts';
import { controlTest } from './claim.ts';
import { checkHolding } from '../terrain/shaping.ts';
import { perceives } from '../terrain/sight.ts';
import type { LimboPlay, LimboWorld } from '../state.ts';
import { terrainAt } from '../terrain/terrain.ts';

export const TRICKS = ['aid', 'hinder', 'slow'] as const;

const TRICK = trial<LimboWorld, { target: string; effect: (typeof TRICKS)[number] }>({
  id: 'a trick',
  resolve(play, { target: targetId, effect }, roll) {
    const target = play.world.creatures[targetId];
    if (!target || !succeeded(roll)) return record(play, 'L17', line`A trick of ${roll.by} comes to nothing.`, [roll]);
    if (effect === 'slow') target.slowedUntilTick = play.world.tick + TICKS_PER_SECOND;
    else target.edge = effect === 'aid' ? 1 : -1;
    steer(play, target);
    const result = {
      aid: '+1 on its next attack or defence',
      hinder: '-1 on its next attack or defence',
      slow: '-1 Move for a second',
    };
    record(play, 'L17', line`${roll.by} shifts the ground under ${target}: ${result[effect]}.`, [roll]);
  },
});

export const trick = creatureCommand({
  parse: z.strictObject({ target: id, effect: oneOf(TRICKS) }),
  check(world: LimboWorld, { target: targetId }, holder) {
    const target = world.creatures[targetId];
    const known = target && (!holder.player || perceives(world, holder, target));
    const inHold = known && terrainAt(world, positionOf(world, target)).hold?.holder === holder.id;
    return (
      checkHolding(world, holder) ??
      (inHold ? undefined : refuse(`Name someone in sight, on ground that ${holder.sheet.name} controls.`)) ??
      checkTarget(controlTest(holder)) ??
      (holder.spent.includes('trick') ? tooSoon(holder) : undefined)
    );
  },
  run(play, { target, effect }, holder) {
    holder.spent.push('trick');
    attempt(play, TRICK, { target: creatureById(play.world, target).id, effect }, [controlTest(holder)]);
  },
});

/** The attack or defence has been rolled elsewhere, and has used up the trick. */
export const spendEdge = creatureCommand({
  free: true,
  parse: z.strictObject({}),
  run(_play: LimboPlay, _, creature) {
    creature.edge = 0;
  },
});
