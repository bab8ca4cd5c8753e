// The only exit from a world. What a viewer may not know is absent here, not hidden further on.
import type { BotView } from './bots/policy.ts';
import type { Creature } from './gurps/creature.ts';
import { NO_MEMO, type Memo } from './memo.ts';
import type { View, Viewer } from './protocol/view.ts';
import { commonView, type CommonView } from './view/common.ts';
import { lookAt } from './view/look.ts';
import { areaViews, ownView, type OwnView } from './view/own.ts';
import type { World } from './world.ts';

export const ownPartOf = ({ role, creature, focus }: Viewer): string => `${role}/${creature}/${focus?.x},${focus?.y}`;

/** A view in parts that have no section in common, each of which other viewers or other moments may share. */
export function viewParts(world: World, viewer: Viewer, memo: Memo): [CommonView, OwnView, Pick<View, 'areas'>] {
  const own = ownPartOf(viewer);
  const look = memo.working(own, () => lookAt(world, viewer, memo));
  return [
    memo.brief(look.key, () => commonView(look)),
    memo.lasting(own, () => ownView(look, memo)),
    memo.lasting(`areas/${own}`, () => ({ areas: areaViews(look, memo) })),
  ];
}

/** A view shares objects with the world, so send it or copy it before the world next changes. */
export function view(world: World, viewer: Viewer): View {
  const [common, own, areas] = viewParts(world, viewer, NO_MEMO);
  return { ...common, ...own, ...areas };
}

/** Without the raw areas, which cost the most and which bots have no use for. */
export function botView(world: World, creature: Creature): BotView {
  const look = lookAt(world, { role: 'player', creature: creature.id }, NO_MEMO);
  return { ...commonView(look), ...ownView(look, NO_MEMO) };
}
