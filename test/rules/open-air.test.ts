import { expect, test } from 'vitest';
import { apply } from '../../shared/game/game.ts';
import { FEATURES } from '../../shared/rules/limbo/terrain/features.ts';
import { openAirAlong } from '../../shared/rules/limbo/terrain/open-air.ts';
import { landOf, terrainAt } from '../../shared/rules/limbo/terrain/terrain.ts';
import { pointsAlong } from '../../shared/space/stroke.ts';
import { add } from '../../shared/space/vector.ts';
import { ARENA_YD, quarrel } from '../support/quarrel.ts';

test.each(['one', 'two', 'three'])(
  'what passes for open air is so at every point, on ground that is fought over (%s)',
  (seed) => {
    const { world, next, within } = quarrel(seed, ['pond', 'forest', 'stream', 'meadow', 'bridge']);
    const counts = { open: 0, other: 0 };
    const faults = [];
    for (let command = 0; command < 80; command++) {
      next();
      const pocket = { do: 'pocket', substance: 'air', at: within(ARENA_YD), radius: 4, seconds: 9, over: true };
      if (command % 10 === 0) apply(world, { role: 'gm' }, pocket);
      for (let line = 0; line < 200; line++) {
        const from = within(ARENA_YD);
        const to = line % 2 ? from : add(from, within(3));
        const open = openAirAlong(landOf(world), from, to);
        counts[open ? 'open' : 'other']++;
        for (const point of open ? pointsAlong([from, to], 0.2) : []) {
          const { hold, medium, source, feature } = terrainAt(world, point);
          if (hold !== open || medium !== 'air' || source !== 'shaped' || FEATURES[feature]?.slows) faults.push(point);
        }
      }
    }
    expect([faults.length, counts.open > 100, counts.other > 100]).toEqual([0, true, true]);
  },
);
