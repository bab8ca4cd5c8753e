// M6: the tally, and the two tables that a caster may have to roll on.
import { signed } from '../../core/log.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { spendFp } from '../../gurps/body/fatigue.ts';
import type { Creature } from '../../gurps/creature.ts';
import { defineDiceRoll } from '../../gurps/dice/deferred-rolls.ts';
import { line, markImportant, record, recordFor } from '../../gurps/record.ts';
import { traitLevel } from '../../gurps/sheet/traits.ts';
import { creatureById } from '../../gurps/world.ts';
import { applyMagic, endSpells } from './active-spells.ts';
import { BANDS, type TableName } from './bands.ts';
import { ensureMage, mageOf, type LornContext, type LornWorld } from './state.ts';

export const thresholdOf = (world: LornWorld, mage: Creature): number =>
  world.rulings.threshold + 5 * traitLevel(mage.sheet, 'increased threshold');

export const recoveryOf = (world: LornWorld, mage: Creature): number =>
  world.rulings.recovery + 2 * traitLevel(mage.sheet, 'rapid recovery');

/** What is added to the Calamity roll at that tally. */
export const calamityBonus = (world: LornWorld, mage: Creature, tally: number): number =>
  Math.floor((tally - thresholdOf(world, mage)) / ([5, 10][traitLevel(mage.sheet, 'safer threshold')] ?? 20));

const MAINTAINING = -5;
const TITLES = { calamity: 'Calamity', fumble: 'Critical failure' };

export const TABLE_ROLL = defineDiceRoll<LornWorld, { table: TableName; bonus: number }>(
  'tableOfMagic',
  (context, { table, bonus }, roll) => {
    const { by: mage, total } = roll;
    const band = (context.world.lorn.tables[table] ?? BANDS[table]).findLast(({ from }) => total + bonus >= from);
    const sum = mage.player ? ` at ${total + bonus}` : { gmOnly: ` at ${total + bonus}` };
    record(
      context,
      table === 'calamity' ? 'M6' : 'M4',
      line.danger`${TITLES[table]} for ${mage}${sum}: ${band?.text ?? 'Nothing happens'}.`,
      [roll],
    );
    markImportant(context, mage);
    if (band)
      applyMagic(context, {
        name: `${TITLES[table]} ${band.from}`,
        effect: band.effect,
        caster: mage.id,
        subject: mage.id,
        spot: null,
        seconds: band.duration,
        skill: 0,
        upkeep: null,
      });
  },
);

export const fumble = (context: LornContext, by: Creature): void =>
  TABLE_ROLL.roll(context, { table: 'fumble', bonus: 0 }, { by, count: 3, label: 'the table of critical failures' });

export function addToTally(context: LornContext, by: Creature, energy: number, maintaining: boolean): void {
  const { world } = context;
  const mage = ensureMage(world, by);
  mage.tally += energy;
  if (energy === 0 || mage.tally <= thresholdOf(world, by)) return;
  const bonus = calamityBonus(world, by, mage.tally) + (maintaining ? MAINTAINING : 0);
  mage.calamities += 1;
  TABLE_ROLL.roll(
    context,
    { table: 'calamity', bonus },
    { by, count: 3, label: `a Calamity${bonus ? ` at ${signed(bonus)}` : ''}` },
  );
}

export function recoverOvernight(context: LornContext, creature: Creature): void {
  const { world } = context;
  const mage = world.lorn.mages[creature.id];
  if (!mage) return;
  const before = mage.tally;
  Object.assign(mage, { tally: Math.max(0, before - recoveryOf(world, creature)), restedTick: world.tick });
  for (const item of mage.items) if (item.kind === 'emmilstone') item.spent = Math.max(0, item.spent - 1);
  if (before > 0)
    recordFor(creature)(context, 'M6', line.routine`The night brings the tally of ${creature} down to ${mage.tally}.`);
}

/** Whether paying that much would call for a Calamity, or without Lorn leave no FP. */
const isRisky = (world: LornWorld, caster: Creature, cost: number): boolean =>
  cost > 0 &&
  (world.rulings.lorn
    ? mageOf(world, caster).tally + cost > thresholdOf(world, caster)
    : cost >= (caster.fp ?? Infinity));

/** Maintains, or ends, whatever has run its time. */
export function renewSpells(context: LornContext): void {
  const { world } = context;
  for (const active of world.lorn.activeSpells.filter(({ untilTick }) => untilTick <= world.tick)) {
    // The Calamity of one may have ended the next.
    if (!world.lorn.activeSpells.includes(active)) continue;
    const { upkeep, name } = active;
    const caster = world.creatures[active.caster];
    const risky = caster && upkeep && isRisky(world, caster, upkeep.cost);
    if (
      !caster ||
      !upkeep ||
      upkeep.keep === 'no' ||
      (upkeep.keep === 'safely' && risky) ||
      caster.statModifiers.drained
    ) {
      endSpells(context, 'M4', (each) => each === active);
      if (upkeep?.keep === 'safely') markImportant(context, creatureById(world, active.subject));
      continue;
    }
    active.untilTick += upkeep.seconds * TICKS_PER_SECOND;
    if (!world.rulings.lorn) {
      spendFp(context, caster, `keeping ${name} up`, upkeep.cost);
      continue;
    }
    if (upkeep.cost > 0)
      recordFor(caster)(context, 'M6', line.routine`${caster} maintains ${name}, for ${upkeep.cost} energy.`);
    addToTally(context, caster, upkeep.cost, true);
  }
}
