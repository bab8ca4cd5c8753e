import { TICKS_PER_MINUTE } from '../../core/time.ts';
import { must, removeWhere } from '../../core/world.ts';
import { refuse, type Refusal } from '../../gurps/command.ts';
import { iqModifiers, senseless, type Creature } from '../../gurps/creature.ts';
import { creatureById, positionOf } from '../../gurps/play.ts';
import { line, record } from '../../gurps/record.ts';
import { LOWEST_TARGET, quickContest, rollTest, succeeded, targetOf } from '../../gurps/roll.ts';
import type { SuccessRoll, Test } from '../../gurps/roll.ts';
import { checkManeuver, takeManeuver, tooSoon, unable } from '../../gurps/seconds.ts';
import { discAt, encloses, touches } from '../../space/disc.ts';
import { endHold, foundHold, joinHold, raiseHold, resizeHold, startFill } from './holds.ts';
import { topHoldAt } from './land.ts';
import { controlOf, isAnarch } from './score.ts';
import { holdOf, visitorOf, type Fill, type Hold, type LimboPlay, type LimboWorld } from './state.ts';
import { holdDisc, landOf } from './terrain.ts';

export interface Claim extends Partial<Fill> {
  radius?: number;
  /** The id of a hold that the claim would touch. */
  against?: string;
}

/** What a claim amounts to, given who holds the ground. */
export type Standing = { kind: 'claim'; rival?: undefined } | { kind: 'resize' | 'join' | 'contest'; rival: Hold };

/** L10. The haven is open to every player. */
const consents = (world: LimboWorld, hold: Hold, claimant: Creature): boolean =>
  hold.consents[claimant.id] ?? (claimant.player && hold.holder === world.limbo.keeper);

/** L11: players are all on one side, and give way to each other when there is no time to ask. */
export const areFriends = (a: Creature, b: Creature): boolean => a.player && b.player;

/** Consent where there is no time to ask, which a friend gives unless he has said no. */
export const givesWay = (world: LimboWorld, hold: Hold, to: Creature): boolean =>
  hold.consents[to.id] ?? (consents(world, hold, to) || areFriends(creatureById(world, hold.holder), to));

export function standingOf(world: LimboWorld, claimant: Creature, against?: string): Standing {
  const rival = against
    ? world.limbo.holds.find(({ id }) => id === against)
    : topHoldAt(landOf(world), positionOf(world, claimant))?.hold;
  if (!rival) return { kind: 'claim' };
  if (rival.holder === claimant.id) return { kind: 'resize', rival };
  return { kind: consents(world, rival, claimant) ? 'join' : 'contest', rival };
}

export function controlTest(by: Creature): Test {
  const { label, score } = controlOf(by.sheet);
  return { by, label, base: score, modifiers: label === 'IQ' ? iqModifiers(by) : [] };
}

const isRecent = (world: LimboWorld, tick: number): boolean => world.tick - tick < TICKS_PER_MINUTE;

/** L9: each attempt not won against the same holder in the last minute gives -1. */
export function claimTest(world: LimboWorld, claimant: Creature, { kind, rival }: Standing): Test {
  const test = controlTest(claimant);
  const { setbacks } = visitorOf(world, claimant);
  const count = setbacks.filter(({ holder, tick }) => holder === rival?.holder && isRecent(world, tick)).length;
  if (kind === 'contest' && count > 0) test.modifiers.push({ reason: 'recent attempts', amount: -count });
  return test;
}

function checkAction(claimant: Creature): Refusal | undefined {
  if (!isAnarch(claimant.sheet)) return checkManeuver(claimant);
  return (
    unable(claimant, senseless(claimant)) ?? (claimant.spent.includes('free claim') ? tooSoon(claimant) : undefined)
  );
}

export function checkClaim(
  world: LimboWorld,
  claim: Claim,
  claimant: Creature,
  standing = standingOf(world, claimant, claim.against),
): Refusal | undefined {
  const { name } = claimant.sheet;
  const control = controlOf(claimant.sheet);
  const { radius = control.radiusYd } = claim;
  if (radius > control.radiusYd) {
    return refuse(`With ${control.label} ${control.score}, ${name} can hold at most ${control.radiusYd} yd.`);
  }
  const reach = discAt(positionOf(world, claimant), radius);
  if (claim.against && !(standing.rival && touches(reach, holdDisc(world, standing.rival)))) {
    return refuse(`A claim of ${radius} yd from here would not touch that hold.`);
  }
  if (claim.against && standing.kind === 'resize') return refuse(`That is ${name}'s own hold.`);
  const target = targetOf(claimTest(world, claimant, standing));
  if (standing.kind !== 'resize' && target < LOWEST_TARGET) {
    return refuse(`${name} would roll against ${target}, and nothing below ${LOWEST_TARGET} may be tried.`);
  }
  return checkAction(claimant);
}

/** L8, L9, L10. */
export function runClaim(
  play: LimboPlay,
  claim: Claim,
  claimant: Creature,
  standing = standingOf(play.world, claimant, claim.against),
): void {
  if (isAnarch(claimant.sheet)) claimant.spent.push('free claim');
  else if (!takeManeuver(play, claimant)) return;

  const { world } = play;
  const terms = { ...claim, radius: claim.radius ?? controlOf(claimant.sheet).radiusYd };
  const { kind, rival } = standing;
  if (kind === 'resize') {
    record(play, 'L8', line`${claimant} now holds ${terms.radius} yd.`);
    resizeHold(play, rival, terms.radius);
    return startFill(play, rival, terms);
  }
  const roll = rollTest(play, claimTest(world, claimant, standing));
  if (kind !== 'contest') return resolveClaim(play, terms, roll, rival);
  resolveContest(play, terms, roll, rollTest(play, controlTest(creatureById(world, rival.holder))), rival);
}

type Terms = Claim & { radius: number };

function resolveClaim(play: LimboPlay, terms: Terms, roll: SuccessRoll, host: Hold | undefined): void {
  const claimant = roll.by;
  if (!succeeded(roll)) return record(play, 'L8', line`${claimant} fails to take hold of Limbo.`, [roll]);
  if (host) {
    const holder = creatureById(play.world, host.holder);
    record(play, 'L10', line`${claimant} claims ${terms.radius} yd, and ${holder} gives way.`, [roll]);
    takeGround(play, terms, claimant, host);
  } else {
    record(play, 'L8', line`${claimant} claims ${terms.radius} yd of Limbo.`, [roll]);
    foundHold(play, claimant, terms.radius, terms);
  }
}

function resolveContest(play: LimboPlay, terms: Terms, attack: SuccessRoll, defence: SuccessRoll, rival: Hold): void {
  const { world } = play;
  const [claimant, holder] = [attack.by, defence.by];
  const outcome = quickContest(attack, defence);
  if (outcome === 'won') {
    record(play, 'L9', line`${claimant} wins the contest, and wrests ${terms.radius} yd from ${holder}.`, [
      attack,
      defence,
    ]);
    return endIfCovered(play, takeGround(play, terms, claimant, rival), rival);
  }
  const how = outcome === 'tied' ? 'ties' : 'loses';
  record(play, 'L9', line`${claimant} ${how} the contest, and ${holder} keeps the ground.`, [attack, defence]);
  const { setbacks } = visitorOf(world, claimant);
  removeWhere(setbacks, ({ tick }) => !isRecent(world, tick));
  setbacks.push({ holder: holder.id, tick: world.tick });
}

function takeGround(play: LimboPlay, terms: Terms, claimant: Creature, below: Hold): Hold {
  const own = holdOf(play.world, claimant);
  if (own) {
    resizeHold(play, own, terms.radius);
    raiseHold(play, own, below);
  } else {
    joinHold(play, claimant, terms.radius, below);
  }
  const hold = must(holdOf(play.world, claimant), 'a new hold');
  startFill(play, hold, terms);
  return hold;
}

/** L9: the loser of a contest keeps only what the winner's disc does not cover. */
export function endIfCovered(play: LimboPlay, winner: Hold, loser: Hold): void {
  const { world } = play;
  if (!encloses(holdDisc(world, winner), holdDisc(world, loser))) return;
  record(play, 'L9', line`The hold of ${creatureById(world, loser.holder)} is wholly covered, and ends.`);
  endHold(play, loser);
}
