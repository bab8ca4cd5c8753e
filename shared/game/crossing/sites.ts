// What lies about in Limbo, as the steps that set it up. The Crossing and the living plane both use these.
import type { AdventureStep } from '../../adventure/file.ts';
import { must } from '../../core/collections.ts';
import type { Random } from '../../core/random.ts';
import type { UndeadType } from '../../gurps/sheet/sheet.ts';
import type { FeatureName } from '../../rules/limbo/terrain/features.ts';
import type { Point } from '../../space/vector.ts';
import { TEMPLATES, undeadTemplate, type Template } from '../gm/templates.ts';

export const PRIZES = [
  { thing: 'Salvage', points: 50 },
  { thing: 'Relic', points: 400 },
];

export const pickFrom = <T>(random: Random, list: readonly T[]): T =>
  must(list[Math.floor(random() * list.length)], 'a choice');

/** `key` keeps its steps' names apart from those of any other. */
type Site = (key: string, at: Point, random: Random, fields?: object) => AdventureStep[];

function placeAt(key: string, at: Point, fields: { name: string; radius: number }) {
  const on = { the: key };
  return {
    place: { do: 'place', called: key, at, ...fields },
    build: (feature: FeatureName, x: number, y: number, more?: object) => ({
      do: 'build',
      place: on,
      on,
      feature,
      at: { x, y },
      ...more,
    }),
    leave: (thing: string, more?: object) => ({ do: 'addThing', thing, on, at: { x: 0, y: -1 }, ...more }),
    people: (template: Template, x: number, y: number) => ({ do: 'spawn', ...template, on, at: { x, y } }),
  };
}

const CORDIAL = { effect: 'heal 5' };

export const SITES: Record<'flotsam' | 'wreck' | 'ruin' | 'monastery' | 'isle', Site> = {
  flotsam(key, at, random, fields) {
    const { place, build, leave } = placeAt(key, at, { name: 'Flotsam', radius: 3, ...fields });
    return [
      place,
      build('bridge', -1.5, 0.5, { to: { x: 1.5, y: -0.5 } }),
      random() < 0.5 ? leave('Salvage') : leave('Cordial', CORDIAL),
    ];
  },
  wreck(key, at, random, fields) {
    const { place, build, leave } = placeAt(key, at, { name: 'A laden wreck', radius: 8, ...fields });
    return [
      place,
      build('sand', 1, -2),
      build('bridge', -5, -2, { to: { x: 5, y: 0 } }),
      build('hut', -1, 4, { ruined: true }),
      leave('Salvage', { count: 3 + Math.floor(3 * random()) }),
      leave('Cordial', CORDIAL),
    ];
  },
  ruin(key, at, random, fields) {
    const { place, build, leave, people } = placeAt(key, at, { name: 'A haunted tomb', radius: 10, ...fields });
    const guards: UndeadType[] = ['ghoul', 'skeleton', 'skeleton', pickFrom(random, ['zombie', 'skeleton'] as const)];
    return [
      place,
      build('snow', 0, -3),
      build('tower', 0, 5, { ruined: true }),
      leave('Relic'),
      ...guards.map((type, index) => ({ ...people(undeadTemplate(type), 3 * index - 4.5, -3), spared: true })),
    ];
  },
  monastery(key, at, _random, fields) {
    const { place, build, leave, people } = placeAt(key, at, { name: 'The monks’ well', radius: 9, ...fields });
    const monk = { ...must(TEMPLATES.Monk, 'a monk'), side: 'neutral' } as const;
    return [
      place,
      build('flowers', -4, -3),
      build('hut', -3, 4),
      build('well', 4, 2),
      leave('Well water', { count: 4, effect: 'heal 4; refresh 5' }),
      people(monk, 3, -3),
    ];
  },
  isle(key, at, random, fields) {
    const { place, build, people } = placeAt(key, at, { name: 'A castaway’s isle', radius: 6, ...fields });
    const name = `Castaway ${pickFrom(random, ['Odo', 'Pim', 'Sefa', 'Tolland', 'Ysolt'])}`;
    const castaway = {
      sheet: { name, iq: 8, ht: 12 },
      token: { emblem: 'scholar' },
      side: 'friend',
      policy: 'castaway',
      orders: { claimInDanger: false, fights: 'never' },
    } as const;
    return [place, build('sand', 0, -1), build('tree', -2, 2.5), people(castaway, 1, -1)];
  },
};
