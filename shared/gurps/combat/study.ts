// B13: Aim and Evaluate, which spend a turn on a target for a better attack.
import { creatureId } from '../../core/fields.ts';
import { signed } from '../../core/log.ts';
import { creatureCommand } from '../command.ts';
import type { RuleContext, RuleQueries } from '../context.ts';
import { is, moveOf, type Creature } from '../creature.ts';
import { halt } from '../movement/walking.ts';
import { line, record, recordSecret } from '../record.ts';
import { accepted, refusalIn, refuse, type Refusal } from '../refusal.ts';
import { attackName, attacksNamed, attacksOf, type Attack } from '../sheet/weapons.ts';
import { creatureById, yardsBetween, type BaseWorld } from '../world.ts';
import { approaches, firstPlan, reachOf } from './approach.ts';
import { checkLoaded } from './reloading.ts';
import { anywayField, checkAble, checkStanding, takeManeuver } from './seconds.ts';

const MOST_STUDY_TURNS = 3;

type Study = NonNullable<Creature['study']>;

/** Whether a creature has been at this very thing, and for how many turns. */
export const turnsSpentOn = ({ study }: Creature, { kind, target, weapon }: Omit<Study, 'turns'>): number =>
  study?.kind === kind && study.target === target && study.weapon === weapon ? study.turns : 0;

const oneMoreTurn = (by: Creature, study: Omit<Study, 'turns'>): Study => ({
  ...study,
  turns: Math.min(MOST_STUDY_TURNS, turnsSpentOn(by, study) + 1),
});

/** What it adds to the attack. */
export const bonusFrom = (by: Creature, { kind, weapon, turns }: Study): number =>
  kind === 'aim' ? (attacksNamed(by.sheet, weapon ?? '')[0]?.accuracy ?? 0) + turns - 1 : turns;

interface StudyTerms {
  target: string;
  with?: string;
}

export function planAim(queries: RuleQueries, by: Creature, terms: StudyTerms): Study | Refusal {
  const approach = approaches(queries, by, { target: terms.target, style: 'normal' });
  const weapons = attacksNamed(by.sheet, terms.with).filter(({ range }) => range !== null);
  const planFor = (weapon: Attack): Study | Refusal =>
    refusalIn(approach(weapon)) ??
    checkLoaded(by, weapon) ??
    oneMoreTurn(by, { kind: 'aim', target: terms.target, weapon: weapon.name });
  return firstPlan(by, weapons, planFor, 'no such ranged attack to aim');
}

function planEvaluation(queries: RuleQueries, by: Creature, terms: StudyTerms): Study | Refusal {
  const target = queries.world.creatures[terms.target];
  if (!target || target === by || !queries.sees(by, target) || is(target, 'dead'))
    return refuse(`${by.sheet.name} cannot see any such target.`);
  const reachYd = Math.max(...attacksOf(by.sheet).map(reachOf));
  return yardsBetween(queries.world, by, target) > moveOf(by) + reachYd
    ? refuse(`${target.sheet.name} is too far off to reach in one move.`)
    : oneMoreTurn(by, { kind: 'evaluate', target: target.id, weapon: null });
}

export function takeStudy(context: RuleContext, by: Creature, study: Study): void {
  if (study.kind === 'aim') halt(context.world, by);
  if (!takeManeuver(context, by)) return;
  by.study = study;
  const target = creatureById(context.world, study.target);
  const bonus = `: ${signed(bonusFrom(by, study))}`;
  const what = study.kind === 'aim' ? `aims ${study.weapon} at` : 'sizes up';
  // That a hidden creature has someone in its sights is not for them to know.
  const tell = context.isKnown(by) ? record : recordSecret;
  tell(context, 'B13', line`${by} ${what} ${target}${by.player ? bonus : { gmOnly: bonus }}.`);
}

const studyCommand = (about: string, plan: typeof planAim) =>
  creatureCommand({
    about,
    fields: { target: creatureId, with: attackName.optional(), ...anywayField },
    check: (_world: BaseWorld, terms, by, queries) =>
      checkAble(by) ?? refusalIn(plan(queries, by, terms)) ?? checkStanding(queries, by, terms.anyway),
    forecast(queries, terms, by) {
      const study = plan(queries, by, terms);
      return 'reason' in study ? undefined : { notes: [`${signed(bonusFrom(by, study))} to hit`] };
    },
    run: (context, terms, by) => takeStudy(context, by, accepted(plan(context, by, terms))),
  });

export const studyCommands = {
  aim: studyCommand('Aims at a target, for a better shot.', planAim),
  evaluate: studyCommand('Sizes a target up, for a better melee attack or feint.', planEvaluation),
};
