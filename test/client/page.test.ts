import { signal } from '@preact/signals';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sightOf } from '../../client/map/sight.ts';
import { whyIsThis } from '../../client/map/tools/inspect.tsx';
import { Camera } from '../../client/map/camera.ts';
import { edgeArrowsOf } from '../../client/map/layers/edge-arrows.ts';
import { MapState } from '../../client/map/state.ts';
import { COMMANDS } from '../../client/session/commands.ts';
import { Notices } from '../../client/session/notices.ts';
import { Sender } from '../../client/session/sender.ts';
import { stateOf } from '../../client/ui/words.ts';
import { viewAtTick, spotAt } from '../../shared/protocol/view-at-tick.ts';
import { view } from '../../shared/game/view/index.ts';
import { ALL_COMMANDS } from '../../shared/table/commands.ts';
import { ANARCH, scene } from '../support/scene.ts';

// The build writes these in.
vi.hoisted(() => vi.stubGlobal('COMMAND_BRIEFS', {}));
Object.assign(COMMANDS, Object.fromEntries(ALL_COMMANDS));

test('allies who lie the same way share a pointer, and one on screen has none', () => {
  const table = scene({ A: {}, B: { at: [100, 0] }, C: { at: [120, 3] }, D: { at: [0, -90] }, E: { at: [5, 5] } });
  const camera = Object.assign(new Camera(), { width: 400, height: 400 });
  const pointers = edgeArrowsOf(viewAtTick(table.view('A'), table.world.tick), camera);
  expect(pointers.map(({ text }) => text)).toEqual(['D · 90 yd', 'B +1 · 100 yd']);
});

/** `zoomAfter` gives a command, and lets the camera glide for that long. */
function mapOfOne() {
  const table = scene({ A: { iq: 14 } });
  const shown = signal(table.view('A'));
  const { camera } = new MapState({
    tick: signal(0),
    pings: signal([]),
    get view() {
      return { ...shown.value, table: {} };
    },
  });
  Object.assign(camera, { width: 368, height: 368 });
  function zoomAfter(command, ms = Infinity) {
    table.do('gm', command);
    shown.value = table.view('A');
    camera.update({}, 0, null, ms);
    return Math.round(camera.pxPerYd);
  }
  return { camera, zoomAfter, zoomsAfter: (...commands) => commands.map((command) => zoomAfter(command)) };
}

const REFUGE = { do: 'grant', who: 'A', radius: 2 };
const RELEASE = { do: 'release', as: 'A' };
const [FIGHT, PEACE] = [{ do: 'startTurns' }, { do: 'endTurns' }];

test('the map closes in on a refuge and goes back afterwards, unless it has been zoomed by hand', () => {
  const { camera, zoomsAfter } = mapOfOne();
  expect(zoomsAfter(REFUGE, RELEASE, REFUGE)).toEqual([20, 8, 20]);
  camera.zoomBy(2);
  expect(zoomsAfter(RELEASE)).toEqual([40]);
});

test('the map goes back when a fight and a refuge are both over, in either order', () => {
  const { zoomsAfter } = mapOfOne();
  expect(zoomsAfter(REFUGE, FIGHT, RELEASE, PEACE)).toEqual([20, 26, 26, 8]);
  expect(zoomsAfter(FIGHT, REFUGE, PEACE, RELEASE)).toEqual([26, 26, 20, 8]);
});

test('the map goes back from a refuge that is lost while it closes in, or is too small to fill the screen', () => {
  const { camera, zoomAfter, zoomsAfter } = mapOfOne();
  expect([zoomAfter(REFUGE, 90), zoomAfter(RELEASE)]).toEqual([14, 8]);
  Object.assign(camera, { width: 1200, height: 1200 });
  expect(zoomsAfter({ ...REFUGE, radius: 1 }, RELEASE)).toEqual([120, 8]);
});

test('a refusal that has been read makes way for a dialog, and news of a loss does not', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const notices = new Notices();
  notices.add('Lost');
  notices.addRefusal('Old', 'help');
  vi.advanceTimersByTime(5000);
  notices.addRefusal('New', 'cast');
  notices.dropRead();
  expect(notices.latest.value).toBe('New');
  notices.dismiss();
  expect([notices.latest.value, notices.count.value]).toEqual(['Lost', 1]);
});

test('in a race, a contest or a new wind is not asked about, and a smaller hold or letting go still is', async () => {
  const request = vi.fn(async () => ({ ok: true }));
  const sender = new Sender({ request, tick: signal(0), view: { gm: null, story: { race: {} } } }, new Notices());
  await sender.send({ do: 'claim', against: 'h1' });
  await sender.send({ do: 'claim', radius: 5, meant: { kind: 'resize' } });
  await sender.send({ do: 'tack' });
  await sender.send({ do: 'release' });
  expect(request.mock.calls.map(([, agreed]) => agreed)).toEqual([undefined, [], undefined, []]);
});

function whyAt(table, name, point) {
  const viewAt = viewAtTick(table.view(name), table.world.tick);
  return whyIsThis(viewAt, sightOf(viewAt, point, false), point);
}

test('Why? knows raw Limbo for 60 yd beyond the shore, and says when it is only too far to have been sent', () => {
  const table = scene({ Zeth: ANARCH, Far: { ...ANARCH, at: [9000, 0] } }, { raw: null });
  table.do('gm', { do: 'grant', who: 'Zeth', radius: 70 });
  table.do('gm', { do: 'grant', who: 'Far', radius: 880 });
  expect([whyAt(table, 'Zeth', { x: 129, y: 0 }), whyAt(table, 'Zeth', { x: 131, y: 0 })]).toEqual([
    expect.stringContaining('on the raw table'),
    'That is out of sight.',
  ]);
  expect(whyAt(table, 'Far', { x: 9900, y: 0 })).toMatch(/^That is raw Limbo\. Bring it nearer/);
});

test('Why? names a feature and its own builder, and a reroll that is coming', () => {
  const table = scene({ Zeth: ANARCH, Mira: { iq: 14, at: [5, 0] } }, { raw: null });
  table.do('gm', { do: 'grant', who: 'Zeth', radius: 30 });
  table.wait(30);
  table.do('gm', { do: 'grant', who: 'Mira', radius: 20 });
  table.do('Mira', { do: 'shape', feature: 'house', at: { x: 15, y: 0 } });
  table.wait(20);
  const why = (x, y) => whyAt(table, 'Zeth', { x, y });
  expect([why(15, 0), why(-25, 0)]).toEqual(['A house, built by Mira.', 'Air, over earth. Zeth shaped it.']);
  while (!spotAt(viewAtTick(table.view('Zeth'), table.world.tick), { x: 0, y: 40 }).area.churning) table.wait(1);
  expect(why(0, 40)).toMatch(/It is churning, and rerolls within 5 s\.$/);
});

test('a token’s state leaves out the conditions that a worse one brings', () => {
  const table = scene({ A: {}, B: {}, C: { hidden: true }, D: {} });
  table.do('gm', { do: 'injure', who: 'A', amount: 20 }, 10, 12);
  table.do('gm', { do: 'condition', who: 'B', set: 'unconscious' });
  table.do('gm', { do: 'condition', who: 'C', set: 'prone' });
  expect(Object.values(view(table.world, { role: 'gm', creature: null }).creatures).map(stateOf)).toEqual([
    ['mortally wounded'],
    ['unconscious'],
    ['hidden', 'prone'],
    [],
  ]);
});
