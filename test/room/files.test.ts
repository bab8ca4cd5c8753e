// Exports, imports and copies, which go a piece at a time.
import { once } from 'node:events';
import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { clock } from '../../server/clock.ts';
import { findDamage } from '../../server/store/damage.ts';
import { openDatabase } from '../../server/store/database.ts';
import { listTables } from '../../server/store/directory.ts';
import { addTable } from '../../server/store/new-tables.ts';
import { sourceOf } from '../../server/store/saves.ts';
import { upgradeOnThread } from '../../server/store/threads.ts';
import { Damaged } from '../../shared/core/failure.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { JsonMembers } from '../../shared/files/json-members.ts';
import { contentsFrom, newContents, readTableFile } from '../../shared/files/table-file.ts';
import { TableReader } from '../../shared/files/table-reader.ts';
import { WORLD_FORMAT } from '../../shared/game/world.ts';
import { contentsOf, exportText, storedPieces } from '../../shared/table/copying.ts';
import { fromSnapshot, rootOf } from '../../shared/table/snapshot.ts';
import { bench } from '../support/bench.ts';
import { scene } from '../support/scene.ts';
import { api } from '../support/seat.ts';
import { ROOT, scratchFolder, startServer } from '../support/server.ts';
import Sqlite from 'libsql';
import { writeTableFile } from '../support/at-once.ts';

const chunksOf = (whole, size) =>
  Array.from({ length: Math.ceil(whole.length / size) }, (_, index) => whole.slice(index * size, (index + 1) * size));

/** What `JSON.parse` would give for an object, or undefined for any other text. */
function gathered(text, size) {
  const members = new JsonMembers(['log']);
  const fields = new Map();
  try {
    for (const { key, ...member } of chunksOf(text, size).flatMap((chunk) => [...members.read(chunk)]))
      fields.set(key, 'item' in member ? [...fields.get(key), member.item] : member.value);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
  return members.isComplete ? Object.fromEntries(fields) : undefined;
}

function parsed(text) {
  try {
    return text.trimStart().startsWith('{') ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

test('JSON that is read in chunks, sound or spoilt, comes to what it would read whole', () => {
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom('\\', '"', '],{', '\ufeff\ud800\n', []));
  const file = fc.record({ a: value, log: fc.array(value, { maxLength: 3 }), b: value });
  const spoiling = fc.tuple(fc.nat(), fc.nat(1), fc.constantFrom('', ...'{}[],":\\ 1'.split('')));
  fc.assert(
    fc.property(file, fc.nat(1), spoiling, fc.integer({ min: 1, max: 30 }), (json, indent, [at, cut, added], size) => {
      const sound = JSON.stringify(json, null, indent);
      const spoilt = sound
        .split('')
        .toSpliced(at % (sound.length + 1), cut, added)
        .join('');
      expect([gathered(sound, size), gathered(spoilt, size)]).toEqual([JSON.parse(sound), parsed(spoilt)]);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('an export of format 4 reads the same a few bytes at a time, and gives up its checkpoints before it ends', () => {
  const bytes = readFileSync(join(ROOT, 'test/saves/format-4.limbo.json'));
  const reader = new TableReader();
  const early = chunksOf(bytes, 7).flatMap((chunk) => [...reader.read(chunk)]);
  expect(early.map(({ label }) => label)).toContain('Named');
  expect(contentsFrom([...early, ...reader.end()])).toEqual(readTableFile(String(bytes)));
});

test.each([1, 2, 3, 4])(
  '6. The database of format %i holds, exports and copies what its own export held',
  async (format) => {
    const frozen = (ending) => join(ROOT, `test/saves/format-${format}.${ending}`);
    const data = scratchFolder();
    copyFileSync(frozen('sqlite'), join(data, 'limbo.sqlite'));
    expect(findDamage(join(data, 'limbo.sqlite'), 'thorough')).toBeNull();
    const database = await openDatabase(data);
    onTestFinished(() => database.destroy().then(() => rmSync(data, { recursive: true })));
    const source = sourceOf(database, (await listTables(database))[0].id);
    const copy = await addTable(database, storedPieces(source, clock), async (name) => name);
    let file = '';
    for await (const text of exportText(source, clock)) file += text;
    const { world, ...rest } = readTableFile(readFileSync(frozen('limbo.json'), 'utf8'));
    for (const contents of [
      await contentsOf(source),
      await contentsOf(sourceOf(database, copy.id)),
      readTableFile(file),
    ])
      expect({ ...contents, world: { ...contents.world, playedSeconds: world.playedSeconds } }).toEqual({
        ...rest,
        world,
      });
    expect(findDamage(join(data, 'limbo.sqlite'), 'thorough')).toBeNull();
  },
);

test('a large world of an older format is upgraded on another thread, to the same world', async () => {
  const { world } = JSON.parse(readFileSync(join(ROOT, 'test/saves/format-4.limbo.json'), 'utf8'));
  const snapshot = { tick: world.tick, world: JSON.stringify({ ...world, salt: 'x'.repeat(50_000) }), uses: [] };
  const upgraded = await upgradeOnThread(snapshot);
  expect([rootOf(upgraded).format, fromSnapshot(upgraded)]).toEqual([
    WORLD_FORMAT,
    JSON.parse(JSON.stringify(fromSnapshot(snapshot))),
  ]);
  await expect(upgradeOnThread({ ...snapshot, world: snapshot.world.slice(0, -1) })).rejects.toThrow(Damaged);
});

test('8. An export is the table as it was when it began, with what its worlds share written once', async () => {
  const { host, enter, idOf } = bench({ world: scene({ A: { skills: { Croaking: 12 } } }).world });
  const gm = await enter();
  await gm.do({ do: 'say', text: 'Before \ufeff🐸' });
  for (const name of ['One', 'Two', 'Three']) await gm.do({ do: 'checkpoint', name });
  const before = await contentsOf(host.store);
  const texts = exportText(host.store, host.clock);
  let file = (await texts.next()).value;
  await gm.do({ do: 'remove', who: idOf('A') });
  await gm.do({ do: 'deleteCheckpoint', checkpoint: 1 });
  for await (const text of texts) file += text;
  expect(readTableFile(file)).toEqual({ ...before, checkpoints: before.checkpoints.toSpliced(1, 1) });
  expect(file.match(/Croaking/g)).toHaveLength(1);
});

test('an export reads the same with its keys sorted and indented', () => {
  const { world, log } = scene({ A: {} });
  const file = writeTableFile({
    name: 'T',
    world,
    log,
    assets: [],
    checkpoints: [{ label: 'Then', kind: 'named', world }],
  });
  const sorted = Object.entries(JSON.parse(file)).toSorted(([a], [b]) => (a < b ? -1 : 1));
  expect(readTableFile(JSON.stringify(Object.fromEntries(sorted), null, 2))).toEqual(readTableFile(file));
});

test.each([
  ['is missing', () => ({})],
  ['uses itself', (key) => ({ [key]: [key] })],
  [
    'doubles at each level',
    (key) => ({
      [key]: ['0'],
      ...Object.fromEntries(Array.from({ length: 40 }, (_, at) => [at, [`${at + 1}`, `${at + 1}`]])),
      40: [{ text: 'x'.repeat(1e6) }],
    }),
  ],
])('a file with a part that %s is refused', (_, partsFor) => {
  const file = JSON.parse(writeTableFile(newContents('T', scene({ A: {} }).world)));
  const parts = partsFor(Object.keys(file.parts)[0]);
  expect(() => readTableFile(JSON.stringify({ ...file, parts }))).toThrow('its parts do not fit together');
});

test('an import that is damaged late, cut off, too large or ended by a crash leaves nothing behind', async () => {
  let server = await startServer();
  onTestFinished(() => server.discard());
  function rows() {
    const sqlite = new Sqlite(join(server.data, 'limbo.sqlite'));
    const counts = ['tables', 'parts', 'log', 'checkpoints'].map(
      (from) => sqlite.prepare(`select 1 from ${from}`).all([]).length,
    );
    sqlite.close();
    return counts;
  }
  function upload(length) {
    const headers = { Authorization: `Bearer ${server.hostKey}`, 'Content-Length': length };
    return request(`${server.origin}/api/import`, { method: 'POST', headers }).on('error', () => {});
  }
  const { world, log } = scene({ A: {} });
  const file = writeTableFile({
    name: 'T',
    world,
    log: Array(600).fill(log[0]),
    checkpoints: [{ label: 'Then', kind: 'named', world }],
    assets: [],
  });
  const before = rows();
  async function halfImport() {
    const half = upload(file.length);
    half.write(file.slice(0, -10));
    await expect.poll(() => rows()[3], { timeout: 30_000 }).toBe(1);
    expect((await api(server, 'tables', server.hostKey)).tables).toHaveLength(1);
    return half;
  }

  expect((await api(server, 'import', server.hostKey, file.slice(0, -10))).reason).toMatch(/cut short/);
  expect(
    (await api(server, 'import', server.hostKey, `{"version":99,"kind":"limbo table",${' '.repeat(9e6)}`)).reason,
  ).toMatch(/newer/);
  expect(rows()).toEqual(before);
  (await halfImport()).destroy();
  await expect.poll(rows).toEqual(before);

  const huge = upload(LIMITS.exportBytes + 1);
  huge.flushHeaders();
  const [refusal] = await once(huge, 'response');
  expect(String((await once(refusal, 'data'))[0])).toMatch(/over the limit of 2048 MB/);
  huge.destroy();

  await halfImport();
  await server.kill();
  server = await server.restart();
  expect(rows()).toEqual(before);
});
