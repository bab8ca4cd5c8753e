import { creatureId, oneOf } from '../../../core/fields.ts';
import { TICKS_PER_SECOND } from '../../../core/time.ts';
import { tooSoon } from '../../../gurps/combat/seconds.ts';
import { creatureCommand } from '../../../gurps/command.ts';
import { defineSuccessRoll, rollSuccess } from '../../../gurps/dice/deferred-rolls.ts';
import { checkTarget, succeeded } from '../../../gurps/dice/roll.ts';
import { steer } from '../../../gurps/movement/walking.ts';
import { line, record } from '../../../gurps/record.ts';
import { refuse } from '../../../gurps/refusal.ts';
import { visitorOf, type LimboWorld } from '../state.ts';
import { checkHolding } from '../terrain/shaping.ts';
import { terrainUnder } from '../terrain/terrain.ts';
import { controlTest } from './claim-case.ts';

export const TRICKS = ['aid', 'hinder', 'slow'] as const;

export const TRICK = defineSuccessRoll<LimboWorld, { target: string; effect: (typeof TRICKS)[number] }>({
  id: 'trick',
  label: 'a trick',
  resolve(context, { target: targetId, effect }, roll) {
    const target = context.world.creatures[targetId];
    if (!target || !succeeded(roll))
      return record(context, 'L17', line`A trick of ${roll.by} comes to nothing.`, [roll]);
    const visitor = visitorOf(context.world, target);
    if (effect === 'slow') visitor.slowedUntilTick = context.world.tick + TICKS_PER_SECOND;
    else visitor.trickBonus = effect === 'aid' ? 1 : -1;
    steer(context, target);
    const result = {
      aid: '+1 on its next attack or defence',
      hinder: '-1 on its next attack or defence',
      slow: '-1 Move for a second',
    };
    record(context, 'L17', line`${roll.by} shifts the ground under ${target}: ${result[effect]}.`, [roll]);
  },
});

export const trick = creatureCommand({
  about: 'Shifts the ground under someone in the hold, to aid, hinder or slow them.',
  fields: { target: creatureId, effect: oneOf(TRICKS) },
  check(world: LimboWorld, { target: targetId }, holder, queries) {
    const target = world.creatures[targetId];
    const inHold = target && queries.knowsOf(holder, target) && terrainUnder(world, target).hold?.holder === holder.id;
    return (
      checkHolding(world, holder) ??
      (inHold ? undefined : refuse(`They must be in sight, on ground that ${holder.sheet.name} controls.`)) ??
      checkTarget(controlTest(holder)) ??
      (visitorOf(world, holder).spent.includes('trick') ? tooSoon(holder) : undefined)
    );
  },
  run(context, { target, effect }, holder) {
    visitorOf(context.world, holder).spent.push('trick');
    rollSuccess(context, TRICK, { target, effect }, [controlTest(holder)]);
  },
});

export const spendEdge = creatureCommand({
  about: 'Uses up a trick’s bonus, on an attack or a defence that was rolled elsewhere.',
  free: true,
  run: (context, _, creature) => context.emit({ kind: 'engaged', creature }),
});
