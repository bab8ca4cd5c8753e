import { z } from 'zod';
import { mintId } from '../core/random.ts';
import { formatDuration, TICKS_PER_SECOND } from '../core/time.ts';
import { removeWhere } from '../core/world.ts';
import { gmCommand, refuse } from '../gurps/command.ts';

import { line, recordSecret } from '../gurps/record.ts';
import { amount, id, oneOf, point, wholeNumber } from '../protocol/fields.ts';
import { LIMITS } from '../protocol/limits.ts';
import { instantEdit } from '../rules/limbo/edits.ts';

import { checkIsland, checkRoom, onIsland, planePoint } from '../rules/limbo/shaping.ts';
import { islandOf, type LimboWorld } from '../rules/limbo/state.ts';
import { SUBSTANCES } from '../rules/limbo/substances.ts';
import { landOf } from '../rules/limbo/terrain.ts';
import { discAt, encloses, touches } from '../space/disc.ts';
import { subtract } from '../space/vector.ts';

/** L5. */
const pocket = gmCommand({
  parse: z.strictObject({
    substance: oneOf(SUBSTANCES),
    at: point,
    on: onIsland,
    radius: amount(0.5, LIMITS.pocketRadiusYd),
    seconds: wholeNumber(1, LIMITS.pocketSeconds).optional(),
    over: z.boolean().default(false),
  }),
  check(world: LimboWorld, { on, over }) {
    const full = world.limbo.pockets.length >= LIMITS.pockets;
    if (full) return refuse(`A table has room for ${LIMITS.pockets} pockets. Clear one first.`);
    return checkIsland(world, on) ?? (over ? checkRoom(world) : undefined);
  },
  run(play, { substance, at, on, radius, seconds, over }) {
    const { world } = play;
    const disc = discAt(planePoint(world, at, on), radius);
    const untilTick = seconds === undefined ? null : world.tick + seconds * TICKS_PER_SECOND;
    const touched = over ? landOf(world).holds.filter((hold) => touches(hold.disc, disc)) : [];
    // Its ids come from its place, so that they say nothing of the pockets that are out of a player's sight.
    const newId = (): string => mintId(world, `pocket/${Math.floor(disc.x / 100)},${Math.floor(disc.y / 100)}`);
    for (const { hold, offset } of new Map(touched.map((placed) => [placed.hold.island, placed])).values()) {
      const edit = instantEdit(
        newId(),
        discAt(subtract(disc, offset), radius),
        { ground: 'none', medium: substance },
        null,
      );
      islandOf(world, hold).edits.push({ ...edit, untilTick });
    }
    // Whatever part of it misses the islands stays put on raw Limbo.
    if (!touched.some((hold) => encloses(hold.disc, disc)))
      world.limbo.pockets.push({ id: newId(), disc, substance, untilTick });
    const lasting = seconds === undefined ? '' : `, for ${formatDuration(seconds)}`;
    recordSecret(
      play,
      'L5',
      line`The GM drops ${radius} yd of ${substance}${touched.length > 0 ? ' over an island' : ''}${lasting}.`,
    );
  },
});

const gmDrops = (world: LimboWorld): { id: string; shaper?: string | null }[][] => [
  world.limbo.pockets,
  ...Object.values(world.limbo.islands).map(({ edits }) => edits),
];

const clearPocket = gmCommand({
  parse: z.strictObject({ pocket: id }),
  check: (world: LimboWorld, { pocket: wanted }) =>
    gmDrops(world).some((list) => list.some((each) => each.id === wanted && !each.shaper))
      ? undefined
      : refuse('That pocket is already gone.'),
  run(play, { pocket: wanted }) {
    for (const list of gmDrops(play.world)) removeWhere(list, (each) => each.id === wanted);
    recordSecret(play, 'L5', line`The GM clears a pocket.`);
  },
});

export const pocketCommands = { pocket, clearPocket };
