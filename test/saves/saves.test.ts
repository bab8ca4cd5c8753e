import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ADVENTURE_VERSION } from '../../shared/adventure/file.ts';
import { allAtOnce } from '../../shared/core/steps.ts';
import { readAdventure } from '../../shared/files/adventure-file.ts';
import { joinParts } from '../../shared/files/parts.ts';
import { readTableFile } from '../../shared/files/table-file.ts';
import { apply } from '../../shared/game/game.ts';
import { WORLD_FORMAT } from '../../shared/game/world.ts';
import { allCreatures } from '../../shared/gurps/world.ts';
import { Film } from '../../shared/protocol/film.ts';
import { FILMED, RECORDING_FORMAT, REELS } from '../../shared/protocol/recording.ts';
import { limboMigrations } from '../../shared/rules/limbo/migrations.ts';
import { offsetAt } from '../../shared/space/leg.ts';
import { fetched, SAMPLES, upload } from '../support/images.ts';
import { scene } from '../support/scene.ts';
import { api, connect, download } from '../support/seat.ts';
import { scratchFolder, startServer } from '../support/server.ts';
import Sqlite from 'libsql';

const formats = readdirSync(import.meta.dirname).flatMap((file) => /^format-(\d+)\.sqlite$/.exec(file)?.[1] ?? []);

const mapValues = (all, change) => Object.fromEntries(Object.entries(all).map(([key, value]) => [key, change(value)]));

/** Format 3 lists each wound's shock apart, and a stance lasts until the next turn rather than to a tick. */
const asInFormat3 = ({ shock, stance, spent, ...rest }) => ({
  ...rest,
  shock: [shock.lingering, shock.fresh].filter(Boolean).map((injury) => ({ injury })),
  stance: stance?.kind ?? null,
  spent: spent.includes('maneuver') ? [...spent, 'turn'] : spent,
});

/** Format 4 renames some keys, and keeps what only Limbo or Lorn knows of a creature in that rule set's own part. */
function asInFormat4(world) {
  const visitors = structuredClone(world.limbo.visitors);
  const creatures = (all) =>
    mapValues(all, ({ orders, boons = {}, pain, edge, slowedUntilTick, herd, spent, goal, ...rest }) => {
      const { claimInDanger, consentToFriends, ...standingOrders } = orders;
      const isLimbos = (each) => each === 'trick' || each === 'free claim';
      const { landmark, ...way } = goal ?? {};
      visitors[rest.id] = {
        ...visitors[rest.id],
        standingOrders: { claimInDanger, consentToFriends },
        trickBonus: edge,
        slowedUntilTick,
        herd,
        spent: spent.filter(isLimbos),
      };
      return {
        ...rest,
        standingOrders,
        statModifiers: { ...boons, ...(pain && { pain }) },
        spent: spent.filter((each) => !isLimbos(each)),
        goal: goal && { ...way, ...(landmark && { toward: landmark }) },
      };
    });
  const { workings = [], ...lorn } = world.lorn ?? {};
  return {
    ...world,
    creatures: creatures(world.creatures),
    bench: creatures(world.bench),
    limbo: { ...world.limbo, visitors },
    lorn: { ...lorn, activeSpells: workings },
    plans: world.plans.map(({ order, ...plan }) => ({ ...plan, command: order })),
    prompts: world.prompts.map(({ options, default: _usual, resume: { about, data }, ...prompt }) => ({
      ...prompt,
      labels: expect.toSatisfy((labels) => Object.values(labels).join() === options.join()),
      resume: { about, data },
    })),
  };
}

/** Format 5 bakes finished shaping, which test/rules/ground.test.ts checks, keeps a walker's turns, and counts a storm from now. */
function asInFormat5(world) {
  const islands = mapValues(world.limbo.islands, ({ edits, prunedTo: _pruned, ...island }) => ({
    ...island,
    edits: expect.toSatisfy((kept) =>
      edits.every(({ id, feature }) => !feature || kept.some((each) => each.id === id && each.feature === feature)),
    ),
  }));
  const creatures = mapValues(world.creatures, ({ goal, ...rest }) => {
    const { detour: _detour, ...way } = goal ?? {};
    return { ...rest, goal: goal && way };
  });
  const storms = world.limbo.storms.map(({ course, ...storm }) => ({
    ...storm,
    course: { ...course, origin: offsetAt(course, world.tick), sinceTick: world.tick },
  }));
  return { ...world, creatures, limbo: { ...world.limbo, islands, storms } };
}

test('the present formats are frozen', () => {
  expect(readdirSync(import.meta.dirname)).toEqual(
    expect.arrayContaining([
      `format-${WORLD_FORMAT}.sqlite`,
      `format-${WORLD_FORMAT}.limbo.json`,
      `adventure-${ADVENTURE_VERSION}.json`,
      `replay-${RECORDING_FORMAT}.json`,
    ]),
  );
});

const frozenText = (name) => readFileSync(join(import.meta.dirname, name), 'utf8');

test('6. An adventure of version 1 opens whole', () => {
  const { world, assets } = allAtOnce(readAdventure(frozenText('adventure-1.json'), 'frozen'));
  const { notes, encounterTables } = world.adventure;
  const { landmarks } = world.limbo;
  expect([allCreatures(world), landmarks, notes, encounterTables, world.plans].map(({ length }) => length)).toEqual([
    18, 5, 11, 1, 6,
  ]);
  expect(['edits', 'doors', 'labels'].map((kind) => landmarks.flatMap((place) => place[kind]).length)).toEqual([
    72, 5, 5,
  ]);
  expect(assets.map(({ bytes }) => Buffer.from(bytes))).toEqual([Buffer.from(SAMPLES.webp)]);
});

test.each([
  ['gm', 16],
  ['players', 12],
])('6. The %s reel of a replay of format 1 plays to its end', async (reel, length) => {
  const film = await Film.of(JSON.parse(frozenText('replay-1.json')), reel);
  const views = film.frames.map((_, index) => film.viewAt(index));
  expect([views.length, film.frames.at(-1).lines.at(-1).text, Object.values(views.at(-1).roster).at(-1).name]).toEqual([
    length,
    'Zoë loses 1 HP to a wound.',
    'Zoë',
  ]);
});

test.each(formats)('6. The database and the export of format %s open whole, and run', async (format) => {
  const frozen = (ending) => join(import.meta.dirname, `format-${format}.${ending}`);
  const data = scratchFolder();
  copyFileSync(frozen('sqlite'), join(data, 'limbo.sqlite'));
  const sqlite = new Sqlite(join(data, 'limbo.sqlite'));
  const seat = sqlite.prepare('select key from seats').get();
  sqlite.close();
  const server = await startServer({ data });
  onTestFinished(() => server.discard());

  const text = readFileSync(frozen('limbo.json'), 'utf8');
  const { name, log, world: root, ...file } = JSON.parse(text);
  const parts = Object.assign({}, ...[...file.checkpoints, file].map((each) => each.parts));
  const saved = joinParts(root, (key) => JSON.stringify(parts[key]));
  for (const key of format < 3 ? ['creatures', 'bench'] : []) saved[key] = mapValues(saved[key], asInFormat3);
  const inFormat4 = format < 4 ? asInFormat4(saved) : saved;
  const { tick, creatures, bench, limbo, lorn, plans, prompts } = format < 5 ? asInFormat5(inFormat4) : saved;

  await api(server, 'import', server.hostKey, text);
  const { tables } = await api(server, 'tables', server.hostKey);
  expect(tables).toHaveLength(2);
  expect((await connect(server, seat.key)).view.self.sheet.name).toBe('Zoë');
  for (const { gmKey } of tables) {
    expect(readTableFile(await download(server, 'export', gmKey))).toMatchObject({
      name: expect.stringContaining(name),
      log,
      world: { tick, creatures, bench, limbo, lorn, plans, prompts },
    });
    const gm = await connect(server, gmKey);
    const pictures = Object.values(gm.view.roster).flatMap(({ token }) => token.picture ?? []);
    const files = await Promise.all(pictures.map(async (hash) => (await fetched(server, gmKey, hash)).bytes));
    expect(files).toEqual(format < 6 ? [] : [SAMPLES.webp]);
    const beasts = JSON.parse(await download(server, 'bestiary', gmKey));
    expect(beasts.map(({ title }) => title)).toEqual(format < 8 ? [] : ['The Silent Bell']);
    const { evenings } = await api(server, 'evenings', gmKey);
    expect(evenings).toHaveLength(format < 9 ? 0 : 1);
    for (const reel of format < 9 ? [] : REELS) {
      const film = await Film.of(JSON.parse(await download(server, 'evenings/1?reel=gm', gmKey)), reel);
      const views = film.frames.map((_, index) => film.viewAt(index));
      // Whatever a later format adds to a view, or renames in it, an old frame has to be given too.
      const sections = FILMED.players.filter((each) => !each.startsWith('areas'));
      const live = (reel === 'gm' ? gm : await connect(server, gm.view.gm.watchKey)).view;
      expect([film.frames.at(-1).tick, sections.map((each) => views.at(-1)[each])]).toEqual([
        tick,
        sections.map((each) => live[each]),
      ]);
    }
    // An older database has been given a place for them.
    expect((await upload(server, gmKey, SAMPLES.jpeg)).status).toBe(200);
    // An answer by its label is one that a page of the old format could have shown.
    for (const { id, default: usual, labels } of Object.values(gm.view.prompts))
      expect(await gm.send({ do: 'answer', prompt: id, option: format < 4 ? labels[usual] : usual })).toMatchObject({
        ok: true,
      });
    await gm.send({ do: 'run', speed: 600 });
    await expect.poll(() => gm.tick).toBeGreaterThan(tick + 1200);
    const named = Object.values(gm.view.checkpoints).find(({ label }) => label === 'Named');
    await gm.send({ do: 'rewind', to: named.id });
    expect([gm.tick, gm.view.table.fault]).toEqual([named.tick, null]);
  }
});

test('8. An export of format 2 with a tab in a skill’s name opens, with its log, its shock and its open roll', () => {
  const text = frozenText('format-2-tab.limbo.json');
  const { world, log, checkpoints } = readTableFile(text);
  const [{ id: as, sheet }] = Object.values(world.creatures);
  expect([log, checkpoints.length, sheet.skills]).toEqual([JSON.parse(text).log, 1, { 'Fast Draw': 12 }]);
  const give = (command) => apply(world, { role: 'gm' }, command).log.at(-1).gm.rolls[0]?.test;
  expect(give({ do: 'answer', prompt: world.prompts[0].id, option: '9' }).margin).toBeGreaterThan(0);
  give({ do: 'roll', as, against: 'DX' });
  expect(give({ do: 'answer', prompt: world.prompts[0].id, option: '9' }).target).toBe(8);
});

test('an older table’s creatures are foes only if they behave so', () => {
  const { world } = scene({
    Abbot: { player: false },
    Orc: { player: false, orders: { fights: 'any' } },
    Lurker: { hidden: true },
    Keeper: { player: false },
  });
  world.limbo.keeper = Object.keys(world.creatures).at(-1);
  limboMigrations[5](world);
  expect(Object.values(world.creatures).map(({ side }) => side)).toEqual(['neutral', 'foe', 'foe', 'friend']);
});
