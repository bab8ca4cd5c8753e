// M4, M9, M10: what a casting is rolled against, and what it costs.
import { signed, type Modifier } from '../../core/log.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { grapplerOf } from '../../gurps/body/conditions.ts';
import type { RuleQueries } from '../../gurps/context.ts';
import { is, type Creature } from '../../gurps/creature.ts';
import { asRolled, forecastOf, targetOf, type Test } from '../../gurps/dice/roll.ts';
import { successOdds } from '../../gurps/dice/success.ts';
import type { Forecast } from '../../gurps/refusal.ts';
import { foldName, traitLevel } from '../../gurps/sheet/traits.ts';
import { does } from './effects.ts';
import { missileTest } from './missiles.ts';
import { ordinaryTerms } from './ordinary-casting.ts';
import { manaModifiers } from './sites.ts';
import { mageOf, type Casting, type Item, type LornWorld, type Mage } from './state.ts';
import { energyShift, HINDRANCES, ritualModifier, timeModifier } from './tables.ts';
import { calamityBonus, thresholdOf } from './tally.ts';

const FAILED_DIAGNOSIS = -3;
export const DIAGNOSIS_SECONDS = 60;

export interface CastingCost {
  test: Test;
  cost: number;
  maintain: number | null;
}

export const isRitual = ({ spell }: Pick<Casting, 'spell'>): boolean => spell.class === 'ritual';

export const dueTickOf = ({ sinceTick, seconds, diagnosis }: Casting): number =>
  sinceTick + (seconds + (diagnosis ? DIAGNOSIS_SECONDS : 0)) * TICKS_PER_SECOND;

function ownModifiers(world: LornWorld, by: Creature, casting: Casting): Modifier[] {
  if (isRitual(casting)) {
    return [
      { reason: 'Initiation', amount: ritualModifier(traitLevel(by.sheet, 'initiation')) },
      { reason: 'a failed diagnosis', amount: casting.diagnosis === 'failed' ? FAILED_DIAGNOSIS : 0 },
    ];
  }
  const hindrances = new Set(casting.hindrances);
  if (is(by, 'coughing')) hindrances.add('coughing/choking');
  if (grapplerOf(world, by)) hindrances.add('cannot move legs/body');
  if (by.seconds.airless > 0) hindrances.add('no voice').delete('soft voice');
  return [
    { reason: 'time', amount: timeModifier(world.rulings, casting.seconds, casting.spell.time) ?? 0 },
    ...[...hindrances].map((reason) => ({ reason, amount: HINDRANCES[reason] })),
  ];
}

export function castingCostOf(queries: RuleQueries<LornWorld>, by: Creature, casting: Casting): CastingCost {
  const { world } = queries;
  if (!world.rulings.lorn) return ordinaryTerms(queries, by, casting);
  const { spell, locale } = casting;
  const mage = mageOf(world, by);

  const ritual = isRitual(casting);
  const talismans = mage.items
    .filter((item) => item.kind === 'talisman')
    .filter(({ helps }) => helps.some((each) => [spell.name, spell.college].map(foldName).includes(foldName(each))));
  const modifiers = [
    ...ownModifiers(world, by, casting),
    ...manaModifiers(world, locale, ritual),
    { reason: 'a talisman', amount: Math.max(0, ...talismans.map(({ skill }) => skill)) },
    { reason: 'injury', amount: -casting.injury },
    ...queries.skillModifiers(by),
    ...(casting.modifier ? [casting.modifier] : []),
  ];
  const test = { by, label: spell.name, base: casting.level, modifiers };
  const shift = ritual ? 0 : energyShift(targetOf(asRolled(test)));
  const savings = Math.max(0, ...talismans.map(({ saves }) => saves)) + (ritual ? Number(locale.holy) : mage.drawn);
  return {
    test,
    cost: Math.max(0, spell.cost + shift - savings),
    maintain: spell.maintain === null ? null : Math.max(0, spell.maintain + shift),
  };
}

export const stoneOf = (
  mage: Mage,
  { stone }: Pick<Casting, 'stone'>,
): Extract<Item, { kind: 'emmilstone' }> | undefined =>
  mage.items
    .filter((item) => item.kind === 'emmilstone')
    .find(({ name }) => stone !== null && foldName(name) === foldName(stone));

/** How much of a cost the casting's emmilstone pays. */
export function stoneShare(mage: Mage, casting: Casting, cost: number): number {
  const stone = stoneOf(mage, casting);
  return stone ? Math.max(0, Math.min(cost, stone.capacity - stone.spent)) : 0;
}

export function forecastCasting(queries: RuleQueries<LornWorld>, by: Creature, casting: Casting): Forecast {
  const { world } = queries;
  const { test, cost, maintain } = castingCostOf(queries, by, casting);
  const mage = mageOf(world, by);
  const target = does(casting.spell, 'missile') && world.creatures[casting.subject ?? ''];
  const aim =
    target && queries.sees(by, target) && targetOf(missileTest(queries, by, target, casting.spell.name, casting.level));
  const shot = typeof aim === 'number' ? [`then ${aim} to hit, ${Math.round(100 * successOdds(aim))}%`] : [];
  if (!world.rulings.lorn)
    return forecastOf(test, ...shot, `costs ${cost} FP${maintain === null ? '' : `, and ${maintain} to maintain`}`);
  if (isRitual(casting))
    return forecastOf(
      test,
      `costs ${cost} FP`,
      ...(casting.diagnosis === 'due' ? ['after a minute of diagnosis'] : []),
    );
  const share = stoneShare(mage, casting, cost);
  const tally = mage.tally + cost - share;
  const notes = [
    `costs ${cost}${share > 0 ? `, ${share} from the stone` : ''}${maintain === null ? '' : `, and ${maintain} to maintain`}`,
    cost > share &&
      tally > thresholdOf(world, by) &&
      `tally ${tally}: a Calamity roll at ${signed(calamityBonus(world, by, tally))}`,
  ];
  return forecastOf(test, ...shot, ...notes.filter((note) => note !== false));
}
