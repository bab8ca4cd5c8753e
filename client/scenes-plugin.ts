// Plays each scene while the page is built, so that its picture costs a server nothing and is never out of date.
import type { Plugin } from 'vite';
import { idsOf } from '../shared/core/collections.ts';
import { allAtOnce } from '../shared/core/steps.ts';
import { TICKS_PER_SECOND } from '../shared/core/time.ts';
import { apply, step, type GameCommand } from '../shared/game/game.ts';
import { postcardSteps } from '../shared/game/postcard.ts';
import { PRESETS } from '../shared/game/presets.ts';
import type { World } from '../shared/game/world.ts';
import type { Postcard } from '../shared/protocol/postcard.ts';
import { AREA_RADIUS_YD } from '../shared/rules/limbo/state.ts';
import { partyOf } from '../shared/rules/limbo/survival/shelter.ts';
import { discAt } from '../shared/space/disc.ts';
import { onPlane } from '../shared/space/leg.ts';
import { add, distance, ORIGIN, type Point } from '../shared/space/vector.ts';
import type { SceneName } from './host/painter/painter.ts';

const MODULE = 'virtual:scenes';

/** The whole of a world's subject, or a close-up of so many yards around a point of it. */
function postcardOf(world: World, radiusYd?: number, offset: Point = ORIGIN): Postcard {
  // What lurks in a scene is the reason to pick it, and its description says as much.
  for (const creature of Object.values(world.creatures)) creature.hidden = false;
  const postcard = allAtOnce(postcardSteps(world, true));
  return { ...postcard, subject: discAt(add(postcard.subject, offset), radiusYd ?? postcard.subject.radiusYd) };
}

/** How many radii of its subject the widest card reaches. */
const CARD_REACH = 3;

/** Without the areas that no card shows, which are most of its weight. */
function trimmed(postcard: Postcard): Postcard {
  const { view, tick, subject } = postcard;
  const reachYd = CARD_REACH * subject.radiusYd + AREA_RADIUS_YD;
  const areas = Object.entries(view.areas).filter(
    ([, { leg }]) => distance(onPlane(view.frames, leg, tick), subject) <= reachYd,
  );
  return { ...postcard, view: { ...view, areas: Object.fromEntries(areas) } };
}

/** What a few minutes of play come to: one character, on ground of their own. */
function claimWorld(secret: string): World {
  const world = PRESETS.raw(secret);
  function give(command: GameCommand): string {
    const applied = apply(world, { role: 'gm' }, command);
    if (!applied.ok) throw new Error(`The picture of a claim could not be set: ${applied.reason}`);
    return applied.made ?? '';
  }
  const sheet = { name: 'Zeth', traits: { Anarch: 1 }, skills: { 'Chaos Shaping': 18 } };
  const who = give({ do: 'spawn', sheet, player: true });
  give({ do: 'grant', who, radius: 13 });
  for (const [feature, x, y] of [
    ['flowers', 5, -6],
    ['tree', -8, 2],
    ['tree', -6, -5],
    ['tower', 6, 4],
    ['hut', -3, 7],
  ] as const)
    give({ do: 'shape', as: who, feature, at: { x, y }, on: world.limbo.holds[0]?.island });
  step(world, 30 * TICKS_PER_SECOND);
  return world;
}

/** A picture is of where the party is. */
function atThePriory(world: World): World {
  const on = world.limbo.landmarks.find(({ stability }) => stability === 'fragile')?.id;
  apply(
    world,
    { role: 'gm' },
    { do: 'group', members: idsOf(partyOf(world)), teleport: true, at: { x: -4, y: -1 }, on },
  );
  return world;
}

/** Each secret only decides how raw Limbo happens to lie. */
const postcards = (): Record<SceneName, Postcard> => ({
  raw: postcardOf(PRESETS.raw('limbo 94'), 28),
  haven: trimmed(postcardOf(PRESETS.haven('haven'))),
  journey: trimmed(postcardOf(PRESETS.journey('journey'), 16)),
  ambush: trimmed(postcardOf(PRESETS.ambush('ambush'), 21, { x: 13, y: -10 })),
  fight: trimmed(postcardOf(PRESETS.fight('fight'), 13, { x: 1.5, y: -3 })),
  bell: trimmed(postcardOf(atThePriory(PRESETS.bell('bell')), 21)),
  claim: trimmed(postcardOf(claimWorld('limbo 58'), 15.5, { x: 0, y: -3 })),
});

/** Provides `virtual:scenes`, whose default export is the scenes' postcards. */
export const scenes = (): Plugin => ({
  name: 'scenes',
  resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
  load: (id) =>
    id === `\0${MODULE}` ? `export default JSON.parse(${JSON.stringify(JSON.stringify(postcards()))})` : undefined,
});
