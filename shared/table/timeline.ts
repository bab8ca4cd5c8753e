// Checkpoints, and moving between them. The log is never rewritten: what is taken back is struck through.
import { z } from 'zod';
import { must } from '../core/collections.ts';
import { name, tagged } from '../core/fields.ts';
import { LIMITS, megabytes } from '../core/limits.ts';
import { formatClock } from '../core/time.ts';
import { allParts } from '../files/parts.ts';
import { note } from '../game/game.ts';
import type { World } from '../game/world.ts';
import type { CheckpointInfo, Reply } from '../protocol/messages.ts';
import { REELS } from '../protocol/recording.ts';
import { beginEra } from '../rules/limbo/raw/rerolls.ts';
import { keepJournal } from './journal.ts';
import { restoreWorld } from './restore.ts';
import { change, DONE, log, refused, type TableState } from './state.ts';
import { stepLabel, type Timeline } from './store.ts';
import { isOverHistoryLimit } from './sweeper.ts';
import { tableCommand } from './table-command.ts';

const UNDO_DEPTH = 100;
/** Automatic checkpoints too old to undo to are thinned to about this many for each doubling of age. */
const KEPT_PER_DOUBLING = 16;

/** An action is in its checkpoint's label, and the Timeline lists every label. */
const ACTION_LENGTH = 200;

const isStep = ({ undo, redo }: Timeline, id: number): boolean =>
  undo.some((step) => step.id === id) || redo.some((step) => step.id === id);

function survives({ id, kind }: CheckpointInfo, timeline: Timeline): boolean {
  const age = timeline.nextId - id;
  if (kind !== 'auto' || age <= UNDO_DEPTH) return true;
  return id % 2 ** Math.ceil(Math.log2(age / KEPT_PER_DOUBLING / 2)) === 0 || isStep(timeline, id);
}

/** Each new one takes the place of one old one only, so a table that came with more than the limit loses no more. */
function oldestKeptOverLimit(timeline: Timeline): CheckpointInfo | undefined {
  const kept = timeline.checkpoints.filter(({ id, kind }) => kind === 'kept' && !isStep(timeline, id));
  return kept.length < LIMITS.keptCheckpoints ? undefined : kept[0];
}

export function addCheckpoint(
  state: TableState,
  label: string,
  kind: CheckpointInfo['kind'],
  snapshot = state.snapshotter.take(state.world),
): number {
  const { timeline } = state;
  const id = timeline.nextId;
  const replaced = kind === 'kept' && oldestKeptOverLimit(timeline);
  const checkpoints = timeline.checkpoints.filter((each) => each !== replaced && survives(each, timeline));
  checkpoints.push({ id, tick: snapshot.tick, label, kind });
  state.timeline = { ...timeline, nextId: id + 1, checkpoints };
  state.unsaved.checkpointWorlds.set(id, snapshot);
  state.changed = true;
  return id;
}

const hasRoomForName = ({ timeline }: TableState): boolean =>
  timeline.checkpoints.filter(({ kind }) => kind === 'named').length < LIMITS.namedCheckpoints;

/** The GM has just stopped preparing. Play uses an adventure up, so the last save is kept, in place of one of that time. */
export function keepAsPrepared(state: TableState, wasPlayed: boolean): void {
  const label = wasPlayed ? 'Prepared further, after play' : 'As prepared';
  const { tick, world, uses } = state.stored.save;
  const older = state.timeline.checkpoints.find((each) => each.label === label && each.tick === tick);
  if (older) deleteCheckpoint(state, older.id);
  if (hasRoomForName(state)) addCheckpoint(state, label, 'named', { tick, world, uses });
}

/** The steps that can still be taken without some checkpoint: the way to those beyond it led through it. */
const stepsShortOf = (steps: Timeline['undo'], id: number): Timeline['undo'] =>
  steps.slice(steps.findIndex((step) => step.id === id) + 1);

function deleteCheckpoint(state: TableState, id: number): Reply {
  const { undo, redo, checkpoints, nextId } = state.timeline;
  state.usage.sweepNow = true;
  state.journals.delete(id);
  return change(state, {
    timeline: {
      nextId,
      undo: stepsShortOf(undo, id),
      redo: stepsShortOf(redo, id),
      checkpoints: checkpoints.filter((each) => each.id !== id),
    },
  });
}

/** Makes room by deleting the oldest quarter of the checkpoints that have no name and that no undo or redo leads to. */
export function deleteOldCheckpoints(state: TableState): void {
  const { timeline } = state;
  const spare = timeline.checkpoints.filter(({ id, kind }) => kind !== 'named' && !isStep(timeline, id));
  for (const { id } of spare.slice(0, Math.ceil(spare.length / 4))) deleteCheckpoint(state, id);
}

/** Makes what is about to happen, or what has just happened to `before`, one step for an undo. */
export function markStep(
  state: TableState,
  words: string,
  kind: CheckpointInfo['kind'] = 'auto',
  before = state.snapshotter.take(state.world),
): void {
  const action = words.length > ACTION_LENGTH ? `${words.slice(0, ACTION_LENGTH).replace(/\p{Cs}$/u, '')}…` : words;
  const id = addCheckpoint(state, stepLabel('Before', action), kind, before);
  keepJournal(state, id);
  state.timeline = { ...state.timeline, undo: [...state.timeline.undo, { id, action }].slice(-UNDO_DEPTH), redo: [] };
}

const AND_OTHERS = ', and what others did at that moment';

/** Whether the last step is a player's, began in this tick, and has yet to be saved. */
export function isStepOpen({ timeline, unsaved, world, playersStep }: TableState): boolean {
  const step = timeline.undo.at(-1);
  return step?.id === playersStep && unsaved.checkpointWorlds.get(step.id)?.tick === world.tick;
}

/** Makes what has just happened a part of the open step. */
export function joinStep(state: TableState): void {
  const { timeline } = state;
  const { id, action: first } = must(timeline.undo.at(-1), 'a step');
  if (first.endsWith(AND_OTHERS)) return;
  const action = first + AND_OTHERS;
  state.timeline = {
    ...timeline,
    undo: timeline.undo.with(-1, { id, action }),
    checkpoints: timeline.checkpoints.map((each) =>
      each.id === id ? { ...each, label: stepLabel('Before', action) } : each,
    ),
  };
}

/** Takes steps off the undo list by their checkpoints' ids, so that each is undone with the step before it. */
export function dropSteps(state: TableState, drops: (id: number) => boolean): Reply {
  return change(state, { timeline: { ...state.timeline, undo: state.timeline.undo.filter(({ id }) => !drops(id)) } });
}

const isRehearsal = ({ seats, connections }: TableState): boolean =>
  [...seats.values()].every(({ creature }) => !creature) &&
  [...connections].every(({ credential }) => credential.kind === 'gm');

/** Makes another world the table's own, paused. */
export function swapWorld(state: TableState, then: World, verb: string, tick = then.tick): void {
  const now = state.world;
  const quiet = then.told === now.told && tick === now.tick;
  if (state.host.dateMs) state.recorder.cut(now, then, quiet ? ['gm'] : REELS);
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
  then.rehearsedTo = isRehearsal(state) ? then.logged.open : now.rehearsedTo;
  change(state, { world: then, paused: true, skipping: null, summary: null });
  state.journal = [{ base: state.snapshotter.take(then), commands: [] }];
}

export async function worldOf({ unsaved, host, stored }: TableState, id: number): Promise<World> {
  const snapshot =
    unsaved.checkpointWorlds.get(id) ?? (await host.store.loadCheckpoint(id, allParts(stored.save.uses)));
  return restoreWorld(must(snapshot, 'a checkpoint'), host);
}

export const NO_CHECKPOINT = refused('There is no such checkpoint.');

export const checkpointId = tagged('checkpoint', z.int());

export const checkpointWithId = ({ timeline }: TableState, id: number): CheckpointInfo | undefined =>
  timeline.checkpoints.find((each) => each.id === id);

async function stepThrough(state: TableState, way: 'undo' | 'redo'): Promise<Reply> {
  const step = state.timeline[way].at(-1);
  if (!step) return refused(`There is nothing to ${way}.`);
  const world = await worldOf(state, step.id);
  const back = way === 'undo' ? 'redo' : 'undo';
  const id = addCheckpoint(state, stepLabel(way === 'undo' ? 'After' : 'Before', step.action), 'auto');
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
      if (!hasRoomForName(state))
        return refused(`A table has room for ${LIMITS.namedCheckpoints} named checkpoints. Delete one first.`);
      if (isOverHistoryLimit(state))
        return refused(`A table has room for ${megabytes(LIMITS.historyBytes)} of checkpoints. Delete some first.`);
      addCheckpoint(state, fields.name, 'named');
      return DONE;
    },
  }),
  deleteCheckpoint: tableCommand({
    about: 'Deletes a checkpoint for good.',
    undo: 'never',
    fields: { checkpoint: checkpointId },
    costs(state, { checkpoint: id }) {
      const checkpoint = checkpointWithId(state, id);
      if (!checkpoint) return [];
      const costs = [{ id: `checkpoint/${id}`, text: `The checkpoint “${checkpoint.label}” would be gone for good.` }];
      for (const way of ['undo', 'redo'] as const) {
        const steps = state.timeline[way];
        const lost = steps.length - stepsShortOf(steps, id).length;
        const text = `${lost > 1 ? `${lost} steps` : 'One step'} could no longer be ${way}ne.`;
        if (lost > 0) costs.push({ id: `${way}/${id}`, text });
      }
      return costs;
    },
    run: (state, { checkpoint: id }) => (checkpointWithId(state, id) ? deleteCheckpoint(state, id) : NO_CHECKPOINT),
  }),
  // The present is kept as a checkpoint, so a rewind deletes nothing.
  rewind: tableCommand({
    about: 'Goes back to a checkpoint, with fresh dice.',
    fields: { to: checkpointId },
    async run(state, { to: id }) {
      const checkpoint = checkpointWithId(state, id);
      if (!checkpoint) return NO_CHECKPOINT;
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
