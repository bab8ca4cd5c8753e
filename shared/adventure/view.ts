// What viewers are told of an adventure.
import { keyed } from '../core/collections.ts';
import type { RuleQueries } from '../gurps/context.ts';
import { senseless } from '../gurps/creature.ts';
import { positionOf } from '../gurps/world.ts';
import { holdOf } from '../rules/limbo/state.ts';
import { visionPenalty } from '../rules/limbo/terrain/sight-lines.ts';
import { landOf, terrainAt } from '../rules/limbo/terrain/terrain.ts';
import { Visibility } from '../rules/limbo/visibility.ts';
import { distance, ORIGIN } from '../space/vector.ts';
import { canReach, isThere, isWithinGrasp } from './handling.ts';
import { secondsUntilReturn } from './race.ts';
import type { AdventureWorld, Pile, Race } from './state.ts';
import { thingsOf, whereIs } from './things.ts';

type From = Visibility<AdventureWorld>;

/** Its trail is told only at the end, since it grows all the while. */
const raceView = ({ outSeconds: _out, returns: _returns, trail, ...race }: Race) => ({
  ...race,
  trail: race.score ? trail : [],
});

export const storyView = ({ world: { adventure }, gm }: From) => ({
  premise: adventure.premise,
  ending: adventure.ending,
  race: adventure.race && raceView(adventure.race),
  /** The rest are for the GM. */
  preparing: gm && adventure.preparing,
  encounter: gm ? adventure.encounter : null,
  rollCall: gm ? adventure.rollCall : null,
});

export const noteViews = ({ world, gm }: From) => keyed(gm ? world.adventure.notes : [], (note) => note);

export const journalView = ({ world }: From) => keyed(world.adventure.journal, (page) => page);

export const encounterTableViews = ({ world, gm }: From) =>
  keyed(gm ? world.adventure.encounterTables : [], ({ id: _id, elapsedSeconds: _elapsed, ...table }) => table);

/** A pile is noticed from this far off, and what is in it from within reach. */
const PILE_SIGHT_YD = 30;

/** What the played creature has, and what it could take. */
export function thingViews(queries: RuleQueries<AdventureWorld>, { gm, self, seen }: From) {
  const { world } = queries;
  function isNoticed(pile: Pile): boolean {
    if (!self || senseless(self)) return false;
    const eye = positionOf(world, self);
    const at = whereIs(world, pile);
    const { blindPenalty } = world.rulings;
    return (
      distance(eye, at) <= PILE_SIGHT_YD &&
      isThere(world, pile.spot) &&
      visionPenalty(world, eye, at, -blindPenalty) > -blindPenalty
    );
  }
  const piles = world.adventure.piles.filter((pile) => gm || isNoticed(pile));
  const bodies = self
    ? seen.filter((each) => isWithinGrasp(queries, self, each) && thingsOf(world, each).length > 0)
    : [];
  return {
    own: self ? thingsOf(world, self) : [],
    piles: keyed(piles, (pile) => {
      const at = whereIs(world, pile);
      const isNear = self !== undefined && canReach(queries, self, at);
      // A frame that keeps still may be one that the viewer has not been told of.
      const { x, y } = world.frames[pile.spot.frame ?? '']?.velocity ?? ORIGIN;
      return {
        spot: x === 0 && y === 0 ? { frame: null, at } : pile.spot,
        isNear,
        things: gm || isNear ? pile.things : null,
      };
    }),
    bodies: keyed(bodies, (each) => thingsOf(world, each)),
  };
}

/** How a race stands for the played creature alone. */
export function sailingView({ world, self, seen }: From) {
  const { race } = world.adventure;
  if (!self || !race) return null;
  return {
    /** What its own ground hides, which it would be in if it let go. */
    beneath: holdOf(world, self)
      ? terrainAt(world, positionOf(world, self), { ...landOf(world), holds: [] }).medium
      : null,
    returnsIn: secondsUntilReturn(race, self),
    /** The characters that no bot is playing. */
    people: seen.filter(({ player, policy }) => player && policy === null).map(({ id }) => id),
  };
}
