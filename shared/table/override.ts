import { z } from 'zod';
import { tagged, wholeNumber } from '../core/fields.ts';
import { isStruck } from '../core/log.ts';
import { apply, step } from '../game/game.ts';
import { diceName } from '../gurps/dice/notation.ts';
import { fromSnapshot, toSnapshot } from './snapshot.ts';
import { DONE, log, refused } from './state.ts';
import { tableCommand } from './table-command.ts';
import { swapWorld, markStep } from './timeline.ts';

/**
 * Plays the game again from before a roll, with that roll showing another total. The commands given up to its game
 * tick are given again and get the same dice; anything later is taken back.
 */
export const override = tableCommand({
  about: 'Plays again from before a recent roll, with that roll showing another total.',
  fields: { roll: tagged('roll', z.string().max(60)), total: wholeNumber(1, 600) },
  run(state, { roll: key, total }) {
    const line = state.stored.recent.gm.findLast(
      (each) => each.rolls.some((roll) => roll.key === key) && !isStruck(each, state.world.struck),
    );
    const { count, sides = 6, label = '' } = line?.rolls.find((roll) => roll.key === key) ?? {};
    const [purpose = '', index] = key.split('#');
    const start = state.journal.findLastIndex(({ base }) => (fromSnapshot(base).draws[purpose] ?? 0) <= Number(index));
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
    const world = fromSnapshot(segment.base);
    markStep(state, `the override of #${line.number}`);
    swapWorld(state, world, 'overrides a roll', line.tick);
    state.journal = [...earlier, { base: toSnapshot(world), commands, overrides }];
    world.overrides = overrides;
    for (const { tick, actor, command } of commands) {
      log(state, step(world, tick - world.tick));
      const applied = apply(world, actor, command);
      if (applied.ok) log(state, applied.log);
    }
    log(state, step(world, line.tick - world.tick));
    world.overrides = {};
    return DONE;
  },
});
