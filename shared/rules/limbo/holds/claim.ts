import { z } from 'zod';
import { removeWhere, withId, withoutUndefined } from '../../../core/collections.ts';
import { amount, idOf, oneOf, wholeNumber } from '../../../core/fields.ts';
import { LIMITS } from '../../../core/limits.ts';
import { checkAwake, checkManeuver, checkStep, takeManeuver, tooSoon } from '../../../gurps/combat/seconds.ts';
import { creatureCommand } from '../../../gurps/command.ts';
import type { PromptDefinition } from '../../../gurps/context.ts';
import { helpless, senseless, type Creature } from '../../../gurps/creature.ts';
import { awaitsDice, defineSuccessRoll, rollSuccess } from '../../../gurps/dice/deferred-rolls.ts';
import {
  checkTarget,
  forecastOf,
  succeeded,
  targetOf,
  withoutRoller,
  type SuccessRoll,
  type Test,
} from '../../../gurps/dice/roll.ts';
import { contestLead } from '../../../gurps/dice/success.ts';
import { openPrompt } from '../../../gurps/prompts.ts';
import { cue, line, markImportant, record } from '../../../gurps/record.ts';
import { refuse, type Refusal } from '../../../gurps/refusal.ts';
import { positionOf } from '../../../gurps/world.ts';
import { covers, discAt, touches } from '../../../space/disc.ts';
import { holderOf, MOST_DUEL_FP, ownHold, visitorOf, type Hold, type LimboContext, type LimboWorld } from '../state.ts';
import { checkHolding, fillFields } from '../terrain/shaping.ts';
import { holdDisc } from '../terrain/terrain.ts';
import { claimCaseOf, claimTest, controlTest, isRecent, type Claim } from './claim-case.ts';
import { controlOf, isAnarch } from './control.ts';
import { checkDuelsOn, committed, spareFp, strengthened, usualFp } from './duels.ts';
import { prepareToChange } from './groundwork.ts';
import { endHold } from './holds.ts';
import { endIfCovered, prepareToTake, takeGround, type Terms } from './taking.ts';

function checkAction(world: LimboWorld, claimant: Creature): Refusal | undefined {
  if (!isAnarch(claimant.sheet)) return checkManeuver(claimant) ?? checkStep(world, claimant);
  return (
    checkAwake(claimant) ?? (visitorOf(world, claimant).spent.includes('free claim') ? tooSoon(claimant) : undefined)
  );
}

export const checkLimboOn = (world: LimboWorld): Refusal | undefined =>
  world.rulings.limbo ? undefined : refuse('The Limbo rules are switched off at this table.');

const NOW = {
  claim: 'Nobody holds it now.',
  resize: 'It is yours now.',
  join: 'A claim here now has the holder’s consent.',
  contest: 'A claim here would now be a contest.',
};

export function checkClaim(
  world: LimboWorld,
  claim: Claim,
  claimant: Creature,
  claimCase = claimCaseOf(world, claimant, claim.against),
): Refusal | undefined {
  const { name } = claimant.sheet;
  const control = controlOf(claimant.sheet);
  const { radius = control.radiusYd } = claim;
  if (radius > control.radiusYd) {
    return refuse(`With ${control.label} ${control.score}, ${name} can hold at most ${control.radiusYd} yd.`);
  }
  const reach = discAt(positionOf(world, claimant), radius);
  if (claim.against && !(claimCase.rival && touches(reach, holdDisc(world, claimCase.rival)))) {
    return refuse(`A claim of ${radius} yd from here would not touch that hold.`);
  }
  if (claim.against && claimCase.kind === 'resize') return refuse(`That is ${name}'s own hold.`);
  if (claim.meant && (claim.meant.kind !== claimCase.kind || claim.meant.hold !== (claimCase.rival?.id ?? null)))
    return refuse(`The ground has changed hands, so nothing was done. ${NOW[claimCase.kind]}`);
  const hopeless = claimCase.kind !== 'resize' && checkTarget(claimTest(world, claimant, claimCase));
  if (hopeless) return hopeless;
  if (claimCase.kind === 'contest' && claimCase.rival.frozen) return refuse('The GM has frozen that hold.');
  if (claim.fp && claimCase.kind === 'contest' && (!world.rulings.duels || claim.fp > spareFp(claimant)))
    return checkDuelsOn(world) ?? refuse(`${name} cannot spare ${claim.fp} FP.`);
  if (world.prompts.some(({ resume }) => resume.rule === RESISTING.id && resume.about[0] === claimant.id))
    return refuse('The holder has yet to meet the last contest.');
  if (awaitsDice(world, claimant, CLAIM)) return refuse('The last claim is still waiting for its dice.');
  return checkLimboOn(world) ?? checkAction(world, claimant);
}

/** L8, L9, L10. `atOnce` is for standing orders, which cannot wait for real dice. */
export function runClaim(
  context: LimboContext,
  claim: Claim,
  claimant: Creature,
  claimCase = claimCaseOf(context.world, claimant, claim.against),
  atOnce = false,
): void {
  if (isAnarch(claimant.sheet)) visitorOf(context.world, claimant).spent.push('free claim');
  else if (!takeManeuver(context, claimant, 'claim')) return;

  const { world } = context;
  const { radius = controlOf(claimant.sheet).radiusYd, ground, medium } = claim;
  const terms = withoutUndefined({ radius, ground, medium });
  const { kind, rival } = claimCase;
  if (kind === 'resize') {
    record(context, 'L8', line.routine`${claimant} now holds ${radius} yd.`);
    return void takeGround(context, terms, claimant, rival);
  }
  const pending = { terms, rival: rival?.id ?? null };
  if (kind !== 'contest') return rollSuccess(context, CLAIM, pending, [claimTest(world, claimant, claimCase)], atOnce);
  const holder = holderOf(world, rival);
  const duel = {
    ...pending,
    test: withoutRoller(committed(context, claimTest(world, claimant, claimCase), claim.fp ?? 0)),
  };
  const isAsked = world.rulings.duels && holder.player && !holder.policy && !senseless(holder) && spareFp(holder) > 0;
  if (!isAsked || atOnce || context.rehearsal)
    return contest(context, duel, claimant, holder, usualFp(world, holder), atOnce);
  record(context, 'L19', line.danger`${claimant} bears down on the hold of ${holder}.`);
  const amounts = Array.from({ length: spareFp(holder) + 1 }, (_, fp) => fp);
  const labelOf = (fp: number): string =>
    `${fp === 0 ? 'No' : fp} FP: ${targetOf(strengthened(world, controlTest(holder, true), fp))}`;
  openPrompt(context, RESISTING, duel, {
    who: holder,
    about: [claimant],
    seconds: world.rulings.defenceSeconds,
    text: `${context.knowsOf(holder, claimant) ? claimant.sheet.name : 'Something unseen'} contests your ground. How hard do you resist?`,
    labels: Object.fromEntries(amounts.map((fp) => [`${fp} FP`, labelOf(fp)])),
    default: `${usualFp(world, holder)} FP`,
  });
}

interface Duel {
  terms: Terms;
  rival: string | null;
  test: Omit<Test, 'by'>;
}

function contest(
  context: LimboContext,
  { test, ...pending }: Duel,
  by: Creature,
  holder: Creature,
  fp: number,
  atOnce = false,
): void {
  rollSuccess(context, CLAIM, pending, [{ ...test, by }, committed(context, controlTest(holder, true), fp)], atOnce);
}

export const RESISTING: PromptDefinition<LimboWorld, Duel> = {
  id: 'resistingAContest',
  take(context, duel, { option }, { who, resume }) {
    const [holder, claimant] = [who, resume.about[0]].map((id) => context.world.creatures[id ?? '']);
    if (holder && claimant)
      contest(context, duel, claimant, holder, Math.min(spareFp(holder), Number.parseInt(option)));
  },
};

export const CLAIM = defineSuccessRoll<LimboWorld, { terms: Terms; rival: string | null }>({
  id: 'controlOfLimbo',
  label: 'control of Limbo',
  vital: true,
  rehearse(context, { terms, rival: rivalId }, { by: claimant }, resistance?: Test) {
    const rival = withId(context.world.limbo.holds, rivalId);
    const hold = takeGround(context, terms, claimant, rival);
    if (rival && resistance) endIfCovered(context, hold, rival);
  },
  resolve(context, { terms, rival: rivalId }, roll, resistance?: SuccessRoll) {
    const { world } = context;
    const claimant = roll.by;
    const rival = withId(world.limbo.holds, rivalId);
    const inReach =
      rival &&
      !(resistance && rival.frozen) &&
      touches(discAt(positionOf(world, claimant), terms.radius), holdDisc(world, rival));
    const stillSo = rivalId === null ? claimCaseOf(world, claimant).kind === 'claim' : inReach;
    if (!stillSo || !world.rulings.limbo || (isAnarch(claimant.sheet) ? senseless : helpless)(claimant)) {
      record(context, 'L8', line`The claim of ${claimant} comes too late.`, [roll]);
    } else if (rival && resistance) {
      resolveContest(context, terms, roll, resistance, rival);
    } else if (!succeeded(roll)) {
      record(context, 'L8', line`${claimant} fails to take hold of Limbo.`, [roll]);
    } else {
      const host = rival && holderOf(world, rival);
      if (host)
        record(context, 'L10', line.feat`${claimant} claims ${terms.radius} yd, and ${host} gives way.`, [roll]);
      else record(context, 'L8', line.feat`${claimant} claims ${terms.radius} yd of Limbo.`, [roll]);
      takeGround(context, terms, claimant, rival);
    }
  },
});

export const challengerWins = (world: LimboWorld, attack: SuccessRoll, defence: SuccessRoll): boolean =>
  contestLead(attack.test, defence.test) > (world.rulings.tieToHolder ? 0 : -1);

function resolveContest(
  context: LimboContext,
  terms: Terms,
  attack: SuccessRoll,
  defence: SuccessRoll,
  rival: Hold,
): void {
  const { world } = context;
  const claimant = attack.by;
  const holder = defence.by;
  const won = challengerWins(world, attack, defence);
  // That it was a tie would tell a player the margin of the GM's creature.
  const tied = claimant.player && holder.player && contestLead(attack.test, defence.test) === 0;
  const tag = holder.player && !claimant.player ? line.danger : line.feat;
  const outcome = won
    ? tag`${claimant} wins the contest, and wrests ${terms.radius} yd from ${holder}.`
    : line`${claimant} ${tied ? 'ties' : 'loses'} the contest, and ${holder} keeps the ground.`;
  record(context, 'L9', outcome, [attack, defence]);
  markImportant(context, holder);
  cue(context, 'clash', { winner: won ? claimant : holder });
  if (won) return endIfCovered(context, takeGround(context, terms, claimant, rival), rival);
  const { setbacks } = visitorOf(world, claimant);
  removeWhere(setbacks, ({ tick }) => !isRecent(world, tick));
  setbacks.push({ holder: holder.id, tick: world.tick });
}

export const claim = creatureCommand({
  about:
    'Claims ground, or resizes a hold. On held ground, or against a hold, it is a contest unless the holder consents.',
  sails: true,
  fields: {
    radius: amount(0.5, LIMITS.coordinateYd).optional(),
    against: idOf('hold').optional(),
    fp: wholeNumber(0, MOST_DUEL_FP).optional().describe('for +1 each in a contest, where the table allows it'),
    meant: z
      .strictObject({ kind: oneOf(['claim', 'resize', 'join', 'contest']), hold: idOf('hold').nullable() })
      .optional(),
    ...fillFields,
  },
  check: (world: LimboWorld, terms, claimant) => checkClaim(world, terms, claimant),
  *run(context, terms, claimant) {
    const claimCase = claimCaseOf(context.world, claimant, terms.against);
    yield* prepareToTake(context, terms, claimant, claimCase.rival);
    runClaim(context, terms, claimant, claimCase);
  },
});

export const release = creatureCommand({
  about: 'Lets go of the hold.',
  purpose: () => 'hold',
  free: true,
  check: (world: LimboWorld, _, holder) => checkHolding(world, holder),
  *run(context, _, holder) {
    const hold = ownHold(context.world, holder);
    record(context, 'L14', line`${holder} lets go.`);
    yield* prepareToChange(context, [hold]);
    endHold(context, hold);
  },
});

export const tack = creatureCommand({
  about: 'Lets go and claims the same radius afresh, which gives a new heading. The ground grows back from the holder.',
  sails: true,
  label: 'Catch a new wind',
  purpose: () => 'hold',
  check: (world: LimboWorld, _, holder) =>
    checkHolding(world, holder) ??
    (world.prompts.some(({ who, resume }) => who === holder.id && resume.rule === RESISTING.id)
      ? refuse('Meet the contest first.')
      : undefined) ??
    (world.limbo.holds.some(
      (hold) => hold.holder !== holder.id && covers(holdDisc(world, hold), positionOf(world, holder)),
    )
      ? refuse('Someone else holds this ground too, so the island would keep its heading.')
      : checkClaim(world, {}, holder, { kind: 'claim' })),
  forecast: ({ world }, _, holder) => forecastOf(claimTest(world, holder, { kind: 'claim' })),
  *run(context, _, holder) {
    const hold = ownHold(context.world, holder);
    const radius = Math.min(hold.radiusYd, controlOf(holder.sheet).radiusYd);
    record(context, 'L15', line.routine`${holder} lets go, to catch a new wind.`);
    yield* prepareToChange(context, [hold]);
    endHold(context, hold, 'quietly');
    runClaim(context, { radius }, holder, { kind: 'claim' });
  },
});
