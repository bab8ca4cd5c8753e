// The lines that belong to the world: claimed rings, spreading edges, landmarks and storms.
import { capital } from '../../../shared/core/words.ts';
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { boxOfPlace, isWithin, lastingAmong } from '../../../shared/rules/limbo/places/outline.ts';
import { LAYERS } from '../../../shared/rules/limbo/state.ts';
import { FEATURES } from '../../../shared/rules/limbo/terrain/features.ts';
import { filledYd, islandsOf, shapedYd, topPlaceAt } from '../../../shared/rules/limbo/terrain/land.ts';
import { reachYd } from '../../../shared/rules/limbo/terrain/shapes.ts';
import { covers, discAt, sameDisc, shiftDisc, type Disc } from '../../../shared/space/disc.ts';
import { offsetAt } from '../../../shared/space/leg.ts';
import { shiftStroke, strokeCovers } from '../../../shared/space/stroke.ts';
import { add, scale, type Point } from '../../../shared/space/vector.ts';
import { holderName, yards } from '../../ui/words.ts';
import { colourOf, PLACE, WHITE } from '../colours.ts';
import type { Overlay } from '../overlay.ts';

const FRONT = '#fffbe0';

const PORTAL = '#e0b3ff';
const STORM = '#ff7ad9';
const SMALLEST_NAMED_PX = 24;
const SPECK_PX = 8;
const SPECKS_APART_PX = 90;

/** The edges of the fills that are spreading over a hold. */
export function frontsOf(
  { land, tick }: ViewAtTick,
  { hold, disc, offset }: ViewAtTick['land']['holds'][number],
): Disc[] {
  const spreading = land
    .shapesOn(hold.island)
    .filter(({ feature, stroke, spread }) => spread.sinceTick !== null && !feature && !stroke)
    .map((shape) => ({ front: discAt(shape.origin, reachYd(shape.spread, tick)), within: shape.disc }))
    .filter(({ front, within }) => front.radiusYd < within.radiusYd && covers(disc, add(front, offset)))
    .map(({ front }) => shiftDisc(front, offset));
  const filling = LAYERS.map((layer) => discAt(disc, filledYd(hold, layer, tick))).filter(
    (front) => front.radiusYd < hold.radiusYd,
  );
  const fronts = [...spreading, ...filling];
  return fronts.filter((each, index) => fronts.findIndex((other) => sameDisc(each, other)) === index);
}

function drawHolds(viewAt: ViewAtTick, overlay: Overlay): void {
  const { view, land, tick } = viewAt;
  for (const [rank, placed] of [...land.holds.entries()].toReversed()) {
    const { hold, disc } = placed;
    const controlled = (point: Point): boolean =>
      !land.holds.slice(0, rank).some((higher) => covers(higher.disc, point));
    const colour = colourOf(view, hold.holder);
    for (const front of frontsOf(viewAt, placed)) {
      overlay.ring(front, {
        colour: FRONT,
        width: 1,
        glow: true,
        where: (at) => covers(disc, at) && controlled(at) && topPlaceAt(land, at)?.place.stability !== 'stable',
      });
    }
    // Dashes say that the ground inside the ring is claimed, but not all of it shaped.
    const dashed = shapedYd(hold, tick) < hold.radiusYd;
    const isSmall = disc.radiusYd * overlay.camera.pxPerYd < SMALLEST_NAMED_PX;
    // Along a shore, the cliff says where the hold ends.
    const hasCliff = !dashed && !isSmall && hold.fill.ground !== 'none';
    const isInland = (point: Point): boolean =>
      land.holds.some((other) => other !== placed && covers(other.disc, point)) ||
      lastingAmong(land.places).some((each) => isWithin(each, point));
    overlay.ring(disc, { colour, dashed, where: (at) => controlled(at) && (!hasCliff || isInland(at)) });
    overlay.ring(disc, { colour, width: 1, dashed: true, where: (at) => !controlled(at) });
    if (isSmall) continue;
    const name = hold.haven ? 'The haven' : capital(holderName(view, hold));
    overlay.name(hold.id, disc, `${name} · ${yards(hold.radiusYd)}${hold.frozen ? ' · frozen' : ''}`, colour);
  }
}

/** An arrow just off the widest hold of each island, on the side that it drifts toward. */
function drawDrift({ view, land }: ViewAtTick, overlay: Overlay): void {
  const widest = new Map(
    land.holds.toSorted((a, b) => a.disc.radiusYd - b.disc.radiusYd).map((placed) => [placed.hold.island, placed]),
  );
  for (const [island, { hold, disc }] of widest) {
    const velocity = view.frames[island]?.velocity;
    const radiusPx = disc.radiusYd * overlay.camera.pxPerYd;
    if (!velocity || (velocity.x === 0 && velocity.y === 0) || radiusPx < SMALLEST_NAMED_PX / 2) continue;
    const direction = { x: velocity.x, y: -velocity.y };
    for (const gapPx of [16, 29])
      overlay.arrow(
        add(overlay.camera.toScreen(disc), scale(direction, radiusPx + gapPx)),
        direction,
        colourOf(view, hold.holder),
      );
  }
}

const PORTAL_STEPS = 14;

/** A well of light, which brightens toward its middle. */
function drawPortal(disc: Disc, overlay: Overlay): void {
  if (!overlay.camera.shows(overlay.camera.toScreen(disc), disc.radiusYd * overlay.camera.pxPerYd)) return;
  overlay.shade(disc, '#2a0f5e', 0.8);
  for (let step = 1; step < PORTAL_STEPS; step++) {
    const share = 1 - step / PORTAL_STEPS;
    overlay.shade(discAt(disc, disc.radiusYd * share), share > 0.45 ? PORTAL : WHITE, 0.2);
  }
}

function drawPlaces({ view, landmarks, tick }: ViewAtTick, overlay: Overlay): void {
  const { pxPerYd } = overlay.camera;
  for (const each of landmarks) {
    const { place, disc } = each;
    const { id, name, kind, hidden, size, stability, fill } = place;
    const colour = kind === 'portal' ? PORTAL : PLACE;
    const isSmall = disc.radiusYd * pxPerYd < SMALLEST_NAMED_PX;
    const shown = discAt(disc, Math.max(disc.radiusYd, 6 / pxPerYd));
    const style = { colour, dashed: hidden || stability === 'fragile', glow: kind === 'portal' };
    if (kind === 'portal' && !hidden) drawPortal(shown, overlay);
    // A stable place has a cliff all round.
    if (isSmall || hidden || !fill || stability !== 'stable') {
      if (size && !isSmall) overlay.box(boxOfPlace(each), { ...style, width: 1 });
      else overlay.ring(shown, style);
    }
    const named = size && !isSmall ? discAt(disc, size.heightYd / 2) : shown;
    if (name) overlay.name(id, named, hidden ? `${name} (hidden)` : name, colour);
  }
  for (const [id, { course, radiusYd }] of Object.entries(view.storms)) {
    const disc = discAt(offsetAt(course, tick), radiusYd);
    overlay.ring(disc, { colour: STORM, width: 4, dashed: true, glow: true });
    overlay.path([disc, add(disc, scale(course.velocity, 10))], { colour: STORM });
    overlay.name(id, disc, 'Chaos storm', STORM);
  }
}

/** The front that is crossing each brush stroke. */
function drawStrokes({ land, tick }: ViewAtTick, overlay: Overlay): void {
  for (const [island, offset] of islandsOf(land)) {
    for (const { stroke, feature, spread, origin } of land.shapesOn(island)) {
      if (!stroke || feature || spread.sinceTick === null) continue;
      const placed = shiftStroke(stroke, offset);
      overlay.ring(discAt(add(origin, offset), reachYd(spread, tick)), {
        colour: FRONT,
        width: 3,
        glow: true,
        where: (at) => strokeCovers(placed, at),
      });
    }
  }
}

/** On a hold so wide that its features are specks, the widest in each part of the screen is marked and named. */
function drawSpecks({ land }: ViewAtTick, overlay: Overlay): void {
  const { camera } = overlay;
  const { pxPerYd } = camera;
  if (FEATURES.palace.radiusYd * pxPerYd > SPECK_PX) return;
  const widest = new Map<string, { id: string; feature: string; disc: Disc }>();
  for (const [island, offset] of islandsOf({
    holds: land.holds.filter(({ disc }) => disc.radiusYd * pxPerYd > SPECKS_APART_PX),
  })) {
    for (const { id, feature, disc } of land.shapesOn(island)) {
      const at = camera.toScreen(add(disc, offset));
      if (!feature || !camera.shows(at, 0)) continue;
      const part = `${Math.floor(at.x / SPECKS_APART_PX)} ${Math.floor(at.y / SPECKS_APART_PX)}`;
      if (disc.radiusYd > (widest.get(part)?.disc.radiusYd ?? 0))
        widest.set(part, { id, feature, disc: shiftDisc(disc, offset) });
    }
  }
  for (const { id, feature, disc } of widest.values()) {
    overlay.mark(disc, 4, { colour: PLACE });
    overlay.name(id, discAt(disc, 4 / pxPerYd), capital(feature), PLACE);
  }
}

export function drawRings(viewAt: ViewAtTick, overlay: Overlay): void {
  drawStrokes(viewAt, overlay);
  drawHolds(viewAt, overlay);
  drawDrift(viewAt, overlay);
  drawPlaces(viewAt, overlay);
  drawSpecks(viewAt, overlay);
}
