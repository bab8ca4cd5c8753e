// The parts of a view that depend on who the viewer is, and where.
import { grapplerOf } from '../../gurps/body/conditions.ts';
import type { Creature } from '../../gurps/creature.ts';
import { luckOf } from '../../gurps/dice/luck.ts';
import { yardsLeft } from '../../gurps/movement/moving.ts';
import { takesTurns } from '../../gurps/combat/turns.ts';
import type { Memo } from './memo.ts';
import type { FightView, PocketView, View } from '../../protocol/view.ts';
import { stormDisc } from '../../rules/limbo/raw/rerolls.ts';
import { musterOf } from '../../rules/limbo/survival/shelter.ts';
import { holdsShownTo, perceives } from '../../rules/limbo/terrain/sight.ts';
import { statusOf, type Knowledge } from '../../rules/limbo/status.ts';
import { landOf } from '../../rules/limbo/terrain/terrain.ts';
import { loreView, magicView } from '../../rules/lorn/view.ts';
import { thrallsOf } from '../../rules/turning/conduct.ts';
import { groupsOf, isPriest } from '../../rules/turning/contest.ts';
import { touches, type Disc } from '../../space/disc.ts';
import { roundTo } from '../../space/vector.ts';
import { queriesOf, type World } from '../world.ts';
import type { CommonView } from './common.ts';
import { keyed, type Visibility } from '../../rules/limbo/visibility.ts';

export type OwnView = Omit<View, keyof CommonView | 'areas'>;

function fightView(world: World, self: Creature): FightView {
  return {
    yardsLeft: takesTurns(world, self) ? roundTo(yardsLeft(queriesOf(world), self), 10) : null,
    grappled: grapplerOf(world, self) !== undefined,
    grappling: self.grappling !== null,
    luck: luckOf(world, self),
    thralls: thrallsOf(world, self).length,
    mayTurn: isPriest(self) && groupsOf(world, self, (undead) => perceives(world, self, undead)).length > 0,
  };
}

function pocketViews({ world, gm, sights }: Visibility): View['pockets'] {
  const pockets = world.limbo.pockets.filter(({ disc }) => gm || sights.some((sight) => touches(sight, disc)));
  return keyed(pockets, ({ disc, substance, untilTick }, zIndex): PocketView => {
    return { zIndex, disc, substance, ...(gm && { untilTick }) };
  });
}

function placeViews({ world, gm, sights }: Visibility): Pick<View, 'landmarks' | 'storms'> {
  const near = (disc: Disc): boolean => sights.some((sight) => touches(sight, disc));
  const landmarks = world.limbo.landmarks.filter(({ hidden, fill, disc }) => gm || !hidden || (fill && near(disc)));
  const storms = world.limbo.storms.filter((storm) => gm || near(stormDisc(storm, world.tick)));
  return {
    landmarks: keyed(landmarks, ({ id: _id, name, leadsTo, ...rest }, zIndex) => ({
      ...rest,
      zIndex,
      name: gm || !rest.hidden ? name : null,
      leadsTo: gm ? leadsTo : null,
    })),
    storms: keyed(storms, ({ course, radiusYd, untilTick }) => ({ course, radiusYd, ...(gm && { untilTick }) })),
  };
}

export function ownView(visibility: Visibility, memo: Memo): OwnView {
  const { world, gm, self, seen } = visibility;
  const land = landOf(world);
  const known = (creature: Creature): Knowledge => ({
    holds: gm ? holdsShownTo(world, creature, land).map(({ hold }) => hold) : visibility.holds,
    party: memo.working('muster', () => musterOf(world)),
    scores: gm,
  });
  return {
    self: self ? statusOf(world, self, land, known(self)) : null,
    fight: self ? fightView(world, self) : null,
    magic:
      self && world.rulings.lorn
        ? magicView(queriesOf(world), self, (id) => seen.some((each) => each.id === id))
        : null,
    lore: world.rulings.lorn ? loreView(world, gm, self) : null,
    prompts: keyed(
      world.prompts.filter(({ who }) => gm || who === self?.id),
      ({ resume: _resume, ...prompt }) => prompt,
    ),
    pockets: pocketViews(visibility),
    ...placeViews(visibility),
  };
}
