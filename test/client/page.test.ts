import { expect, test, vi } from 'vitest';
import { release } from '../../client/claiming.ts';
import { Camera } from '../../client/scene/camera.ts';
import { pointersOf } from '../../client/scene/pointers.ts';
import { momentOf } from '../../shared/protocol/moment.ts';
import { scene } from '../support/scene.ts';

test('allies who lie the same way share a pointer, and one on screen has none', () => {
  const table = scene({ A: {}, B: { at: [100, 0] }, C: { at: [120, 3] }, D: { at: [0, -90] }, E: { at: [5, 5] } });
  const camera = Object.assign(new Camera(), { width: 400, height: 400 });
  const pointers = pointersOf(momentOf(table.view('A'), table.world.tick), camera);
  expect(pointers.map(({ text }) => text)).toEqual(['D · 90 yd', 'B +1 · 100 yd']);
});

test.each([
  ['Outer', true],
  ['Inner', false],
])('letting go of the %s of two nested holds warns first: %s', (name, warns) => {
  const table = scene({ Outer: { iq: 14 }, Inner: { at: [10, 0] } });
  table.claim('Outer');
  table.claim('Inner', { radius: 10 }, 5, 16);
  const connection = { screen: { value: table.view(name) }, tick: { value: table.world.tick } };
  const session = { connection, warning: { value: null }, send: vi.fn() };
  release(session);
  expect([session.warning.value !== null, session.send.mock.calls.length]).toEqual([warns, warns ? 0 : 1]);
});
