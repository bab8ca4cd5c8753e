// Input past each limit, on a server whose heap is capped.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '../../shared/core/limits.ts';
import { linked } from '../support/links.ts';
import { api, makeTable } from '../support/seat.ts';
import { limboWith, startServer } from '../support/server.ts';

const CAP = { NODE_OPTIONS: '--max-old-space-size=200' };
const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;

let server, table, gm;
beforeAll(async () => {
  server = await startServer({ env: CAP });
  table = await makeTable(server);
  gm = await linked(server.origin, table.gmKey);
});
afterAll(() => (gm.close(), server.discard()));

test.each([
  ['text', { do: 'say', text: 'a'.repeat(LIMITS.chatLength + 1) }, /at most 500 characters/],
  ['dice', { do: 'say', text: '/roll 999999999d' }, /from 1 to 100 dice/],
  [
    'a coordinate',
    { do: 'pocket', substance: 'fire', radius: 1, at: { x: 1e9 + 1, y: 0 } },
    /"x" must be a number from/,
  ],
  ['a radius', { do: 'storm', at: { x: 0, y: 0 }, radius: 1e9, seconds: 9 }, /"radius" must be/],
  ['a skip', { do: 'skip', seconds: 1e15 }, /"seconds" must be/],
  [
    'nesting',
    { do: 'schedule', second: 9, command: { do: 'say', text: JSON.parse(nested(500)) } },
    /nests at most 30 deep/,
  ],
  [
    'attacks',
    { do: 'spawn', sheet: { name: 'A', attacks: Array(101).fill({ name: 'A', level: 9, damage: '1d cr' }) } },
    /at most 100/,
  ],
  ['previews', { do: 'preview', commands: Array(21).fill({ do: 'stop' }) }, /at most 20/],
])('past the limit on %s, a command is refused with the limit', async (_, command, reason) => {
  expect((await gm.send(command)).reason).toMatch(reason);
});

test('a command that is too large is refused without costing the line', async () => {
  expect([(await gm.send({ do: 'say', text: 'a'.repeat(LIMITS.messageBytes) })).reason, gm.visits]).toEqual([
    expect.stringMatching(/128 kB/),
    1,
  ]);
});

test('a table takes 500 creatures and 250 seats, and says so after that', async () => {
  const { made: who } = await gm.send({ do: 'spawn', sheet: { name: 'Rat' } });
  for (let count = 1; count < LIMITS.creatures; count += 50)
    await gm.send({ do: 'duplicate', who, copies: Math.min(50, LIMITS.creatures - count) });
  for (let count = 0; count < LIMITS.seats; count++) await api(server, 'seats', table.invitation, {});
  expect([
    Object.keys(gm.view.creatures).length,
    (await gm.send({ do: 'duplicate', who })).reason,
    (await api(server, 'seats', table.invitation, {})).reason,
  ]).toEqual([500, 'A table has room for 500 creatures.', 'All 250 seats at this table are taken.']);
});

test('uploads that are too large or too deep are refused, and the server lives on', async () => {
  const reasons = [
    await api(server, 'bestiary', table.gmKey, ' '.repeat(LIMITS.beastBytes + 1)),
    await api(server, 'bestiary', table.gmKey, `{"kind":"limbo adventure","version":1,"steps":${nested(1e6)}}`),
    await api(server, 'import', server.hostKey, `{"kind":"limbo table","version":1,"world":${nested(1e6)}}`),
  ].map(({ reason }) => reason);
  expect(reasons).toEqual(
    [/over the limit of 8 MB/, /damaged/, /nests more than/].map((each) => expect.stringMatching(each)),
  );
  expect(await gm.send({ do: 'say', text: 'Still here' })).toMatchObject({ ok: true });
});

test('a server takes 1,000 tables', async () => {
  const own = await startServer({ env: CAP });
  onTestFinished(() => own.discard());
  const made = await Promise.all(
    Array.from({ length: 10 }, async () => {
      const replies = [];
      for (let count = 0; count < LIMITS.tables / 10; count++) replies.push(await makeTable(own));
      return replies;
    }),
  );
  expect(made.flat().flatMap(({ reason }) => reason ?? [])).toEqual(['A server has room for 1000 tables.']);
});

test.each([
  [
    'aliases that multiply',
    ['a0: &a0 [x, x]', ...Array.from({ length: 40 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`)].join(
      '\n',
    ),
    /alias/,
  ],
  ['an alias inside itself', 'steps: &a [{by: gm, send: *a}]', /alias/],
  ['deep nesting', `steps: ${nested(50_000)}`, /line 1: /],
  ['too many bytes', `#${' '.repeat(LIMITS.scenarioBytes)}`, /over the limit of 1 MB/],
])('a scenario with %s is invalid', async (_, text, cause) => {
  const file = join(server.data, 'scenario.yaml');
  writeFileSync(file, text);
  expect(await limboWith(CAP, 'run', file)).toMatchObject({ code: 2, stderr: expect.stringMatching(cause) });
});
