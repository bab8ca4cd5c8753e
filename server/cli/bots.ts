// `limbo bots`: bots that join a table through its invitation, as players do.
import { once, setMaxListeners } from 'node:events';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { BOTS } from '../../shared/bots/index.ts';
import { POLICY_NAMES, type PolicyName } from '../../shared/bots/names.ts';
import type { Bot, Policy } from '../../shared/bots/policy.ts';
import { requestJson, Unreachable, type Access } from '../../shared/connection/api.ts';
import { TableClient } from '../../shared/connection/table-client.ts';
import { must } from '../../shared/core/collections.ts';
import { Failure, messageOf } from '../../shared/core/failure.ts';
import { parseOrFail } from '../../shared/core/fields.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { secondOf } from '../../shared/core/time.ts';
import { commandsFrom } from '../../shared/game/bot-seat.ts';
import { sheetFields } from '../../shared/gurps/sheet/sheet.ts';
import { newKey } from '../store/keys.ts';

const COMPANY: PolicyName[] = ['traveller', 'builder', 'priest', 'builder', 'raider', 'traveller'];

export interface BotOptions {
  count: number;
  /** The name of a bot, or the path of a module whose default export is one. */
  policy?: string;
  /** Real seconds. */
  for?: number;
}

interface Tally {
  accepted: number;
  refused: number;
}

async function botsFor(policy: string | undefined): Promise<Bot[]> {
  const known = POLICY_NAMES.find((each) => each === policy);
  if (policy === undefined || known) return (known ? [known] : COMPANY).map((each) => BOTS[each]);
  const loaded: unknown = await import(pathToFileURL(resolve(policy)).href).catch((error: unknown) => {
    throw new Failure(
      `${policy} is not one of ${POLICY_NAMES.join(', ')}, and cannot be loaded as a file: ${messageOf(error)}`,
    );
  });
  const shape = z.object({
    default: z.object({ sheet: sheetFields, policy: z.custom<Policy>((each) => typeof each === 'function') }),
  });
  return [parseOrFail(shape, loaded, `${policy} must have a default export with a sheet and a policy. `).default];
}

function accessIn(link: string): Access {
  const url = URL.parse(link);
  const key = /^#join=([\w-]+)$/.exec(url?.hash ?? '')?.[1];
  if (!url || !key)
    throw new Failure('Give a table’s invitation: the link that ends in #join= and a key. Put it in quotes.');
  return { origin: url.origin, key };
}

async function makeCharacter(client: TableClient, { sheet }: Bot, number: number): Promise<void> {
  const taken = Object.values({ ...client.view?.roster, ...client.view?.bench }).map(({ name }) => name);
  const name = `${sheet.name} ${number}`;
  const reply = await client.send({
    do: 'create',
    guest: true,
    sheet: { ...sheet, name: taken.includes(name) ? `${name}-${newKey().slice(0, 4)}` : name },
  });
  if (!reply.ok) throw new Failure(`${name} was turned away: ${reply.reason}`);
}

/** Plays until told to stop, and then gives up its character and its seat. */
async function play(
  invitation: Access,
  bot: Bot,
  number: number,
  tally: Tally,
  onSeated: () => void,
  stop: AbortSignal,
): Promise<void> {
  const { key } = await requestJson<{ key: string }>(invitation, 'seats', {}, AbortSignal.timeout(10_000));
  let wake = (): void => {};
  const client = new TableClient({ ...invitation, key }, { onUpdate: () => wake() });

  const news = (): Promise<boolean> => new Promise((done) => (wake = () => done(true)));
  let over = false;
  const finished = Promise.race([client.keepOpen(), stop.aborted || once(stop, 'abort')]).finally(() => {
    over = true;
    wake();
  });
  finished.catch(() => {});
  try {
    if (!over) await news();
    if (!over) await makeCharacter(client, bot, number);
    onSeated();
    let actedOn = '';
    let lastTick = -Infinity;
    while (!over) {
      const { view, tick } = client;
      const now = JSON.stringify([secondOf(tick), view?.turns, Object.keys(view?.prompts ?? {})]);
      if (!view || now === actedOn) await news();
      else {
        actedOn = now;
        for (const command of commandsFrom(bot.policy, view, tick, lastTick, Math.random))
          tally[(await client.send(command)).ok ? 'accepted' : 'refused'] += 1;
        lastTick = tick;
      }
    }
    await finished;
  } finally {
    await client.send({ do: 'leave' });
    client.close();
  }
}

/** Returns a line that sums up what they did. */
export async function runBots(
  link: string,
  { count, policy, for: seconds }: BotOptions,
  interrupt: AbortSignal,
): Promise<string> {
  const invitation = accessIn(link);
  const bots = await botsFor(policy);
  const tally = { accepted: 0, refused: 0 };
  const stop = new AbortController();
  const signal = AbortSignal.any([interrupt, stop.signal]);
  setMaxListeners(LIMITS.bots + 1, signal);
  let seated = 0;
  function onSeated(): void {
    if (++seated === count && seconds !== undefined) setTimeout(() => stop.abort(), seconds * 1000).unref();
  }
  const results = await Promise.allSettled(
    Array.from({ length: count }, (_, index) =>
      play(invitation, must(bots[index % bots.length], 'a bot'), index + 1, tally, onSeated, signal).finally(() =>
        stop.abort(),
      ),
    ),
  );
  const failure: unknown = results.find((each) => each.status === 'rejected')?.reason;
  if (failure instanceof Unreachable)
    throw new Failure(`${invitation.origin} cannot be reached. Is the server running?`);
  if (failure) throw failure;
  return `${count} ${count === 1 ? 'bot' : 'bots'} played: ${tally.accepted} commands were accepted, and ${tally.refused} refused.`;
}
