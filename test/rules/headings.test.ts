import { expect, test } from 'vitest';
import { point } from '../support/fields.ts';
import { ANARCH, scene } from '../support/scene.ts';

function garden() {
  const table = scene({ Ilse: { iq: 18, ...ANARCH } });
  table.do('gm', { do: 'grant', who: 'Ilse', radius: 20 });
  return table;
}

test('a building keeps the heading that it was given', () => {
  const table = garden();
  table.do('Ilse', { do: 'shape', feature: 'house', at: point(10, 0), heading: 270 });
  table.do('Ilse', { do: 'shape', feature: 'hut', at: point(-10, 0) });
  table.wait(30);
  const built = Object.values(table.view('Ilse').shapes).map(({ feature, heading }) => [feature, heading]);
  expect(Object.fromEntries(built)).toEqual({ house: 270, hut: undefined });
});

test.each([{ feature: 'wall', at: point(5, 0) }, { feature: 'pond', at: point(5, 0) }, { ground: 'ice' }])(
  'what has no front cannot be turned: %j',
  (fields) => {
    expect(garden().refusal('Ilse', { do: 'shape', ...fields, heading: 90 })).toBe(
      'Only a building or a field can be turned.',
    );
  },
);
