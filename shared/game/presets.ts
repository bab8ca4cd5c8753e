import { TICKS_PER_SECOND } from '../core/time.ts';
import { apply, step, type GameCommand } from './game.ts';
import { SLAAD, SLAAD_SHAPER, undeadTemplate, type Template } from './gm/templates.ts';
import type { SheetFields } from '../gurps/sheet/sheet.ts';
import type { PresetName } from '../protocol/messages.ts';
import type { Rulings } from './rulebook/rule.ts';
import type { FeatureName } from '../rules/limbo/terrain/features.ts';
import { havenOf } from '../rules/limbo/places/haven.ts';
import type { Point } from '../space/vector.ts';
import { newWorld, type World } from './world.ts';

const HAVEN_YD = 40;

const KEEPER: SheetFields = { name: 'The Keeper', will: 16, traits: { Anarch: 1 }, skills: { 'Chaos Shaping': 18 } };

const PARTY: SheetFields[] = [
  {
    name: 'Mira',
    st: 9,
    dx: 11,
    iq: 14,
    will: 12,
    traits: { Luck: 1, Magery: 2, Literacy: 1 },
    skills: { 'Acarian Lore': 12, 'Acarian Runes': 13 },
    spells: Object.fromEntries(
      ['Light', 'Breathe Water', 'Bubble of Air', 'Fire Dart', 'Resist Fire', 'Ward', 'Invisibility'].map((spell) => [
        spell,
        14,
      ]),
    ),
    languages: { Southland: 14, 'Old Acarian': 10 },
    attacks: [{ name: 'Staff', level: 11, damage: '1d+1 crushing', reach: 2, parry: 10 }],
  },
  {
    name: 'Galen',
    st: 11,
    iq: 10,
    ht: 11,
    will: 12,
    god: 'Tylanria',
    traits: { 'Turn Undead': 4 },
    attacks: [{ name: 'Mace', level: 12, damage: '1d+4 crushing', iron: true }],
  },
  {
    name: 'Brann',
    st: 14,
    dx: 12,
    iq: 9,
    ht: 12,
    dr: 2,
    traits: { 'High Pain Threshold': 1 },
    skills: { Shield: 13 },
    attacks: [
      { name: 'Broadsword', level: 14, damage: '2d+1 cutting', iron: true },
      { name: 'Bow', level: 12, damage: '1d+1 impaling', range: 200, iron: true },
    ],
  },
  {
    name: 'Zeth',
    dx: 12,
    iq: 11,
    will: 13,
    traits: { Anarch: 1 },
    skills: { 'Chaos Shaping': 14 },
    attacks: [{ name: 'Spear', level: 13, damage: '1d impaling', reach: 2 }],
  },
];

/** The party has a priest and a mage, so the scenes that it is in use their rules. */
const PARTY_RULES = { turning: true, lorn: true };

/** A feature and where it goes. A line has a second end. */
const VILLAGE: [FeatureName, number, number, number?, number?][] = [
  ['meadow', -14, -22],
  ['meadow', -27, -12],
  ['sheep', -20, -17],
  ['flowers', -8, -29],
  ['hill', -24, 18],
  ['forest', -31, 3],
  ['tree', -13, 29],
  ['tree', 29, 4],
  ['boulders', -17, 10],
  ['sand', 21, -15],
  ['stream', 20, -19, 6, -34],
  ['pond', 22, -17],
  ['bridge', 10, -24, 16, -29],
  ['street', -2, 16, 17, 16],
  ['field', 24, 22],
  ['hut', 4, 22],
  ['house', 12, 24],
  ['well', 13, 11],
  ['tower', -6, 20],
  ['wall', -5, 25, 2, 33],
  ['wall', 2, 33, 16, 33],
  ['hedge', 20, 12, 32, 12],
];

type Give = (command: GameCommand, dice?: number[]) => string;

function staged(world: World, stage: (give: Give) => void): World {
  stage((command, dice = []) => {
    const applied = apply(world, { role: 'gm' }, command, dice);
    if (!applied.ok) throw new Error(`The scene could not be set: ${applied.reason}`);
    return applied.made ?? '';
  });
  // Setting the scene is no part of the table's log.
  world.logged = { open: 0, secret: 0 };
  return world;
}

/** The table that a first start makes: a haven to arrive on, four characters to pick from, and a slaad. */
export function sampleWorld(secret: string): World {
  const world = newWorld(secret, { ...PARTY_RULES, fallenReturn: true });
  return staged(world, (give) => {
    const keeper = give({ do: 'spawn', sheet: KEEPER, policy: 'keeper', side: 'friend', token: { emblem: 'monk' } });
    give({ do: 'claim', as: keeper, radius: HAVEN_YD }, [10]);
    give({ do: 'haven', who: keeper });
    const on = havenOf(world)?.island;
    for (const [feature, x, y, toX, toY] of VILLAGE) {
      const to = toX === undefined || toY === undefined ? undefined : { x: toX, y: toY };
      give({ do: 'shape', as: keeper, feature, at: { x, y }, to, on });
    }
    step(world, 60 * TICKS_PER_SECOND);
    for (const sheet of PARTY) give({ do: 'spawn', sheet, player: true });
    give({ do: 'spawn', ...SLAAD, at: { x: 31, y: -10 }, on });
  });
}

/** The party has just stepped into soup, two hours' walk from a monastery, and further from the way out. */
const journeyWorld = (secret: string): World =>
  staged(newWorld(secret, { ...PARTY_RULES, pauseOnDanger: true }), (give) => {
    give({ do: 'pocket', substance: 'soup', at: { x: 0, y: 0 }, radius: 14, seconds: 300 });
    for (const sheet of PARTY) give({ do: 'spawn', sheet, player: true });
    give({
      do: 'landmark',
      name: 'The monastery',
      kind: 'ground',
      at: { x: 5000, y: 5000 },
      radius: 60,
      feature: 'temple',
    });
    give({ do: 'landmark', name: 'The way home', kind: 'portal', at: { x: 7500, y: 4000 }, radius: 5 });
  });

/** The party rests on Mira's island, and the `lurkers` have crept onto it. */
function campWorld(
  secret: string,
  rulings: Partial<Rulings>,
  ...lurkers: [Template, at: Point, count: number][]
): World {
  const world = newWorld(secret, { ...PARTY_RULES, pauseOnDanger: true, ...rulings });
  return staged(world, (give) => {
    const [mira = ''] = PARTY.slice(0, 1).map((sheet) => give({ do: 'spawn', sheet, player: true }));
    give({ do: 'grant', who: mira, radius: 30 });
    const on = world.limbo.holds[0]?.island;
    for (const [feature, x, y] of [
      ['forest', -16, 10],
      ['hill', 12, 16],
      ['hut', -8, -10],
      ['boulders', 11, -12],
    ] as const)
      give({ do: 'shape', as: mira, feature, at: { x, y }, on });
    step(world, 40 * TICKS_PER_SECOND);
    for (const sheet of PARTY.slice(1)) give({ do: 'spawn', sheet, player: true });
    for (const [template, { x, y }, count] of lurkers) {
      for (let index = 0; index < count; index++)
        give({
          do: 'spawn',
          ...template,
          policy: null,
          hidden: true,
          group: template.sheet.undead ? 'The undead' : 'The slaadi',
          at: { x: x + 2.5 * index, y: y + (index % 2) },
          on,
        });
    }
  });
}

const ambushWorld = (secret: string): World => campWorld(secret, {}, [SLAAD, { x: 19, y: -10 }, 3]);

/** Slaadi on one side and undead on the other, all hidden, for a fight in turns with real dice allowed. */
const fightWorld = (secret: string): World =>
  campWorld(
    secret,
    { realDice: true, pauseOnDanger: false },
    [SLAAD_SHAPER, { x: 12, y: 2 }, 1],
    [{ ...SLAAD, orders: { fights: 'any' } }, { x: 9, y: -3 }, 2],
    [undeadTemplate('wight'), { x: -10, y: -2 }, 1],
    [undeadTemplate('zombie'), { x: -3.5, y: -10 }, 4],
  );

export const PRESETS: Record<PresetName, (secret: string) => World> = {
  raw: newWorld,
  haven: sampleWorld,
  journey: journeyWorld,
  ambush: ambushWorld,
  fight: fightWorld,
};
