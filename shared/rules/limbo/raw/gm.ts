// The GM's hand on the raw plane.
import { removeWhere, withId } from '../../../core/collections.ts';
import { amount, duration, flag, heading, idOf, oneOf, onIsland, point, readWith } from '../../../core/fields.ts';
import { LIMITS } from '../../../core/limits.ts';
import { mintId } from '../../../core/random.ts';
import { formatDuration, secondOf, TICKS_PER_SECOND } from '../../../core/time.ts';
import { parseDamage } from '../../../gurps/body/damage.ts';
import { gmCommand } from '../../../gurps/command.ts';
import { announce, line, recordSecret } from '../../../gurps/record.ts';
import { refuse, type Refusal } from '../../../gurps/refusal.ts';
import { checkFrame, planePoint } from '../../../gurps/world.ts';
import { discAt } from '../../../space/disc.ts';
import { headingVector, scale } from '../../../space/vector.ts';
import { uniformRaw } from '../rulings.ts';
import { allIslands, type LimboContext, type LimboWorld } from '../state.ts';
import { mediumSchema, SUBSTANCES, type Dose } from '../substances.ts';
import { reviseEdits } from '../terrain/edits.ts';
import { checkRoom } from '../terrain/shaping.ts';
import { dropPocket } from './pockets.ts';
import { beginEra, forceReroll, rerollOf, topArea } from './rerolls.ts';
import { ragingStorms } from './storms.ts';
import { parseRawTable, type RawTable } from './table.ts';

const checkAreas = (world: LimboWorld, on: string | undefined): Refusal | undefined =>
  uniformRaw(world.rulings)
    ? refuse('The whole plane is one substance at this table, so it has no areas.')
    : checkFrame(world, on);

const reroll = gmCommand({
  about: 'Rerolls the area on top at a point, now or when its timer next runs out. A substance decides the result.',
  plan: ({ when, substance }) =>
    `${when === 'next' ? 'set the next result of' : 'reroll'} an area${substance && ` to ${substance}`}`,
  fields: {
    at: point,
    on: onIsland,
    when: oneOf(['now', 'next']).default('now'),
    substance: oneOf(SUBSTANCES).optional(),
  },
  check: (world: LimboWorld, { on, when, substance }) =>
    checkAreas(world, on) ??
    (when === 'next' && !substance ? refuse('Name the substance that it will become.') : undefined),
  run(context, { at, on, when, substance }) {
    const { world } = context;
    const area = topArea(world, planePoint(world, at, on));
    const tick = when === 'now' ? world.tick : rerollOf(world, area).nextTick;
    // A result that was set for the next reroll is this one's, if this is the next.
    const [set] = removeWhere(
      world.limbo.forced[area.id] ?? [],
      (each) => each.tick > world.tick && each.cause === 'gm',
    );
    forceReroll(world, area, tick, substance ?? set?.substance);
    recordSecret(
      context,
      'L2',
      line`An area ${when === 'now' ? 'rerolls to' : 'will next become'} ${rerollOf(world, area, tick).substance}.`,
    );
  },
});

const storm = gmCommand({
  about: 'Raises a chaos storm, under which areas reroll every 10 s.',
  plan: ({ radius }) => `raise a chaos storm of ${radius} yd`,
  fields: {
    at: point,
    on: onIsland,
    radius: amount(10, LIMITS.stormRadiusYd),
    heading: heading.default(0),
    speed: amount(0, 5).describe('yards a second').default(1),
    seconds: duration(1, LIMITS.pocketSeconds),
  },
  check: (world: LimboWorld, { on }) =>
    checkAreas(world, on) ??
    (ragingStorms(world).length >= LIMITS.storms ? refuse(`A table has room for ${LIMITS.storms} storms.`) : undefined),
  run(context, { at, on, radius, heading, speed, seconds }) {
    const { world } = context;
    const course = {
      origin: planePoint(world, at, on),
      velocity: scale(headingVector(heading), speed),
      sinceTick: world.tick,
    };
    const raised = {
      id: mintId(world, 'storms'),
      course,
      radiusYd: radius,
      untilTick: world.tick + seconds * TICKS_PER_SECOND,
      delayTicks: world.rulings.churnSeconds * TICKS_PER_SECOND,
    };
    world.limbo.storms = [...world.limbo.storms, raised];
    recordSecret(context, 'G5', line`A chaos storm of ${radius} yd rises, for ${formatDuration(seconds)}.`);
  },
});

const endStorm = gmCommand({
  about: 'Ends a chaos storm.',
  plan: () => 'end a chaos storm',
  fields: { storm: idOf('storm') },
  check: (world: LimboWorld, { storm: wanted }) =>
    withId(ragingStorms(world), wanted) ? undefined : refuse('That storm is over.'),
  run(context, { storm: wanted }) {
    const { limbo, tick } = context.world;
    // One that has not lasted to the end of a second has done nothing.
    limbo.storms = limbo.storms.flatMap((each) =>
      each.id !== wanted ? each : secondOf(each.course.sinceTick) < secondOf(tick) ? { ...each, untilTick: tick } : [],
    );
    recordSecret(context, 'G5', line`A chaos storm dies down.`);
  },
});

const pocket = gmCommand({
  about: 'Drops a disc of one substance, for a time or until it is cleared.',
  purpose: ({ substance }) => substance,
  plan: ({ radius, substance, seconds }) =>
    `drop ${radius} yd of ${substance}${seconds && ` for ${formatDuration(Number(seconds))}`}`,
  fields: {
    substance: oneOf(SUBSTANCES),
    at: point,
    on: onIsland,
    radius: amount(0.5, LIMITS.pocketRadiusYd),
    seconds: duration(1, LIMITS.pocketSeconds).optional(),
    over: flag.describe('on top of shaped ground too'),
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

const gmDrops = (world: LimboWorld): (readonly { id: string; shaper?: string | null }[])[] => [
  world.limbo.pockets,
  ...allIslands(world).map(({ edits }) => edits),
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
    removeWhere(context.world.limbo.pockets, (each) => each.id === wanted);
    for (const island of allIslands(context.world)) reviseEdits(island, (edit) => (edit.id === wanted ? null : edit));
    recordSecret(context, 'L5', line`The GM clears a pocket.`);
  },
});

const rawTable = gmCommand({
  about: 'Replaces the raw table, for rerolls from now on.',
  fields: { rows: readWith<RawTable>(parseRawTable, '1-3, 1-6 soup\n4-6, 1-6 air') },
  run(context: LimboContext, { rows }) {
    beginEra(context.world, { table: rows });
    announce(context, 'L1', 'The GM changes the raw table, for rerolls from now on.');
  },
});

/** Reads `1d-1 burning`, `1 corrosion`, `fatigue`, `cough` or nothing. */
function readDose(text: string): { effect: Dose } | null | string {
  const typed = text.trim().toLowerCase();
  if (typed === '' || typed === 'none') return null;
  if (typed === 'fatigue' || typed === 'cough') return { effect: typed };
  const effect = parseDamage(typed);
  return typeof effect === 'string' ? `${effect} Harm can also be fatigue, cough or none.` : { effect };
}

const medium = gmCommand({
  about: 'Changes what a substance does to those in it.',
  fields: {
    substance: oneOf(SUBSTANCES),
    ...mediumSchema.shape,
    harm: readWith(readDose, '1d-1 burning', 'fatigue', 'cough', 'none'),
    everySeconds: duration(1, 3600).describe('between doses of harm'),
  },
  check: (_world: LimboWorld, { substance }) =>
    substance === 'air' ? refuse('Air is always safe, since claiming and resting count on it.') : undefined,
  run(context, { substance, harm, everySeconds, ...row }) {
    const { rulings: current } = context.world;
    current.media = { ...current.media, [substance]: { ...row, harm: harm && { everySeconds, ...harm } } };
    announce(context, 'L3', `The GM changes what ${substance} does.`);
  },
});

export const rawCommands = { reroll, storm, endStorm, pocket, clearPocket, rawTable, medium };
