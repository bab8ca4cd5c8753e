// G2: a night's rest, with a rota that hands the island from watcher to watcher.
import { z } from 'zod';
import { withId } from '../../../core/collections.ts';
import { creatureId, duration, flag } from '../../../core/fields.ts';
import type { Steps } from '../../../core/steps.ts';
import { formatDuration, TICKS_PER_SECOND } from '../../../core/time.ts';
import { clearCondition, setCondition } from '../../../gurps/body/conditions.ts';
import { NIGHT_SECONDS, restOvernight } from '../../../gurps/body/recovery.ts';
import { beginSecond } from '../../../gurps/combat/seconds.ts';
import { gmCommand } from '../../../gurps/command.ts';
import { is, type Creature } from '../../../gurps/creature.ts';
import { LOWEST_TARGET } from '../../../gurps/dice/roll.ts';
import { successOdds } from '../../../gurps/dice/success.ts';
import { halt } from '../../../gurps/movement/walking.ts';
import { announce, line, markImportant, namesOf, record } from '../../../gurps/record.ts';
import { refuse, warn } from '../../../gurps/refusal.ts';
import { positionOf } from '../../../gurps/world.ts';
import { discAt, type Disc } from '../../../space/disc.ts';
import { claimCaseOf, givesWay, type ClaimCase } from '../holds/claim-case.ts';
import { checkClaim, runClaim } from '../holds/claim.ts';
import { controlOf, isAnarch } from '../holds/control.ts';
import { endHold } from '../holds/holds.ts';
import { moorIfInReach } from '../places/landmarks.ts';
import {
  holderOf,
  holdOf,
  islandOf,
  visitorOf,
  type Camp,
  type Hold,
  type LimboContext,
  type LimboWorld,
} from '../state.ts';
import { holdDisc, terrainUnder } from '../terrain/terrain.ts';
import { partyOf, unsheltered } from './shelter.ts';

/** The chance of a failed hand-over from which the GM is warned. */
const WORRYING_ODDS = 0.05;

function outlastsSleep(world: LimboWorld, hold: Hold): boolean {
  const holder = holderOf(world, hold);
  return hold.frozen || !holder.player || isAnarch(holder.sheet);
}

/** Those of the party whom neither the holds that outlast sleep, nor these discs, would shelter. */
function leftOut(world: LimboWorld, ...discs: Disc[]): Creature[] {
  const lasting = world.limbo.holds.filter((hold) => outlastsSleep(world, hold));
  return unsheltered(world, [...lasting.map((hold) => holdDisc(world, hold)), ...discs]);
}

/** What a watcher's claim amounts to, or null if it would be a contest. */
function handOverCase(world: LimboWorld, watcher: Creature): ClaimCase | null {
  const claimCase = claimCaseOf(world, watcher);
  if (claimCase.kind !== 'contest') return claimCase;
  return givesWay(world, claimCase.rival, watcher) ? { kind: 'join', rival: claimCase.rival } : null;
}

function watcherWarning(world: LimboWorld, watcher: Creature): string | null {
  const { name } = watcher.sheet;
  const { score, radiusYd } = controlOf(watcher.sheet);
  if (is(watcher, 'unconscious')) return `${name} is unconscious.`;
  if (score < LOWEST_TARGET) return `${name} cannot claim.`;
  if (!handOverCase(world, watcher)) return `${name} would have to win a contest.`;
  const left = leftOut(world, discAt(positionOf(world, watcher), radiusYd));
  if (left.length > 0) return `${name}'s ${radiusYd} yd would not cover ${namesOf(left)}.`;
  const failing = (1 - successOdds(score)) ** world.rulings.handOverTries;
  return failing >= WORRYING_ODDS ? `${name} fails to take over ${Math.round(failing * 100)}% of the time.` : null;
}

function warnings(world: LimboWorld, watch: Creature[]): string[] {
  const left = leftOut(world);
  if (left.length === 0 || !world.rulings.limbo) return [];
  if (watch.length > 0) return [...new Set(watch)].flatMap((watcher) => watcherWarning(world, watcher) ?? []);
  const holders = partyOf(world).filter((each) => holdOf(world, each) && !isAnarch(each.sheet));
  const why = holders.length > 0 ? `${namesOf(holders)} cannot hold asleep, so ` : '';
  return [`${why}${namesOf(left)} would sleep in raw Limbo. Set a watch, or have an Anarch claim.`];
}

export const camp = gmCommand({
  about: 'Has the party rest, while each of the watch in turn holds the island.',
  fields: {
    watch: z.array(creatureId).max(24).default([]),
    seconds: duration(60, 24 * 3600),
    anyway: flag,
  },
  check(world: LimboWorld, { watch, anyway }) {
    const party = partyOf(world);
    const watchers = watch.flatMap((each) => withId(party, each) ?? []);
    if (party.length === 0) return refuse('There is no party to make camp.');
    if (watchers.length < watch.length) return refuse("Only the players' living characters can stand a watch.");
    return warn(anyway ? [] : warnings(world, watchers).map((text) => ({ id: `camp/${text}`, text })));
  },
  run(context, { watch, seconds }) {
    const { world } = context;
    world.limbo.camp = {
      watch,
      sinceTick: world.tick,
      untilTick: world.tick + seconds * TICKS_PER_SECOND,
      settledShift: -1,
      tries: 0,
    };
    for (const member of partyOf(world)) {
      member.standingOrders.follow = null;
      halt(world, member);
    }
    announce(context, 'G2', `The party makes camp for ${formatDuration(seconds)}.`, { weight: 'scene' });
    for (const hold of partyOf(world).flatMap((member) => holdOf(world, member) ?? []))
      if (islandOf(world, hold).turnTick !== null) moorIfInReach(context, hold);
  },
});

function wakeAll(context: LimboContext): void {
  context.world.limbo.camp = null;
  for (const member of partyOf(context.world)) clearCondition(context, member, 'asleep');
}

export const breakCamp = gmCommand({
  about: 'Wakes the party.',
  check: (world: LimboWorld) => (world.limbo.camp ? undefined : refuse('The party is not in camp.')),
  run(context) {
    announce(context, 'G2', 'The party breaks camp.', { weight: 'scene' });
    wakeAll(context);
  },
});

/** Whether everyone would be on shaped or stabilised ground with only this watcher awake. */
function canSleep(world: LimboWorld, watcher: Creature | undefined): boolean {
  const own = watcher && holdOf(world, watcher);
  const onRaw = (each: Creature): boolean => !isAnarch(each.sheet) && terrainUnder(world, each).source === 'raw';
  if (!world.rulings.limbo) return true;
  return (own ? leftOut(world, holdDisc(world, own)) : leftOut(world)).length === 0 && !partyOf(world).some(onRaw);
}

function bedDown(context: LimboContext, watcher: Creature | undefined): void {
  const { world } = context;
  const safe = canSleep(world, watcher);
  for (const sleeper of partyOf(world).filter((each) => each !== watcher)) {
    const hold = holdOf(world, sleeper);
    // A hold that nobody needs any more is let go of, which is no cause to stop a skip.
    if (safe && hold && !outlastsSleep(world, hold)) {
      record(context, 'G2', line.routine`${sleeper} lets go, to sleep.`);
      endHold(context, hold, 'quietly');
    }
    setCondition(context, sleeper, 'asleep');
  }
}

/** One second of a hand-over. True once it is done, for good or ill. */
function handOver(context: LimboContext, state: Camp, watcher: Creature): boolean {
  const { world } = context;
  clearCondition(context, watcher, 'asleep');
  const claimCase = handOverCase(world, watcher);
  const holdsAll = holdOf(world, watcher)?.radiusYd === controlOf(watcher.sheet).radiusYd;
  if (!canSleep(world, watcher) && !holdsAll && claimCase && !checkClaim(world, {}, watcher, claimCase)) {
    runClaim(context, {}, watcher, claimCase, true);
  }
  if (canSleep(world, watcher)) {
    halt(world, watcher);
    record(context, 'G2', line.routine`${watcher} takes the watch.`);
    bedDown(context, watcher);
    return true;
  }
  // Waiting for a fill that is on its way to the sleepers uses up no tries.
  const own = holdOf(world, watcher);
  const filling = own && !is(watcher, 'unconscious') && leftOut(world, holdDisc(world, own)).length === 0;
  if (filling || ++state.tries < world.rulings.handOverTries) return false;
  record(context, 'G2', line.danger`The hand-over to ${watcher} fails, so whoever holds the island stays up.`);
  markImportant(context, watcher);
  return true;
}

/** Plays through the hand-overs that are still to come, and takes stock after each. `letSpread` finishes all shaping. */
export function* rehearseCamp(context: LimboContext, letSpread: () => Steps<void>, takeStock: () => void): Steps<void> {
  const { world } = context;
  const state = world.limbo.camp;
  if (!state) return;
  if (state.watch.length === 0 && state.settledShift < 0) {
    bedDown(context, undefined);
    yield* letSpread();
    takeStock();
  }
  for (const id of state.watch.slice(state.settledShift + 1)) {
    const watcher = withId(partyOf(world), id);
    if (watcher) {
      beginSecond(watcher);
      visitorOf(world, watcher).spent = [];
    }
    if (watcher && !handOver(context, state, watcher)) {
      yield* letSpread();
      handOver(context, state, watcher);
    }
    yield* letSpread();
    takeStock();
  }
}

/** Called each second. */
export function keepCamp(context: LimboContext): void {
  const { world } = context;
  const state = world.limbo.camp;
  if (!state) return;
  const { watch, sinceTick, untilTick } = state;
  // The camp counts as everyone's night, so that those who stood a watch heal like the rest.
  for (const member of partyOf(world)) member.seconds.asleep = 0;
  if (world.tick >= untilTick) {
    announce(context, 'G2', 'The rest is over, and everyone wakes.', { weight: 'scene' });
    markImportant(context);
    wakeAll(context);
    if (untilTick - sinceTick >= NIGHT_SECONDS * TICKS_PER_SECOND)
      for (const member of partyOf(world)) restOvernight(context, member);
    return;
  }
  const shift = Math.floor(((world.tick - sinceTick) * watch.length) / (untilTick - sinceTick));
  if (shift === state.settledShift) return;
  const watcher = withId(partyOf(world), watch[shift]);
  if (watch.length === 0) {
    bedDown(context, undefined);
  } else if (!watcher) {
    announce(context, 'G2', 'Nobody is left to take this watch.', { weight: 'danger' });
    markImportant(context);
  } else if (!handOver(context, state, watcher)) {
    return;
  }
  Object.assign(state, { settledShift: shift, tries: 0 });
}
