import { expect, test } from 'vitest';
import { BOTS } from '../../shared/bots/index.ts';
import { commandsFrom } from '../../shared/game/bot-seat.ts';
import { stream } from '../../shared/core/random.ts';
import { apply } from '../../shared/game/game.ts';
import { FEATURES } from '../../shared/rules/limbo/terrain/features.ts';
import { scene } from '../support/scene.ts';

function withBot(policy, creatures, rulings, sheet = {}) {
  const table = scene(creatures, rulings);
  table.do('gm', { do: 'spawn', sheet: { ...BOTS[policy].sheet, name: 'Bot', ...sheet }, policy, at: { x: 0, y: 0 } });
  return table;
}
const built = (table) => table.islands().flatMap(({ edits }) => edits.flatMap(({ feature }) => feature ?? []));

test('the traveller crosses raw Limbo to a landmark alive, and moors there', () => {
  const table = withBot('traveller', {}, { raw: 'soup' }, { iq: 14 });
  table.do('gm', { do: 'landmark', name: 'Inn', at: { x: 40, y: 0 } });
  table.wait(120);
  expect([table.view('Bot').self.mooring, table.named('Bot').hp, table.at('Bot').x >= 30]).toEqual([
    'moored',
    10,
    true,
  ]);
});

test.each([
  [8, 1],
  [12, 2],
  [14, 3],
  [18, 4],
])('the builder with IQ %i raises a village of tier %i', (iq, tier) => {
  const table = withBot('builder', {}, {}, { iq });
  table.wait(240);
  expect([built(table).length, Math.max(...built(table).map((feature) => FEATURES[feature].tier))]).toEqual([6, tier]);
});

test('the raider stalks a holder, contests, and floods the ground with fire', () => {
  const table = withBot('raider', { Mira: { at: [40, 0], iq: 9, hp: 500, will: 20 } }, {}, { will: 16 });
  table.claim('Mira');
  table.wait(90);
  expect(table.log.map(({ gm }) => gm.text).join('\n')).toMatch(/Bot wins the contest.*Mira is in fire/s);
});

test('the priest keeps with the party, and turns the undead that come near', () => {
  const table = withBot(
    'priest',
    { Mira: { at: [20, 0] }, Zombie: { at: [27, 0], undead: 'zombie' } },
    { turning: true },
  );
  table.wait(20);
  expect(table.log.filter(({ gm }) => gm.rule === 'T1' && gm.text.startsWith('Bot calls'))).toHaveLength(1);
});

test('the monkey gives commands of many kinds, legal and not', () => {
  const table = scene({ Bot: { ...BOTS.monkey.sheet, name: 'Bot', hp: 900 }, Mira: { hp: 900 } }, { lorn: true });
  const [random, accepted, refused] = [stream('monkey', 'test'), new Set(), new Set()];
  for (let second = 0; second < 400; second++) {
    for (const command of commandsFrom(
      BOTS.monkey.policy,
      table.view('Bot'),
      table.world.tick,
      table.world.tick - 10,
      random,
    ))
      (apply(table.world, { role: 'player', creature: table.named('Bot').id }, command).ok ? accepted : refused).add(
        command.do,
      );
    table.wait(1);
  }
  expect([accepted.size > 15, refused.has('spawn'), accepted.has('spawn')]).toEqual([true, true, false]);
});

test('a seated bot that was not asked for a minute looks around at once, whatever the second', () => {
  const table = withBot('traveller', {}, { raw: 'soup' }, { iq: 14 });
  const asked = (tick, lastTick) =>
    commandsFrom(BOTS.traveller.policy, table.view('Bot'), tick, lastTick, stream('bot', 'bot'));
  expect([asked(610, 600).length, asked(610, 10).length]).toEqual([0, 1]);
});
