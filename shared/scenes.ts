import { TICKS_PER_SECOND } from './core/time.ts';
import { apply, newWorld, step, type GameOrder, type World } from './game.ts';
import type { SceneName } from './protocol/messages.ts';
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

type Give = (order: GameOrder, dice?: number[]) => string;

function staged(world: World, stage: (give: Give) => void): World {
  stage((order, dice = []) => {
    const applied = apply(world, { role: 'gm' }, order, dice);
    if (!applied.ok) throw new Error(`The scene could not be set: ${applied.reason}`);
    return applied.made ?? '';
  });
  // Setting the scene is no part of the table's log.
  world.logged = { open: 0, secret: 0 };
  return world;
}

/** The table that a first start makes: a haven to arrive on, four characters to pick from, and a slaad. */
export function sampleWorld(secret: string): World {
  const world = newWorld(secret, { fallenReturn: true });
  return staged(world, (give) => {
    const keeper = give({ do: 'spawn', sheet: KEEPER, policy: 'keeper' });
    give({ do: 'claim', as: keeper, radius: HAVEN_YD }, [10]);
    give({ do: 'haven', who: keeper });
    const on = havenOf(world)?.island;
    for (const [feature, x, y] of VILLAGE) give({ do: 'shape', as: keeper, feature, at: { x, y }, on });
    step(world, 60 * TICKS_PER_SECOND);
    for (const sheet of PARTY) give({ do: 'spawn', sheet, player: true });
    give({ do: 'spawn', ...SLAAD, at: { x: 30, y: -18 }, on });
  });
}

/** The party has just stepped into soup, two hours' walk from a monastery, and further from the way out. */
const journeyWorld = (secret: string): World =>
  staged(newWorld(secret, { pauseOnDanger: true }), (give) => {
    give({ do: 'pocket', substance: 'soup', at: { x: 0, y: 0 }, radius: 14, seconds: 300 });
    for (const sheet of PARTY) give({ do: 'spawn', sheet, player: true });
    give({
      do: 'landmark',
      name: 'The monastery',
      kind: 'ground',
      at: { x: 5000, y: 5000 },
      radius: 60,
      feature: 'palace',
    });
    give({ do: 'landmark', name: 'The way home', kind: 'portal', at: { x: 7500, y: 4000 }, radius: 5 });
  });

/** The party rests on Mira's island, and three hidden slaadi have crept onto it. */
function ambushWorld(secret: string): World {
  const world = newWorld(secret, { pauseOnDanger: true });
  return staged(world, (give) => {
    const [mira = ''] = PARTY.slice(0, 1).map((sheet) => give({ do: 'spawn', sheet, player: true }));
    give({ do: 'grant', who: mira, radius: 30 });
    const on = world.limbo.holds[0]?.island;
    for (const [feature, x, y] of [
      ['grove', -16, 10],
      ['hill', 12, 16],
      ['hut', -8, -10],
    ] as const)
      give({ do: 'shape', as: mira, feature, at: { x, y }, on });
    step(world, 40 * TICKS_PER_SECOND);
    for (const sheet of PARTY.slice(1)) give({ do: 'spawn', sheet, player: true });
    give({
      do: 'duplicate',
      who: give({ do: 'spawn', sheet: SLAAD.sheet, hidden: true, at: { x: 22, y: -10 }, on }),
      copies: 2,
    });
  });
}

export const SCENES: Record<SceneName, (secret: string) => World> = {
  raw: newWorld,
  haven: sampleWorld,
  journey: journeyWorld,
  ambush: ambushWorld,
};
