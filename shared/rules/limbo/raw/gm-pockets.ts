import { amount, duration, flag, idOf, oneOf, onIsland, point } from '../../../core/fields.ts';
import { LIMITS } from '../../../core/limits.ts';
import { formatDuration, TICKS_PER_SECOND } from '../../../core/time.ts';
import { removeWhere, valuesOf } from '../../../core/world.ts';
import { gmCommand } from '../../../gurps/command.ts';
import { line, recordSecret } from '../../../gurps/record.ts';
import { refuse } from '../../../gurps/refusal.ts';
import { checkFrame, planePoint } from '../../../gurps/world.ts';
import { discAt } from '../../../space/disc.ts';
import type { LimboWorld } from '../state.ts';
import { SUBSTANCES } from '../substances.ts';
import { checkRoom } from '../terrain/shaping.ts';
import { dropPocket } from './pockets.ts';

const pocket = gmCommand({
  about: 'Drops a disc of one substance, for a time or until it is cleared.',
  purpose: ({ substance }) => substance,
  plan: ({ field }) =>
    `drop ${field('radius')} yd of ${field('substance')}${field('seconds') && ` for ${formatDuration(Number(field('seconds')))}`}`,
  fields: {
    substance: oneOf(SUBSTANCES),
    at: point,
    on: onIsland,
    radius: amount(0.5, LIMITS.pocketRadiusYd),
    seconds: duration(1, LIMITS.pocketSeconds).optional(),
    over: flag,
  },
  check(world: LimboWorld, { on, over }) {
    const full = world.limbo.pockets.length >= LIMITS.pockets;
    if (full) return refuse(`A table has room for ${LIMITS.pockets} pockets. Clear one first.`);
    return checkFrame(world, on) ?? (over ? checkRoom(world) : undefined);
  },
  run(context, { substance, at, on, radius, seconds, over }) {
    const { world } = context;
    const disc = discAt(planePoint(world, at, on), radius);
    const untilTick = seconds === undefined ? null : world.tick + seconds * TICKS_PER_SECOND;
    const overIsland = dropPocket(world, disc, { ground: 'none', medium: substance }, untilTick, over);
    const lasting = seconds === undefined ? '' : `, for ${formatDuration(seconds)}`;
    recordSecret(
      context,
      'L5',
      line`The GM drops ${radius} yd of ${substance}${overIsland ? ' over an island' : ''}${lasting}.`,
    );
  },
});

const gmDrops = (world: LimboWorld): { id: string; shaper?: string | null }[][] => [
  world.limbo.pockets,
  ...valuesOf(world.limbo.islands).map(({ edits }) => edits),
];

const clearPocket = gmCommand({
  about: 'Clears a pocket.',

  plan: () => 'clear a pocket',
  fields: { pocket: idOf('pocket') },
  check: (world: LimboWorld, { pocket: wanted }) =>
    gmDrops(world).some((list) => list.some((each) => each.id === wanted && !each.shaper))
      ? undefined
      : refuse('That pocket is already gone.'),
  run(context, { pocket: wanted }) {
    for (const list of gmDrops(context.world)) removeWhere(list, (each) => each.id === wanted);
    recordSecret(context, 'L5', line`The GM clears a pocket.`);
  },
});

export const pocketCommands = { pocket, clearPocket };
