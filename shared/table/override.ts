import { z } from 'zod';
import { tagged, wholeNumber } from '../core/fields.ts';
import { isStruck } from '../core/log.ts';
import type { Steps } from '../core/steps.ts';
import { applying, stepping } from '../game/game.ts';
import { diceName } from '../gurps/dice/notation.ts';
import { restoreWorld } from './restore.ts';
import { inSlices, stepByStep } from './slices.ts';
import { rootOf } from './snapshot.ts';
import { DONE, log, refused, type JournalSegment, type TableState } from './state.ts';
import { tableCommand } from './table-command.ts';
import { markStep, swapWorld } from './timeline.ts';

/** The last segment of the journal that began before that draw, or -1. */
async function segmentBefore({ journal, host }: TableState, purpose: string, draw: number): Promise<number> {
  const giveWay = inSlices(host.clock);
  for (const [index, { base }] of [...journal.entries()].toReversed()) {
    if ((rootOf(base).draws[purpose] ?? 0) <= draw) return index;
    await giveWay();
  }
  return -1;
}

/** Gives the commands again at their ticks, and goes on to the last tick. */
function* replay(state: TableState, commands: JournalSegment['commands'], lastTick: number): Steps<void> {
  const { world } = state;
  for (const { tick, actor, command } of commands) {
    log(state, yield* stepping(world, tick - world.tick));
    const applied = yield* applying(world, actor, command);
    if (applied.ok) log(state, applied.log);
  }
  log(state, yield* stepping(world, lastTick - world.tick));
}

/**
 * Plays the game again from before a roll, with that roll showing another total. The commands given up to its game
 * tick are given again and get the same dice; anything later is taken back.
 */
export const override = tableCommand({
  about: 'Plays again from before a recent roll, with that roll showing another total.',
  fields: { roll: tagged('roll', z.string().max(60)), total: wholeNumber(1, 600) },
  async run(state, { roll: key, total }) {
    const line = state.stored.recent.gm.findLast(
      (each) => each.rolls.some((roll) => roll.key === key) && !isStruck(each, state.world.struck),
    );
    const { count, sides = 6, label = '' } = line?.rolls.find((roll) => roll.key === key) ?? {};
    const [purpose = '', index] = key.split('#');
    const start = line ? await segmentBefore(state, purpose, Number(index)) : -1;
    const segment = state.journal[start];
    if (!line || !count || !segment || (state.world.draws[purpose] ?? 0) <= Number(index)) {
      return refused('That roll is too far back to override. Undo or rewind to before it, or set the outcome by hand.');
    }
    if (total < count || total > count * sides)
      return refused(`${diceName(count, sides)} can show from ${count} to ${count * sides}.`);

    const earlier = state.journal.slice(0, start);
    const replayed = state.journal.slice(start);
    const commands = replayed.flatMap((each) => each.commands.filter(({ tick }) => tick <= line.tick));
    const overrides = Object.fromEntries([
      ...replayed.flatMap((each) => Object.entries(each.overrides ?? {})),
      [key, { label, total }],
    ]);
    const world = await restoreWorld(segment.base, state.host);
    markStep(state, `the override of #${line.number}`);
    swapWorld(state, world, 'overrides a roll', line.tick);
    state.journal = [...earlier, { base: state.snapshotter.take(world), commands, overrides }];
    world.overrides = overrides;
    await stepByStep(state.host.clock, replay(state, commands, line.tick));
    world.overrides = {};
    return DONE;
  },
});
