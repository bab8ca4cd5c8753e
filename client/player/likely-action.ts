// What the main button does.
import { reachOf } from '../../shared/gurps/combat/approach.ts';
import { helpless } from '../../shared/gurps/creature.ts';
import { STEP_YD } from '../../shared/gurps/movement/walking.ts';
import type { Attack } from '../../shared/gurps/sheet/weapons.ts';
import { positionIn, type ViewAtTick } from '../../shared/protocol/view-at-tick.ts';
import type { View } from '../../shared/protocol/view.ts';
import { isAnarch } from '../../shared/rules/limbo/holds/control.ts';
import type { Grounds } from '../../shared/rules/limbo/places/outline.ts';
import type { Status } from '../../shared/rules/limbo/status.ts';
import { topPlaceAt } from '../../shared/rules/limbo/terrain/land.ts';
import { ORIGIN } from '../../shared/space/vector.ts';
import { withinReach } from '../adventure/offers.tsx';
import { areOnOneSide, type Target } from '../fight/targets.ts';

export type LikelyAction =
  | 'helpless'
  | 'wait'
  | 'stop waiting'
  | 'end turn'
  | 'attack'
  | 'claim'
  | 'ask'
  | 'build'
  | 'take'
  | 'open'
  | 'look around'
  | 'step through';

/** Whether a claim would be a contest with someone on the played creature's own side. */
export function isOnFriendsGround(view: View): boolean {
  const { self, holds } = view;
  const hold = holds[self?.heldBy ?? ''];
  if (self?.claim.kind !== 'contest' || !hold) return false;
  return hold.holder ? areOnOneSide(view, self.id, hold.holder) : hold.haven;
}

export const placeUnder = (viewAt: ViewAtTick): Grounds | undefined =>
  topPlaceAt(viewAt.land, positionIn(viewAt, viewAt.view.self?.id) ?? ORIGIN)?.place;

/** `aim` is whom it would attack, and with what. */
export function likelyAction(
  viewAt: ViewAtTick,
  self: Status,
  aim: { target?: Target; weapon?: Attack },
): LikelyAction {
  const { view } = viewAt;
  const { target, weapon } = aim;
  const inTurns = typeof view.fight?.yardsLeft === 'number';
  if (helpless(self)) return 'helpless';
  if (view.fight?.waiting) return 'stop waiting';
  if (inTurns && view.turns?.current !== self.id) return 'wait';
  if (view.fight?.acted) return 'end turn';
  if (self.claim.kind === 'claim' && self.source === 'raw' && !self.claim.refusal) return 'claim';
  // An attack takes its own step.
  const reachYd = weapon?.range ?? reachOf({ reach: weapon?.reach ?? null }) + STEP_YD;
  // An attack would end a hold that takes concentration.
  const isFree = !self.hold || isAnarch(self.sheet);
  if (target && !target.friend && target.awayYd <= reachYd && isFree) return 'attack';
  const isFlooded =
    self.claim.kind === 'contest' &&
    view.holds[self.heldBy ?? '']?.fill.medium !== 'air' &&
    [...self.effects, ...self.next].some(({ tone }) => tone === 'warning' || tone === 'danger');
  if (isFlooded && !self.claim.refusal && !isOnFriendsGround(view)) return 'claim';
  if (inTurns) return 'end turn';
  if (self.portal) return 'step through';
  const near = withinReach(viewAt);
  if (near) return 'door' in near ? 'open' : 'take';
  // Nothing can be shaped on a stable place, and a guest has no quarrel with whoever keeps a fragile one.
  const { stability } = placeUnder(viewAt) ?? {};
  const isGuest = self.claim.kind === 'contest' && view.creatures[self.id]?.side !== 'foe';
  if (stability === 'stable' || (stability === 'fragile' && isGuest)) return 'look around';
  if (self.claim.kind === 'resize' || (self.hold && isOnFriendsGround(view))) return 'build';
  return isOnFriendsGround(view) ? 'ask' : 'claim';
}
