// Saved worlds of earlier formats, brought up to the present one.
import { freshStart } from '../gurps/creature.ts';
import { completeSheet } from '../gurps/sheet/sheet.ts';
import { allCreatures } from '../gurps/world.ts';
import { newWorld, RULE_SETS, WORLD_FORMAT, type World } from './world.ts';

/** Takes a world as it was saved, whose type is true only of what its own format had, and may change it. */
export function upgrade(saved: World): World {
  if (saved.format >= WORLD_FORMAT) return saved;
  // Whatever it lacks is as it would be in a new world, and then each rule set mends its own part.
  const fresh = newWorld(saved.secret, saved.rulings);
  const world = { ...fresh, ...saved, format: WORLD_FORMAT, rulings: fresh.rulings };
  for (const creature of allCreatures(world)) {
    const sheet = completeSheet(creature.sheet);
    Object.assign(creature, { ...freshStart(sheet), ...creature, sheet });
  }
  for (let { format } = saved; format < WORLD_FORMAT; format++)
    for (const rules of RULE_SETS) rules.migrations?.[format]?.(world);
  return world;
}
