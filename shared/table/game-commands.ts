// A command to the game, with what the table keeps of it: a step to undo, the journal and the log.
import { verbWords } from '../core/words.ts';
import type { Snapshot } from '../files/parts.ts';
import { findCosts } from '../game/costs/index.ts';
import { applying, GAME_COMMANDS } from '../game/game.ts';
import { describeCosts, type Cost } from '../gurps/refusal.ts';
import type { CheckpointInfo, Envelope, Reply } from '../protocol/messages.ts';
import type { Viewer } from '../rules/limbo/visibility.ts';
import { stepByStep } from './slices.ts';
import { isCrowded, log, refused, type TableState } from './state.ts';
import { holdForTurns, pauseOnDanger } from './time.ts';
import { isStepOpen, joinStep, markStep } from './timeline.ts';

export const verbOf = (command: unknown): string =>
  typeof command === 'object' && command !== null && 'do' in command && typeof command.do === 'string'
    ? command.do
    : '';

/** Refuses, with the whole list, unless the sender has agreed to every cost or has not asked to be told. */
export function checkCosts(costs: Cost[], agreed: string[] | undefined): Reply | undefined {
  const ids = agreed && new Set(agreed);
  return ids && costs.some(({ id }) => !ids.has(id)) ? { ok: false, reason: describeCosts(costs), costs } : undefined;
}

interface Terms extends Pick<Envelope, 'agreed'> {
  /** The kind of checkpoint that an undo would go back to. */
  checkpoint?: CheckpointInfo['kind'];
  /** Costs that the table knows of, and the game does not. */
  alsoCosts?: Cost[];
}

export async function runGameCommand(
  state: TableState,
  actor: Viewer,
  asked: unknown,
  { agreed, checkpoint, alsoCosts = [] }: Terms = {},
): Promise<Reply> {
  const { world } = state;
  const verb = verbOf(asked);
  const { tick } = world;
  const doer = world.creatures[actor.creature ?? ''];
  // A bot would otherwise do again at once what the GM has just undone.
  if (actor.role === 'player' && doer?.guest && state.timeline.redo.length > 0)
    return refused('The GM has taken a step back. Bots wait until someone else acts.');
  const { command, costs } = agreed
    ? await stepByStep(state.host.clock, findCosts(world, actor, asked))
    : { command: asked, costs: [] };
  const unagreed = checkCosts([...alsoCosts, ...costs], agreed);
  if (unagreed) return unagreed;
  const { undo, touches } = GAME_COMMANDS.get(verb) ?? {};
  // Talk is never undone, and steps on a running clock come too thick to be worth a checkpoint each.
  const isStep = !undo || (undo === 'paused' && state.paused);
  const joins = isStep && actor.role === 'player' && isCrowded(state) && isStepOpen(state);
  let before: Snapshot | undefined;
  const steps = applying(world, actor, command, state.host.typedDice, () => {
    if (isStep && !joins) before = state.snapshotter.take(world);
  });
  const applied = await stepByStep(state.host.clock, steps);
  if (!applied.ok) return applied;
  if (joins) joinStep(state);
  if (before) {
    const action = applied.log[0]?.gm.text.replace(/\.$/, '') ?? `${doer?.sheet.name ?? 'The GM'}: ${verbWords(verb)}`;
    markStep(state, action, checkpoint, before);
    if (actor.role === 'player') state.playersStep = state.timeline.undo.at(-1)?.id ?? null;
  }
  if (undo !== 'never') {
    state.journal.at(-1)?.commands.push({ tick, actor, command });
    state.summary = null;
  }
  log(state, applied.log);
  pauseOnDanger(state, applied.log);
  holdForTurns(state);
  state.changed = true;
  state.eventful ||= !touches;
  return { ok: true, made: applied.made };
}
