import seedrandom from 'seedrandom';
import { apply, step } from '../../shared/game/game.ts';
import { newWorld } from '../../shared/game/world.ts';
import { allEdits } from '../../shared/rules/limbo/state.ts';

const KINDS = ['meadow', 'flowers', 'tree', 'sand', 'hut', 'well', 'pond', 'boulders'];

/** 20 holders on a grid, each with 100 features and 9 walkers. */
export function busyWorld() {
  const world = newWorld('bench');
  const random = seedrandom('bench');
  const give = (command) => {
    const applied = apply(world, { role: 'gm' }, command);
    if (!applied.ok) throw new Error(applied.reason);
    return applied.made;
  };
  const traits = { Anarch: 1, "Doesn't Breathe": 1 };
  const near = ({ x, y }) => ({ x: x + (random() - 0.5) * 54, y: y + (random() - 0.5) * 54 });
  const holders = [];
  for (let index = 0; index < 20; index++) {
    const at = { x: (index % 5) * 90 - 180, y: Math.floor(index / 5) * 90 - 90 };
    const as = give({ do: 'spawn', sheet: { name: `Holder ${index}`, iq: 18, traits }, at });
    give({ do: 'grant', who: as, radius: 40 });
    give({ do: 'drift', who: as, heading: 'pinned' });
    holders.push({ as, at });
    for (let count = 0; count < 9; count++)
      give({ do: 'spawn', sheet: { name: `Walker ${index}.${count}`, move: 1, traits }, at: near(at) });
  }
  step(world, 500);
  for (let count = 0; allEdits(world).length < 2000; count++) {
    const { as, at } = holders[count % holders.length];
    give({ do: 'shape', as, feature: KINDS[Math.floor(random() * KINDS.length)], at: near(at) });
  }
  step(world, 500);
  for (const { id, sheet, leg } of Object.values(world.creatures))
    if (sheet.move === 1)
      give({ do: 'move', as: id, to: near({ x: leg.to.x + 60, y: leg.to.y }), on: leg.frame ?? undefined });
  return world;
}
