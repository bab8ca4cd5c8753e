// What a page advises a person in a race: a bot's duty, and what only the bots leave to their fighter.
import type { RuleCommand } from '../policy.ts';
import { salvage, takeWhatIsNear } from './hands.ts';
import { dutyOf } from './index.ts';
import { isUp, type Sight, type Situation } from './situation.ts';

/** For one who has had to claim ground of its own: the best holder, whom it should get back to. */
export const leaderOf = ({ view, self, friends, scoreOf }: Situation): string | undefined =>
  friends
    .filter((each) => isUp(each) && Object.values(view.holds).some(({ holder }) => holder === each.id))
    .map(({ id }) => id)
    .toSorted((a, b) => scoreOf(b) - scoreOf(a))
    .find((id) => scoreOf(id) > self.control.score);

export const steers = (situation: Situation): boolean => situation.self.hold !== null && !leaderOf(situation);

/** Null if it need only carry on, or steer. */
export function adviceOf(situation: Situation, senses: Sight): RuleCommand | null {
  const { self } = situation;
  const duty = dutyOf(situation, senses);
  if (self.hold) {
    const leader = leaderOf(situation);
    const rejoin = leader && self.following !== leader ? ({ do: 'orders', follow: leader } as const) : null;
    return duty ?? takeWhatIsNear(situation) ?? rejoin;
  }
  const isFree = duty ? duty.do === 'orders' && !duty.foe : !self.orders.foe && (self.following || self.goal);
  return (isFree ? (takeWhatIsNear(situation) ?? salvage(situation)) : null) ?? duty;
}
