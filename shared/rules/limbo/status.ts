import { secondOf, TICKS_PER_SECOND } from '../../core/time.ts';
import { capital } from '../../core/words.ts';
import { breathLeft } from '../../gurps/body/fatigue.ts';
import { MORTAL_WOUND_SECONDS } from '../../gurps/body/injury.ts';
import {
  currentDr,
  hampered,
  is,
  isExhausted,
  isOutOfFp,
  isReeling,
  moveOf,
  type Creature,
} from '../../gurps/creature.ts';
import { asRolled, targetOf } from '../../gurps/dice/roll.ts';
import { contestOdds, successOdds } from '../../gurps/dice/success.ts';
import type { Sheet } from '../../gurps/sheet/sheet.ts';
import { claimCaseOf, claimTest, controlTest, type ClaimCase } from './holds/claim-case.ts';
import { checkClaim } from './holds/claim.ts';
import { isConcentrating } from './holds/concentration.ts';
import { hasAsked, isTurnedDown } from './holds/consent.ts';
import { controlOf } from './holds/control.ts';
import { helpersOf, strengthened, usualFp } from './holds/duels.ts';
import { awaitsReturn } from './places/haven.ts';
import { mooringFor, portalAt } from './places/landmarks.ts';
import { isChurning } from './raw/rerolls.ts';
import { ordersOf } from './standing-orders.ts';
import { holderOf, holdOf, islandOf, visitorOf, type Hold, type LimboWorld } from './state.ts';
import { describeDose, SUBSTANCES } from './substances.ts';
import { hazardOf, isAtHome, paceIn, secondsToDose } from './survival/exposure.ts';
import { comingChanges } from './survival/foresight.ts';
import { coverOf } from './terrain/cover.ts';
import { FEATURES } from './terrain/features.ts';
import { shapedYd } from './terrain/land.ts';
import { lastShapingView } from './terrain/last-shaping.ts';
import { isTamed, terrainUnder, type Terrain, type WorldLand } from './terrain/terrain.ts';

/** A line of the status card. The page counts down to `tick`. */
export interface Notice {
  text: string;
  tone: 'good' | 'plain' | 'warning' | 'danger';
  tick?: number;
}

export type Status = ReturnType<typeof statusOf>;
export type Outlook = ReturnType<typeof outlookOf>;

/** What a viewer knows: who depends on a hold, going by the holds that it is shown, and whether the scores of the GM's creatures. */
export interface Knowledge {
  dependentsOf: (hold: Hold) => string[];
  scores: boolean;
}

/** The tick at which that many more seconds will have ended. */
const after = (world: LimboWorld, seconds: number): number => (secondOf(world.tick) + seconds) * TICKS_PER_SECOND;

function hazardNotices(world: LimboWorld, creature: Creature, here: Terrain): Notice[] {
  const hazard = hazardOf(world, creature, here);
  if (!hazard) {
    const spared = here.medium !== 'air' && isAtHome(world, creature, here);
    return [{ text: spared ? 'No harm to an Anarch' : 'No harm', tone: 'good' }];
  }
  const notices: Notice[] = [];
  if (hazard.harm) {
    const { effect, everySeconds } = hazard.harm;
    const dose = describeDose(effect);
    const tick = after(world, secondsToDose(world, creature, here.medium, everySeconds));
    notices.push(
      everySeconds === 1 ? { text: `${dose} every second`, tone: 'danger' } : { text: dose, tone: 'danger', tick },
    );
  }
  if (hazard.airless) {
    const left = breathLeft(world, creature);
    notices.push(
      left > 0
        ? { text: 'Cannot breathe. Breath runs out', tone: 'warning', tick: after(world, left) }
        : { text: creature.fp === null ? 'Suffocating' : 'Suffocating: 1 FP every second', tone: 'danger' },
    );
  }
  return notices;
}

function effects(world: LimboWorld, creature: Creature, here: Terrain, land: WorldLand): Notice[] {
  if (is(creature, 'dead')) return [{ text: 'Nothing more', tone: 'plain' }];
  const { hazeYd, move } = world.rulings.media[here.medium];
  const cover = coverOf(world, creature, land);
  const hindrances = [
    hazeYd === 'blocked' && 'Cannot see',
    typeof hazeYd === 'number' && `Vision -1 per ${hazeYd === 1 ? '' : `${hazeYd} `}yd`,
    cover !== undefined && `Cover from the ${cover}: -${world.rulings.coverPenalty} to be hit`,
    (move !== 'full' || (here.feature !== undefined && FEATURES[here.feature].slows === true)) &&
      `Moves ${paceIn(world, creature, moveOf(creature))} yd/s`,
    isConcentrating(world, creature) && 'Concentrating: 1 yd/s at most',
    isReeling(creature) && 'Reeling: half Move and Dodge',
    isExhausted(creature) && 'Exhausted: half Move and Dodge',
    isOutOfFp(creature) && 'No FP left: a Will roll to do anything',
  ];
  return [
    ...hazardNotices(world, creature, here),
    ...hindrances.filter((text) => text !== false).map((text): Notice => ({ text, tone: 'plain' })),
  ];
}

/** What changes next for a creature. */
export function coming(world: LimboWorld, creature: Creature, here: Terrain, land: WorldLand): Notice[] {
  if (awaitsReturn(world, creature)) {
    const tick = after(world, world.rulings.returnSeconds - visitorOf(world, creature).fallenSeconds);
    return [{ text: 'Returns whole at the haven', tone: 'good', tick }];
  }
  if (is(creature, 'dead')) return [{ text: 'Dead', tone: 'warning' }];
  const notices: Notice[] = [];
  if (is(creature, 'mortally wounded')) {
    const tick = after(world, MORTAL_WOUND_SECONDS - (creature.seconds.dying % MORTAL_WOUND_SECONDS));
    notices.push({ text: 'Mortally wounded: an HT roll or death', tone: 'danger', tick });
  }
  const churning = here.reroll && isChurning(world, here.reroll) ? here.reroll : undefined;
  if (churning) notices.push({ text: 'This area is churning, and rerolls', tone: 'danger', tick: churning.nextTick });
  for (const { tick, terrain } of comingChanges(world, creature, here, land).slice(0, 2)) {
    const { medium } = terrain;
    const harmful = `${capital(medium)} reaches you`;
    if (hazardOf(world, creature, terrain))
      notices.push({ text: creature.goal ? `You walk into ${medium}` : harmful, tone: 'danger', tick });
    else if (!isTamed(terrain)) notices.push({ text: `In raw ${medium}`, tone: 'warning', tick });
    else notices.push({ text: hazardOf(world, creature, here) ? 'Safe' : `In shaped ${medium}`, tone: 'good', tick });
  }
  const hold = holdOf(world, creature);
  if (hold && hold.spreads.medium.sinceTick !== null && shapedYd(hold, world.tick) < hold.radiusYd) {
    const tick = Math.round(world.tick + (hold.radiusYd - shapedYd(hold, world.tick)) * TICKS_PER_SECOND);
    notices.push({ text: `The fill reaches ${hold.radiusYd} yd`, tone: 'plain', tick });
  }
  if (here.reroll && !churning) {
    notices.push({
      text: `This area may reroll at any time, with ${world.rulings.churnSeconds} s of warning`,
      tone: 'plain',
    });
  }
  if (notices.length > 0) return notices;
  return [
    { text: here.source === 'shaped' ? 'Nothing, while the hold lasts' : 'Nothing that can be seen', tone: 'plain' },
  ];
}

/** The exact chance that a claim succeeds, or null against a score that the viewer does not know. */
function oddsOf(world: LimboWorld, creature: Creature, claimCase: ClaimCase, knowsScores: boolean): number | null {
  const test = claimTest(world, creature, claimCase);
  if (claimCase.kind !== 'contest') return successOdds(targetOf(asRolled(test)));
  const target = targetOf(asRolled(strengthened(world, test, usualFp(world, creature))));
  const holder = holderOf(world, claimCase.rival);
  if (!knowsScores && (!holder.player || holder.hidden)) return null;
  return contestOdds(
    target,
    targetOf(strengthened(world, controlTest(holder, true), usualFp(world, holder))),
    !world.rulings.tieToHolder,
  );
}

/** `If Mira drops, these are exposed`, for the hold that the creature keeps or stands on. */
function stakesOf(hold: Hold | undefined, known: Knowledge): { hold: string; exposed: string[] } | null {
  const exposed = hold ? known.dependentsOf(hold) : [];
  return hold && exposed.length > 0 ? { hold: hold.id, exposed } : null;
}

function mooringOf(world: LimboWorld, hold: Hold | undefined): 'moored' | 'in reach' | null {
  if (hold && islandOf(world, hold).mooredTo) return 'moored';
  return hold && mooringFor(world, hold) ? 'in reach' : null;
}

/** To a player, a creature that has been hidden must read like one that is gone. */
function isNameable(world: LimboWorld, viewer: Creature, id: string | null): boolean {
  const other = world.creatures[id ?? ''];
  return other !== undefined && !(viewer.player && other.hidden);
}

/** The part of a status that a bot may need every second. */
export function outlookOf(
  world: LimboWorld,
  creature: Creature,
  land: WorldLand,
  here = terrainUnder(world, creature, land),
) {
  const hold = holdOf(world, creature);
  const { id, goal, standingOrders } = creature;
  return {
    id,
    control: controlOf(creature.sheet),
    medium: here.medium,
    source: here.source,
    goal: goal && { frame: goal.frame, at: goal.at, landmark: goal.toward ?? null },
    following: isNameable(world, creature, standingOrders.follow) ? standingOrders.follow : null,
    mooring: mooringOf(world, hold),
    /** The holder of this ground has said no, or has left an Ask unanswered. */
    turnedDown: isTurnedDown(world, creature, here.hold),
    /** The id of the top hold where it stands. */
    heldBy: here.hold?.id ?? null,
    hold: hold
      ? {
          id: hold.id,
          radiusYd: hold.radiusYd,
          fill: hold.fill,
          consents: Object.fromEntries(
            Object.entries(hold.consents).filter(
              ([guest, said]) => said !== null && isNameable(world, creature, guest),
            ),
          ),
        }
      : null,
  };
}

/** The played creature, and the answers to: What am I in? Who holds it? What is it doing to me? What changes next? */
export function statusOf(world: LimboWorld, creature: Creature, land: WorldLand, known: Knowledge) {
  const { id, sheet, hp, fp } = creature;
  const here = terrainUnder(world, creature, land);
  const outlook = outlookOf(world, creature, land, here);
  const hold = holdOf(world, creature);
  const claimCase = claimCaseOf(world, creature);
  const refusal = checkClaim(world, {}, creature, claimCase);
  const unsafeFrom = (shaper: string | null) =>
    SUBSTANCES.filter((medium) => hazardOf(world, creature, { medium, shaper }));
  // Not a spread, after which each further field would be slow to add.
  return Object.assign(outlook, {
    // Frozen, so that it is not gone through again at every update.
    sheet: Object.freeze(sheet) as Sheet,
    hp,
    fp,
    dr: currentDr(creature),
    move: moveOf(creature),
    dodge: hampered(creature, sheet.dodge),
    conditions: creature.conditions,
    ground: here.ground,
    next: coming(world, creature, here, land),
    effects: effects(world, creature, here, land),
    /** The media that would harm or smother it, raw and as another's shaping. */
    unsafe: { raw: unsafeFrom(null), shaped: unsafeFrom('another') },
    claim: {
      kind: claimCase.kind,
      target: targetOf(asRolled(claimTest(world, creature, claimCase))),
      // The page holds back a command that is only too soon, so that is no reason to grey the button.
      refusal: refusal && !refusal.tooSoon ? refusal.reason : null,
      asked: hasAsked(world, creature),
      /** The holder has said no, and so gives no refuge either. */
      refused: claimCase.rival?.consents[id] === false,
      odds: oddsOf(world, creature, claimCase, known.scores),
    },
    stakes: stakesOf(hold ?? here.hold, known),
    /** The portal that it stands in. */
    portal: portalAt(world, creature)?.id ?? null,
    /** L17: a modifier to its next attack or defence. */
    trickBonus: visitorOf(world, creature).trickBonus,
    /** L19: how many friends give +1 to its next contest. */
    helpers: visitorOf(world, creature).helpers?.length ?? 0,
    /** Whether it is one of those for whoever holds the ground that it is on. */
    isHelping: helpersOf(world, here.hold).includes(id),
    feature: here.feature ?? null,
    /** Its last shaping, if it has any, with a name while there is time to take it back. */
    lastShaping: lastShapingView(world, hold),
    orders: Object.assign(ordersOf(world, creature), {
      foe: isNameable(world, creature, creature.standingOrders.foe) ? creature.standingOrders.foe : null,
      follow: outlook.following,
    }),
  });
}
