// The base rules' part of bringing a saved world up to the present format. Each goes by the format that it starts from.
import { takeKey } from '../core/saved.ts';
import { startOfSecond } from '../core/time.ts';
import { canBecome } from './body/conditions.ts';
import type { Stance } from './creature.ts';
import { keepTurns } from './movement/migration.ts';
import { assignColours } from './roster.ts';
import { allCreatures, type BaseWorld } from './world.ts';

interface Format2Creature {
  stance: { kind: Stance; untilTick: number } | null;
  shock: { fresh: number; lingering: number };
}

/** `controlOfLimbo` for `control of Limbo`, and `majorWound` for `a major wound`. */
const promptId = (sentence: string): string =>
  sentence.replaceAll(/\b(an?|the) /g, '').replaceAll(/ (.)/g, (_, initial: string) => initial.toUpperCase());

/** `parry-retreat-11` for `Parry + retreat 11`. */
const optionId = (label: string): string => label.toLowerCase().replaceAll(/ \+ | /g, '-');

export const baseMigrations = {
  /** Format 2 added fights, in which only players are asked for their defences. */
  1(world: BaseWorld): void {
    for (const creature of allCreatures(world)) creature.standingOrders.asksDefence = creature.player;
  },

  /** Format 3 counts by a creature's own turns, keeps each character's colour, and knows a branch by its last event. */
  2(world: BaseWorld): void {
    const { tick } = world;
    for (const creature of allCreatures(world)) {
      const { stance, shock } = creature as unknown as Format2Creature;
      const { sheet, fp, spent } = creature;
      creature.fp = fp && Math.max(fp, 0 - (sheet.fp ?? 0));
      creature.conditions = creature.conditions.filter((each) => canBecome(creature, each));
      if (spent.includes('maneuver')) spent.push('turn');
      creature.movedSeconds = Math.min(1, creature.movedYd / (sheet.move || 1));
      creature.stance = stance && tick <= stance.untilTick ? stance.kind : null;
      creature.shock = [
        { tick: Math.max(0, startOfSecond(tick) - 1), injury: shock.lingering },
        { tick, injury: shock.fresh },
      ].filter(({ injury }) => injury > 0);
      creature.seconds.dying = 0;
    }
    world.told = world.logged.open;
    assignColours(world);
  },

  /** Format 4 has plainer names, and knows prompts and their options by ids rather than by their words. */
  3(world: BaseWorld): void {
    for (const creature of allCreatures(world)) {
      Object.assign(creature.standingOrders, takeKey(creature, 'orders'));
      Object.assign(creature.statModifiers, takeKey(creature, 'boons'));
    }
    for (const plan of world.plans) plan.command = takeKey(plan, 'order') ?? {};
    for (const prompt of world.prompts) {
      prompt.resume.rule = promptId(prompt.resume.rule);
      prompt.labels = Object.fromEntries(prompt.options.map((label) => [optionId(label), label]));
      prompt.options = Object.keys(prompt.labels);
      prompt.default = optionId(prompt.default);
    }
  },

  /** Format 5 keeps the next turns of a walk. */
  4(world: BaseWorld): void {
    keepTurns(world);
  },
  /** Format 7 has tactics among the standing orders, and held turns. */
  6(world: BaseWorld): void {
    for (const { standingOrders } of allCreatures(world)) Object.assign(standingOrders, { tactics: null, aimTurns: 0 });
    if (world.turns) Object.assign(world.turns, { held: [], late: false, asked: false });
  },
};
