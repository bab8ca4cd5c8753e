// How much one seat may make and store, so that no player can fill a table or its disk.
import { LIMITS } from '../core/limits.ts';
import { bytesOf } from '../gurps/sheet/size.ts';
import type { Reply } from '../protocol/messages.ts';
import { verbOf } from './game-commands.ts';
import { charactersMadeBy } from './seats.ts';
import { refused, type TableState } from './state.ts';

/** Bytes that may be stored at once, which then come back at a steady rate of real time. */
interface Allowance {
  name: string;
  bytes: number;
  bytesPerSecond: number;
  refusal: string;
}

const TALK: Allowance = {
  name: 'talk',
  bytes: LIMITS.talkBytes,
  bytesPerSecond: LIMITS.talkBytesPerSecond,
  refusal: 'You are talking and rolling faster than the table allows. Wait a moment.',
};
const SHEETS: Allowance = {
  name: 'sheets',
  bytes: LIMITS.sheetEditBytes,
  bytesPerSecond: LIMITS.sheetEditBytesPerSecond,
  refusal: 'You have saved sheets too often in a short time. Wait a minute, and save again.',
};

/** By verb: the commands that store something and take no game time. */
const ALLOWANCES = new Map(
  Object.entries({ say: TALK, roll: TALK, lose: TALK, regain: TALK, create: SHEETS, update: SHEETS }),
);

/** What any line of the log takes, besides its words. */
const LINE_BYTES = 100;

/** Runs a player's command, unless the seat has had its share. */
export async function withinAllowance(
  state: TableState,
  seat: string,
  command: unknown,
  run: () => Promise<Reply>,
): Promise<Reply> {
  const { host, world, seats, fullAgainMs } = state;
  const verb = verbOf(command);
  if (verb === 'create' && charactersMadeBy(state, seat).length >= LIMITS.charactersOfOneSeat)
    return refused(`You have made ${LIMITS.charactersOfOneSeat} characters. Pick one, or ask the GM to remove one.`);
  const allowance = ALLOWANCES.get(verb);
  if (!allowance || host.gameTimeOnly) return run();

  const key = `${seat}/${allowance.name}`;
  const nowMs = host.clock.nowMs();
  const msFor = (bytes: number): number => (1000 * bytes) / allowance.bytesPerSecond;
  const owedMs = Math.max(0, (fullAgainMs.get(key) ?? nowMs) - nowMs);
  if (owedMs >= msFor(allowance.bytes)) return refused(allowance.refusal);
  const reply = await run();
  if (!reply.ok) return reply;
  // The least change to a sheet stores all of it again.
  const sheet =
    allowance === SHEETS ? world.creatures[reply.made ?? seats.get(seat)?.creature ?? '']?.sheet : undefined;
  fullAgainMs.set(key, nowMs + owedMs + msFor(LINE_BYTES + bytesOf(sheet ?? (command as object))));
  return reply;
}
