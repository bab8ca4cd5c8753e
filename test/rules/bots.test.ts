import { expect, test, vi } from 'vitest';
import { BOTS } from '../../shared/bots/index.ts';
import { commandsFrom } from '../../shared/game/bot-seat.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { stream } from '../../shared/core/random.ts';
import { apply, step } from '../../shared/game/game.ts';
import { PRESETS } from '../../shared/game/presets.ts';
import { view } from '../../shared/game/view/index.ts';
import { sensesOf } from '../../shared/game/view/senses.ts';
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

test.each([
  ['nobody answers', () => {}],
  ['the holder refuses', (table) => table.answer('Mira', 'Refuse')],
])('the builder asks once if %s, and claims when consent comes after all', (_, respond) => {
  const table = withBot('builder', { Mira: { at: [18, 0] } });
  table.do('gm', { do: 'grant', who: 'Mira', radius: 20 });
  table.wait(4);
  respond(table);
  table.wait(300);
  expect(table.log.filter(({ gm }) => gm.text.includes('asks Mira'))).toHaveLength(1);
  expect(Object.values(table.view('Mira').self.hold.consents)).not.toContain(null);
  table.do('Mira', { do: 'consent', to: table.named('Bot').id });
  table.wait(40);
  expect(table.hold('Bot')).toBeDefined();
});

test('a bot that looks only at what it needs does what it would with its whole view', () => {
  const world = PRESETS.haven('senses');
  const give = (command) => apply(world, { role: 'gm' }, command).made;
  const names = ['traveller', 'builder', 'raider', 'priest', 'prowler'];
  for (const policy of names) give({ do: 'spawn', sheet: BOTS[policy].sheet, policy, player: policy === 'builder' });
  const events = {
    30: () => give({ do: 'grant', who: Object.values(world.creatures).find(({ player }) => player).id, radius: 15 }),
    60: () => give({ do: 'spawn', sheet: { name: 'Zombie', undead: 'zombie' } }),
    90: () => give({ do: 'landmark', name: 'Inn', at: { x: 150, y: 0 } }),
  };
  const acted = new Set();
  for (let second = 0; second < 180; second++) {
    events[second]?.();
    for (const bot of Object.values(world.creatures).filter(({ policy }) => policy)) {
      if (bot.conditions.includes('dead')) continue;
      const senses = { ...sensesOf(world, bot, 1), random: () => stream(bot.id, `${second}`) };
      const { policy } = BOTS[bot.policy];
      const command = policy(senses);
      const seated = vi.fn(policy);
      const whole = view(world, { role: 'player', creature: bot.id });
      commandsFrom(seated, whole, world.tick, world.tick - 10, senses.random());
      expect(command).toEqual(seated.mock.results[0]?.value ?? null);
      if (command) acted.add(bot.policy);
    }
    step(world, 10);
  }
  expect([...acted]).toEqual(expect.arrayContaining(names));
});

test('bots with nothing to do ask for no status and no line of sight', () => {
  const table = scene({ Mira: { at: [403, 0] } });
  for (const [index, policy] of ['traveller', 'builder', 'priest', 'keeper'].entries())
    table.do('gm', { do: 'spawn', sheet: BOTS[policy].sheet, policy, at: { x: index * 200, y: 0 } });
  table.wait(300);
  const asked = new Set();
  for (const bot of Object.values(table.world.creatures).filter(({ policy }) => policy)) {
    const senses = sensesOf(table.world, bot, Infinity);
    function look(sections, interest) {
      asked.add(`${bot.policy}: ${sections.join(' ')}, ${interest}`);
      return senses.view(sections, interest);
    }
    expect(BOTS[bot.policy].policy({ ...senses, view: look })).toBeNull();
  }
  expect([...asked]).toEqual([
    'traveller: landmarks, nobody',
    'builder: shapes, nobody',
    'keeper: shapes tiles, nobody',
  ]);
});

test.each(['traveller', 'raider', 'prowler'])('the %s does not linger in a pond', (policy) => {
  const table = scene({ Keeper: { at: [20, 0], iq: 18, player: false } });
  table.do('gm', { do: 'grant', who: 'Keeper', radius: 40 });
  table.do('Keeper', { do: 'shape', feature: 'pond', at: { x: 0, y: 0 } });
  table.wait(45);
  table.do('gm', { do: 'spawn', sheet: { ...BOTS[policy].sheet, name: 'Bot' }, at: { x: 0, y: 0 } });
  const senses = sensesOf(table.world, table.named('Bot'), Infinity);
  const moves = ['a', 'b', 'c', 'd', 'e', 'f'].map((seed) =>
    BOTS[policy].policy({ ...senses, random: () => stream(seed, '') }),
  );
  expect(new Set(moves.map((each) => each?.do))).toEqual(new Set(['move']));
});

test('a crowd of bots is asked by rota, and each looks at only its nearest neighbours', () => {
  const table = scene({ Host: {} });
  table.do('gm', { do: 'grant', who: 'Host', radius: 100 });
  table.wait(100);
  const count = 3 * LIMITS.botsPerSecond;
  for (let index = 0; index < count; index++)
    table.do('gm', { do: 'spawn', sheet: BOTS.raider.sheet, policy: 'raider', at: { x: 30 + index, y: 0 } });
  const bots = Object.values(table.world.creatures).filter(({ policy }) => policy);
  const seen = sensesOf(table.world, bots[0], 1).view().creatures;
  expect(Object.keys(seen)).toEqual(bots.slice(0, 1 + LIMITS.creaturesSeenByBot).map(({ id }) => id));
  const started = [1, 2, 3].map(() => (table.wait(1), bots.filter(({ goal }) => goal).length));
  expect(started).toEqual([count / 3, (2 * count) / 3, count]);
});
