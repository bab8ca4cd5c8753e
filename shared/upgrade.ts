// Saved worlds of earlier formats, brought up to the present one.
import { freshStart } from './gurps/creature.ts';
import { USUAL_ORDERS } from './gurps/orders.ts';
import { completeSheet } from './gurps/sheet.ts';
import { newWorld, type World } from './world.ts';

/** Format 2 added fights and two rule sets. Whatever a world of format 1 lacks is as it would be in a new one. */
function fromFormat1(old: World): World {
  const fresh = newWorld(old.secret);
  const complete = (creatures: World['creatures']): World['creatures'] =>
    Object.fromEntries(
      Object.entries(creatures).map(([id, creature]) => {
        const sheet = completeSheet(creature.sheet);
        const orders = { ...USUAL_ORDERS, ...creature.orders, asksDefence: creature.player };
        return [id, { ...freshStart(sheet), ...creature, sheet, orders }];
      }),
    );
  return {
    ...fresh,
    ...old,
    format: 2,
    rulings: { ...fresh.rulings, ...old.rulings },
    creatures: complete(old.creatures),
    bench: complete(old.bench),
  };
}

function fromFormat2(old: World): World {
  const complete = (creatures: World['creatures']): World['creatures'] =>
    Object.fromEntries(
      Object.entries(creatures).map(([id, creature]) => [id, { ...creature, sheet: completeSheet(creature.sheet) }]),
    );
  return { ...old, format: 3, creatures: complete(old.creatures), bench: complete(old.bench) };
}

const UPGRADES = [fromFormat1, fromFormat2];

/** Takes a world as it was saved, whose type is true only of what its own format had. */
export const upgrade = (saved: World): World =>
  UPGRADES.slice(saved.format - 1).reduce((world, next) => next(world), saved);
