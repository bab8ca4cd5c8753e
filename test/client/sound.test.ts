import { describe, expect, test } from 'vitest';
import { soundsFor } from '../../client/sound/cues.ts';
import { SAMPLES_PER_SECOND, samplesOf } from '../../client/sound/sounds.ts';
import { view } from '../../shared/game/view/index.ts';
import { scene } from '../support/scene.ts';

/** What a seat's page would know now. Mira and Brann have their players. */
function snapshotOf(table, name) {
  const gm = name === 'gm';
  const seated = Object.fromEntries(['Mira', 'Brann'].map((each) => [table.named(each).id, 'here']));
  return {
    view: {
      ...structuredClone(gm ? view(table.world, { role: 'gm' }) : table.view(name)),
      gm: gm ? {} : null,
      table: { role: gm ? 'gm' : 'player', skipping: null, seated },
    },
    tick: table.world.tick,
    log: table.log.flatMap((entry) => entry[gm ? 'gm' : 'players'] ?? []),
    online: true,
  };
}

const SEATS = ['Mira', 'Brann', 'gm'];

/** What each seat hears of something that happens. */
function heard(table, happen) {
  const before = SEATS.map((name) => snapshotOf(table, name));
  happen();
  return SEATS.map((name, index) => soundsFor(before[index], snapshotOf(table, name)).join(' '));
}

const party = () =>
  scene({
    Mira: { iq: 14 },
    Brann: { at: [30, 0] },
    Orc: { player: false, at: [2, 0] },
    Lurker: { hidden: true, at: [0, 30] },
  });
const FIRE = { do: 'pocket', substance: 'fire', at: { x: 30, y: 0 }, radius: 3 };

describe('the cues', () => {
  test('a roll rattles, a wound thuds, a death tolls, and talk is silent', () => {
    const table = party();
    const all = (sounds) => SEATS.map(() => sounds);
    expect(heard(table, () => table.do('Mira', { do: 'roll', against: 'IQ' }))).toEqual(all('dice'));
    expect(heard(table, () => table.do('gm', { do: 'injure', who: 'Orc', amount: 1 }))).toEqual(all('hit'));
    expect(heard(table, () => table.do('gm', { do: 'injure', who: 'Orc', amount: 60 }))).toEqual(all('hit death'));
    expect(heard(table, () => table.do('Mira', { do: 'say', text: 'Oh' }))).toEqual(all(''));
  });

  test('players hear nothing of secret dice, the dice of the GM’s creatures or a hidden death', () => {
    const table = party();
    expect(heard(table, () => table.do('gm', { do: 'say', text: '/secret 3d' }))).toEqual(['', '', 'dice']);
    expect(heard(table, () => table.do('gm', { do: 'roll', as: 'Orc', against: 'IQ' }))).toEqual(['', '', 'dice']);
    expect(heard(table, () => table.do('gm', { do: 'injure', who: 'Lurker', amount: 60 }))).toEqual([
      '',
      '',
      'hit death',
    ]);
  });

  test('danger sounds for whoever is in it and for the GM, and not again while it lasts', () => {
    const table = party();
    expect(heard(table, () => table.do('gm', FIRE))[1]).toBe('danger');
    expect(heard(table, () => table.wait(1, 2))).toEqual(['hit', 'hit danger', 'hit danger']);
    expect(heard(table, () => table.wait(1, 2))).toEqual(['hit', 'hit', 'hit']);
  });

  test('a turn chimes for whoever has to take it', () => {
    const table = party();
    table.do('gm', { do: 'startTurns' });
    const turnOf = (who) => heard(table, () => table.do('gm', { do: 'giveTurn', who }));
    turnOf('Orc');
    expect([turnOf('Mira'), turnOf('Brann'), turnOf('Orc')]).toEqual([
      ['turn', '', ''],
      ['', 'turn', ''],
      ['', '', 'turn'],
    ]);
  });

  test('a first view, a reconnection, a change of eyes and a skip are silent, but for the danger that ends one', () => {
    const table = party();
    const before = snapshotOf(table, 'Brann');
    table.do('Brann', { do: 'roll', against: 'IQ' });
    table.do('gm', FIRE);
    table.wait(1, 2);
    const now = snapshotOf(table, 'Brann');
    const at = (snapshot, state) => ({
      ...snapshot,
      view: { ...snapshot.view, table: { ...snapshot.view.table, ...state } },
    });
    expect(soundsFor(before, now)).toEqual(['dice', 'hit', 'danger']);
    expect(soundsFor({ ...before, log: [], online: false }, now)).toEqual([]);
    expect(soundsFor(at(before, { role: 'gm' }), now)).toEqual([]);
    expect(soundsFor(before, at(now, { skipping: {} }))).toEqual([]);
    expect(soundsFor(at(before, { skipping: {} }), now)).toEqual(['danger']);
    expect(soundsFor(before, { ...now, tick: now.tick + 600 })).toEqual(['danger']);
  });
});

describe('the sounds', () => {
  const SOUNDS = ['dice', 'hit', 'turn', 'danger', 'death'];
  const peakOf = (samples) => samples.reduce((peak, each) => Math.max(peak, Math.abs(each)), 0);
  const decibels = (level) => 20 * Math.log10(level);

  test.each(SOUNDS)('%s is quiet but can be heard, is soon over, and has no click at either end', (sound) => {
    const samples = samplesOf(sound);
    expect(decibels(peakOf(samples))).toBeLessThan(-14);
    expect(decibels(peakOf(samples))).toBeGreaterThan(-26);
    expect(decibels(peakOf(samples.subarray(1.5 * SAMPLES_PER_SECOND)))).toBeLessThan(-50);
    expect(decibels(peakOf([samples[0], ...samples.subarray(-100)]))).toBeLessThan(-70);
  });

  test('all of them at their loudest together would not clip', () => {
    expect(SOUNDS.reduce((sum, sound) => sum + peakOf(samplesOf(sound)), 0)).toBeLessThan(1);
  });
});
