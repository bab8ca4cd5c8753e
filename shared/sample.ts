import { TICKS_PER_SECOND } from './core/time.ts';
import { apply, newWorld, step, type GameOrder, type World } from './game.ts';
import { SLAAD } from './gm/templates.ts';
import type { SheetFields } from './gurps/sheet.ts';
import type { FeatureName } from './rules/limbo/features.ts';
import { havenOf } from './rules/limbo/haven.ts';

const HAVEN_YD = 40;

const KEEPER: SheetFields = { name: 'The Keeper', will: 16, traits: { Anarch: 1 }, skills: { 'Chaos Shaping': 18 } };

const PARTY: SheetFields[] = [
  { name: 'Mira', st: 9, dx: 11, iq: 14, will: 12 },
  { name: 'Galen', st: 11, iq: 10, ht: 11, will: 12 },
  { name: 'Brann', st: 14, dx: 12, iq: 9, ht: 12, dr: 2, traits: { 'High Pain Threshold': 1 } },
  { name: 'Zeth', dx: 12, iq: 11, will: 13, traits: { Anarch: 1 }, skills: { 'Chaos Shaping': 14 } },
];

const VILLAGE: [FeatureName, number, number][] = [
  ['meadow', -17, -19],
  ['meadow', 20, 21],
  ['meadow', -25, -12],
  ['herd', -21, -16],
  ['hill', -24, 17],
  ['grove', -12, 27],
  ['grove', 30, 8],
  ['grove', -32, 2],
  ['sand', 19, -18],
  ['pond', 22, -15],
  ['stream', 3, -29],
  ['street', 7, 16],
  ['hut', 4, 22],
  ['hut', 11, 22],
  ['well', 12, 11],
  ['tower', -4, 16],
];

/** The table that a first start makes: a haven to arrive on, four characters to pick from, and a slaad. */
export function sampleWorld(secret: string): World {
  const world = newWorld(secret, { fallenReturn: true });
  const give = (order: GameOrder, dice: number[] = []): string => {
    const applied = apply(world, { role: 'gm' }, order, dice);
    if (!applied.ok) throw new Error(`The sample table could not be set: ${applied.reason}`);
    return applied.made ?? '';
  };

  const keeper = give({ do: 'spawn', sheet: KEEPER, policy: 'keeper' });
  give({ do: 'claim', as: keeper, radius: HAVEN_YD }, [10]);
  give({ do: 'haven', who: keeper });
  const on = havenOf(world)?.island;
  for (const [feature, x, y] of VILLAGE) give({ do: 'shape', as: keeper, feature, at: { x, y }, on });
  step(world, 60 * TICKS_PER_SECOND);
  for (const sheet of PARTY) give({ do: 'spawn', sheet, player: true });
  give({ do: 'spawn', ...SLAAD, at: { x: 30, y: -18 }, on });
  // Setting the scene is no part of the table's log.
  world.logged = { open: 0, secret: 0 };
  return world;
}
