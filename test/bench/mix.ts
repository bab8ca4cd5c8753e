// What players do, chosen from what their own pages show.
import { discOfHold } from '../../shared/protocol/view-at-tick.ts';
import { covers, touches } from '../../shared/space/disc.ts';
import { frameOffset, onPlane } from '../../shared/space/leg.ts';
import { add, distance, randomDirection, randomInDisc, scale, subtract } from '../../shared/space/vector.ts';
import { isHost } from './field.ts';

export const MIX = ['claim', 'contest', 'build', 'paint', 'shoot', 'talk', 'walk'];
export const WALKING = ['walk'];

const SPOTS = ['meadow', 'flowers', 'sand', 'pond', 'hill', 'tree', 'tree', 'boulders', 'hut', 'house', 'well'];
const LINES = ['wall', 'wall', 'hedge', 'street', 'stream'];
const BRUSHES = [
  ...['earth', 'earth', 'mud', 'ice', 'dust'].map((ground) => ({ ground })),
  ...['air', 'air', 'air', 'smoke', 'water', 'fire'].map((medium) => ({ medium })),
  // The eraser.
  {},
];

const pick = (random, items) => items[Math.floor(random() * items.length)];

/** What a player goes by, with every point in the frame of the island that they are on. */
export function situationOf({ view, tick }, islandYd, random) {
  const { self } = view;
  const on = view.creatures[self.id].leg.frame;
  const offset = frameOffset(view.frames, on, tick);
  const placeOf = (id) => subtract(onPlane(view.frames, view.creatures[id].leg, tick), offset);
  const holds = () =>
    Object.entries(view.holds)
      .filter(([, { island }]) => island === on)
      .toSorted(([, a], [, b]) => a.rank - b.rank)
      .map(([id, hold]) => ({ id, ...subtract(discOfHold(view, hold, tick), offset), radiusYd: hold.radiusYd }));
  return { view, self, on: on ?? undefined, placeOf, holds, islandYd, random };
}

/** A guest's hold is too small to cover the host's, so the island lasts however long it is fought over. */
const radiusFor = ({ self, islandYd, random }) =>
  islandYd * pick(random, isHost(self.sheet) ? [0.75, 1] : [0.25, 0.35, 0.5]);

/** The page's main button, or its list of radii. It asks for ground to live on unless there is some. */
function claimHere(situation) {
  const { self } = situation;
  const { kind, refusal } = self.claim;
  const sound = self.source !== 'raw' && self.ground !== null && self.medium === 'air';
  const fill = sound || kind === 'resize' ? {} : { ground: 'earth', medium: 'air' };
  return !refusal && { do: 'claim', radius: radiusFor(situation), meant: { kind, hold: self.heldBy }, ...fill };
}

const claim = (situation) => situation.self.claim.kind !== 'contest' && claimHere(situation);

function contest(situation) {
  const { self, placeOf, holds, random } = situation;
  if (self.claim.kind === 'contest') return claimHere(situation);
  const reach = { ...placeOf(self.id), radiusYd: radiusFor(situation) };
  const rival = pick(
    random,
    holds().filter((hold) => hold.id !== self.hold?.id && touches(hold, reach)),
  );
  return rival && { do: 'claim', radius: reach.radiusYd, against: rival.id };
}

/** A wandering path of up to that many points, all on ground that the player controls. It is empty if none is found. */
function ownPath({ self, holds, random }, count, strideYd) {
  const all = holds();
  const own = all.find(({ id }) => id === self.hold?.id);
  const isOwn = (point) => all.find((hold) => covers(hold, point)) === own;
  const path = [];
  let heading = randomDirection(random);
  for (let tries = own ? 20 + count : 0; tries > 0 && path.length < count; tries--) {
    const next =
      path.length > 0
        ? add(path.at(-1), scale(heading, strideYd))
        : add(own, scale(randomInDisc(random), own.radiusYd));
    if (isOwn(next)) path.push(next);
    if (!isOwn(next) || random() < 0.3) heading = randomDirection(random);
  }
  return path;
}

function build(situation) {
  const { on, random } = situation;
  const [at, to] = ownPath(situation, random() < 0.3 ? 2 : 1, 4 + 8 * random());
  return at && { do: 'shape', feature: pick(random, to ? LINES : SPOTS), at, ...(to && { to }), on };
}

function paint(situation) {
  const { self, on, random } = situation;
  const path = ownPath(situation, 2 + Math.floor(7 * random()), 2.5);
  if (path.length === 0) return undefined;
  if (random() > 0.15) return { do: 'paint', ...pick(random, BRUSHES), path, width: pick(random, [1, 2, 4]), on };
  // A host clears the air, but does not bury everything that has been built.
  return { do: 'shape', medium: 'air', ...(!isHost(self.sheet) && { ground: pick(random, ['earth', 'mud', 'ice']) }) };
}

/** The nearest other creature, at which the Fight tab opens. */
export function nearestTo({ view, self, placeOf }) {
  const here = placeOf(self.id);
  const others = Object.keys(view.creatures).filter((id) => id !== self.id);
  return others.map((id) => ({ id, awayYd: distance(here, placeOf(id)) })).toSorted((a, b) => a.awayYd - b.awayYd)[0]
    ?.id;
}

const shoot = (situation) => ({ do: 'attack', target: nearestTo(situation), with: 'Bow' });

const talk = ({ random }) => ({
  do: 'say',
  text: pick(random, ['Get off my meadow.', 'Who put a wall there?', '/roll 3d vs 12']),
});

/** A host strays less, as the island goes with him. */
export const strollOf = (random, islandYd, host) => scale(randomInDisc(random), islandYd * (host ? 0.15 : 0.55));

const walk = ({ self, on, islandYd, random }) =>
  on && { do: 'move', to: strollOf(random, islandYd, isHost(self.sheet)), on };

/** For each verb of the mix, the command that a player would give for it, if they could give one now. */
export const MOVES = { claim, contest, build, paint, shoot, talk, walk };

/** What the Fight tab asks about while it is open. */
export const fightPreviews = (target) => [
  ...['normal', 'all-out', 'wild'].map((style) => ({ do: 'attack', target, with: 'Bow', style })),
  ...['grapple', 'slam'].map((verb) => ({ do: verb, target })),
  ...['doubleDefense', 'concentrate'].map((verb) => ({ do: verb })),
  ...['kneeling', 'prone'].map((to) => ({ do: 'posture', to })),
];
