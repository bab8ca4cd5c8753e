// B9: the ways in which an attack can be met.
import type { Modifier } from '../../core/log.ts';
import { toward, type Point } from '../../space/vector.ts';
import { grapplerOf } from '../body/conditions.ts';
import type { RuleQueries } from '../context.ts';
import { attributeModifiers, hampered, is, postureOf, senseless, type Creature } from '../creature.ts';
import { targetOf, type Test } from '../dice/roll.ts';
import { checkWalker } from '../movement/moving.ts';
import { progress, SLACK_YD, STEP_YD } from '../movement/walking.ts';
import { stemOf } from '../sheet/traits.ts';
import { attacksOf } from '../sheet/weapons.ts';
import { creatureById, positionOf } from '../world.ts';
import type { Defence, Threat } from './threat.ts';

export const isContest = ({ kind }: Threat): boolean => kind === 'grapple' || kind === 'slam';

export const withBonus = (defence: Defence, reason: string, amount: number): Defence => ({
  ...defence,
  modifiers: [...defence.modifiers, { reason, amount }],
});

export const defenceTest = (by: Creature, { kind, base, modifiers }: Defence): Test => ({
  by,
  label: kind === 'Resist' ? 'DX' : kind,
  base,
  modifiers,
});

/** One yard straight back, or null if it cannot go there. */
export function retreatPoint(
  queries: RuleQueries,
  defender: Creature,
  { attacker, kind, stance }: Threat,
): Point | null {
  const { world } = queries;
  if (
    kind === 'ranged' ||
    stance === 'move and attack' ||
    defender.spent.includes('retreat') ||
    postureOf(defender) !== 'standing' ||
    checkWalker(queries, defender)
  )
    return null;
  const from = positionOf(world, defender);
  const to = toward(from, positionOf(world, creatureById(world, attacker)), -STEP_YD);
  if (progress(queries, defender, from, to, 1).yards < STEP_YD - SLACK_YD) return null;
  return queries.isClear(from, to) ? to : null;
}

/** With each weapon that can, the best first. */
function parriesOf({ sheet, spent, swung }: Creature, modifiers: Modifier[]): Defence[] {
  const earlier = spent.filter((each) => each === 'Parry').length;
  return attacksOf(sheet)
    .flatMap(({ name, parry: base, fencing }) =>
      base === null || (swung !== null && stemOf(name) === stemOf(swung))
        ? []
        : withBonus({ kind: 'Parry', base, modifiers }, 'earlier parries', earlier * (fencing ? -2 : -4)),
    )
    .toSorted((a, b) => targetOf(b) - targetOf(a));
}

function plainDefences(queries: RuleQueries, defender: Creature, threat: Threat): Defence[] {
  const { world } = queries;
  const { sheet, spent } = defender;
  const modifiers = [
    { reason: postureOf(defender), amount: { standing: 0, kneeling: -2, prone: -3 }[postureOf(defender)] },
    { reason: 'stunned', amount: is(defender, 'stunned') ? -4 : 0 },
    { reason: 'grappled', amount: grapplerOf(world, defender) ? -2 : 0 },
    { reason: 'attacker unseen', amount: queries.sees(defender, creatureById(world, threat.attacker)) ? 0 : -4 },
  ];
  if (isContest(threat))
    return [{ kind: 'Resist', base: sheet.dx, modifiers: [...attributeModifiers(defender, 'DX', true), ...modifiers] }];
  if (threat.stance === 'all-out attack') return [];
  modifiers.push(
    { reason: 'PD', amount: defender.statModifiers.guard ?? 0 },
    { reason: 'a feint', amount: 0 - (threat.feinted ?? 0) },
    { reason: 'Deceptive Attack', amount: 0 - (threat.deceptive ?? 0) },
  );
  const parries = threat.kind !== 'ranged' && threat.stance !== 'move and attack';
  const block = spent.includes('Block') ? null : sheet.block;
  const defences: Defence[] = [
    { kind: 'Dodge', base: hampered(defender, sheet.dodge), modifiers },
    ...(parries ? parriesOf(defender, modifiers).slice(0, 1) : []),
    ...(block === null ? [] : [{ kind: 'Block', base: block, modifiers } as const]),
  ];
  return defences.filter(({ kind }) => kind !== threat.tried);
}

export function defencesOf(queries: RuleQueries, defender: Creature, threat: Threat): Defence[] {
  if (senseless(defender)) return [];
  const mayRetreat = threat.stance !== 'all-out attack' && retreatPoint(queries, defender, threat) !== null;
  const base = plainDefences(queries, defender, threat).flatMap((defence): Defence[] => {
    const bonus = queries.retreatBonus() ?? { Dodge: 3, Parry: 1, Block: 1, Resist: 0 }[defence.kind];
    // A rule set that sets the bonus gives it against one attack only.
    if (threat.retreated && queries.retreatBonus() === undefined) return [withBonus(defence, 'retreat', bonus)];
    return mayRetreat && bonus > 0
      ? [defence, withBonus({ ...defence, move: 'retreat' }, 'retreat', bonus)]
      : [defence];
  });
  return queries.amendDefences(defender, threat, base);
}

export function usualDefence(
  queries: RuleQueries,
  defender: Creature,
  threat: Threat,
  defences: Defence[],
): Defence | undefined {
  const order = defender.standingOrders.defence;
  const back = order === 'retreat' && retreatPoint(queries, defender, threat);
  const mayRetreat = back && queries.isSafeAt(defender, back);
  return defences
    .filter(
      ({ kind, move }) =>
        (!move || (move === 'retreat' && mayRetreat)) &&
        (kind === 'Resist' || (order !== 'none' && (order !== 'dodge' || kind === 'Dodge'))),
    )
    .toSorted((a, b) => targetOf(b) - targetOf(a))[0];
}
