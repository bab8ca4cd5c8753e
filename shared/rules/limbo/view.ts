// What viewers are told of Limbo.
import { idsOf, keyed, must } from '../../core/collections.ts';
import type { Creature } from '../../gurps/creature.ts';
import { tokenView } from '../../gurps/token.ts';
import { creatureById } from '../../gurps/world.ts';
import { touches, type Disc } from '../../space/disc.ts';
import { glimpse, type Frames } from '../../space/leg.ts';
import { controlOf } from './holds/control.ts';
import { havenOf } from './places/haven.ts';
import { isDrifting } from './places/places.ts';
import { GM_SIGHT_YD } from './raw-sight.ts';
import { currentOf } from './raw/field.ts';
import { rawTableOf } from './raw/rerolls.ts';
import { ragingStorms, stormDisc } from './raw/storms.ts';
import { allEdits, CURRENT, holderOf } from './state.ts';
import { statusOf, type Status } from './status.ts';
import { holdsShownTo } from './terrain/sight.ts';
import { isKnownCharacter, islandsIn, type Visibility } from './visibility.ts';

export function planeView({ world, gm }: Visibility) {
  const haven = havenOf(world);
  const { camp } = world.limbo;
  return {
    rawTable: rawTableOf(world),
    /** For the GM only. */
    camp: gm && camp ? { watch: camp.watch, sinceTick: camp.sinceTick, untilTick: camp.untilTick } : null,
    /** How far around the viewer, at the least, raw areas are sent. */
    sightYd: gm ? GM_SIGHT_YD : world.rulings.sightYd,
    /** Where the haven's middle is. Everyone can sense it. */
    haven: haven ? glimpse(holderOf(world, haven).leg, world.tick) : null,
  };
}

export function statusView({ world, gm, self, survey, holds }: Visibility): Status | null {
  if (!self) return null;
  const { land } = survey;
  const known = gm ? holdsShownTo(world, self, land).map(({ hold }) => hold) : holds;
  return statusOf(world, self, land, { dependentsOf: (hold) => survey.dependentsOf(hold, known), scores: gm });
}

export function frameViews(visibility: Visibility): Frames {
  const { world } = visibility;
  const frames: Frames = {};
  for (const id of [havenOf(world)?.island ?? '', ...idsOf(islandsIn(visibility))])
    if (world.frames[id]) frames[id] = world.frames[id];
  // A tap on a place that drifts is given in its frame, as one on an island is.
  for (const place of world.limbo.landmarks) {
    const isRidden =
      isDrifting(place) &&
      (visibility.gm || !place.hidden || visibility.seen.some(({ leg }) => leg.frame === place.id));
    if (isRidden) frames[place.id] = must(world.frames[place.id], 'a frame');
  }
  frames[CURRENT] = currentOf(world.secret);
  return frames;
}

export function holdViews({ world, holds, seen }: Visibility) {
  const seenIds = new Set(idsOf(seen));
  return keyed(holds, ({ holder, island, radiusYd, fill, spreads, frozen }, rank) => ({
    /** 0 is the highest of those in view. */
    rank,
    island,
    /** A viewer who cannot see the holder is told the centre instead. */
    holder: seenIds.has(holder) ? holder : null,
    centre: seenIds.has(holder) ? null : glimpse(creatureById(world, holder).leg, world.tick),
    radiusYd,
    fill,
    spreads,
    haven: holder === world.limbo.keeper,
    frozen,
  }));
}

export const isNear = ({ sight }: Visibility, disc: Disc): boolean => sight.discs.some((each) => touches(each, disc));

/** Later ones lie on top. Only the GM is told when one ends, which is null if it is pinned. */
export function pocketViews(visibility: Visibility) {
  const { world, gm } = visibility;
  const pockets = world.limbo.pockets.filter(({ disc }) => gm || isNear(visibility, disc));
  return keyed(pockets, ({ disc, substance, untilTick }, zIndex) => ({
    zIndex,
    disc,
    substance,
    ...(gm && { untilTick }),
  }));
}

export function overlayViews({ world, gm }: Visibility): ReturnType<typeof pocketViews> {
  const overlays = (gm ? allEdits(world) : []).flatMap(({ medium, shaper, ...edit }) =>
    medium && shaper === null ? [{ ...edit, substance: medium }] : [],
  );
  return keyed(overlays, ({ disc, substance, untilTick }, zIndex) => ({ zIndex, disc, substance, untilTick }));
}

export function stormViews(visibility: Visibility) {
  const { world, gm } = visibility;
  const storms = ragingStorms(world).filter((storm) => gm || isNear(visibility, stormDisc(storm, world.tick)));
  return keyed(storms, ({ course, radiusYd, untilTick }) => ({ course, radiusYd, ...(gm && { untilTick }) }));
}

/** A player's character, as someone choosing one sees it. `arrival` counts from 0, and `colour` is null until it is seen. */
const rosterEntry = ({ sheet, token, conditions, hp, fp, colour }: Creature, arrival: number) => ({
  arrival,
  colour,
  name: sheet.name,
  token: tokenView({ token, sheet }),
  control: controlOf(sheet),
  dead: conditions.includes('dead'),
  hp,
  maxHp: sheet.hp,
  fp,
  maxFp: sheet.fp,
});

export const rosterView = ({ seen }: Visibility) =>
  keyed(
    seen.filter(({ player }) => player),
    rosterEntry,
  );

export const benchView = ({ world, gm }: Visibility) =>
  keyed(
    Object.values(world.bench).filter((each) => gm || isKnownCharacter(each)),
    (each, arrival) => ({
      ...rosterEntry(each, arrival),
      shared: isKnownCharacter(each),
      ...(gm && { player: each.player, side: each.side, group: each.group }),
    }),
  );
