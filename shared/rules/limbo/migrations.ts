// Limbo's part of bringing a saved world up to the present format. Each goes by the format that it starts from.
import { removeWhere } from '../../core/collections.ts';
import { takeKey } from '../../core/saved.ts';
import { allCreatures } from '../../gurps/world.ts';
import { stillFrame } from '../../space/leg.ts';
import { ORIGIN } from '../../space/vector.ts';
import { restartStorms } from './raw/migrations.ts';
import { setOrders } from './standing-orders.ts';
import { barePlace, newVisitor, type LimboWorld } from './state.ts';
import { bakeOldEdits } from './terrain/migration.ts';

export const limboMigrations = {
  /** In format 2, an Ask that nobody answered counted as a refusal. */
  2({ prompts }: LimboWorld): void {
    for (const prompt of prompts) {
      if (prompt.resume.rule === 'consent')
        Object.assign(prompt, { options: ['Consent', 'Refuse', 'Not now'], default: 'Not now' });
    }
  },

  /** Up to format 3, these lay on the creature itself. */
  3(world: LimboWorld): void {
    const { visitors } = world.limbo;
    for (const creature of allCreatures(world)) {
      const visitor = (visitors[creature.id] = { ...newVisitor(), ...visitors[creature.id] });
      visitor.trickBonus = takeKey(creature, 'edge') ?? 0;
      visitor.slowedUntilTick = takeKey(creature, 'slowedUntilTick') ?? 0;
      visitor.herd = takeKey(creature, 'herd') ?? null;
      visitor.spent = removeWhere<string>(
        creature.spent,
        (each) => each === 'free claim' || each === 'trick',
      ) as typeof visitor.spent;
      // The base rules have left all of the orders on the creature, and this sorts them.
      setOrders(world, creature);
      if (creature.goal && 'landmark' in creature.goal) creature.goal.toward = takeKey(creature.goal, 'landmark');
    }
  },

  4(world: LimboWorld): void {
    restartStorms(world);
    bakeOldEdits(world);
  },

  /** Format 6 gives the GM's creatures sides, by how they behave. */
  5(world: LimboWorld): void {
    for (const creature of allCreatures(world)) {
      const { id, hidden, sheet, policy, standingOrders } = creature;
      const fights = standingOrders.fights === 'any' || standingOrders.foe !== null;
      const isHostile = hidden || sheet.undead || fights || policy === 'raider' || policy === 'prowler';
      creature.side = id === world.limbo.keeper ? 'friend' : isHostile ? 'foe' : 'neutral';
    }
  },

  /** Format 8 makes each landmark a place, with a frame of its own. */
  7(world: LimboWorld): void {
    for (const landmark of world.limbo.landmarks) {
      Object.assign(landmark, barePlace());
      world.frames[landmark.id] = stillFrame(ORIGIN);
    }
  },
  8({ limbo }: LimboWorld): void {
    for (const { standingOrders } of Object.values(limbo.visitors)) standingOrders.duelFp = 0;
  },
};
