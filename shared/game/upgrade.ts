// Saved worlds of earlier formats, brought up to the present one.
import { startOfSecond } from '../core/time.ts';
import { assignColours } from '../gurps/colours.ts';
import { canBecome } from '../gurps/body/conditions.ts';
import { freshStart, type Creature, type Stance } from '../gurps/creature.ts';
import { DEFAULT_STANDING_ORDERS } from '../gurps/standing-orders.ts';
import { completeSheet } from '../gurps/sheet/sheet.ts';
import { DEFAULT_RULINGS } from './rulebook/rule.ts';
import { CONSENT_CHOICES } from '../rules/limbo/holds/consent.ts';
import { newWorld, type World } from './world.ts';

const mapValues = <T>(record: Record<string, T>, change: (value: T) => T): Record<string, T> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

/** Format 2 added fights and two rule sets. Whatever a world of format 1 lacks is as it would be in a new one. */
function fromFormat1(old: World): World {
  const fresh = newWorld(old.secret);
  const complete = (creatures: World['creatures']): World['creatures'] =>
    mapValues(creatures, (creature) => {
      const sheet = completeSheet(creature.sheet);
      const orders = { ...DEFAULT_STANDING_ORDERS, ...creature.orders, asksDefence: creature.player };
      return { ...freshStart(sheet), ...creature, sheet, orders };
    });
  return {
    ...fresh,
    ...old,
    format: 2,
    rulings: { ...fresh.rulings, ...old.rulings },
    creatures: complete(old.creatures),
    bench: complete(old.bench),
  };
}

interface Creature2 {
  stance: { kind: Stance; untilTick: number } | null;
  shock: { fresh: number; lingering: number };
}

function creatureFrom2(old: Creature, tick: number): Creature {
  const { stance, shock } = old as unknown as Creature2;
  const sheet = completeSheet(old.sheet);
  const wounds = [
    { tick: Math.max(0, startOfSecond(tick) - 1), injury: shock.lingering },
    { tick, injury: shock.fresh },
  ];
  const acted = old.spent.includes('maneuver');
  return {
    ...freshStart(sheet),
    ...old,
    sheet,
    fp: old.fp && Math.max(old.fp, 0 - (sheet.fp ?? 0)),
    conditions: old.conditions.filter((each) => canBecome(old, each)),
    spent: acted ? [...old.spent, 'turn'] : old.spent,
    movedSeconds: Math.min(1, old.movedYd / (sheet.move || 1)),
    stance: stance && tick <= stance.untilTick ? stance.kind : null,
    shock: wounds.filter(({ injury }) => injury > 0),
    seconds: { ...old.seconds, dying: 0 },
  };
}

/** Format 3 counts by a creature's own turns, keeps each character's colour, and knows a branch by its last event. */
function fromFormat2(old: World): World {
  const creatures = (all: World['creatures']): World['creatures'] =>
    mapValues(all, (each) => creatureFrom2(each, old.tick));
  const world: World = {
    ...old,
    format: 3,
    told: old.logged.open,
    rulings: { ...DEFAULT_RULINGS, ...old.rulings },
    creatures: creatures(old.creatures),
    bench: creatures(old.bench),
    // An Ask that nobody answered counted as a refusal.
    prompts: old.prompts.map((prompt) =>
      prompt.resume.rule === 'consent' ? { ...prompt, ...CONSENT_CHOICES } : prompt,
    ),
    limbo: { ...old.limbo, visitors: mapValues(old.limbo.visitors, (visitor) => ({ ...visitor, entered: [] })) },
    lorn: { ...old.lorn, mages: mapValues(old.lorn.mages, (mage) => ({ ...mage, drawnTick: old.tick })) },
  };
  assignColours(world);
  return world;
}

const UPGRADES = [fromFormat1, fromFormat2];

/** Takes a world as it was saved, whose type is true only of what its own format had. */
export const upgrade = (saved: World): World =>
  UPGRADES.slice(saved.format - 1).reduce((world, next) => next(world), saved);
