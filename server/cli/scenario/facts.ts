import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { word } from '../../../shared/core/fields.ts';
import { formatDuration, secondOf } from '../../../shared/core/time.ts';
import { view } from '../../../shared/game/view/index.ts';
import type { World } from '../../../shared/game/world.ts';
import { CONDITIONS, currentDr } from '../../../shared/gurps/creature.ts';
import { foldName } from '../../../shared/gurps/sheet/traits.ts';
import { creatureById, positionOf } from '../../../shared/gurps/world.ts';
import { controlOf } from '../../../shared/rules/limbo/holds/control.ts';
import { holdOf } from '../../../shared/rules/limbo/state.ts';
import { GROUNDS, SUBSTANCES } from '../../../shared/rules/limbo/substances.ts';
import { shapedYd } from '../../../shared/rules/limbo/terrain/land.ts';
import { visionPenalty } from '../../../shared/rules/limbo/terrain/sight-lines.ts';
import { terrainAt } from '../../../shared/rules/limbo/terrain/terrain.ts';
import { mageOf } from '../../../shared/rules/lorn/state.ts';
import { marksOf } from '../../../shared/rules/turning/state.ts';
import { ROW_NAMES } from '../../../shared/rules/turning/tables.ts';
import { distance, roundTo } from '../../../shared/space/vector.ts';
import { duration, flag, listOf, number, pair, text, type Cast } from './fields.ts';
import { creatureNamed } from './names.ts';

export interface Mismatch {
  fact: string;
  expected: unknown;
  actual: unknown;
}

export const factFields = (cast: Cast) =>
  z
    .strictObject({
      hp: number,
      fp: number.nullable(),
      dr: number,
      at: pair(),
      medium: word(SUBSTANCES),
      ground: word(GROUNDS).nullable(),
      heldBy: cast.nullable(),
      holding: flag,
      radius: number.nullable(),
      shaped: number.nullable(),
      tier: number,
      turned: z.enum(ROW_NAMES, `must be one of ${ROW_NAMES.join(', ')}`).nullable(),
      attackBonus: number,
      asked: flag,
      tally: number,
      pain: number,
      calamities: number,
      casting: flag,
      crippled: listOf(text),
      under: listOf(text),
      notUnder: listOf(text),
      is: listOf(word(CONDITIONS)),
      isNot: listOf(word(CONDITIONS)),
      sees: listOf(cast),
      seesNot: listOf(cast),
      vision: z.record(z.string().pipe(cast as z.ZodType<string, string>), z.union([number, z.literal('blocked')])),
    })
    .partial();

type Facts = z.infer<ReturnType<typeof factFields>>;

const AT_TOLERANCE_YD = 0.1;
const DARKEST_PENALTY = -10_000;

/** The facts about one creature that do not hold. */
export function checkFacts(world: World, name: string, facts: Facts): Mismatch[] {
  const creature = world.creatures[creatureNamed(world, name)?.id ?? ''];
  if (!creature) return [{ fact: name, expected: 'in play', actual: 'out of play' }];
  const { at, is, isNot, sees, seesNot, vision, under, notUnder, crippled, ...plain } = facts;
  const position = positionOf(world, creature);
  const terrain = terrainAt(world, position);
  const hold = holdOf(world, creature);
  const mage = mageOf(world, creature);
  const mismatches: Mismatch[] = [];
  const check = (fact: string, expected: unknown, actual: unknown, holds = expected === actual): void => {
    if (!holds) mismatches.push({ fact: `${name}.${fact}`, expected, actual });
  };

  const actual: Record<string, unknown> = {
    hp: creature.hp,
    fp: creature.fp,
    dr: currentDr(creature),
    medium: terrain.medium,
    ground: terrain.ground ?? (plain.ground === 'none' ? 'none' : null),
    heldBy: terrain.hold ? creatureById(world, terrain.hold.holder).sheet.name : null,
    holding: hold !== undefined,
    radius: hold?.radiusYd ?? null,
    shaped: hold ? roundTo(shapedYd(hold, world.tick), 1000) : null,
    tier: controlOf(creature.sheet).tier,
    turned: world.turning.turned[creature.id]?.row ?? null,
    attackBonus: marksOf(world, creature).attackBonus,
    tally: mage.tally,
    pain: mage.pain,
    calamities: mage.calamities,
    casting: mage.casting !== null,
    asked: world.prompts.some(({ who }) => who === creature.id),
  } satisfies Record<keyof typeof plain, unknown>;
  for (const [fact, expected] of Object.entries(plain)) check(fact, expected, actual[fact]);

  const near = at && distance(at, position) <= AT_TOLERANCE_YD + 1e-9;
  if (at) check('at', [at.x, at.y], [roundTo(position.x, 100), roundTo(position.y, 100)], near);

  const limbs = crippled?.map(foldName).toSorted();
  if (limbs) check('crippled', crippled, creature.crippled, isDeepStrictEqual(limbs, creature.crippled.toSorted()));

  function checkList(fact: string, wanted: string[] | undefined, list: string[], present: boolean): void {
    if (!wanted) return;
    const holds = wanted.every((each) => list.includes(each) === present);
    check(fact, wanted, list, holds);
  }
  const { creatures } = view(world, { role: 'player', creature: creature.id }, ['creatures']);
  const seen = Object.values(creatures).map(({ name }) => name);
  const spells = world.lorn.activeSpells.filter(({ subject }) => subject === creature.id).map(({ name }) => name);
  checkList('is', is, creature.conditions, true);
  checkList('isNot', isNot, creature.conditions, false);
  checkList('under', under, spells, true);
  checkList('notUnder', notUnder, spells, false);
  checkList('sees', sees, seen, true);
  checkList('seesNot', seesNot, seen, false);

  for (const [whom, expected] of Object.entries(vision ?? {})) {
    const other = creatureNamed(world, whom);
    const penalty = other ? visionPenalty(world, position, positionOf(world, other), DARKEST_PENALTY) : 'gone';
    check(`vision.${whom}`, expected, penalty === -Infinity ? 'blocked' : penalty);
  }
  return mismatches;
}

export const tableFactFields = (cast: Cast) =>
  z
    .strictObject({
      time: duration.transform(formatDuration),
      destroyed: number,
      turn: cast.nullable(),
      order: listOf(cast),
    })
    .partial();
type TableFacts = z.infer<ReturnType<typeof tableFactFields>>;

export function checkTableFacts(world: World, facts: TableFacts): Mismatch[] {
  const nameOf = (id: string): string => creatureById(world, id).sheet.name;
  const actual: Record<string, unknown> = {
    time: formatDuration(secondOf(world.tick)),
    destroyed: Object.values(world.creatures).filter((each) => each.sheet.undead && each.conditions.includes('dead'))
      .length,
    turn: world.turns?.current ? nameOf(world.turns.current) : null,
    order: world.turns?.order.map(nameOf) ?? [],
  } satisfies Record<keyof TableFacts, unknown>;
  return Object.entries(facts).flatMap(([fact, expected]) =>
    isDeepStrictEqual(expected, actual[fact]) ? [] : [{ fact, expected, actual: actual[fact] }],
  );
}
