// Carrying out a scenario's steps at its table.
import type { LogEntry } from '../../../shared/core/log.ts';
import type { World } from '../../../shared/game/world.ts';
import type { ModifierFields } from '../../../shared/gurps/dice/free-modifier.ts';
import { USE_LUCK } from '../../../shared/gurps/dice/luck.ts';
import { foldName } from '../../../shared/gurps/sheet/traits.ts';
import type { Envelope, Reply } from '../../../shared/protocol/messages.ts';
import { DONE } from '../../../shared/table/state.ts';
import { dropSteps } from '../../../shared/table/timeline.ts';
import { creatureNamed, NO_ID } from './names.ts';
import { brokenProperties } from './properties.ts';
import type { ScriptedTable } from './table.ts';

/** A check of the game itself has failed. */
export class Unsound extends Error {}

export function demand(faults: string[]): void {
  if (faults.length > 0) throw new Unsound(`This does not hold: ${faults.join('; ')}.`);
}

export interface Action {
  /** Offers of Luck are declined first. */
  endsOffers?: boolean;
  mayBeRefused?: true;
  act(table: ScriptedTable): Promise<Reply | void>;
}

export const idOf = (world: World, name: string): string =>
  name === 'gm' ? name : (creatureNamed(world, name)?.id ?? NO_ID);

/** `luck` takes the creature's latest offer. `answer` takes its oldest other prompt, by the start of an option's words. */
export function answer(
  table: ScriptedTable,
  each: { as: string; do: string; with?: string; victims?: string[] } & ModifierFields,
): Promise<Reply> {
  const { world } = table;
  const by = idOf(world, each.as);
  const prompts = world.prompts.filter(({ who }) => by === 'gm' || who === by);
  const prompt =
    each.do === 'luck'
      ? prompts.findLast(({ kind }) => kind === 'luck')
      : (prompts.find(({ kind }) => kind !== 'luck') ?? prompts[0]);
  const wanted = each.do === 'luck' ? USE_LUCK : (each.with ?? prompt?.default ?? '');
  const command = {
    do: 'answer',
    prompt: prompt?.id ?? NO_ID,
    option:
      Object.values(prompt?.labels ?? {})
        .filter((label) => foldName(label).startsWith(foldName(wanted)))
        .toSorted((a, b) => a.length - b.length)[0] ?? wanted,
    picked: each.victims?.map((name) => idOf(world, name)),
    modifier: each.modifier,
    reason: each.reason,
  };
  return send(table, by, { command });
}

async function declineOffers(table: ScriptedTable): Promise<void> {
  const offer = table.world.prompts.find(({ kind }) => kind === 'luck');
  const command = { do: 'answer', prompt: offer?.id, option: offer?.default };
  if (offer && (await table.send('gm', { command })).ok) await declineOffers(table);
}

export async function send(table: ScriptedTable, by: string, envelope: Envelope): Promise<Reply> {
  const before = table.host.audit && JSON.stringify(table.world);
  const reply = await table.send(by, envelope);
  if (before && !reply.ok && JSON.stringify(table.world) !== before) demand(['A refusal changes nothing']);
  return reply;
}

export const STRAINS = {
  reload: (table) => table.restart(),
  disconnect: (table) => table.disconnect(),
  properties: async (table) => demand(await brokenProperties(table)),
} satisfies Record<string, Action['act']>;

/** The log is the step's own, without what came of letting offers of Luck go. */
export async function perform(
  table: ScriptedTable,
  each: Action,
  dice: number[],
): Promise<{ reply: Reply; log: LogEntry[] }> {
  const { host } = table;
  host.typedDice = dice;
  const firstId = host.store.save.timeline.nextId;
  if (each.endsOffers) await declineOffers(table);
  const ownId = host.store.save.timeline.nextId;
  const logged = table.log.length;
  const reply = (await each.act(table)) ?? DONE;
  // To an undo, the offers that were let go are part of this step, or of the last if this is not one.
  const isStep = host.store.save.timeline.undo.some(({ id }) => id === ownId);
  if (ownId > firstId) await table.perform((state) => dropSteps(state, (id) => id >= firstId + Number(isStep)));
  host.audit?.(table.world);
  return { reply, log: table.log.slice(logged) };
}
