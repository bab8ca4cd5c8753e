// Checkpoints, and moving between them. The log is never rewritten: what is taken back is struck through.
import { z } from 'zod';
import { name, tagged } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import { formatClock } from '../core/time.ts';
import { note } from '../game/game.ts';
import type { World } from '../game/world.ts';
import type { CheckpointInfo, Reply } from '../protocol/messages.ts';
import { beginEra } from '../rules/limbo/raw/rerolls.ts';
import { keepJournal } from './journal.ts';
import { pack, toSnapshot, unpack } from './snapshot.ts';
import { change, DONE, log, refused, type TableState } from './state.ts';
import type { Timeline } from './store.ts';
import { tableCommand } from './table-command.ts';

const UNDO_DEPTH = 100;
/** Automatic checkpoints too old to undo to are thinned to about this many for each doubling of age. */
const KEPT_PER_DOUBLING = 16;

function survives({ id, kind }: CheckpointInfo, { nextId, undo, redo }: Timeline): boolean {
  const age = nextId - id;
  if (kind !== 'auto' || age <= UNDO_DEPTH || id % 2 ** Math.ceil(Math.log2(age / KEPT_PER_DOUBLING / 2)) === 0)
    return true;
  return [...undo, ...redo].some((step) => step.id === id);
}

/** A world set aside, to be filed as a checkpoint once it is known what to call it. */
export const packedWorld = ({ world, host }: TableState): { tick: number; packed: string } => ({
  tick: world.tick,
  packed: pack(world, host.compressor),
});

export function addCheckpoint(
  state: TableState,
  label: string,
  kind: CheckpointInfo['kind'],
  { tick, packed } = packedWorld(state),
): number {
  const { timeline } = state;
  const id = timeline.nextId;
  const checkpoints = [...timeline.checkpoints.filter((each) => survives(each, timeline)), { id, tick, label, kind }];
  state.timeline = { ...timeline, nextId: id + 1, checkpoints };
  state.unsaved.checkpointWorlds.set(id, packed);
  state.changed = true;
  return id;
}

/** Makes what is about to happen, or what has just happened to `before`, one step for an undo. */
export function markStep(
  state: TableState,
  action: string,
  kind: CheckpointInfo['kind'] = 'auto',
  before = packedWorld(state),
): void {
  const id = addCheckpoint(state, `Before: ${action}`, kind, before);
  keepJournal(state, id);
  state.timeline = { ...state.timeline, undo: [...state.timeline.undo, { id, action }].slice(-UNDO_DEPTH), redo: [] };
}

/** Takes steps off the undo list by their checkpoints' ids, so that each is undone with the step before it. */
export function dropSteps(state: TableState, drops: (id: number) => boolean): Reply {
  return change(state, { timeline: { ...state.timeline, undo: state.timeline.undo.filter(({ id }) => !drops(id)) } });
}

/** Makes another world the table's own, paused. */
export function swapWorld(state: TableState, then: World, verb: string, tick = then.tick): void {
  const now = state.world;
  const quiet = then.told === now.told && tick === now.tick;
  if (quiet) then.struck.open = now.struck.open;
  for (const audience of quiet ? (['secret'] as const) : (['open', 'secret'] as const)) {
    const after = then.logged[audience];
    const last = now.logged[audience];
    if (last > after) then.struck[audience] = [...then.struck[audience], [after + 1, last]];
  }
  then.logged = { ...now.logged };
  then.playedSeconds = now.playedSeconds;
  // Players are not told of the undoing of what they were never told of.
  log(state, note(then, 'Time', `The GM ${verb}: it is ${formatClock(tick)}.`, quiet));
  change(state, { world: then, paused: true, skipping: null, summary: null });
  state.journal = [{ base: toSnapshot(then), commands: [] }];
}

const worldOf = async ({ unsaved, host }: TableState, id: number): Promise<World> =>
  unpack(unsaved.checkpointWorlds.get(id) ?? (await host.store.loadCheckpoint(id)), host.compressor);

async function stepThrough(state: TableState, way: 'undo' | 'redo'): Promise<Reply> {
  const step = state.timeline[way].at(-1);
  if (!step) return refused(`There is nothing to ${way}.`);
  const world = await worldOf(state, step.id);
  const back = way === 'undo' ? 'redo' : 'undo';
  const id = addCheckpoint(state, `${way === 'undo' ? 'After' : 'Before'}: ${step.action}`, 'auto');
  const journal = state.journals.get(step.id) ?? [];
  state.journals.delete(step.id);
  keepJournal(state, id);
  const { timeline } = state;
  state.timeline = { ...timeline, [way]: timeline[way].slice(0, -1), [back]: [...timeline[back], { ...step, id }] };
  swapWorld(state, world, way === 'undo' ? 'takes a step back' : 'restores a step');
  state.journal = [...journal, ...state.journal];
  state.summary = `${way === 'undo' ? 'Undone' : 'Redone'}: ${step.action}.`;
  return DONE;
}

export const timelineCommands = {
  undo: tableCommand({
    about: 'Takes back the last step.',
    undo: 'never',
    repeats: true,
    run: (state) => stepThrough(state, 'undo'),
  }),
  redo: tableCommand({
    about: 'Brings back the step that was last undone.',
    undo: 'never',
    repeats: true,
    run: (state) => stepThrough(state, 'redo'),
  }),
  checkpoint: tableCommand({
    about: 'Keeps the present under a name, to rewind to.',
    undo: 'never',
    fields: { name },
    run(state, fields) {
      const named = state.timeline.checkpoints.filter(({ kind }) => kind === 'named');
      if (named.length >= LIMITS.namedCheckpoints)
        return refused(`A table has room for ${LIMITS.namedCheckpoints} named checkpoints.`);
      addCheckpoint(state, fields.name, 'named');
      return DONE;
    },
  }),
  // The present is kept as a checkpoint, so a rewind deletes nothing.
  rewind: tableCommand({
    about: 'Goes back to a checkpoint, with fresh dice.',
    fields: { to: tagged('checkpoint', z.int()) },
    async run(state, { to: id }) {
      const checkpoint = state.timeline.checkpoints.find((each) => each.id === id);
      if (!checkpoint) return refused('There is no such checkpoint.');
      const world = await worldOf(state, id);
      // Players have seen the old dice, and the old future of the plane.
      world.salt = state.host.newKey();
      beginEra(world, { salt: world.salt });
      // How the GM likes to run the table is no part of what happened at it.
      const { realDice, pauseOnDanger } = state.world.rulings;
      Object.assign(world.rulings, { realDice, pauseOnDanger });
      markStep(state, `the rewind to ${formatClock(checkpoint.tick)}`, 'kept');
      swapWorld(state, world, 'rewinds, with fresh dice');
      return DONE;
    },
  }),
};
