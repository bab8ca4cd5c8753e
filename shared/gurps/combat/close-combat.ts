// B9: grapples and slams, as Quick Contests of DX.
import { must } from '../../core/collections.ts';
import { creatureId } from '../../core/fields.ts';
import { distance, toward } from '../../space/vector.ts';
import { grapplerOf, setCondition } from '../body/conditions.ts';
import { creatureCommand } from '../command.ts';
import type { PromptDefinition, RuleQueries } from '../context.ts';
import { helpless, is, type Creature } from '../creature.ts';
import { defineSuccessRoll, rollSuccess } from '../dice/deferred-rolls.ts';
import { freeModifier, modifierFields, type ModifierFields } from '../dice/free-modifier.ts';
import { checkTarget, forecastOf, succeeded, withoutRoller, type SuccessRoll, type Test } from '../dice/roll.ts';
import { contestLead } from '../dice/success.ts';
import { stepTo } from '../movement/moving.ts';
import { halt, SLACK_YD, STEP_YD } from '../movement/walking.ts';
import { cue, line, markImportant, record } from '../record.ts';
import { accepted, refusalIn, refuse, type Refusal } from '../refusal.ts';
import { creatureById, positionOf, yardsBetween, type BaseWorld } from '../world.ts';
import { approaches, engage, evaluation, REACH_SLACK_YD, type Approach } from './approach.ts';
import { defenceTest } from './defence.ts';
import { defineDefence } from './defending.ts';
import { anywayField, checkAble, checkDistraction, takeManeuver } from './seconds.ts';
import type { Threat } from './threat.ts';

interface PendingContest {
  threat: Threat;
  target: string;
  test: Omit<Test, 'by'>;
}

const CONTEST = defineSuccessRoll({
  id: 'contestOfDX',
  label: 'a contest of DX',
  resolve(context, { threat, target: id }: PendingContest, roll, resistance?: SuccessRoll) {
    const attacker = roll.by;
    const target = context.world.creatures[id];
    if (!target) return;
    const rolls = resistance ? [roll, resistance] : [roll];
    const inReach = yardsBetween(context.world, attacker, target) <= 1 + REACH_SLACK_YD + STEP_YD + SLACK_YD;
    const won =
      inReach && !helpless(attacker) && (resistance ? contestLead(roll.test, resistance.test) > 0 : succeeded(roll));
    const slam = threat.kind === 'slam';
    const outcome = slam ? line`${attacker} slams ${target} to the ground.` : line`${attacker} grapples ${target}.`;
    record(context, 'B9', won ? outcome : line`${attacker} fails to ${threat.kind} ${target}.`, rolls);
    cue(context, 'attack');
    markImportant(context, target);
    if (resistance) context.emit({ kind: 'defended', creature: target });
    if (!won || is(target, 'dead')) return;
    halt(context.world, target);
    if (slam) return setCondition(context, target, 'prone');
    // Whoever catches someone who is backing off goes with them.
    const from = positionOf(context.world, attacker);
    const to = positionOf(context.world, target);
    if (distance(from, to) > 1 + REACH_SLACK_YD) stepTo(context, attacker, toward(to, from, 1));
    attacker.grappling = target.id;
  },
});

const { threaten, prompts } = defineDefence<PendingContest>(
  'grappleOrSlamToResist',
  { id: 'stayingConsciousToResist', label: 'staying conscious to resist' },
  (context, defender, contest, defence) => {
    const by = creatureById(context.world, contest.threat.attacker);
    rollSuccess(context, CONTEST, contest, [
      { ...contest.test, by },
      ...(defence ? [defenceTest(defender, defence)] : []),
    ]);
  },
);

function closeCombat(kind: 'grapple' | 'slam') {
  function plan(
    queries: RuleQueries,
    by: Creature,
    { target, ...free }: { target: string } & ModifierFields,
  ): (Approach & { test: Test }) | Refusal {
    const style = kind === 'slam' ? 'charge' : 'normal';
    const way = approaches(queries, by, { target, style })({ reach: 1, range: null });
    if ('reason' in way) return way;
    const test = {
      by,
      label: 'DX',
      base: by.sheet.dx,
      modifiers: [...way.modifiers, evaluation(by, way.target), freeModifier(free)],
    };
    return checkTarget(test) ?? { ...way, test };
  }
  return creatureCommand({
    about: `Tries to ${kind} a target, in a contest of DX.`,
    fields: { target: creatureId, ...modifierFields, ...anywayField },
    check: (_world: BaseWorld, fields, by, queries) =>
      checkAble(by) ?? refusalIn(plan(queries, by, fields)) ?? checkDistraction(queries, by, fields.anyway),
    forecast(queries, fields, by) {
      const way = plan(queries, by, fields);
      // The odds would tell the other's DX.
      return 'reason' in way ? undefined : { ...forecastOf(way.test), odds: undefined };
    },
    run(context, fields, by) {
      const way = accepted(plan(context, by, fields));
      if (!engage(context, by, way)) return;
      context.emit({ kind: 'engaged', creature: by });
      halt(context.world, way.target);
      record(context, 'B9', line`${by} tries to ${kind} ${way.target}.`);
      const threat = { attacker: by.id, kind, what: `a ${kind}`, stance: way.target.stance };
      threaten(context, way.target, { threat, target: way.target.id, test: withoutRoller(way.test) });
    },
  });
}

const BREAKING_FREE = defineSuccessRoll({
  id: 'breakingFree',
  label: 'breaking free',
  resolve(context, _: null, roll, grip: SuccessRoll) {
    const freed = contestLead(roll.test, grip.test) > 0;
    record(context, 'B9', line`${roll.by} ${freed ? 'breaks' : 'fails to break'} free of ${grip.by}.`, [roll, grip]);
    if (freed && grip.by.grappling === roll.by.id) grip.by.grappling = null;
  },
});

const strength = (by: Creature): Test => ({ by, label: 'ST', base: by.sheet.st, modifiers: [] });

const breakFree = creatureCommand({
  about: 'Tries to break out of a grapple.',
  fields: anywayField,
  check: (world: BaseWorld, { anyway }, by, queries) =>
    grapplerOf(world, by) ? checkDistraction(queries, by, anyway) : refuse(`Nobody is grappling ${by.sheet.name}.`),
  run(context, _, by) {
    const grappler = must(grapplerOf(context.world, by), 'a grappler');
    if (takeManeuver(context, by)) rollSuccess(context, BREAKING_FREE, null, [strength(by), strength(grappler)]);
  },
});

const letGo = creatureCommand({
  about: 'Lets go of whoever is being grappled.',
  free: true,
  check: (_world: BaseWorld, _, by) => (by.grappling ? undefined : refuse(`${by.sheet.name} is not grappling anyone.`)),
  run(context, _, by) {
    record(context, 'B9', line`${by} lets go of ${creatureById(context.world, by.grappling ?? '')}.`);
    by.grappling = null;
  },
});

export const closeCombatCommands = { grapple: closeCombat('grapple'), slam: closeCombat('slam'), breakFree, letGo };

export const closeCombatPrompts: PromptDefinition[] = [CONTEST, BREAKING_FREE, ...prompts];
