// The only exit from a world. What a viewer may not know is absent here, not hidden further on.
import type { BotView } from '../../bots/policy.ts';
import type { Creature } from '../../gurps/creature.ts';
import { NO_MEMO } from './memo.ts';
import type { View, Viewer } from '../../protocol/view.ts';
import { areaViews } from './areas.ts';
import { commonView } from './common.ts';
import { visibilityFor } from '../../rules/limbo/visibility.ts';
import { ownView } from './own.ts';
import type { World } from '../world.ts';

/** A view shares objects with the world, so send it or copy it before the world next changes. */
export function view(world: World, viewer: Viewer): View {
  const visibility = visibilityFor(world, viewer, NO_MEMO);
  return {
    ...commonView(visibility),
    ...ownView(visibility, NO_MEMO),
    areas: Object.fromEntries(areaViews(visibility)),
  };
}

/** Without the raw areas, which cost the most and which bots have no use for. */
export function botView(world: World, creature: Creature): BotView {
  const visibility = visibilityFor(world, { role: 'player', creature: creature.id }, NO_MEMO);
  return { ...commonView(visibility), ...ownView(visibility, NO_MEMO) };
}
