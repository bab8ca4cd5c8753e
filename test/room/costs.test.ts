import { expect, test, vi } from 'vitest';
import { SLICE_MS } from '../../shared/table/slices.ts';
import { bench } from '../support/bench.ts';
import { scene } from '../support/scene.ts';

const asPage = (page, command, agreed = []) => page.send(command, undefined, agreed);
const idsIn = ({ costs }) => costs.map(({ id }) => id);

test('a page is asked again if the cost has grown since its yes, and a bot is not asked', async () => {
  const table = scene({ A: { iq: 14 }, B: { at: [30, 0] } }, { raw: 'mud' });
  table.do('gm', { do: 'grant', who: 'A' });
  const { enter } = bench({ world: table.world });
  const [gm, player] = [await enter(), await enter('A')];
  const command = { do: 'claim', radius: 10 };
  const first = await asPage(player, command);
  await gm.do({ do: 'spawn', sheet: { name: 'C' }, player: true, at: { x: -30, y: 0 } });
  const second = await asPage(player, command, idsIn(first));
  expect([first.reason, second.reason]).toEqual(['B would be in raw Limbo.', 'B and C would be in raw Limbo.']);
  expect(player.view.self.hold.radiusYd).toBe(70);
  expect((await asPage(player, command, idsIn(second))).ok).toBe(true);
  expect((await player.send({ do: 'release' })).ok).toBe(true);
});

test('the GM is asked before taking a seat or a character from a player, and once before walking one', async () => {
  const { enter, idOf } = bench({ world: scene({ A: {}, B: {} }).world });
  const [gm] = [await enter(), await enter('A'), await enter('B')];
  const reasons = [];
  for (const command of [
    { do: 'removeSeat', seat: 'A' },
    { do: 'assign', seat: 'B', creature: idOf('A') },
    { do: 'renew' },
    { do: 'remove', who: idOf('B') },
  ])
    reasons.push((await asPage(gm, command)).reason);
  expect(reasons).toEqual([
    'The player of A would lose their seat, and its link would stop working.',
    'The player of A would lose that character.',
    undefined,
    'A player would lose their character, B.',
  ]);
  await gm.do({ do: 'sit', creature: idOf('A') });
  const walk = { do: 'move', as: idOf('A'), to: { x: 3, y: 0 } };
  const asked = await asPage(gm, walk);
  await asPage(gm, walk, idsIn(asked));
  expect([asked.reason, (await asPage(gm, walk)).ok]).toEqual(['A player is playing A.', true]);
});

test('a group of any size is revealed in one step', async () => {
  const names = Array.from({ length: 40 }, (_, index) => `Slaad ${index}`);
  const { enter, idOf } = bench({
    world: scene({ A: {}, ...Object.fromEntries(names.map((name) => [name, { hidden: true }])) }).world,
  });
  const [gm, player] = [await enter(), await enter('A')];
  await gm.do({ do: 'hideGroup', members: names.map(idOf), hidden: false });
  expect(Object.keys(player.view.creatures)).toHaveLength(41);
  await gm.do({ do: 'undo' });
  expect(Object.keys(player.view.creatures)).toHaveLength(1);
});

test.each([
  ['a rehearsal', { do: 'release' }],
  ['twenty previews', { do: 'preview', commands: Array(20).fill({ do: 'release' }) }],
])('other tables get their turn during %s, if it is slow', async (_, command) => {
  const table = scene({ A: {} });
  table.do('gm', { do: 'grant', who: 'A' });
  const { enter, host } = bench({ world: table.world });
  const player = await enter('A');
  host.clock.nowMs = () => (host.nowMs += SLICE_MS);
  const giveWay = vi.spyOn(host.clock, 'giveWay');
  await asPage(player, command);
  expect(giveWay.mock.calls.length).toBeGreaterThan(5);
});
