// B9: grapples and slams, as Quick Contests of DX.
import { z } from 'zod';
import { must } from '../../core/world.ts';
import { id } from '../../core/fields.ts';
import { distance, toward } from '../../space/vector.ts';
import { aimModifiers, approach, engage, REACH_SLACK_YD, type Approach } from './approach.ts';
import { accepted, creatureCommand, refusalIn, refuse, type Refusal } from '../command.ts';
import { grapplerOf, setCondition } from '../body/conditions.ts';
import { helpless, is, type Creature } from '../creature.ts';
import { defenceTest, type Threat } from './defence.ts';
import { defending } from './defending.ts';
import { stepTo } from '../movement/moving.ts';
import { creatureById, positionOf, yardsBetween, type Ask, type Scene } from '../context.ts';
import { cue, flag, line, record } from '../record.ts';
import { checkTarget, forecastOf, succeeded, type SuccessRoll, type Test } from '../dice/roll.ts';
import { anywayField, checkDistraction, takeManeuver, unable } from './seconds.ts';
import { contestLead } from '../dice/success.ts';
import { attempt, trial } from '../dice/deferred-rolls.ts';
import { halt, SLACK_YD, STEP_YD } from '../movement/walking.ts';

interface Bout {
  threat: Threat;
  target: string;
  test: Omit<Test, 'by'>;
}

const CONTEST = trial({
  id: 'a contest of DX',
  resolve(play, { threat, target: id }: Bout, roll, resistance?: SuccessRoll) {
    const [attacker, target] = [roll.by, play.world.creatures[id]];
    if (!target) return;
    const rolls = resistance ? [roll, resistance] : [roll];
    const inReach = yardsBetween(play.world, attacker, target) <= 1 + REACH_SLACK_YD + STEP_YD + SLACK_YD;
    const won =
      inReach && !helpless(attacker) && (resistance ? contestLead(roll.test, resistance.test) > 0 : succeeded(roll));
    const slam = threat.kind === 'slam';
    const outcome = slam ? line`${attacker} slams ${target} to the ground.` : line`${attacker} grapples ${target}.`;
    record(play, 'B9', won ? outcome : line`${attacker} fails to ${threat.kind} ${target}.`, rolls);
    cue(play, 'attack');
    flag(play, target);
    if (resistance) play.tell({ kind: 'defended', creature: target });
    if (!won || is(target, 'dead')) return;
    halt(play.world, target);
    if (slam) return setCondition(play, target, 'prone');
    // Whoever catches someone who is backing off goes with them.
    const [from, to] = [positionOf(play.world, attacker), positionOf(play.world, target)];
    if (distance(from, to) > 1 + REACH_SLACK_YD) stepTo(play, attacker, toward(to, from, 1));
    attacker.grappling = target.id;
  },
});

const threaten = defending<Bout>(
  'a grapple or slam to resist',
  'staying conscious to resist',
  (play, defender, bout, defence) => {
    const by = creatureById(play.world, bout.threat.attacker);
    attempt(play, CONTEST, bout, [{ ...bout.test, by }, ...(defence ? [defenceTest(defender, defence)] : [])]);
  },
);

function closeCombat(kind: 'grapple' | 'slam') {
  function plan(ask: Ask, by: Creature, target: string): (Approach & { test: Test }) | Refusal {
    const way = approach(ask, by, { target, reach: 1, range: null, style: kind === 'slam' ? 'charge' : 'normal' });
    if ('reason' in way) return way;
    const test = { by, label: 'DX', base: by.sheet.dx, modifiers: aimModifiers(ask, { by, ...way, ranged: false }) };
    return checkTarget(test) ?? { ...way, test };
  }
  return creatureCommand({
    parse: z.strictObject({ target: id, ...anywayField }),
    check: (_world: Scene, { target, anyway }, by, ask) =>
      unable(by, helpless(by)) ?? refusalIn(plan(ask, by, target)) ?? checkDistraction(ask, by, anyway),
    forecast(ask, { target }, by) {
      const way = plan(ask, by, target);
      // The odds would tell the other's DX.
      return 'reason' in way ? undefined : { ...forecastOf(way.test), odds: undefined };
    },
    run(play, fields, by) {
      const {
        test: { by: _by, ...test },
        ...way
      } = accepted(plan(play, by, fields.target));
      if (!engage(play, by, way)) return;
      by.edge = 0;
      halt(play.world, way.target);
      record(play, 'B9', line`${by} tries to ${kind} ${way.target}.`);
      const threat = { attacker: by.id, kind, what: `a ${kind}`, stance: way.target.stance };
      threaten(play, way.target, { threat, target: way.target.id, test });
    },
  });
}

const BREAKING_FREE = trial({
  id: 'breaking free',
  resolve(play, _: null, roll, grip: SuccessRoll) {
    const freed = contestLead(roll.test, grip.test) > 0;
    record(play, 'B9', line`${roll.by} ${freed ? 'breaks' : 'fails to break'} free of ${grip.by}.`, [roll, grip]);
    if (freed && grip.by.grappling === roll.by.id) grip.by.grappling = null;
  },
});

const strength = (by: Creature): Test => ({ by, label: 'ST', base: by.sheet.st, modifiers: [] });

const breakFree = creatureCommand({
  parse: z.strictObject(anywayField),
  check: (world: Scene, { anyway }, by, ask) =>
    grapplerOf(world, by) ? checkDistraction(ask, by, anyway) : refuse(`Nobody is grappling ${by.sheet.name}.`),
  run(play, _, by) {
    const grappler = must(grapplerOf(play.world, by), 'a grappler');
    if (takeManeuver(play, by)) attempt(play, BREAKING_FREE, null, [strength(by), strength(grappler)]);
  },
});

const letGo = creatureCommand({
  free: true,
  parse: z.strictObject({}),
  check: (_world: Scene, _, by) => (by.grappling ? undefined : refuse(`${by.sheet.name} is not grappling anyone.`)),
  run(play, _, by) {
    record(play, 'B9', line`${by} lets go of ${creatureById(play.world, by.grappling ?? '')}.`);
    by.grappling = null;
  },
});

export const closeCombatCommands = { grapple: closeCombat('grapple'), slam: closeCombat('slam'), breakFree, letGo };
