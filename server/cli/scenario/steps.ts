// Carrying out a scenario's steps at its table.
import type { LogEntry } from '../../../shared/core/log.ts';
import type { World } from '../../../shared/game/world.ts';
import { USE_LUCK } from '../../../shared/gurps/dice/luck.ts';
import { foldName } from '../../../shared/gurps/sheet/traits.ts';
import type { Envelope, Reply } from '../../../shared/protocol/messages.ts';
import { DONE } from '../../../shared/table/state.ts';
import { dropSteps } from '../../../shared/table/timeline.ts';
import { creatureNamed, finder, NO_ID } from './names.ts';
import { brokenProperties } from './properties.ts';
import type { Step } from './read.ts';
import type { ScriptedTable } from './table.ts';

/** A check of the game itself has failed. */
export class Unsound extends Error {}

export function demand(faults: string[]): void {
  if (faults.length > 0) throw new Unsound(`This does not hold: ${faults.join('; ')}.`);
}

const idOf = (world: World, name: string): string => (name === 'gm' ? name : (creatureNamed(world, name)?.id ?? NO_ID));

/** `luck` takes the creature's latest offer. `answer` takes its oldest other prompt, by the start of an option's words. */
function toAnswer(world: World, each: Extract<Step, { kind: 'answer' }>): unknown {
  const prompts = world.prompts.filter(({ who }) => each.as === 'gm' || who === idOf(world, each.as));
  const prompt =
    each.do === 'luck'
      ? prompts.findLast(({ kind }) => kind === 'luck')
      : (prompts.find(({ kind }) => kind !== 'luck') ?? prompts[0]);
  const wanted = each.do === 'luck' ? USE_LUCK : (each.with ?? prompt?.default ?? '');
  return {
    do: 'answer',
    prompt: prompt?.id ?? NO_ID,
    option:
      Object.values(prompt?.labels ?? {})
        .filter((label) => foldName(label).startsWith(foldName(wanted)))
        .toSorted((a, b) => a.length - b.length)[0] ?? wanted,
    picked: each.victims?.map((name) => idOf(world, name)),
  };
}

async function declineOffers(table: ScriptedTable): Promise<void> {
  const offer = table.world.prompts.find(({ kind }) => kind === 'luck');
  const command = { do: 'answer', prompt: offer?.id, option: offer?.default };
  if (offer && (await table.send('gm', { command })).ok) await declineOffers(table);
}

async function send(table: ScriptedTable, by: string, envelope: Envelope): Promise<Reply> {
  const before = table.host.audit && JSON.stringify(table.world);
  const reply = await table.send(by, envelope);
  if (before && !reply.ok && JSON.stringify(table.world) !== before) demand(['A refusal changes nothing']);
  return reply;
}

type Action = Exclude<Step, { kind: 'expect' }>;

async function act(table: ScriptedTable, each: Action): Promise<Reply> {
  const { world } = table;
  if (each.kind === 'send') return send(table, each.by, each.envelope);
  if (each.kind === 'answer') return send(table, idOf(world, each.as), { command: toAnswer(world, each) });
  if (each.kind === 'command') return send(table, idOf(world, each.as), { command: each.command(finder(table)) });
  if (each.kind === 'pulses') await table.pulse(each.ticks);
  else if (each.kind !== 'strain') await table.pass(each.ticks, each.kind === 'skip');
  else if (each.strain === 'properties') demand(await brokenProperties(table));
  else await (each.strain === 'reload' ? table.restart() : table.disconnect());
  return DONE;
}

/** An offer of Luck lasts until the next command or wait, unless that goes back to another world. */
const endsOffers = (each: Action): boolean =>
  each.kind === 'command'
    ? !['undo', 'redo', 'rewind', 'override'].includes(each.do)
    : ['wait', 'skip'].includes(each.kind);

/** The log is the step's own, without what came of letting offers of Luck go. */
export async function perform(
  table: ScriptedTable,
  each: Action,
  dice: number[],
): Promise<{ reply: Reply; log: LogEntry[] }> {
  const { host } = table;
  host.typedDice = dice;
  const firstId = host.store.save.timeline.nextId;
  if (endsOffers(each)) await declineOffers(table);
  const ownId = host.store.save.timeline.nextId;
  const logged = table.log.length;
  const reply = await act(table, each);
  // To an undo, the offers that were let go are part of this step, or of the last if this is not one.
  const isStep = host.store.save.timeline.undo.some(({ id }) => id === ownId);
  if (ownId > firstId) await table.perform((state) => dropSteps(state, (id) => id >= firstId + Number(isStep)));
  host.audit?.(table.world);
  return { reply, log: table.log.slice(logged) };
}
