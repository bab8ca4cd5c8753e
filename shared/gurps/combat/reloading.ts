// B13: shots, and the Ready maneuvers that bring them back.
import { must, removeWhere } from '../../core/collections.ts';
import { creatureCommand } from '../command.ts';
import type { PromptDefinition, RuleContext, RuleQueries } from '../context.ts';
import { attributeModifiers, helpless, type Creature } from '../creature.ts';
import { awaitsDice, defineSuccessRoll, rollSuccess } from '../dice/deferred-rolls.ts';
import { checkTarget, succeeded, type Test } from '../dice/roll.ts';
import { line, record } from '../record.ts';
import { refuse, type Refusal } from '../refusal.ts';
import { foldName } from '../sheet/traits.ts';
import { attackName, attacksNamed, type Attack } from '../sheet/weapons.ts';
import type { BaseWorld } from '../world.ts';
import { anywayField, checkManeuver, checkStanding, takeManeuver } from './seconds.ts';

type Reload = Creature['reloads'][number];

const reloadOf = ({ reloads }: Creature, { name }: Attack): Reload | undefined =>
  reloads.find(({ weapon }) => weapon === name);

export const shotsLeft = (by: Creature, weapon: Attack): number =>
  weapon.reload ? Math.max(0, (weapon.shots ?? 1) - (reloadOf(by, weapon)?.fired ?? 0)) : Infinity;

/** How many more Ready maneuvers would fill it. */
export function readiesLeft(by: Creature, weapon: Attack): number {
  const reload = reloadOf(by, weapon);
  return reload && weapon.reload ? Math.max(1, weapon.reload - reload.readied) : 0;
}

export function checkLoaded(by: Creature, weapon: Attack): Refusal | undefined {
  if (shotsLeft(by, weapon) > 0) return undefined;
  const left = readiesLeft(by, weapon);
  return refuse(`The ${weapon.name} of ${by.sheet.name} needs ${left} Ready maneuver${left > 1 ? 's' : ''}.`);
}

export function spendShot(by: Creature, weapon: Attack): void {
  if (!weapon.reload) return;
  const [old] = removeWhere(by.reloads, (each) => each.weapon === weapon.name);
  by.reloads.push({ weapon: weapon.name, fired: (old?.fired ?? 0) + 1, readied: 0 });
}

/** A Fast-Draw skill serves if it has no specialty, or one that is this weapon or what it shoots. */
function fastDrawTest(queries: RuleQueries, by: Creature, weapon: Attack): Test | undefined {
  const name = foldName(weapon.name);
  const loads = name.includes('bow')
    ? /arrow|bolt/
    : name.includes('sling')
      ? /stone|ammo/
      : (weapon.reload ?? 0) > 1 && /ammo/;
  const [best] = Object.entries(by.sheet.skills)
    .filter(([skill]) => {
      const [, specialty = ''] = /\((.*)\)/.exec(foldName(skill)) ?? [];
      return /^fast[- ]?draw/.test(foldName(skill)) && (name.includes(specialty) || (loads && loads.test(specialty)));
    })
    .toSorted((a, b) => b[1] - a[1]);
  const modifiers = [...attributeModifiers(by, 'DX'), ...queries.skillModifiers(by)];
  return best && { by, label: best[0], base: best[1], modifiers };
}

/** Counts one Ready. True if the weapon is then full. */
function countReady(by: Creature, weapon: Attack): boolean {
  const reload = reloadOf(by, weapon);
  if (reload && ++reload.readied < (weapon.reload ?? 0)) return false;
  removeWhere(by.reloads, (each) => each === reload);
  return true;
}

function takeReady(context: RuleContext, by: Creature, weapon: Attack): void {
  if (checkManeuver(by) || !takeManeuver(context, by)) return;
  if (countReady(by, weapon)) record(context, 'B13', line.routine`${by} has ${weapon.name} ready.`);
  else record(context, 'B13', line.routine`${by} readies ${weapon.name}.`);
}

const FAST_DRAW = defineSuccessRoll({
  id: 'fastDraw',
  label: 'a Fast-Draw',
  resolve(context, name: string, roll) {
    const { by } = roll;
    const [weapon] = attacksNamed(by.sheet, name);
    if (!weapon || readiesLeft(by, weapon) === 0 || helpless(by)) return;
    const isFull = succeeded(roll) && countReady(by, weapon);
    const outcome = isFull ? `has ${name} ready in no time` : succeeded(roll) ? 'draws fast' : 'fails to draw fast';
    record(context, 'B13', line`${by} ${outcome}.`, [roll]);
    if (!isFull) takeReady(context, by, weapon);
  },
  rehearse: (context, _, { by }) => void takeManeuver(context, by),
});

export function reload(context: RuleContext, by: Creature, weapon: Attack): void {
  const test = reloadOf(by, weapon)?.readied === 0 && fastDrawTest(context, by, weapon);
  if (test && !checkTarget(test)) rollSuccess(context, FAST_DRAW, weapon.name, [test]);
  else takeReady(context, by, weapon);
}

/** The emptiest first. */
export const weaponToReady = (by: Creature, wanted?: string): Attack | undefined =>
  attacksNamed(by.sheet, wanted)
    .filter((weapon) => readiesLeft(by, weapon) > 0)
    .toSorted((a, b) => shotsLeft(by, a) - shotsLeft(by, b))[0];

export const ready = creatureCommand({
  about: 'Spends the second on reloading a weapon. A Fast-Draw skill is rolled by itself.',
  fields: { with: attackName.optional(), ...anywayField },
  check(world: BaseWorld, terms, by, queries) {
    if (awaitsDice(world, by, FAST_DRAW)) return refuse('Answer the open question first.');
    return weaponToReady(by, terms.with)
      ? checkStanding(queries, by, terms.anyway)
      : refuse(`${by.sheet.name} has no such weapon that needs readying.`);
  },
  run: (context, terms, by) => reload(context, by, must(weaponToReady(by, terms.with), 'a weapon')),
});

export const reloadingPrompts: PromptDefinition[] = [FAST_DRAW];
