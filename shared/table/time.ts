// Letting game time pass: on the running clock, and in skips.
import { duration, wholeNumber } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import type { LogEntry } from '../core/log.ts';
import { formatDuration, secondOf, startOfSecond, TICKS_PER_SECOND } from '../core/time.ts';
import { note, stepping } from '../game/game.ts';
import { describeChanges, membersOf } from '../game/summary.ts';
import type { Creature } from '../gurps/creature.ts';
import { positionOf } from '../gurps/world.ts';
import type { Reply } from '../protocol/messages.ts';
import { sightsOf } from '../rules/limbo/raw-sight.ts';
import { areasNear, rerollOf } from '../rules/limbo/raw/rerolls.ts';
import { partyOf } from '../rules/limbo/survival/shelter.ts';
import { terrainAt } from '../rules/limbo/terrain/terrain.ts';
import { discAt, type Disc } from '../space/disc.ts';
import { inSlices, SLICE_MS } from './slices.ts';
import { change, DONE, log, refused, type Skip, type TableState } from './state.ts';
import { tableCommand } from './table-command.ts';
import { markStep } from './timeline.ts';

/** The longest that a table works before it saves and reports. */
const CYCLE_MS = 300;
/** A step this short is taken at once, with no progress to show or to sum up. */
const AT_ONCE_SECONDS = 10;

/** The words of the entries that stop a skip, if any does. */
const importantText = (entries: LogEntry[]): string =>
  entries
    .flatMap(({ matters, gm }) => (matters ? [gm.text] : []))
    .slice(0, 6)
    .join(' ');

/** The same, of those that stop the clock whatever the rulings. */
const haltingText = (entries: LogEntry[]): string =>
  importantText(entries.filter(({ matters }) => matters === 'halts'));

const causeIn = (entries: LogEntry[], stopsEarly: boolean): string =>
  (stopsEarly ? importantText : haltingText)(entries);

/**
 * Steps a second at a time, giving way to other tables. After each second `stopsAt` may name a cause to stop, which is
 * returned. After each slice of work, `keepGoing` is told how long all of them have taken.
 */
async function advance(
  state: TableState,
  ticks: number,
  stopsAt: (entries: LogEntry[]) => string,
  keepGoing: (spentMs: number) => boolean,
): Promise<string> {
  const { world } = state;
  const { clock, typedDice, audit } = state.host;
  const untilTick = world.tick + ticks;
  const startMs = clock.nowMs();
  let sliceMs = startMs;
  let cause = '';
  let goesOn = true;
  while (world.tick < untilTick && goesOn && !cause) {
    const secondsEnd = startOfSecond(world.tick) + TICKS_PER_SECOND;
    const second = stepping(world, Math.min(untilTick, secondsEnd) - world.tick, typedDice);
    // A skip has too many steps to await each one.
    for (let done = false; !done;) {
      const next = second.next();
      if (next.done) {
        done = true;
        log(state, next.value);
        audit?.(world);
        cause = stopsAt(next.value);
      }
      if (clock.nowMs() - sliceMs < SLICE_MS) continue;
      await clock.giveWay();
      sliceMs = clock.nowMs();
      goesOn = keepGoing(sliceMs - startMs);
    }
  }
  return cause;
}

/** Advances for at most one cycle, and stops for a fight in turns. */
const advanceCycle = (
  state: TableState,
  ticks: number,
  stopsEarly: boolean,
  keepGoing: () => boolean,
): Promise<string> =>
  advance(
    state,
    ticks,
    (entries) => causeIn(entries, stopsEarly) || (state.world.turns ? 'The fight goes into turns.' : ''),
    (spentMs) => spentMs <= CYCLE_MS && keepGoing(),
  );

function pauseFor(state: TableState, cause: string): void {
  if (cause && !state.paused) change(state, { paused: true, summary: `Paused: ${cause}` });
}

/** Pauses a running clock for what has been logged, if that halts it, or is a danger and the GM has asked for that. */
export const pauseOnDanger = (state: TableState, entries: LogEntry[]): void =>
  pauseFor(state, causeIn(entries, state.world.rulings.pauseOnDanger));

const IN_TURNS = refused('In turns, time passes a round at a time. End the turn order first.');

export function holdForTurns(state: TableState): void {
  if (!state.world.turns) return;
  endSkip(state, 'The fight goes into turns.');
  if (!state.paused) change(state, { paused: true });
}

/** A table that cannot keep up with its speed runs slower rather than falling behind. */
export async function runClock(state: TableState, ticks: number): Promise<void> {
  const cause = await advanceCycle(state, ticks, state.world.rulings.pauseOnDanger, () => true);
  if (!state.world.turns) pauseFor(state, cause);
  holdForTurns(state);
}

export function endSkip(state: TableState, why: string): void {
  const { skipping, world } = state;
  if (!skipping) return;
  const passed = `${formatDuration(secondOf(world.tick) - secondOf(skipping.fromTick))} passed.`;
  const changes = describeChanges(world, skipping.before);
  log(state, note(world, 'G1', [passed, ...changes].join(' '), false));
  change(state, { skipping: null, summary: [passed, why, ...changes].filter(Boolean).join(' ') });
}

/** Works on the skip for one cycle, or until a command is waiting. */
export async function workOnSkip(state: TableState, skipping: Skip, keepGoing: () => boolean): Promise<void> {
  const cause = await advanceCycle(state, skipping.untilTick - state.world.tick, skipping.stopsEarly, keepGoing);
  if (cause || state.world.tick >= skipping.untilTick) endSkip(state, cause && `Stopped: ${cause}`);
}

/** Passes time within one cycle, as one step for an undo. */
export async function passAtOnce(
  state: TableState,
  ticks: number,
  stopsEarly: boolean,
  action: string,
): Promise<Reply> {
  const { world } = state;
  const untilTick = world.tick + ticks;
  markStep(state, action);
  const cause = await advance(
    state,
    ticks,
    (entries) => causeIn(entries, stopsEarly),
    () => true,
  );
  const summary = world.tick < untilTick ? `Stopped: ${cause}` : null;
  Object.assign(state, { paused: true, summary });
  return DONE;
}

function passTime(state: TableState, ticks: number, untilSomethingMatters: boolean): Reply | Promise<Reply> {
  const { world } = state;
  if (world.turns) return IN_TURNS;
  if (state.skipping) return refused('A skip is under way. Let it finish, or cancel it.');
  const lapsing = world.prompts.find(({ dueTick }) => dueTick <= world.tick + ticks);
  if (lapsing && ticks > TICKS_PER_SECOND) return refused(`A question is still open. Answer it first: ${lapsing.text}`);
  if (world.adventure.encounter && ticks > TICKS_PER_SECOND)
    return refused(`An encounter is waiting. Accept or discard it first: ${world.adventure.encounter.row.label}.`);
  const action = `${untilSomethingMatters ? 'a skip of up to ' : '+'}${formatDuration(Math.ceil(ticks / TICKS_PER_SECOND))}`;
  const stopsEarly = untilSomethingMatters || world.rulings.pauseOnDanger;
  if (ticks <= AT_ONCE_SECONDS * TICKS_PER_SECOND) return passAtOnce(state, ticks, stopsEarly, action);
  markStep(state, action);
  const skipping = { fromTick: world.tick, untilTick: world.tick + ticks, stopsEarly, before: membersOf(world) };
  Object.assign(state, { paused: true, summary: null, skipping });
  return DONE;
}

const seconds = duration(1, LIMITS.skipSeconds);

export const clockCommands = {
  run: tableCommand({
    about: 'Runs the clock, at so many game seconds to a real one.',
    undo: 'paused',
    fields: { speed: wholeNumber(1, LIMITS.speed) },
    run(state, { speed }) {
      if (state.world.turns) return IN_TURNS;
      endSkip(state, 'Cancelled.');
      if (state.paused) markStep(state, 'running the clock');
      return change(state, { paused: false, speed, summary: null });
    },
  }),
  pause: tableCommand({
    about: 'Stops the clock, and any skip.',
    undo: 'never',
    run(state) {
      endSkip(state, 'Cancelled.');
      return change(state, { paused: true });
    },
  }),
  pass: tableCommand({
    about: 'Lets time pass, and then pauses.',
    label: 'Let time pass',
    repeats: true,
    fields: { seconds },
    run: (state, fields) => passTime(state, fields.seconds * TICKS_PER_SECOND, false),
  }),
  skip: tableCommand({
    about: 'Lets time pass, but stops when something matters.',
    fields: { seconds },
    run: (state, fields) => passTime(state, fields.seconds * TICKS_PER_SECOND, true),
  }),
  toReroll: tableCommand({
    about: 'Lets time pass until a raw area rerolls beside one of the party, or failing that in sight.',
    async run(state) {
      const { world } = state;
      const sightFor = sightsOf(world);
      const underfoot = (each: Creature): Disc[] => [discAt(positionOf(world, each), 1)];
      function inSight(each: Creature): Disc[] {
        const { discs, part } = sightFor([each], undefined, []);
        return part ? [part.map] : discs;
      }
      const giveWay = inSlices(state.host.clock);
      for (const around of [underfoot, inSight]) {
        let firstTick = Infinity;
        for (const near of new Set(partyOf(world).flatMap(around))) {
          for (const { area, disc } of areasNear(world, near)) {
            if (terrainAt(world, around === inSight ? disc : near).reroll)
              firstTick = Math.min(firstTick, rerollOf(world, area).nextTick);
            await giveWay();
          }
        }
        if (firstTick < Infinity) return passTime(state, firstTick - world.tick, false);
      }
      return refused('No raw area is in sight of the party.');
    },
  }),
};
