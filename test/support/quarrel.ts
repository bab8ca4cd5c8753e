// Four Anarchs fight over ground that does not drift: they claim, fill, paint, walk and let go.
import seedrandom from 'seedrandom';
import { apply, step } from '../../shared/game/game.ts';
import { newWorld } from '../../shared/game/world.ts';
import { positionOf } from '../../shared/gurps/world.ts';
import { NO_STANDING_ORDERS } from '../../shared/rules/limbo/standing-orders.ts';
import { add, randomInDisc, scale } from '../../shared/space/vector.ts';

const GM = { role: 'gm' };
export const ARENA_YD = 40;

/** Each call of `next` gives one command, and lets a few seconds pass. `features` are what they also build. */
export function quarrel(seed, features = []) {
  const world = newWorld(seed, { raw: 'soup', drift: false });
  const random = seedrandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const within = (yards) => scale(randomInDisc(random), yards);
  const ids = [0, 1, 2, 3].map((index) => {
    const sheet = { name: `Anarch ${index}`, will: 18, hp: 9000, dr: 99, traits: { Anarch: 1, "Doesn't Breathe": 1 } };
    return apply(world, GM, { do: 'spawn', sheet, player: true, at: within(15), orders: NO_STANDING_ORDERS }).made;
  });
  const fill = () =>
    pick([
      { ground: pick(['earth', 'ice', 'mud', 'none']) },
      { medium: pick(['air', 'air', 'smoke', 'dust']) },
      { ground: 'dust', medium: 'smoke' },
    ]);

  function next() {
    const as = pick(ids);
    const near = () => add(positionOf(world, world.creatures[as]), within(7));
    const paint = () => ({
      do: 'paint',
      as,
      ...(random() < 0.9 && fill()),
      path: [near(), near(), near()],
      width: pick([1, 2, 5]),
    });
    const command = pick([
      () => ({ do: 'grant', who: as, radius: 8 + 17 * random() }),
      () => ({ do: 'move', as, to: within(15) }),
      () => (random() < 0.1 ? { do: 'release', as } : { do: 'shape', as, ...fill() }),
      paint,
      paint,
      ...(features.length > 0 ? [() => ({ do: 'shape', as, feature: pick(features), at: near() })] : []),
    ])();
    const { ok } = apply(world, GM, command);
    step(world, Math.floor(random() * 40));
    return ok;
  }
  return { world, next, within };
}
