import { expect, test } from 'vitest';
import { allAtOnce } from '../../shared/core/steps.ts';
import { askerOf } from '../../shared/game/costs/asker.ts';
import { neighbourhoodOf, OutOfReach, wholeOf } from '../../shared/game/costs/neighbourhood.ts';
import { rehearse, rehearseIn } from '../../shared/game/costs/rehearsal.ts';
import { apply, check, GAME_COMMANDS, step } from '../../shared/game/game.ts';
import { decree, fieldWorld } from '../bench/field.ts';
import { crowd, monkey } from '../support/monkey.ts';
import { costsOf } from '../support/at-once.ts';

const namesIn = ({ world }) => Object.values(world.creatures).map(({ sheet }) => sheet.name);
const player = (creature) => ({ role: 'player', creature });

test('a neighbourhood is an island, and whoever walks toward it or follows someone on it', () => {
  const { world, ids } = fieldWorld(8, 2);
  const around = () => namesIn(neighbourhoodOf(world, [ids[0]]));
  expect(around()).toEqual(['Host 0', 'Guest 1']);
  decree(world, { do: 'orders', as: ids[7], follow: ids[1] });
  expect(around()).toEqual(expect.arrayContaining(['Host 6', 'Guest 7']));
  decree(world, { do: 'stop', as: ids[7] });
  decree(world, { do: 'move', as: ids[2], to: { x: 50, y: 0 } });
  expect(around()).toEqual(['Host 0', 'Guest 1', 'Host 2', 'Guest 3']);
});

test('a copy of it does not pass off someone far away as gone', () => {
  const { world, ids } = fieldWorld(4, 2);
  const { creatures } = neighbourhoodOf(world, [ids[0]]).copy();
  expect(creatures.x00000000000).toBeUndefined();
  expect(() => creatures[ids[2]]).toThrow(OutOfReach);
});

test('10. a command that reaches out of its neighbourhood is still told what it costs there', () => {
  const { world, ids } = fieldWorld(4, 2);
  decree(world, { do: 'release', as: ids[2] });
  const { costs } = costsOf(world, player(ids[0]), { do: 'claim', radius: 200, medium: 'magma' });
  expect(costs.map(({ id }) => id)).toEqual(expect.arrayContaining([`magma/${ids[2]}`, `magma/${ids[3]}`]));
});

test('a rehearsal reads nothing of the ground of islands that are far away', () => {
  const { world, ids } = fieldWorld(8);
  const far = world.limbo.islands[world.creatures[ids[4]].leg.frame];
  const { edits } = far;
  let reads = 0;
  Object.defineProperty(far, 'edits', { enumerable: true, get: () => (reads++, edits) });
  const costs = allAtOnce(
    rehearse(askerOf(world, player(ids[0]), world.creatures[ids[0]]), player(ids[0]), { do: 'release' }),
  );
  expect([costs.map(({ id }) => id), reads]).toEqual([expect.arrayContaining([`raw Limbo/${ids[1]}`]), 0]);
});

test.each(['one', 'two'])('In seeded game %s, a neighbourhood gives the costs that the whole world does', (seed) => {
  const world = crowd(seed);
  for (const [index, { id }] of Object.values(world.creatures).entries()) {
    const at = { x: 400 * (index % 3), y: 3 * index };
    decree(world, { do: 'group', members: [id], at, teleport: true });
    decree(world, { do: 'grant', who: id, radius: 20 });
  }
  const next = monkey(seed);
  const counts = { narrowed: 0, costly: 0 };
  function compare(actor, command) {
    const doer = world.creatures[actor.creature];
    if (!doer || GAME_COMMANDS.get(command.do).rehearse === false || check(world, actor, command)) return;
    const costs = allAtOnce(rehearse(askerOf(world, actor, doer), actor, command));
    expect(costs).toEqual(allAtOnce(rehearseIn(wholeOf(world), askerOf(world, actor, doer), actor, command)));
    const isNarrow = neighbourhoodOf(world, [doer.id]).world !== world;
    counts.narrowed += Number(isNarrow);
    counts.costly += Number(isNarrow && costs.length > 0);
  }

  for (let count = 0; count < 120; count++) {
    const { actor, command, ticks } = next(world);
    // These take in everyone, and so would leave nothing to compare.
    if (['camp', 'startTurns'].includes(command.do)) continue;
    const before = JSON.stringify(world);
    for (const each of [command, { do: 'release' }, { do: 'move', to: { x: 4 * count, y: 0 } }]) compare(actor, each);
    expect(JSON.stringify(world)).toBe(before);
    apply(world, actor, command);
    step(world, ticks);
  }
  expect(counts.narrowed).toBeGreaterThan(30);
  expect(counts.costly).toBeGreaterThan(10);
});
